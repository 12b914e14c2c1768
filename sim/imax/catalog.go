package imax

import (
	"slices"
	"strconv"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// Describe implements sim.Model.
func (l *learner) Describe() sim.Catalog { return l.catalog }

// commonCatalog lists what every experiment can measure and show.
func (l *learner) commonCatalog() sim.Catalog {
	const passes = 5 // a step makes two or three evaluations, each forward and back
	cases := l.training.present.cases
	c := sim.Catalog{
		Step: "iteration", Work: passes * l.work() * int64(cases), Units: l.units, Status: l.status,
		Measures: []sim.Measure{
			{
				Name: "train_agreement", Cost: sim.Traced, Companions: []string{"test_agreement"},
				Meaning: "What the present phase maximises, on training cases: I in nats, unless the objective is squared.",
			},
			measure("test_agreement", "The same agreement, on test cases.", sim.Sampled, l.onTest),
			measure("evaluations", "Passes over the training cases so far.", sim.OnRequest, func() float64 { return l.climb.evaluations }),
		},
		Curves: []sim.Curve{{
			Name: "curve", Title: "Agreement between modules", Measures: []string{"train_agreement", "test_agreement"},
			Reading: "What each phase maximises. Agreement on training cases that test cases do not share is spurious.",
			Axis:    figure.Axis{Label: "agreement", FromZero: true}, NoBand: true,
		}},
		Figures: append(l.weightFigures(), l.stepFigures()...),
		Probes: []sim.Setting{
			{Name: "case", Meaning: "Which training case is shown.", Whole: true, Min: 1, Max: float64(cases), Notch: 1, Default: sim.Number(1)},
			l.handle,
		},
	}
	if mix := l.mixer.weights; mix.size > 0 {
		curve := sim.Curve{
			Name: "mixing", Title: "The " + mix.layer + " weights", NoBand: true,
			Reading: "They are numbered from left to right, and rest until their phase begins.",
			Axis:    figure.Axis{Label: "weight", FromZero: true},
		}
		for k := range mix.size {
			name := "weight_" + strconv.Itoa(k+1)
			c.Measures = append(c.Measures, sim.Measure{Name: name, Cost: sim.Traced, Meaning: "One of the " + mix.layer + " weights, counting from the left."})
			curve.Measures = append(curve.Measures, name)
		}
		c.Curves = append(c.Curves, curve)
	}
	return c
}

// label names one of the model's units, counted from 0, in a figure.
func (l *learner) label(unit int) string {
	return figure.UnitLabel(unit+1, l.silenced[unit] != 0)
}

// A sheet is how a module's inputs, or the weights from them, are laid out as a picture.
type sheet struct {
	title  string // "" for a bank that figures leave out, as one more of the same kind
	note   string // under each tile of weights
	rows   int
	signed bool // its inputs are not amounts of light or pressure
	x, y   figure.Axis
}

func (s sheet) maps(scale figure.Axis, maps ...figure.Map) figure.Maps {
	return figure.Maps{X: s.x, Y: s.y, Rows: s.rows, Columns: len(maps[0].Values) / s.rows, Scale: scale, Stretch: s.rows == 1, Maps: maps}
}

// perBank sets side by side a body for each kind of module.
func (l *learner) perBank(draw func(*bank) figure.Body) figure.Body {
	var group figure.Group
	for i := range l.banks {
		if b := &l.banks[i]; b.title != "" {
			group.Parts = append(group.Parts, figure.Part{Title: b.title, Body: draw(b)})
		}
	}
	if len(group.Parts) == 1 {
		return group.Parts[0].Body
	}
	return group
}

func (l *learner) weightFigures() []sim.Figure {
	scale := figure.Axis{Label: "weight", Signed: true}
	return []sim.Figure{
		{
			Name: "kernels", Title: "Input weights",
			Reading: "One tile a unit, laid out like the part of the input that it sees. An input with a positive weight excites the unit.",
			Draw:    func(sim.Look) figure.Body { return l.kernels(l.climb.weights, scale) },
		},
		{
			Name: "output-weights", Title: "Output weights",
			Reading: "What each hidden unit adds to each linear output when it is active.",
			Draw:    func(sim.Look) figure.Body { return l.readouts(l.climb.weights, scale) },
		},
	}
}

func outputName(k int) string { return "output " + strconv.Itoa(k+1) }

// kernels draws the weights that meet the input: the planes' or, in a linear module, the outputs'.
func (l *learner) kernels(weights []float64, scale figure.Axis) figure.Body {
	return l.perBank(func(b *bank) figure.Body {
		var tiles []figure.Map
		for p := range b.planes {
			tiles = append(tiles, figure.Map{Label: l.label(b.firstUnit + p), Note: b.note, Unit: b.firstUnit + p + 1, Values: sim.Converted[float32](b.hiddenWeights.row(weights, p))})
			if &weights[0] == &l.climb.weights[0] { // the weights themselves, not a change to them
				tiles[p].Stored = figure.Stored{Array: b.hiddenWeights.name, First: []int{p, 0}, Along: 1}
			}
		}
		for k := 0; b.planes == 0 && k < b.outputs; k++ {
			tiles = append(tiles, figure.Map{Label: outputName(k), Values: sim.Converted[float32](b.outputWeights.row(weights, k))})
		}
		return b.maps(scale, tiles...)
	})
}

// planeOfEach gives the model's unit that each hidden unit of a module belongs to.
func (b *bank) planeOfEach() []int {
	units := make([]int, b.hiddenUnits())
	for i := range units {
		units[i] = b.firstUnit + i/b.shifts + 1
	}
	return units
}

func numbered(first, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = strconv.Itoa(first + i)
	}
	return names
}

const noHiddenLayer = figure.Note("These modules are linear: they have no hidden units.")

// hiddenGrid lays out a number for each hidden unit: a column a plane, and a row a shift.
func (b *bank) hiddenGrid(values []float32, label string) figure.Map {
	grid, units := figure.Map{Label: label}, b.planeOfEach()
	for s := range b.shifts {
		for p := range b.planes {
			grid.Values, grid.Units = append(grid.Values, values[p*b.shifts+s]), append(grid.Units, units[p*b.shifts+s])
		}
	}
	return grid
}

func (l *learner) readouts(weights []float64, scale figure.Axis) figure.Body {
	return l.perBank(func(b *bank) figure.Body {
		if b.planes == 0 {
			return noHiddenLayer
		}
		if b.shifts == 1 && b.outputs == 1 {
			bars := figure.Bars{Scale: scale}
			for p, w := range b.outputWeights.of(weights) {
				bars.Bars = append(bars.Bars, figure.Bar{Label: l.label(b.firstUnit + p), Unit: b.firstUnit + p + 1, Value: w, Tone: figure.Nth(p)})
			}
			return bars
		}
		maps := figure.Maps{
			X: figure.Axis{Label: "unit", Names: numbered(b.firstUnit+1, b.planes)}, Columns: b.planes, Scale: scale,
			Y: figure.Axis{Label: "shift", Names: numbered(1, b.shifts)}, Rows: b.shifts, Ticks: true,
		}
		if b.shifts == 1 {
			maps.Y, maps.Rows = figure.Axis{Label: "output", Names: numbered(1, b.outputs)}, b.outputs
			maps.Maps = []figure.Map{{Values: sim.Converted[float32](b.outputWeights.of(weights)), Units: slices.Repeat(b.planeOfEach(), b.outputs)}}
			return maps
		}
		for k := range min(b.outputs, max(1, l.training.stages[l.phase].outputs)) {
			maps.Maps = append(maps.Maps, b.hiddenGrid(sim.Converted[float32](b.outputWeights.row(weights, k)), outputName(k)))
		}
		return maps
	})
}
