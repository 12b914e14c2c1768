package run

import (
	"slices"

	"gainfield/sim"
)

// A Snapshot is a run at one moment. It is never changed, so any goroutine may read it.
type Snapshot struct {
	Branch
	Branches int      // how many the run has
	Spec     sim.Spec // the branch, with its edits
	Step     int64
	Values   sim.Values // in force at Step
	State    sim.Arrays
	Curves   map[string][]Point // up to Reached, which may be after Step

	origin *origin
}

// Snapshot copies the run's present state.
func (r *Run) Snapshot() *Snapshot {
	return &Snapshot{
		Branch: r.on.Branch, Branches: len(r.branches), Spec: r.on.spec, origin: r.on.origin,
		Step: r.step, Values: r.values, State: r.model.Save(), Curves: r.on.curves(),
	}
}

// Stuck reports whether the next step would diverge.
func (s *Snapshot) Stuck() bool { return s.Diverged != nil && s.Step == s.Reached }

// SameModel reports whether two snapshots are of models made from one plan.
func (s *Snapshot) SameModel(other *Snapshot) bool { return other != nil && s.origin == other.origin }

// Shown returns the spec that starts from step 0 with the settings as they have
// been changed so far, and has only the given events: those of its preset,
// whose own changes are left for their steps.
func (s *Snapshot) Shown(own []sim.Event) sim.Spec {
	plan := s.origin.plan
	for _, e := range s.Spec.Events {
		if e.Step <= s.Step && !slices.Contains(own, e) {
			plan.Values = plan.Kind.After(plan.Values, e)
		}
	}
	plan.Events = own
	return plan
}
