package imax

import (
	"errors"
	"fmt"
	"slices"

	"gainfield/sim"
)

// The arrays of the state, beside the weights and the lesions.
const (
	phaseArray     = "phase"
	gradientArray  = "search_gradient"
	directionArray = "search_direction"
	progressArray  = "search_progress" // value, step, evaluations, stalled
	basisArray     = "search_basis"
)

// Save implements sim.Model.
func (l *learner) Save() sim.Arrays {
	a := l.climb
	state := sim.Arrays{
		sim.SilencedArray: sim.Singles(slices.Clone(l.silenced)),
		sim.FrozenArray:   sim.Singles(slices.Clone(l.frozen)),
		phaseArray:        sim.Doubles([]float64{float64(l.phase)}),
		gradientArray:     sim.Doubles(slices.Clone(a.gradient)),
		directionArray:    sim.Doubles(slices.Clone(a.direction)),
		progressArray:     sim.Doubles([]float64{a.value, a.step, a.evaluations, sim.Flag[float64](a.stalled)}),
		basisArray:        sim.Doubles(slices.Clone(l.basis)),
	}
	for _, p := range l.parts {
		state[p.name] = sim.Doubles(slices.Clone(p.of(a.weights)), slices.Clone(p.shape)...)
	}
	return state
}

// Load implements sim.Model.
func (l *learner) Load(state sim.Arrays) error {
	silenced, first := state.Singles(sim.SilencedArray, len(l.silenced))
	frozen, second := state.Singles(sim.FrozenArray, len(l.frozen))
	problem := errors.Join(first, second)
	take := func(name string, shape ...int) []float64 {
		data, err := state.Doubles(name, shape...)
		problem = errors.Join(problem, err)
		return data
	}
	at := position{gradient: take(gradientArray, l.weights), direction: take(directionArray, l.weights)}
	for _, p := range l.parts {
		at.weights = append(at.weights, take(p.name, p.shape...)...)
	}
	progress, basis, saved := take(progressArray, 4), take(basisArray, len(l.basis)), take(phaseArray, 1)
	if problem != nil {
		return problem
	}
	if !slices.ContainsFunc(l.phases, func(p phase) bool { return float64(p) == saved[0] }) {
		return fmt.Errorf("the array %s holds %v: want one of %v", phaseArray, saved[0], l.phases)
	}
	l.version++
	at.value, at.step, at.evaluations, at.stalled = progress[0], progress[1], progress[2], progress[3] != 0
	l.climb.moveTo(at)
	l.phase = phase(saved[0])
	copy(l.basis, basis)
	copy(l.silenced, silenced)
	copy(l.frozen, frozen)
	return nil
}

// Do implements sim.Model.
func (l *learner) Do(step int64, action, arg string) error {
	l.version++
	switch action {
	case sim.PhaseAction:
		next, err := findPhase(arg, l.phases)
		if err != nil {
			return err
		}
		if l.begin != nil && next != l.phase {
			l.begin(next)
		}
		l.phase = next
	case sim.Silence, sim.Heal:
		unit, err := sim.ParseUnit(arg, len(l.silenced))
		if err != nil {
			return err
		}
		l.silenced[unit] = float32(sim.Flag[float64](action == sim.Silence))
	case sim.Freeze, sim.Thaw:
		layer, err := sim.FindName("layer", arg, l.layers)
		if err != nil {
			return err
		}
		l.frozen[slices.Index(l.layers, layer)] = float32(sim.Flag[float64](action == sim.Freeze))
	case sim.Shake:
		size, err := sim.ParseShake(arg)
		noise := sim.NewDice(l.seed, sim.Shake).At(step)
		for i := 0; err == nil && i < l.weights; i++ {
			l.climb.weights[i] += float64(size * noise.NormFloat64())
		}
		return err
	case sim.Weight:
		return sim.EditWeight(l, arg)
	default:
		return fmt.Errorf("the modules have no action %q", action)
	}
	return nil
}

func findPhase(name string, phases []phase) (phase, error) {
	return sim.Find("phase", name, phases, func(p phase) string { return phaseNames[p] })
}
