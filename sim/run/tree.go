package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gainfield/sim"
)

// The limits of a run's tree.
const (
	MaxBranches = 1000
	// What branches hold beside checkpoints (their worlds, and their first and
	// last states) may take as much as this many of the largest models.
	modelsInTree = 6
	longestName  = 40
)

func (r *Run) roomForBranch() error {
	count, bytes, seen := 0, int64(0), map[*origin]bool{}
	for _, b := range append(slices.Clip(r.others), r.on) {
		if b.deleted {
			continue
		}
		count, bytes = count+1, bytes+b.origin.initial.Bytes()
		if !seen[b.origin] {
			seen[b.origin], bytes = true, bytes+b.origin.initial.Bytes()+b.origin.world.Bytes()
		}
	}
	if limit := modelsInTree * r.modelLimit(); count >= MaxBranches || bytes > limit {
		return fmt.Errorf("this run has %d branches in %d MB, and the limits are %d and %d MB: delete some", count, bytes>>20, MaxBranches, limit>>20)
	}
	return nil
}

// other returns the place of a branch among the others, deleted or not.
func (r *Run) other(id int) int {
	return slices.IndexFunc(r.others, func(b *branch) bool { return b.ID == id })
}

// amend changes a branch, present or not.
func (r *Run) amend(id int, change func(*branch)) {
	r.revision++
	if at := r.other(id); at >= 0 {
		r.others[at] = r.others[at].clone()
		change(r.others[at])
	} else if id == r.on.ID {
		change(r.on)
	}
}

func (r *Run) exists(id int) error {
	if at := r.other(id); id != r.on.ID && (at < 0 || r.others[at].deleted) {
		return fmt.Errorf("there is no branch %d", id)
	}
	return nil
}

// enter makes b the present branch, at a step. The one that it was is dropped
// if it has b's number, and otherwise kept. On failure, nothing changes.
func (r *Run) enter(b *branch, step int64) error {
	r.markTip()
	old := r.on
	old.Step, r.on = r.step, b
	if err := r.reenter(step); err != nil {
		r.on = old
		return errors.Join(err, r.reenter(old.Step))
	}
	r.others = slices.DeleteFunc(r.others, func(other *branch) bool { return other.ID == b.ID })
	if old.ID != b.ID {
		r.others = append(r.others, old)
	}
	r.economise()
	return nil
}

// Switch goes to another branch, at the step where that was left.
func (r *Run) Switch(id int) error {
	if err := r.exists(id); err != nil || id == r.on.ID {
		return err
	}
	b := r.others[r.other(id)]
	return r.enter(b.clone(), b.Step)
}

// sprout makes b a new child of the present branch, and enters it.
func (r *Run) sprout(b *branch, fork, step int64, what string) error {
	if err := r.roomForBranch(); err != nil {
		return err
	}
	parent, left := r.on.ID, r.step
	b.ID, b.Parent, b.Fork, b.Name = r.lastID+1, parent, fork, ""
	if err := r.enter(b, step); err != nil {
		return err
	}
	r.lastID++
	id := b.ID
	r.did(what, func() error {
		if err := r.revisit(parent, left); err != nil {
			return err
		}
		r.others = slices.DeleteFunc(r.others, func(other *branch) bool { return other.ID == id && other.Reached <= fork })
		return nil
	})
	return nil
}

// takeBack puts b in the place of the branch of its number, at a step. Whatever
// that had trained after the step stays, as a child.
func (r *Run) takeBack(b *branch, step int64) error {
	if err := r.Switch(b.ID); err != nil {
		return err
	}
	r.markTip()
	future := r.on.clone()
	future.ID, future.Parent, future.Fork, future.Name, future.Step = r.lastID+1, b.ID, step, "", r.step
	if err := r.roomForBranch(); err != nil && future.Reached > step {
		return err
	}
	if err := r.enter(b, step); err != nil || future.Reached <= step {
		return err
	}
	r.lastID, r.others = future.ID, append(r.others, future)
	r.economise()
	return nil
}

func (r *Run) revisit(id int, step int64) error {
	if err := r.Switch(id); err != nil {
		return err
	}
	return r.Seek(context.Background(), step)
}

// Restart begins a branch at step 0 of a plan. The branch that it leaves stays,
// unless nothing was ever done in it.
func (r *Run) Restart(plan sim.Spec) error {
	fresh, err := New(plan, r.detail)
	if err != nil {
		return err
	}
	return r.Graft(fresh, false)
}

// Graft takes over the present branch of another run, which must not be used
// again. With replace, that takes the place of this run's present branch.
func (r *Run) Graft(other *Run, replace bool) error {
	other.markTip()
	b, old := other.on, r.on
	what := "the restart"
	if changes := sim.Differences(b.spec, old.spec); changes != nil {
		what += " with " + strings.Join(changes, ", ")
	}
	if unused := old.Reached == 0 && len(old.Edits) == 0; !unused && !replace {
		return r.sprout(b, 0, other.step, what)
	}
	b.ID, b.Parent, b.Name = old.ID, old.Parent, old.Name
	if err := r.enter(b, other.step); err != nil || replace {
		r.revision++
		return err
	}
	r.did(what, func() error { return r.takeBack(old.clone(), 0) })
	return nil
}

// Rename names a branch; with "", it goes by its number again.
func (r *Run) Rename(id int, name string) error {
	if name = strings.TrimSpace(name); utf8.RuneCountInString(name) > longestName || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("name %.50q: want at most %d letters, and no control characters", name, longestName)
	}
	if err := r.exists(id); err != nil {
		return err
	}
	var was string
	r.amend(id, func(b *branch) { was, b.Name = b.Name, name })
	r.did("the new name", func() error {
		r.amend(id, func(b *branch) { b.Name = was })
		return nil
	})
	return nil
}

// Delete removes a branch, but not its children. If it is the present one, the
// run goes to its parent, or else to the latest.
func (r *Run) Delete(id int) error {
	if err := r.exists(id); err != nil {
		return err
	}
	on, step := r.on.ID, r.step
	if id == on {
		next := r.on.Parent
		for _, b := range slices.Backward(r.others) {
			if r.exists(next) != nil {
				next = b.ID
			}
		}
		if r.exists(next) != nil {
			return errors.New("this is the only branch, and a run keeps at least one")
		}
		if err := r.Switch(next); err != nil {
			return err
		}
	}
	r.amend(id, func(b *branch) { b.deleted = true })
	r.did("deleting "+r.others[r.other(id)].Label(), func() error {
		if r.amend(id, func(b *branch) { b.deleted = false }); id != on {
			return nil
		}
		return r.revisit(on, step)
	})
	r.changes[len(r.changes)-1].deleted = id
	return nil
}
