// Package cases is what every learner of a user's data shares: the honest split
// into training and held-out rows, scaling, the plain baselines, the layout of
// columns in figures, and generated examples.
//
// The package imports sim, sim/figure, sim/vec and gonum.
package cases

import (
	"slices"

	"gainfield/sim"
)

// Ours is the source of a default that was tuned once, for all data.
const Ours = "Ours, the same for every table."

const (
	usualHoldout = 0.2
	unrelated    = "unrelated"
)

// Bound returns a kind on its example, given the function that makes it for any data.
// To that kind's settings it adds those of the split.
func Bound(need sim.Need, example *sim.Data, on func(*Source) *sim.Kind) *sim.Kind {
	var bind func(*sim.Data) *sim.Kind
	bind = func(data *sim.Data) *sim.Kind {
		kind := on(&Source{Data: data})
		kind.Need, kind.Data, kind.Bind = need, data, bind
		kind.Settings = slices.Concat(kind.Settings, settings(need))
		return kind
	}
	return bind(example)
}

func settings(need sim.Need) []sim.Setting {
	all := []sim.Setting{{
		Name: "holdout", Group: "Data", Max: 0.9, Notch: 0.1, Default: sim.Number(usualHoldout),
		Meaning: "The share of the shuffled rows that is never learned, and kept for judging the result.", Source: "A fifth is the custom.",
	}}
	if need == sim.OneView {
		return all
	}
	return append(all, sim.Setting{
		Name: "pairing", Group: "Data", Choices: []string{"related", unrelated}, Default: sim.Word("related"),
		Meaning: "Whether each row keeps its own target or other view, or is dealt another row's. What is still found then is no finding.",
		Source:  "Unrelated is the control.",
	})
}

// Learned returns the usual number of training rows.
func (s *Source) Learned() int { return s.Rows - heldOut(s.Rows, usualHoldout) }

// Passes returns the trials of a number of passes over the usual training rows, up to a limit.
func (s *Source) Passes(passes, most int64) int64 {
	return min(passes*int64(s.Learned()), most)
}
