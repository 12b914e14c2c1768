package run

import (
	"context"
	"errors"
	"slices"

	"gainfield/sim"
)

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
	sets, was := kind.IsSetting(e), r.values[e.Name]
	if sets && kind.After(r.values, e)[e.Name] == r.values[e.Name] {
		return nil
	}
	edits := slices.DeleteFunc(slices.Clone(b.Edits), func(old sim.Event) bool {
		return old.Step > e.Step && old.Step <= b.Reached || sets && old.Step == e.Step && old.Name == e.Name
	})
	if sets && r.step == 0 && len(edits) == 0 && plan.ValuesAt(0)[e.Name] == plan.Values[e.Name] {
		plan.Values = kind.After(plan.Values, e)
		err = r.Restart(plan)
	} else {
		if before := plan.WithEvents(edits...).ValuesAt(r.step); !sets || kind.After(before, e)[e.Name] != before[e.Name] {
			edits = append(edits, e)
		}
		err = r.rewrite(edits, e.Name+"="+e.Arg)
	}
	if err != nil || !sets {
		return err
	}
	return r.nudged(e, was)
}

// EditAt is Edit at any step. One that the branch has not reached waits for it;
// for any other, the run goes there and stays.
func (r *Run) EditAt(ctx context.Context, e sim.Event) error {
	if e.Step <= r.on.Reached {
		if err := r.Seek(ctx, e.Step); err != nil {
			return err
		}
		return r.Edit(e.Name, e.Arg)
	}
	e, err := r.on.spec.CheckEvent(e)
	if err == nil {
		err = r.on.spec.WithEvents(e).Check()
	}
	if err == nil {
		r.amend(r.on.ID, func(b *branch) { b.setEdits(append(slices.Clip(b.Edits), e)) })
	}
	return err
}

// rewrite gives the present step, and those after it, other edits.
func (r *Run) rewrite(edits []sim.Event, what string) error {
	r.markTip()
	id, step, were := r.on.ID, r.step, r.on.Edits
	b, err := r.on.rewritten(edits, step)
	switch {
	case err != nil:
		return err
	case step < r.on.Reached:
		return r.sprout(b, step, step, what)
	}
	if err := r.enter(b, step); err != nil {
		return err
	}
	r.did(what, func() error { return r.unedit(id, step, were) })
	return nil
}

func (b *branch) rewritten(edits []sim.Event, from int64) (*branch, error) {
	c := b.clone()
	if from > c.Root {
		from-- // so that the step is trained again, and sampled as its events ask
	}
	c.cut(from)
	c.setEdits(edits)
	return c, c.spec.Check()
}

// unedit takes a branch back to a step and the edits that it had there.
func (r *Run) unedit(id int, step int64, edits []sim.Event) error {
	if err := r.Switch(id); err != nil {
		return err
	}
	r.markTip()
	b, err := r.on.rewritten(edits, step)
	if err != nil {
		return err
	}
	b.Fork = min(b.Fork, step)
	return r.takeBack(b, step)
}

// A change is something that can be undone.
type change struct {
	what    string
	undo    func() error
	nudge   nudge
	was     sim.Value // what the nudged setting had before
	deleted int       // the branch that only this change keeps
}

// A nudge is the setting of one setting, at one step of one branch.
type nudge struct {
	branch  int
	step    int64
	setting string
}

func (r *Run) did(what string, undo func() error) {
	const mostChanges = 200
	r.revision++
	if r.changes = append(r.changes, change{what: what, undo: undo}); len(r.changes) > mostChanges {
		r.others = slices.DeleteFunc(r.others, func(b *branch) bool { return b.ID == r.changes[0].deleted })
		r.changes = r.changes[1:]
	}
}

// nudged notes that the last change set a setting. If the one before set the
// same, they become one; and if that is back to the first value, none.
func (r *Run) nudged(e sim.Event, was sim.Value) error {
	last, n := len(r.changes)-1, nudge{r.on.ID, r.step, e.Name}
	if last > 0 && r.changes[last-1].nudge == n {
		r.changes, last = r.changes[:last], last-1
	} else {
		r.changes[last].nudge, r.changes[last].was = n, was
	}
	if r.changes[last].what = e.Name + "=" + e.Arg; r.changes[last].was == r.values[e.Name] {
		return r.Undo()
	}
	return nil
}

// undoable returns the change that Undo would take back. In a run that has just
// been opened, that is the present branch's last edit.
func (r *Run) undoable() (change, bool) {
	if n := len(r.changes); n > 0 {
		return r.changes[n-1], true
	}
	b := r.on
	if n := len(b.Edits); n > 0 {
		e := b.Edits[n-1]
		return change{what: e.Name + "=" + e.Arg, undo: func() error { return r.unedit(b.ID, min(e.Step, b.Reached), b.Edits[:n-1]) }}, true
	}
	return change{}, false
}

// Undo takes back the last edit, restart, renaming or deletion, and returns to
// where it was made. Whatever was trained after it stays, as a branch.
func (r *Run) Undo() error {
	c, ok := r.undoable()
	if !ok {
		return errors.New("there is nothing to undo")
	}
	r.changes = r.changes[:max(0, len(r.changes)-1)]
	r.revision++
	return c.undo()
}
