package imax

import (
	"math"
	"slices"

	"gainfield/sim"
	"gainfield/sim/figure"

	"gonum.org/v1/gonum/floats"
)

const upperLayer = "upper"

// Stacked is Depth with two tied linear modules on top, each reading half of the
// outputs. The paper proposes this in its last paragraph, and does not run it.
var Stacked = experiment{
	name: "imax-stacked", phases: []phase{hiddenPhase, outputPhase, upperPhase}, mixer: upperLayer,
	settings: depthSettings(length("upper_steps", 30,
		"Conjugate-gradient iterations that make the two upper modules agree. The lower ones no longer learn.", ours)),
	design: func(v sim.Values) *design {
		d := stereoDesign(1)(v)
		d.mixer = mixer{
			weights: d.addPart("upper_weights", upperLayer, outputSpread, patches/2),
			sources: [][]int{{0, 1, 2, 3, 4}, {5, 6, 7, 8, 9}},
		}
		return d
	},
	describe: describeStack,
}.kind()

func describeStack(l *learner, v sim.Values, c *sim.Catalog) {
	view := describeDepth(l, v, c)
	upper := func() []float64 { return l.testing().mixed.overCases(0) }
	slant, distance := l.truth(l.test, patches-1), make([]float64, testCases)
	floats.Sub(slant, l.truth(l.test, 0))
	for m := range patches {
		along(distance, distance, 1.0/patches, l.truth(l.test, m))
	}
	c.Measures = append([]sim.Measure{
		measure("slant_r", "|r| of an upper module with the true slant: the last patch's depth minus the first's.", sim.Sampled,
			func() float64 { return math.Abs(correlation(upper(), slant)) }),
		measure("mean_depth_r", "|r| of an upper module with the surface's mean depth.", sim.OnRequest,
			func() float64 { return math.Abs(correlation(upper(), distance)) }),
	}, c.Measures...)
	c.Figures = append(c.Figures,
		sim.Figure{
			Name: "slant", Title: "Slant found",
			Reading: "The two halves of a plane differ in depth but share their slant, so that is what the upper modules find. They learn in the last phase.",
			Draw: func(sim.Look) figure.Body {
				axis, values := figure.Axis{Label: "slant", Min: -2 * view.reach, Max: 2 * view.reach}, upper()
				return cloud(axis, "output", correlationKey(correlation(values, slant)), slices.Clone(slant), values, matching(values, slant, 0))
			},
		},
		sim.Figure{
			Name: "upper-weights", Title: "Upper weights",
			Reading: "One from each of five lower modules, left to right. A ramp through zero subtracts one side from the other, which measures slant.",
			Draw: func(sim.Look) figure.Body {
				bars := figure.Bars{Scale: figure.Axis{Label: "weight", Signed: true}}
				for k, label := range numbered(1, patches/2) {
					bars.Bars = append(bars.Bars, figure.Bar{Label: label, Value: l.mixing()[k], Tone: figure.Nth(k)})
				}
				return bars
			},
		})
}
