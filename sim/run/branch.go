package run

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"

	"gainfield/sim"
)

// MaxBranches bounds the branches of one run.
const MaxBranches = 1000

// An origin is what a model is made from: a plan, with the events that were
// known beforehand. Branches that differ only in their edits share one.
type origin struct{ plan sim.Spec }

// A Branch describes one line of a run's history.
type Branch struct {
	ID, Parent int   // numbered from 1; the first has no parent
	Fork       int64 // the step at which it left its parent
	Reached    int64 // the furthest step trained
	End        int64 // the step at which it is done
	Edits      []sim.Event
	Diverged   *Divergence // if the step after Reached is not finite
}

type branch struct {
	Branch
	origin   *origin
	spec     sim.Spec    // the plan with the edits
	schedule []sim.Event // of spec

	checkpoints checkpoints
	history
}

func (b *branch) setEdits(edits []sim.Event) {
	b.Edits, b.spec = edits, b.origin.plan.WithEvents(edits...)
	b.schedule = b.spec.Schedule()
}

func (b *branch) eventsFrom(step int64) []sim.Event {
	return b.schedule[sort.Search(len(b.schedule), func(i int) bool { return b.schedule[i].Step >= step }):]
}

func (b *branch) fold(from, to int64, trace []float32) {
	b.record(from, to, trace)
	b.Reached, b.End = to, max(b.End, to)
}

// cut forgets what came after a step. The curves can only be cut between their
// points, so the branch may have to train a little way to reach the step again.
func (b *branch) cut(step int64) {
	b.Reached, b.Diverged = b.forget(min(step, b.Reached)), nil
	b.checkpoints.forget(b.Reached)
}

// copyTo returns a branch with b's history up to a step.
func (b *branch) copyTo(step int64) *branch {
	c := *b
	c.sampled, c.traces = maps.Clone(b.sampled), slices.Clone(b.traces)
	c.cut(step)
	return &c
}

// adopt makes b the present branch, as a child of the one that was.
func (r *Run) adopt(b *branch, fork int64) {
	r.lastID++
	b.ID, b.Parent, b.Fork = r.lastID, 0, fork
	if r.on != nil {
		b.Parent = r.on.ID
	}
	r.branches, r.on = append(r.branches, b), b
}

func (r *Run) roomForBranch() error {
	if len(r.branches) >= MaxBranches {
		return fmt.Errorf("this run has %d branches, which is the limit", MaxBranches)
	}
	return nil
}

// Restart begins a branch at step 0 of a plan. The branch that it leaves stays,
// unless nothing was ever done in it.
func (r *Run) Restart(plan sim.Spec) error {
	if err := plan.Check(); err != nil {
		return err
	}
	unused := r.on != nil && r.on.Reached == 0 && len(r.on.Edits) == 0
	if err := r.roomForBranch(); err != nil && !unused {
		return err
	}
	b := &branch{Branch: Branch{End: plan.Length()}, origin: &origin{plan}}
	if err := r.build(b.origin); err != nil {
		return err
	}
	b.setEdits(nil)
	b.history, b.checkpoints = newHistory(r.catalog), newCheckpoints(r.catalog)
	if unused {
		b.ID, b.Parent = r.on.ID, r.on.Parent
		*r.on = *b
	} else {
		r.adopt(b, 0)
	}
	r.step, r.values = 0, plan.Values
	r.sample()
	return r.happen()
}

// build makes the model of an origin, unless that is the one in hand.
func (r *Run) build(o *origin) error {
	if r.origin == o {
		return nil
	}
	model, err := o.plan.Kind.New(o.plan)
	if err != nil {
		return err
	}
	r.origin, r.model, r.catalog, r.initial = o, model, model.Describe(), model.Save()
	r.traced = len(tracedNames(r.catalog))
	const longest = 2048
	r.trace = make([]float32, r.traced*int(min(stepsInAMillisecond(r.catalog), longest)))
	return nil
}

// stepsInAMillisecond is a rough guess, which uses no clock so that it is the same every time.
func stepsInAMillisecond(c sim.Catalog) int64 {
	const multiplyAdds = 20_000_000
	return max(1, multiplyAdds/max(1, c.Work))
}

// Edit sets a live setting or does an action, at the present step. If the
// branch has gone further, it stays as it is and a new one starts here. Setting
// the same setting again at one step replaces the first edit, and setting one
// at step 0 changes the value that the branch starts with.
func (r *Run) Edit(name, arg string) error {
	b := r.on
	e, err := b.spec.CheckEvent(sim.Event{Step: r.step, Name: name, Arg: arg})
	if err != nil {
		return err
	}
	kind, plan := b.spec.Kind, b.origin.plan
	edits := slices.DeleteFunc(slices.Clone(b.Edits), func(old sim.Event) bool {
		return old.Step > e.Step || old.Step == e.Step && old.Name == e.Name && kind.IsSetting(e)
	})
	if kind.IsSetting(e) {
		if kind.After(r.values, e)[e.Name] == r.values[e.Name] {
			return nil
		}
		if r.step == 0 && len(edits) == 0 && plan.ValuesAt(0)[e.Name] == plan.Values[e.Name] {
			plan.Values = kind.After(plan.Values, e)
			return r.Restart(plan)
		}
	}
	if before := plan.WithEvents(edits...).ValuesAt(r.step); !kind.IsSetting(e) || kind.After(before, e)[e.Name] != before[e.Name] {
		edits = append(edits, e)
	}
	return r.rewrite(edits)
}

// rewrite gives the present step, and those after it, other edits. If they
// cannot be carried out, the run is left as it was.
func (r *Run) rewrite(edits []sim.Event) error {
	old, step := r.on, r.step
	if err := old.origin.plan.WithEvents(edits...).Check(); err != nil {
		return err
	}
	forks := step < old.Reached
	if err := r.roomForBranch(); err != nil && forks {
		return err
	}
	b := old.copyTo(step)
	b.setEdits(edits)
	r.on = b
	err := r.reenter(step)
	r.on = old
	switch {
	case err != nil:
		return errors.Join(err, r.reenter(step))
	case forks:
		r.adopt(b, step)
	default:
		*old = *b
	}
	return nil
}
