package imax

import (
	"math"
	"slices"
	"strconv"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// A stereoView shows stereo modules and their world.
type stereoView struct {
	cause
	stereograms
}

func (s stereoView) figures() []sim.Figure {
	return []sim.Figure{
		{
			Name: "stereogram", Title: "A surface and its two images (Fig. 1b)", Draw: s.stereogram,
			Reading: "Dots on a curved surface land at slightly different places in the two eyes. Each module sees one patch of both strips, and should find the depth there.",
		},
		{
			Name: "unit-maps", Title: "Hidden units: dot position × disparity", Draw: s.unitMaps,
			Reading: "Each unit's activity as one dot moves across the patch (sideways) and in depth (upwards). A plane's units a, b and c are one feature, shifted.",
		},
		{
			Name: "eye-profiles", Title: "One unit's weights from each eye", Draw: s.eyeProfiles,
			Reading: "Where the two profiles are shifted or opposed, the unit answers to disparity and not only to where the dots are.",
		},
	}
}

func (s stereoView) stereogram(at sim.Look) figure.Body {
	var scene stereogram
	dice, offset := s.chosen(at)
	s.stereograms.scatter(&scene, dice, offset)
	e, reach := s.example(at), 1.3*s.reach+math.Abs(offset)
	line := figure.Series{Name: "surface", Tone: figure.Faint}
	dots := figure.Series{Name: "dots", Stroke: figure.Marks, Tone: figure.Plain}
	outputs := figure.Series{Name: "outputs", Tone: figure.First}
	strips := figure.Map{Values: slices.Concat(scene.left[:s.strip()], scene.right[:s.strip()])}
	for m := range patches {
		surface, first := &scene.surfaces[m], s.start(m)-s.gap/2
		for x := first; x < first+patchWidth+s.gap; x++ {
			line.Add(float64(x), surface.disparity(float64(x)))
			if x < s.start(m) || x >= s.start(m)+patchWidth { // no module sees it
				strips.Values[x], strips.Values[s.strip()+x] = float32(math.NaN()), float32(math.NaN())
			}
		}
		if s.unrelated {
			line.Add(math.NaN(), math.NaN())
		}
		for _, x := range scene.dots[m][:s.dots] {
			dots.Add(x, surface.disparity(x))
		}
		estimate := s.estimate(e, m)
		outputs.Add(float64(s.start(m)), estimate)
		outputs.Add(float64(s.start(m)+patchWidth-1), estimate)
		outputs.Add(math.NaN(), math.NaN())
	}
	pixels := figure.Axis{Label: "pixel", Max: float64(s.strip() - 1)}
	return figure.Group{Stacked: true, Parts: []figure.Part{
		{Share: 2, Body: figure.Plot{
			X: pixels, Y: figure.Axis{Label: "depth", Min: -reach, Max: reach}, Series: []figure.Series{line, outputs, dots},
		}},
		{Body: figure.Maps{X: pixels, Y: eyeAxis, Columns: s.strip(), Rows: 2, Scale: brightness, Stretch: true, Maps: []figure.Map{strips}}},
	}}
}

func (s stereoView) unitMaps(sim.Look) figure.Body {
	const columns, rows = 19, 13
	maps := figure.Maps{
		X: figure.Axis{Label: "position", Min: -(patchWidth - 1) / 2.0, Max: (patchWidth - 1) / 2.0}, Columns: columns,
		Y: figure.Axis{Label: "disparity", Min: -s.reach, Max: s.reach}, Rows: rows, Scale: activity, Smooth: true,
	}
	stride := s.inputs()
	inputs := make([]float32, columns*rows*stride)
	for i := range columns * rows {
		patch, x := inputs[i*stride:], maps.X.Position(i%columns, columns)-maps.X.Min
		project(patch[:patchWidth], patch[patchWidth:2*patchWidth], x, maps.Y.Position(i/columns, rows))
	}
	m := s.respond(inputs).members[0]
	for i, unit := range m.planeOfEach() {
		label := strconv.Itoa(unit) + string(rune('a'+i%m.shifts))
		if s.silenced[unit-1] != 0 {
			label += " off"
		}
		maps.Maps = append(maps.Maps, figure.Map{Label: label, Unit: unit, Values: sim.Converted[float32](m.hidden.overCases(i))})
	}
	return maps
}

func (s stereoView) eyeProfiles(at sim.Look) figure.Body {
	b := s.bank()
	if at.Unit > b.planes {
		return figure.Note(s.label(at.Unit-1) + " has no eyes: it belongs to another sense.")
	}
	plot := figure.Plot{
		X: figure.Axis{Label: "pixel", Min: 1, Max: fieldWidth, Whole: true}, Y: figure.Axis{Label: "weight to " + s.label(at.Unit-1), Signed: true},
		Levels: []figure.Rule{{Tone: figure.Faint}},
	}
	for eye, name := range eyeAxis.Names {
		profile := figure.Series{Name: name, Stroke: figure.Linked, Tone: figure.Nth(eye)}
		for i, w := range b.hiddenWeights.row(s.climb.weights, at.Unit-1)[eye*fieldWidth:][:fieldWidth] {
			profile.Add(float64(i+1), w)
		}
		plot.Series = append(plot.Series, profile)
	}
	return plot
}
