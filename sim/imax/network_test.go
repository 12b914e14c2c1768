package imax

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gainfield/sim"

	"gonum.org/v1/gonum/floats"
)

// build makes a learner from settings written as NAME=VALUE.
func build(t *testing.T, kind *sim.Kind, settings ...string) *learner {
	t.Helper()
	m := newModel(t, kind, settings...)
	if onData, ok := m.(*twoViewModel); ok {
		return onData.learner
	}
	return m.(*learner)
}

func newModel(t *testing.T, kind *sim.Kind, settings ...string) sim.Model {
	t.Helper()
	spec := sim.Spec{Kind: kind, Seed: 7, Values: kind.Defaults()}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		var err error
		if spec, err = spec.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	m, err := kind.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func do(t *testing.T, l *learner, action, arg string) {
	t.Helper()
	if err := l.Do(0, action, arg); err != nil {
		t.Fatal(err)
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for name, c := range map[string]struct {
		kind     *sim.Kind
		phase    phase
		settings []string
	}{
		"hidden units":       {Depth, hiddenPhase, nil},
		"equation 1":         {Depth, outputPhase, nil},
		"five planes":        {Depth, outputPhase, []string{"hidden=5"}},
		"untied":             {Depth, outputPhase, []string{"modules=untied", "cases=203"}},
		"two ragged blocks":  {Time, outputPhase, []string{"cases=1013"}},
		"squared difference": {Depth, outputPhase, []string{"objective=squared"}},
		"interpolation":      {Interpolate, predictPhase, nil},
		"competition":        {Population, competePhase, nil},
		"upper layer":        {Stacked, upperPhase, nil},
		"two senses":         {Senses, outputPhase, nil},
		"determinant":        {Pose, outputPhase, nil},
		"linear":             {Pose, outputPhase, []string{"views=mixtures", "hidden=0", "outputs=2"}},
		"ridge":              {Data(), outputPhase, []string{"ridge=0.3"}},
		"ridge and hidden":   {Data(), outputPhase, []string{"hidden_ridge=0.3", "hidden=3", "weight_decay=0.05"}},
	} {
		t.Run(name, func(t *testing.T) {
			if c.kind.Data == nil {
				c.settings = append([]string{"cases=301"}, c.settings...)
			}
			l := build(t, c.kind, c.settings...)
			do(t, l, sim.Shake, "0.4")
			l.phase = c.phase
			weights, gradient, dice := l.climb.weights, make([]float64, l.weights), sim.NewDice(1, name)
			l.objective(weights, gradient)
			size := floats.Norm(gradient, 2)
			for _, p := range l.parts {
				if c.phase == upperPhase && p.layer != upperLayer {
					if floats.Norm(p.of(gradient), 2) != 0 {
						t.Errorf("%s learns under the upper layer", p.name)
					}
					continue
				}
				line, moved := make([]float64, l.weights), make([]float64, l.weights)
				for i := range p.size {
					line[p.at+i] = dice.NormFloat64()
				}
				floats.Scale(1/floats.Norm(line, 2), line)
				difference := func(h float64) float64 {
					along(moved, weights, h, line)
					ahead := l.evaluate(l.training, moved, nil)
					along(moved, weights, -h, line)
					return (ahead - l.evaluate(l.training, moved, nil)) / (2 * h)
				}
				const h = 0.02 // float32 needs a long step, so its error is extrapolated away
				got, want := floats.Dot(gradient, line), (4*difference(h)-difference(2*h))/3
				if !(math.Abs(got-want) <= 1e-4*size) {
					t.Errorf("along %s the gradient gives %.6g and differences %.6g", p.name, got, want)
				}
			}
		})
	}
}

func TestSavedArraysGiveTheOutputsByThePapersFormula(t *testing.T) {
	l := build(t, Depth, "cases=20")
	do(t, l, sim.Shake, "0.5")
	state, inputs := l.Save(), l.World()["test_inputs"].Single
	for _, at := range [][2]int{{0, 0}, {3, 517}, {9, 999}} {
		patch := inputs[(at[1]*patches+at[0])*2*patchWidth:]
		want := state["output_bias"].Double[0]
		for unit, weight := range state["output_weights"].Double {
			plane, shift := unit/3, 2*(unit%3)
			net := state["hidden_bias"].Double[plane]
			for i, pixel := range slices.Concat(patch[shift:shift+6], patch[patchWidth+shift:][:6]) {
				net += state["hidden_weights"].Double[12*plane+i] * float64(pixel)
			}
			want += weight / (1 + math.Exp(-net))
		}
		if got := float64(*l.testing().members[at[0]].output.cell(0, at[1])); math.Abs(got-want) > 1e-5 {
			t.Errorf("module %d gives %v in case %d, want %v", at[0], got, at[1], want)
		}
	}
}

// compare observes two signals, each given as its units' values over the cases.
func compare(a, b [][]float64) *comparison {
	var l link
	for side, units := range [][][]float64{a, b} {
		l[side].table = newTable(len(units), len(units[0]), false)
		for unit, values := range units {
			for c, v := range values {
				*l[side].cell(unit, c) = float32(v)
			}
		}
	}
	present := newTable(1, len(a[0]), false)
	for c := range present.cases {
		*present.cell(0, c) = 1
	}
	c := newComparison(len(a))
	c.observe([]link{l}, present)
	return c
}

func TestMeasuresGiveTheirValuesOnSmallCases(t *testing.T) {
	// The sum is ±3 and the difference ±1 about their means.
	a, b := []float64{1002, 1001, 999, 998}, []float64{1, 2, -2, -1}
	flat := [][]float64{{5, 5, 5, 5}}
	winners := [][]float64{{1, 0, 1, 0}, {0, 1, 0, 1}}
	for name, c := range map[string][2]float64{
		"equation 1":        {compare([][]float64{a}, [][]float64{b}).information(), math.Log(3)},
		"constant outputs":  {compare(flat, flat).information(), 0},
		"closeness":         {compare(flat, [][]float64{b}).closeness(), -27.5},
		"the same winner":   {compare(winners, winners).sharedWinner(0), math.Ln2},
		"and fairness":      {compare(winners, winners).sharedWinner(0.5), 2 * math.Ln2},
		"unrelated winners": {compare(winners, [][]float64{{1, 1, 0, 0}, {0, 0, 1, 1}}).sharedWinner(0), 0},
	} {
		if !(math.Abs(c[0]-c[1]) < 1e-9) {
			t.Errorf("%s gives %v, want %v", name, c[0], c[1])
		}
	}
}

func TestUntiedModulesHaveTenTimesTheWeights(t *testing.T) {
	if tied, untied := build(t, Depth, "cases=10").weights, build(t, Depth, "cases=10", "modules=untied").weights; tied != 65 || untied != 650 {
		t.Errorf("there are %d weights tied and %d untied, want 65 and 650", tied, untied)
	}
}
