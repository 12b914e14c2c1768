package tui

import (
	"context"
	"fmt"

	"gainfield/sim"
	"gainfield/sim/figure"
	"gainfield/sim/run"
)

// whatIf retrains the whole run behind the screen at each turn of a setting.
// The screen keeps the last result until the next is ready.
type whatIf struct {
	*workbench
	on       bool
	trying   sim.Values // the turns that are being trained
	training *task
	share    float64 // of that training that is done
	turned   string  // the setting of the last result

	// draft is the branch and revision that the last result made. While the run
	// is still just that, another turn of the same setting takes its place. It
	// belongs to the trainer's goroutine.
	draft *[2]int
}

func (i *whatIf) toggle() {
	if i.on = !i.on; i.on {
		i.pages.focusSettings()
		clear(i.settings.staged)
		i.turned, i.draft = "", &[2]int{}
	}
}

func (i *whatIf) cancel() {
	i.training.stop()
	i.trying = nil
}

// try starts training with a setting turned, in place of any turn before it.
func (i *whatIf) try(name string, value sim.Value) error {
	spec := i.shownSpec()
	if spec.Values[name] == value {
		return nil
	}
	spec.Values = spec.Values.With(name, value)
	if err := spec.Check(); err != nil {
		return err
	}
	i.training.stop()
	i.trying, i.share = i.trying.With(name, value), 0
	i.training = i.begin(func(ctx context.Context, report func(func())) error {
		const parts = 20
		r, err := run.New(spec, run.Samples)
		for part := int64(1); part <= parts && err == nil; part++ {
			err = r.Seek(ctx, spec.Length()*part/parts)
			report(func() { i.share = float64(part) / parts })
		}
		if err == nil {
			report(func() { i.adopt(r, spec, name) })
		}
		return err
	})
	return nil
}

func (i *whatIf) adopt(result *run.Run, spec sim.Spec, turned string) {
	again, draft := turned == i.turned && len(i.trying) == 1, i.draft
	i.trying, i.turned = nil, turned
	i.trainer.Move(0)
	i.settings.expect(spec.ValuesAt(spec.Length()), i.trainer.Do(func(r *run.Run) error {
		now := func() [2]int { return [2]int{r.Branch().ID, r.Snapshot().Revision} }
		err := r.Graft(result, again && *draft == now())
		*draft = now()
		return err
	}))
}

func (i *whatIf) hint() notice {
	if i.training != nil && i.training.running && i.share < 1 {
		return notice{figure.Second, fmt.Sprintf("What if: retraining from step 0… %.0f%%", 100*i.share)}
	}
	return notice{figure.Second, "What if: each turn retrains the run; a setting's last stays as a branch. w stops."}
}
