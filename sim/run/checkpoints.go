package run

import (
	"slices"
	"sort"

	"gainfield/sim"
)

const (
	// CheckpointBytes bounds the memory of a run's checkpoints, over all its branches.
	CheckpointBytes = 32 << 20
	// mostCheckpoints bounds those of one branch, so that saving them stays a
	// small part of training.
	mostCheckpoints = 1024
)

type checkpoint struct {
	step  int64
	state sim.Arrays // nil for the state in which the model was made
}

// checkpoints are a branch's states at the multiples of a spacing, which
// doubles as often as it must to keep them within their budget.
type checkpoints struct {
	spacing int64
	saved   []checkpoint // in order; never changed in place, as branches share it
	bytes   int64
}

func newCheckpoints(c sim.Catalog) checkpoints {
	return checkpoints{spacing: max(4, 2*stepsInAMillisecond(c))}
}

func (c *checkpoints) next(step int64) int64 { return (step/c.spacing + 1) * c.spacing }

func (c *checkpoints) upTo(step int64) int {
	return sort.Search(len(c.saved), func(i int) bool { return c.saved[i].step > step })
}

// before returns the last checkpoint at or before a step.
func (c *checkpoints) before(step int64) checkpoint {
	if n := c.upTo(step); n > 0 {
		return c.saved[n-1]
	}
	return checkpoint{}
}

func (c *checkpoints) wants(step int64) bool {
	return step%c.spacing == 0 && c.upTo(step-1) == len(c.saved)
}

func (c *checkpoints) add(step int64, state sim.Arrays) {
	c.saved = append(c.saved, checkpoint{step, state})
	c.bytes += state.Bytes()
	if len(c.saved) > mostCheckpoints {
		c.thin()
	}
}

func (c *checkpoints) keep(wanted func(step int64) bool) {
	c.saved = slices.DeleteFunc(slices.Clone(c.saved), func(s checkpoint) bool { return !wanted(s.step) })
	c.bytes = 0
	for _, s := range c.saved {
		c.bytes += s.state.Bytes()
	}
}

func (c *checkpoints) thin() {
	c.spacing *= 2
	c.keep(func(step int64) bool { return step%c.spacing == 0 })
}

func (c *checkpoints) forget(after int64) { c.keep(func(step int64) bool { return step <= after }) }

// economise thins checkpoints until they fit the budget, from whichever branch
// has most; the present one may keep four times what another does.
func (r *Run) economise() {
	for {
		total, greediest, most := r.on.checkpoints.bytes, r.on, r.on.checkpoints.bytes/4
		for _, b := range r.branches {
			if b.ID == r.on.ID {
				continue
			}
			total += b.checkpoints.bytes
			if b.checkpoints.bytes > most {
				greediest, most = b, b.checkpoints.bytes
			}
		}
		if total <= CheckpointBytes {
			return
		}
		greediest.checkpoints.thin()
	}
}
