package run

import (
	"slices"
	"sort"

	"gainfield/sim"
)

const (
	// CheckpointBytes bounds the memory of a run's checkpoints, over all its branches.
	CheckpointBytes = 32 << 20
	// A small model's checkpoints may take half of that, since the garbage collector
	// doubles it. A larger one's may take as much as this many of its states.
	usualStates = 256
	// mostCheckpoints bounds those of one branch, so that saving them stays a
	// small part of training.
	mostCheckpoints = 1024
)

// A checkpoint is the state at a step, before that step's events.
type checkpoint struct {
	step  int64
	state sim.Arrays // nil for the state in which the model was made
}

// checkpoints are a branch's states at the multiples of a spacing, which
// doubles as often as it must to keep them within their budget.
type checkpoints struct {
	spacing int64
	saved   []checkpoint // in order; never changed in place, as branches share it
	tip     checkpoint   // at or near the furthest step trained
	// root is the step up to which the saved states cannot be made again, and so
	// are never dropped. count and bytes are of the others.
	root  int64
	count int
	bytes int64
}

func newCheckpoints(c sim.Catalog) checkpoints {
	return checkpoints{spacing: max(4, 2*stepsInAMillisecond(c))}
}

func (c *checkpoints) next(step int64) int64 { return (step/c.spacing + 1) * c.spacing }

func (c *checkpoints) upTo(step int64) int {
	return sort.Search(len(c.saved), func(i int) bool { return c.saved[i].step > step })
}

// before returns the last checkpoint at or before a step.
func (c *checkpoints) before(step int64) (last checkpoint) {
	if n := c.upTo(step); n > 0 {
		last = c.saved[n-1]
	}
	if c.tip.step <= step && c.tip.step > last.step {
		return c.tip
	}
	return last
}

// snap moves a step that lies before the root on to a saved one, in the direction of travel.
func (c *checkpoints) snap(from, to int64) int64 {
	switch {
	case to >= c.root:
		return to
	case to > from:
		return c.saved[c.upTo(to-1)].step
	}
	return c.before(to).step
}

func (c *checkpoints) wants(step int64) bool {
	return step%c.spacing == 0 && c.upTo(step-1) == c.upTo(step)
}

// insert adds a checkpoint, unless there is one at its step.
func (c *checkpoints) insert(added checkpoint) {
	if at := c.upTo(added.step); added.step > 0 && at == c.upTo(added.step-1) {
		c.saved = slices.Insert(slices.Clip(c.saved), at, added)
		c.count, c.bytes = c.count+1, c.bytes+added.state.Bytes()
	}
}

func (c *checkpoints) add(step int64, state sim.Arrays) {
	if c.insert(checkpoint{step, state}); c.count > mostCheckpoints {
		c.thin()
	}
}

func (c *checkpoints) keep(wanted func(step int64) bool) {
	c.saved = slices.DeleteFunc(slices.Clone(c.saved), func(s checkpoint) bool { return !wanted(s.step) })
	c.count, c.bytes = 0, 0
	for _, s := range c.saved[c.upTo(c.root):] {
		c.count, c.bytes = c.count+1, c.bytes+s.state.Bytes()
	}
}

func (c *checkpoints) thin() {
	c.spacing *= 2
	c.keep(func(step int64) bool { return step <= c.root || step%c.spacing == 0 })
}

// forget drops the checkpoints after a step, and sets the root.
func (c *checkpoints) forget(after, root int64) {
	if c.root = root; c.tip.step > after {
		c.tip = checkpoint{}
	}
	c.keep(func(step int64) bool { return step <= after })
}

// economise thins checkpoints until they fit the budget, from whichever branch
// has most; the present one may keep four times what another does.
func (r *Run) economise() {
	budget := min(max(CheckpointBytes/2, usualStates*r.on.origin.initial.Bytes()), CheckpointBytes, r.modelLimit()/2)
	for {
		total, greediest, most := r.on.checkpoints.bytes, -1, r.on.checkpoints.bytes/4
		for i, b := range r.others {
			total += b.checkpoints.bytes
			if b.checkpoints.bytes > most {
				greediest, most = i, b.checkpoints.bytes
			}
		}
		switch {
		case total <= budget:
			return
		case greediest < 0:
			r.on.checkpoints.thin()
		default:
			r.others[greediest] = r.others[greediest].clone()
			r.others[greediest].checkpoints.thin()
		}
	}
}
