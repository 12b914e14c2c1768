package own

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gainfield/sim"
	"gainfield/sim/cases"
	"gainfield/sim/figure"
)

// headline names the measure by which the learning of a target is judged.
func headline(data *sim.Data) string {
	if data.Second.Classes != nil {
		return "accuracy"
	}
	return "r2"
}

// leastSquares is the baseline that a network must beat to be worth its hidden layer.
func (s *subject) leastSquares() (predictor, error) {
	weights, err := cases.LeastSquares(s.First, s.Second)
	if err != nil {
		return nil, err
	}
	linear := cases.NewLinear(weights)
	usual, _ := s.usual() // it cannot fail
	return func(x []float32) []float32 {
		y := linear.Of(x)
		for k, mean := range usual(x) {
			y[k] += mean
		}
		return y
	}, nil
}

// describeTarget fills in the catalog of a network that learns a class or a number.
func (s *subject) describeTarget(c *sim.Catalog) {
	held, plain, linear := s.tried(s.Test), s.rival(s.Test, s.usual), s.rival(s.Test, s.leastSquares)
	judged, called := s.Judged()
	name := s.Second.Columns[0].Name
	fit, loss := sim.Figure{Name: "fit"}, tally.error
	if s.Second.Classes != nil {
		percent := func(t tally) float64 { return 100 * t.right }
		s.describe(c, score{
			name: "accuracy", unit: "%", meaning: "Right answers", axis: figure.Axis{Label: "right", Unit: "%", Max: 100},
			of: func(rows []int32) func(int64) (float64, error) { return reading(s.tried(rows), percent) },
			rivals: []sim.Measure{
				{Name: "baseline_accuracy", Baseline: true, Unit: "%", Read: reading(plain, percent), Meaning: "The same if the commonest class is always the answer."},
				{Name: "linear_accuracy", Baseline: true, Unit: "%", Read: reading(linear, percent), Meaning: "The same by least squares, with no hidden layer."},
			},
		}, "Percent right", "Trust the held-out curve: training rows can be learned by heart. The flat line always answers with the commonest class.")
		fit.Title, fit.Reading = "Confusions, "+called, "A row for each true class, and a column for each answer. Mistakes lie off the diagonal."
		counted := s.tried(judged)
		fit.Draw, loss = func(sim.Look) figure.Body { return s.confusionMap(counted) }, func(t tally) float64 { return 1 - t.right }
		c.Figures = append(c.Figures, sim.Figure{
			Name: "confusion", Title: "Confusions as numbers, " + called, Reading: fit.Reading, Draw: func(sim.Look) figure.Body { return s.confusion(counted) },
		})
		c.Uses = []sim.Use{s.use(append([]string{"predicted_" + name}, prefixed("output_", s.Second.Classes)...), func(row []float64, y []float32) []float64 {
			return append(append(row, float64(largest(y))), sim.Converted[float64](y)...)
		})}
	} else {
		r2 := func(a, spread tally) float64 { return 1 - a.error()/spread.error() }
		rmse := func(t tally) float64 { return math.Sqrt(t.error()) * s.Second.Deviation(0) }
		spread := s.spread(s.Test)
		s.describe(c, score{
			name: "r2", meaning: "R²: the share of the target's variance that is predicted", axis: figure.Axis{Label: "R²", Min: -0.2, Max: 1},
			of: func(rows []int32) func(int64) (float64, error) { return comparing(s.tried(rows), s.spread(rows), r2) },
			rivals: []sim.Measure{
				{Name: "baseline_r2", Baseline: true, Read: comparing(plain, spread, r2), Meaning: "The same if the training rows' mean is always the answer."},
				{Name: "linear_r2", Baseline: true, Read: comparing(linear, spread, r2), Meaning: "The same by least squares, with no hidden layer."},
				{Name: "rmse", Read: reading(held, rmse), Meaning: "The root of the mean squared error on the held-out rows, in the file's units."},
				{Name: "baseline_rmse", Baseline: true, Read: reading(plain, rmse), Meaning: "The same if the mean is always the answer."},
			},
		}, "Variance predicted", "Trust the held-out curve: training rows can be learned by heart. The flat line always answers with the mean.")
		fit.Title, fit.Reading = "Predictions, "+called, "A dot for each row, up to 1,000, in the file's units. Exact predictions lie on the diagonal."
		fit.Draw = s.scatter
		c.Uses = []sim.Use{s.use([]string{"predicted_" + name}, s.restored)}
	}
	skill := func(a, baseline tally) float64 { return 100 * (1 - loss(a)/loss(baseline)) }
	c.Measures = append(c.Measures,
		sim.Measure{Name: "skill", Unit: "%", Read: comparing(held, erring(plain, loss), skill), Meaning: "The share of the plain baseline's mistakes, or squared error, that is avoided on the held-out rows."},
		sim.Measure{Name: "linear_skill", Baseline: true, Unit: "%", Read: comparing(linear, erring(plain, loss), skill), Meaning: "The same by least squares."})
	c.Figures = append(c.Figures, fit,
		sim.Figure{
			Name: "mistakes", Title: "Worst answers, " + called, Draw: s.mistakes,
			Reading: "The rows on which the outputs are furthest from the target. Look here for wrong labels and slips of typing.",
		},
		sim.Figure{
			Name: "surface", Title: "What the outputs respond to", Reading: s.responseReading(),
			Draw: func(at sim.Look) figure.Body { return s.outputResponses(at) },
		},
		sim.Figure{
			Name: "tuning", Title: "Hidden units against the target", Draw: s.tuning,
			Reading: map[bool]string{true: "The selected unit's activity in each row.", false: "Each unit's mean activity in each class."}[s.Second.Classes == nil],
		},
		sim.Figure{
			Name: "trial", Title: "The next trial, layer by layer", Draw: s.targetDiagram,
			Reading: "One row drives the hidden units, and they drive the outputs. Press p to leaf through the rows.",
		})
}

// spread is the trial of some rows' own mean target, against which R² is taken.
func (s *subject) spread(rows []int32) trial {
	return erring(s.rival(rows, func() (predictor, error) {
		var sum float64
		z := make([]float32, 1)
		for _, row := range rows {
			s.Second.Case(z, row)
			sum += float64(z[0])
		}
		z[0] = float32(sum / float64(len(rows)))
		return func([]float32) []float32 { return z }, nil
	}), tally.error)
}

// confusionMap shows the counts as colours, and as numbers too where there is room.
func (s *subject) confusionMap(counted trial) figure.Body {
	t, _ := counted() // there are always rows to judge
	var counts figure.Map
	for class, answers := range t.confusion {
		for answer, count := range answers {
			if counts.Values = append(counts.Values, float32(count)); count > 0 {
				counts.Marks = append(counts.Marks, figure.Label{X: float64(answer), Y: float64(class), Text: strconv.Itoa(count)})
			}
		}
	}
	classes := s.Second.Classes
	return figure.Maps{
		X: figure.Axis{Label: "answer", Names: classes}, Y: figure.Axis{Label: "true", Names: classes}, Columns: len(classes), Rows: len(classes),
		Scale: figure.Axis{Label: "rows", FromZero: true}, Ticks: true, Stretch: true, Maps: []figure.Map{counts},
	}
}

func (s *subject) confusion(counted trial) figure.Body {
	t, _ := counted() // there are always rows to judge
	table := figure.Table{Columns: []figure.Column{{Name: "true"}}}
	for class, name := range s.Second.Classes {
		table.Columns = append(table.Columns, figure.Column{Name: name, Numbers: true})
		row := figure.Row{Cells: []string{name}, Tone: figure.Nth(class)}
		for _, count := range t.confusion[class] {
			row.Cells = append(row.Cells, cmp.Or(map[int]string{0: "·"}[count], strconv.Itoa(count)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (s *subject) scatter(sim.Look) figure.Body {
	rows := s.shown()
	dots := figure.Series{Stroke: cases.Stroke(len(rows)), Tone: figure.First}
	for _, row := range rows {
		_, y := s.answer(row)
		dots.Add(s.Second.Value(row, 0), s.Second.Restore(0, y[0]))
	}
	diagonal := cases.Diagonal(dots.X)
	return figure.Plot{
		X: figure.Axis{Label: "true " + s.Second.Columns[0].Name}, Y: figure.Axis{Label: "predicted", Cover: diagonal.Y},
		Series: []figure.Series{diagonal, dots},
	}
}

// said writes what some outputs stand for.
func (s *subject) said(y []float32) string {
	if s.Second.Classes != nil {
		return s.Second.Classes[largest(y)]
	}
	return figure.Number(s.Second.Restore(0, y[0]), 4)
}

func (s *subject) mistakes(sim.Look) figure.Body {
	const most = 24
	type mistake struct {
		row           int32
		size          float64
		truth, answer string
	}
	var all []mistake
	target := make([]float32, s.Second.Size())
	for _, row := range s.shown() {
		_, y := s.answer(row)
		s.Second.Case(target, row)
		if m := (mistake{row, math.Abs(float64(target[largest(target)] - y[largest(target)])), s.said(target), s.said(y)}); m.truth != m.answer {
			all = append(all, m)
		}
	}
	if all == nil {
		return figure.Note("None.")
	}
	slices.SortStableFunc(all, func(a, b mistake) int { return cmp.Compare(b.size, a.size) })
	table := figure.Table{Columns: []figure.Column{{Name: "row"}, {Name: "true"}, {Name: "answer"}}}
	gallery := s.First.Sheet(s.First.Levels())
	for _, m := range all[:min(len(all), most)] {
		table.Rows = append(table.Rows, figure.Row{Cells: []string{s.Place(m.row), m.truth, m.answer}})
		s.First.Case(s.x, m.row)
		gallery.Maps = append(gallery.Maps, figure.Map{Label: m.truth + " as " + m.answer, Note: s.Place(m.row), Values: s.First.Restored(s.x)})
	}
	if s.First.IsPicture() {
		return gallery
	}
	return table
}

func (s *subject) tuning(at sim.Look) figure.Body {
	if s.units() == 0 {
		return noUnits
	}
	rows := s.shown()
	if s.Second.Classes == nil {
		dots := figure.Series{Name: s.Label(at.Unit - 1), Unit: at.Unit, Stroke: cases.Stroke(len(rows)), Tone: figure.Nth(at.Unit - 1)}
		for _, row := range rows {
			h, _ := s.answer(row)
			dots.Add(s.Second.Value(row, 0), float64(h[at.Unit-1]))
		}
		return figure.Plot{X: figure.Axis{Label: s.Second.Columns[0].Name}, Y: s.activity(), Series: []figure.Series{dots}}
	}
	gallery, counts := s.unitTiles(s.Second.Sheet(figure.Axis{Label: "activity"})), make([]float32, s.Second.Size())
	for _, row := range rows {
		counts[s.Second.Class(row)]++
	}
	for _, row := range rows {
		h, _ := s.answer(row)
		for j, activity := range h {
			gallery.Maps[j].Values[s.Second.Class(row)] += activity / counts[s.Second.Class(row)]
		}
	}
	return cases.Arrange(gallery)
}

func (s *subject) targetDiagram(at sim.Look) figure.Body {
	row := s.looked(at)
	h, y := s.answer(row)
	target := make([]float32, s.Second.Size())
	s.Second.Case(target, row)
	outputs := figure.Bars{Scale: figure.Axis{Label: "output", Max: 1}}
	for class, name := range s.Second.Classes {
		bar := figure.Bar{Label: name, Value: float64(y[class]), Tone: figure.Faint}
		switch {
		case target[class] == 1:
			bar.Tone = figure.Good
		case class == largest(y):
			bar.Tone = figure.Bad
		}
		outputs.Bars = append(outputs.Bars, bar)
	}
	if s.Second.Classes == nil {
		outputs = figure.Bars{Scale: cases.Standard, Bars: []figure.Bar{
			{Label: "output", Value: float64(y[0]), Tone: figure.First}, {Label: "target", Value: float64(target[0]), Tone: figure.Good},
		}}
	}
	return figure.Group{Parts: append(s.firstLayers(row, h),
		figure.Part{Title: s.said(y) + "; true " + s.said(target), Body: outputs, Join: figure.Wires, Share: 1.5})}
}
