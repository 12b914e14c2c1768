// Package run trains a model through a tree of branches, and can return to any
// step of any of them.
//
// A branch is a value: settings, a seed and a list of events. Checkpoints are
// only a cache, so going back is restoring one and replaying. A Run belongs to
// one goroutine; others see it through a Snapshot loaded into a Twin.
//
// The package imports sim and sim/figure, and no model.
package run

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"gainfield/sim"
)

// Detail says how much of its history a run records.
type Detail int

const (
	// Traces keeps only the curves that cost nothing: enough for final measures.
	Traces Detail = iota
	// Samples also takes the sampled measures as training passes their steps.
	Samples
)

// A Run is a model at one step of one of its branches.
type Run struct {
	detail   Detail
	on       *branch
	others   []*branch
	lastID   int
	changes  []change
	revision int
	budget   int64 // of one model, from which those of checkpoints and branches follow; 0 for the usual

	machine
	step   int64
	values sim.Values
}

// A machine is a model, with what it takes to advance it.
type machine struct {
	origin  *origin
	model   sim.Model
	catalog sim.Catalog
	trace   []float32
	traced  int // measures in the trace
}

func newMachine(o *origin, model sim.Model) machine {
	const longest = 2048
	m := machine{origin: o, model: model, catalog: model.Describe()}
	m.traced = len(tracedNames(m.catalog))
	m.trace = make([]float32, m.traced*int(min(stepsInAMillisecond(m.catalog), longest)))
	return m
}

// stepsInAMillisecond is a rough guess, which uses no clock so that it is the same every time.
func stepsInAMillisecond(c sim.Catalog) int64 {
	const multiplyAdds = 20_000_000
	return max(1, multiplyAdds/max(1, c.Work))
}

// New returns a run at step 0 of a spec.
func New(spec sim.Spec, detail Detail) (*Run, error) { return NewEdited(spec, spec.Events, detail) }

// NewEdited is New, but of the spec's events only the given ones are planned.
// The others count as edits, which can be undone.
func NewEdited(spec sim.Spec, planned []sim.Event, detail Detail) (*Run, error) {
	if err := spec.Check(); err != nil {
		return nil, err
	}
	var edits []sim.Event
	all := spec.Events
	spec.Events = nil
	for _, e := range all {
		if len(planned) > 0 && e == planned[0] {
			spec.Events, planned = append(spec.Events, e), planned[1:]
		} else {
			edits = append(edits, e)
		}
	}
	o, model, err := newOrigin(spec)
	if err != nil {
		return nil, err
	}
	r := &Run{detail: detail, budget: spec.Budget, lastID: 1, machine: newMachine(o, model), values: spec.Values}
	r.on = &branch{Branch: Branch{ID: 1, End: spec.Length()}, origin: o, history: newHistory(r.catalog), checkpoints: newCheckpoints(r.catalog)}
	r.on.setEdits(edits)
	if first := r.on.schedule; len(first) > 0 && first[0].Step == 0 && first[0].Name == sim.PhaseAction {
		if err := r.apply(first[0]); err != nil { // a curve starts within the first phase
			return nil, err
		}
	}
	r.sample()
	return r, r.restore(checkpoint{})
}

// Confine lowers the memory that the run may take, as sim.Spec.Budget does.
func (r *Run) Confine(budget int64) {
	r.budget = budget
	r.economise()
}

func (r *Run) modelLimit() int64 { return sim.Spec{Budget: r.budget}.Limit() }

// Catalog describes the present branch's model.
func (r *Run) Catalog() sim.Catalog { return r.catalog }

// Kind returns the model's kind, which all branches share.
func (r *Run) Kind() *sim.Kind { return r.on.origin.plan.Kind }

// Branch describes the present branch.
func (r *Run) Branch() Branch { return r.on.Branch }

// Step returns the present step.
func (r *Run) Step() int64 { return r.step }

// End returns the step at which the present branch is done.
func (r *Run) End() int64 { return r.on.End }

// Reached returns the furthest step trained on the present branch.
func (r *Run) Reached() int64 { return r.on.Reached }

// Length returns the planned length of the present branch.
func (r *Run) Length() int64 { return r.on.origin.plan.Length() }

// Extend moves the end of the present branch on by one length.
func (r *Run) Extend() { r.on.End = min(r.on.End+r.Length(), sim.MaxSteps) }

// Stuck reports whether the next step would diverge.
func (r *Run) Stuck() bool { return r.on.Diverged != nil && r.step == r.on.Reached }

// Seek goes to a step, or as far towards it as training stays finite.
func (r *Run) Seek(ctx context.Context, step int64) error {
	for {
		if arrived, err := r.TowardInTurn(ctx, step, false); arrived || err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
}

// Toward does about a millisecond of the work of Seek, or one step if that is
// longer, and reports whether any is left.
func (r *Run) Toward(step int64) (arrived bool, err error) {
	b := r.on
	step = min(max(step, 0), sim.MaxSteps)
	if b.Diverged != nil {
		step = min(step, b.Reached)
	}
	step = b.checkpoints.snap(r.step, step)
	if saved := b.checkpoints.before(step); step < r.step || saved.step > r.step {
		r.markTip()
		if err := r.restore(saved); err != nil {
			return true, err
		}
	}
	if r.step == step {
		return true, nil
	}
	from, fresh := r.step, r.step == b.Reached
	r.step = r.nextStop(step)
	trace := r.trace[:int(r.step-from)*r.traced]
	r.model.Advance(from, int(r.step-from), trace)
	if fresh {
		if bad := firstNotFinite(trace); bad >= 0 {
			return true, r.diverge(from + int64(bad/r.traced))
		}
		if r.step == step || b.hasEventsAt(r.step) {
			state := r.model.Save()
			if !state.Finite() {
				return true, r.diverge(r.step)
			}
			b.checkpoints.tip = checkpoint{r.step, state}
		}
		r.revision++
		b.fold(from, r.step, trace)
		r.sample()
	}
	if !fresh && r.step == b.Reached {
		b.checkpoints.tip = checkpoint{r.step, r.model.Save()}
	}
	if b.checkpoints.wants(r.step) {
		b.checkpoints.add(r.step, r.model.Save())
		r.economise()
	}
	return r.step == step, r.happen()
}

// markTip keeps the state at the furthest step, if the run is there. Toward has
// done that already wherever there are events, which it must come before.
func (r *Run) markTip() {
	if c := &r.on.checkpoints; r.step == r.on.Reached && c.tip.step != r.step && !r.on.hasEventsAt(r.step) {
		c.tip = checkpoint{r.step, r.model.Save()}
	}
}

// nextStop returns the first step after the present one that needs attention.
func (r *Run) nextStop(goal int64) int64 {
	b := r.on
	stop := min(goal, r.step+int64(len(r.trace)/r.traced), b.checkpoints.next(r.step))
	if upcoming := b.eventsFrom(r.step + 1); len(upcoming) > 0 {
		stop = min(stop, upcoming[0].Step)
	}
	switch {
	case r.step < b.Reached:
		stop = min(stop, b.Reached)
	case r.detail == Samples:
		stop = min(stop, b.nextSample(r.step))
	}
	return stop
}

// restore puts the model at a checkpoint, which was taken before its step's events.
func (r *Run) restore(c checkpoint) error {
	if c.state == nil {
		c.state = r.origin.initial
	}
	if err := r.model.Load(c.state); err != nil {
		return fmt.Errorf("going back to step %d: %w", c.step, err)
	}
	r.step, r.values = c.step, r.on.spec.ValuesAt(c.step-1)
	r.model.Set(r.values)
	return r.happen()
}

// happen applies the events of the present step.
func (r *Run) happen() error {
	for _, e := range r.on.eventsFrom(r.step) {
		if e.Step > r.step {
			break
		}
		if err := r.apply(e); err != nil {
			return fmt.Errorf("event %q: %w", e.String(), err)
		}
	}
	return nil
}

func (r *Run) apply(e sim.Event) error {
	kind := r.on.spec.Kind
	if !kind.IsSetting(e) {
		return r.model.Do(e.Step, e.Name, e.Arg)
	}
	r.values = kind.After(r.values, e)
	r.model.Set(r.values)
	return nil
}

// sample takes the sampled measures, if the present step is one of theirs.
func (r *Run) sample() {
	if r.detail != Samples || r.step > 0 && r.on.nextSample(r.step-1) != r.step {
		return
	}
	for _, m := range r.catalog.Measures {
		if m.Cost == sim.Sampled {
			value := read(m, r.step).Value
			r.on.sampled[m.Name] = append(r.on.sampled[m.Name], Point{r.step, value, value, value})
		}
	}
}

func firstNotFinite(trace []float32) int {
	return slices.IndexFunc(trace, func(x float32) bool { return x*0 != 0 })
}

// diverge ends the branch at its last finite state, which is at step or before.
func (r *Run) diverge(step int64) error {
	var err error
	broken := func(at int64) bool {
		if err == nil {
			err = r.replay(r.on.checkpoints.before(at), at)
		}
		return !r.model.Save().Finite()
	}
	if broken(step) {
		step = max(0, int64(sort.Search(int(step), func(at int) bool { return broken(int64(at)) }))-1)
	}
	if err != nil {
		return err
	}
	step = max(step, r.on.Root)
	r.on.cut(step)
	if err := r.reenter(step); err != nil {
		return err
	}
	r.on.Diverged = &Divergence{Step: r.step + 1}
	if r.catalog.Suspect != nil {
		r.on.Diverged.Suspect = r.catalog.Suspect()
	}
	return nil
}

// replay takes the model from a checkpoint to a step, but not through that
// step's events, and records nothing.
func (r *Run) replay(from checkpoint, step int64) error {
	err := r.restore(from)
	for err == nil && r.step < step {
		from := r.step
		r.step = r.nextStop(step)
		if r.model.Advance(from, int(r.step-from), r.trace[:int(r.step-from)*r.traced]); r.step < step {
			err = r.happen()
		}
	}
	return err
}

// reenter goes to a step of a branch that the model has not been following.
func (r *Run) reenter(step int64) error { return r.reenterWithin(context.Background(), step) }

func (r *Run) reenterWithin(ctx context.Context, step int64) error {
	if o := r.on.origin; r.origin != o {
		model, err := o.model()
		if err != nil {
			return err
		}
		r.machine = newMachine(o, model)
	}
	if err := r.prove(); err != nil {
		return err
	}
	if err := r.restore(r.on.checkpoints.before(step)); err != nil {
		return err
	}
	if step < r.on.Root {
		return nil
	}
	return r.Seek(ctx, step)
}

// A Divergence says where training left the finite numbers.
type Divergence struct {
	Step    int64  `json:"step"`
	Suspect string `json:"suspect"` // the setting most likely at fault, if the model names one
}

func (d *Divergence) Error() string {
	message := fmt.Sprintf("training diverged at step %d", d.Step)
	if d.Suspect != "" {
		message += ": " + d.Suspect + " is probably too high"
	}
	return message
}
