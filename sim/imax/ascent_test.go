package imax

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gainfield/sim"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize/functions"
)

func TestConjugateGradientsClimbARidgeThatSteepestAscentCannot(t *testing.T) {
	for method, arrives := range map[string]bool{polakRibiere: true, fletcherReeves: true, steepest: false} {
		a := newAscent(2, func(x, gradient []float64) float64 {
			functions.ExtendedRosenbrock{}.Grad(gradient, x)
			floats.Scale(-1, gradient)
			return -functions.ExtendedRosenbrock{}.Func(x)
		})
		copy(a.weights, []float64{-1.2, 1})
		a.restart()
		for range 150 {
			before := a.value
			if a.iterate(search{method, 0.1}); a.value < before {
				t.Fatalf("%s falls from %v to %v", method, before, a.value)
			}
		}
		if got := floats.Distance(a.weights, []float64{1, 1}, 2) < 1e-4; got != arrives {
			t.Errorf("%s ends at %v", method, a.weights)
		}
	}
}

func TestAnAscentIdlesAtAFinitePlaceWhenNothingImproves(t *testing.T) {
	for name, f := range map[string]func(x float64) (value, slope float64){
		"flat":             func(float64) (float64, float64) { return 1, 0 },
		"a false slope":    func(float64) (float64, float64) { return 1, 1 },
		"NaN everywhere":   func(float64) (float64, float64) { return math.NaN(), math.NaN() },
		"NaN beyond 1":     func(x float64) (float64, float64) { return x + 0*math.Sqrt(1-x), 1 },
		"an endless slope": func(float64) (float64, float64) { return 0, math.Inf(1) },
	} {
		a := newAscent(1, func(x, gradient []float64) (value float64) {
			value, gradient[0] = f(x[0])
			return value
		})
		a.restart()
		for range 50 {
			a.iterate(search{polakRibiere, 0.1})
		}
		spent := a.evaluations
		a.iterate(search{polakRibiere, 0.1})
		if !a.stalled || a.evaluations != spent || !sim.Finite(slices.Concat(a.weights, a.gradient, a.direction, []float64{a.value, a.step})) {
			t.Errorf("%s: it ends at %+v", name, a.position)
		}
	}
}

func advance(l *learner, steps int) {
	l.Advance(0, steps, make([]float32, steps*(1+l.mixer.weights.size)))
}

func TestAnIdleLearnerSaysSoAndWakesAfterAnEdit(t *testing.T) {
	l := build(t, Pose, "views=mixtures", "hidden=0", "outputs=1", "cases=200")
	advance(l, 200)
	best := l.climb.value
	if !strings.HasPrefix(l.status(), "idle") {
		t.Fatalf("at the top it says %q", l.status())
	}
	do(t, l, sim.Weight, "output_weights[1,2]=3")
	if strings.HasPrefix(l.status(), "idle") {
		t.Error("it is still idle after an edit")
	}
	if advance(l, 1); l.climb.value > best-0.01 {
		t.Errorf("one step after the edit its agreement is %v, and it was %v", l.climb.value, best)
	}
	if advance(l, 200); math.Abs(l.climb.value-best) > 1e-5 {
		t.Errorf("it climbs back to %v, want %v", l.climb.value, best)
	}
}

func TestThePreviewIsWhatTheNextStepDoes(t *testing.T) {
	l := build(t, Depth, "cases=100")
	for _, name := range []string{"hidden", "outputs", "outputs"} {
		do(t, l, sim.PhaseAction, name)
		p, before := l.preview(), slices.Clone(l.climb.weights)
		advance(l, 1)
		if change := floats.SubTo(before, l.climb.weights, before); !slices.Equal(change, p.change) || p.taken.value != l.climb.value || p.taken.distance == 0 {
			t.Errorf("in the phase %s the preview reaches %v, and the step %v", name, p.taken.value, l.climb.value)
		}
	}
}

func TestLesionsHoldWhatTheyName(t *testing.T) {
	changed := func(lesions ...[2]string) (names []string) {
		l := build(t, Depth, "cases=100", "hidden=2")
		for _, lesion := range lesions {
			do(t, l, lesion[0], lesion[1])
		}
		before := slices.Clone(l.climb.weights)
		advance(l, 3)
		for _, p := range []part{l.banks[0].hiddenWeights, l.banks[0].outputWeights} {
			for half := range 2 {
				if n := p.size / 2; !slices.Equal(p.of(before)[half*n:][:n], p.of(l.climb.weights)[half*n:][:n]) {
					names = append(names, p.layer+"12"[half:half+1])
				}
			}
		}
		return names
	}
	for want, lesions := range map[string][][2]string{
		"hidden1 hidden2 output1 output2": {{sim.Silence, "1"}, {sim.Heal, "1"}, {sim.Freeze, "output"}, {sim.Thaw, "output"}},
		"hidden2 output2":                 {{sim.Silence, "1"}},
		"output1 output2":                 {{sim.Freeze, "hidden"}},
		"":                                {{sim.Silence, "1"}, {sim.Silence, "2"}, {sim.Freeze, "output"}},
	} {
		if got := strings.Join(changed(lesions...), " "); got != want {
			t.Errorf("after %v the weights that learn are %q, want %q", lesions, got, want)
		}
	}
}
