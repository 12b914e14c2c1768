package imax

import (
	"math"
	"testing"

	"gainfield/sim"
	"gainfield/sim/cases"

	"gonum.org/v1/gonum/stat"
)

// climbed trains on the curved example.
func climbed(t *testing.T, settings ...string) (*twoViewModel, func(measure string) float64) {
	t.Helper()
	const iterations = 200
	m := newModel(t, Data(), settings...).(*twoViewModel)
	m.Advance(0, iterations, make([]float32, iterations))
	return m, func(name string) float64 {
		measure, err := m.Describe().Measure(name)
		if err != nil {
			t.Fatal(err)
		}
		value, err := measure.Read(iterations)
		if err != nil {
			t.Fatal(name, err)
		}
		return value
	}
}

func TestLinearModulesGiveGonumsCanonicalCorrelations(t *testing.T) {
	m, read := climbed(t, "holdout=0")
	var analysis stat.CC
	if err := analysis.CanonicalCorrelations(m.First.Table(m.Train), m.Second.Table(m.Train), nil); err != nil {
		t.Fatal(err)
	}
	for k, want := range analysis.CorrsTo(nil)[:2] {
		if got := read(correlationName(k, false)); math.Abs(got-want) > 1e-4 {
			t.Errorf("pair %d has a correlation of %v, want %v", k+1, got, want)
		}
	}
}

func TestOnlyHiddenUnitsFindTheCurveAndNothingSurvivesShuffling(t *testing.T) {
	_, linear := climbed(t)
	_, hidden := climbed(t, "hidden=8")
	_, control := climbed(t, "hidden=8", "pairing=unrelated")
	if got, direct := linear("correlation_1"), linear("linear_correlation"); math.Abs(got-direct) > 1e-3 || got > 0.85 || math.Abs(linear("correlation_2")) > 0.3 {
		t.Errorf("linear modules find %v and %v, and the direct solution %v", got, linear("correlation_2"), direct)
	}
	if got := hidden("correlation_1"); got < 0.9 {
		t.Errorf("hidden units find only %v", got)
	}
	if got := control("correlation_1"); math.Abs(got) > 0.3 {
		t.Errorf("rows paired at random agree by %v", got)
	}
}

func TestNewRowsGetTheOutputsThatTheMeasuresAreOf(t *testing.T) {
	m, read := climbed(t, "hidden=3")
	data, outputs := cases.Curved(), [2][]float64{}
	for side, view := range []*sim.View{&data.First, &data.Second} {
		for _, row := range m.Test {
			outputs[side] = append(outputs[side], m.Describe().Uses[side].Rows(view.Row(int(row)))[0])
		}
	}
	if got, want := stat.Correlation(outputs[0], outputs[1], nil), read("correlation_1"); math.Abs(got-want) > 1e-6 {
		t.Errorf("the outputs correlate by %v, want %v", got, want)
	}
}

func TestColumnsThatAreMuchAlikeDoNotStallTheAscent(t *testing.T) {
	data := cases.Curved()
	for row := range data.Rows { // the shared cause is left only as a small difference
		x := data.First.Row(row)
		x[0], x[1] = x[2]+x[0]/50, x[2]+x[1]/50
	}
	m := newModel(t, Data().Bind(data), "holdout=0").(*twoViewModel)
	m.Advance(0, 30, make([]float32, 30))
	plain, _ := climbed(t, "holdout=0")
	got, _ := correlated(m.pairs(0, false))
	if want, _ := correlated(plain.pairs(0, false)); !(math.Abs(got-want) < 1e-4) {
		t.Errorf("the correlation is %v, want %v", got, want)
	}
}
