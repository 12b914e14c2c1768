package study

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// A cell is the rows of a sweep that share their settings.
type cell []Row

func (s Sweep) cells(rows []Row) []cell {
	cells := make([]cell, s.Cells())
	for _, row := range rows {
		cells[row.Index/s.Seeds] = append(cells[row.Index/s.Seeds], row)
	}
	return cells
}

func (c cell) spread(measure string, untrained bool) Spread {
	values := make([]float64, len(c))
	for i, row := range c {
		if values[i] = float64(row.Measures[measure]); untrained {
			values[i] = float64(row.Untrained[measure])
		}
	}
	return SpreadOf(values)
}

func (c cell) diverged() int {
	return len(slices.DeleteFunc(slices.Clone(c), func(r Row) bool { return !r.Diverged }))
}

// Table sums up the rows that have ended: a line for each combination of values.
func (s Sweep) Table(rows []Row, measures []sim.Measure) figure.Table {
	var table figure.Table
	for _, v := range s.Vary {
		table.Columns = append(table.Columns, figure.Column{Name: v.Setting.Name, Numbers: v.Setting.Choices == nil})
	}
	table.Columns = append(table.Columns, figure.Column{Name: "runs", Numbers: true})
	for _, m := range measures {
		if table.Columns = append(table.Columns, figure.Column{Name: m.Name}); !m.Baseline {
			table.Columns = append(table.Columns, figure.Column{Name: "untrained", Numbers: true, Aside: true})
		}
	}
	anyDiverged := cell(rows).diverged() > 0
	if anyDiverged {
		table.Columns = append(table.Columns, figure.Column{Name: "diverged", Numbers: true})
	}
	for _, c := range s.cells(rows) {
		if len(c) == 0 {
			continue
		}
		var cells []string
		for _, v := range s.Vary {
			cells = append(cells, c[0].Settings[v.Setting.Name].String())
		}
		cells = append(cells, strconv.Itoa(len(c)))
		for _, m := range measures {
			if cells = append(cells, c.spread(m.Name, false).Format(m.Unit)); !m.Baseline {
				cells = append(cells, figure.Quantity(c.spread(m.Name, true).Median, m.Unit))
			}
		}
		if anyDiverged {
			cells = append(cells, strconv.Itoa(c.diverged()))
		}
		table.Rows = append(table.Rows, figure.Row{Cells: cells})
	}
	return table
}

// Figure draws the rows that have ended, of a sweep of one or two settings: a
// plot or a map for each measure, the first larger than its companions.
func (s Sweep) Figure(rows []Row, measures []sim.Measure) figure.Figure {
	cells := s.cells(rows)
	f := figure.Figure{
		Title:   measures[0].Name + " against " + s.Vary[0].Setting.Name,
		Reading: fmt.Sprintf("%s The line is the median of %s, and the band their range.", measures[0].Meaning, figure.Many(s.Seeds, "seed")),
	}
	draw := s.plot
	if len(s.Vary) > 1 {
		draw = s.chart
		f.Title += " and " + s.Vary[1].Setting.Name
		f.Reading = fmt.Sprintf("%s Each cell is the median of %s; × marks those in which a run diverged.", measures[0].Meaning, figure.Many(s.Seeds, "seed"))
	}
	f.Body = draw(cells, measures[0])
	if len(measures) > 1 {
		companions := figure.Group{}
		for _, m := range measures[1:] {
			companions.Parts = append(companions.Parts, figure.Part{Body: draw(cells, m)})
		}
		f.Body = figure.Group{Stacked: true, Parts: []figure.Part{{Body: f.Body, Share: 1.4}, {Body: companions}}}
	}
	return f
}

// axis places a variation's values: evenly if they are choices, or include zero
// and span decades; on a log axis if they only span decades.
func (v Variation) axis() (axis figure.Axis, positions []float64) {
	const decades = 25
	axis = figure.Axis{Label: v.Setting.Name, Whole: v.Setting.Whole}
	least := math.Inf(1)
	for _, value := range v.Values {
		if positions = append(positions, value.Number); value.Number != 0 {
			least = min(least, math.Abs(value.Number))
		}
	}
	axis.Min, axis.Max = slices.Min(positions), slices.Max(positions)
	axis.Log = axis.Max > decades*least
	if v.Setting.Choices != nil || len(positions) == 1 || axis.Log && axis.Min <= 0 {
		axis = figure.Axis{Label: v.Setting.Name, Names: v.names()}
		for i := range positions {
			positions[i] = float64(i)
		}
	}
	return axis, positions
}

func (s Sweep) plot(cells []cell, m sim.Measure) figure.Body {
	x, positions := s.Vary[0].axis()
	plot := figure.Plot{X: x, Y: figure.Axis{Label: m.Name, Unit: m.Unit}}
	trained := figure.Series{Name: "median", Band: "range of " + figure.Many(s.Seeds, "seed"), Stroke: figure.Linked, Tone: figure.First}
	untrained := figure.Series{Name: "untrained", Tone: figure.Second}
	for _, at := range slices.Sorted(slices.Values(positions)) {
		c := cells[slices.Index(positions, at)]
		c.spread(m.Name, false).add(&trained, at)
		untrained.Add(at, c.spread(m.Name, true).Median)
		if n := c.diverged(); n > 0 {
			plot.Events = append(plot.Events, figure.Rule{At: at, Label: strconv.Itoa(n) + " diverged", Tone: figure.Bad})
		}
	}
	plot.Series = []figure.Series{trained}
	if SpreadOf(untrained.Y).N > 0 {
		plot.Series = append(plot.Series, untrained)
	}
	return plot
}

func (s Sweep) chart(cells []cell, m sim.Measure) figure.Body {
	across, down := s.Vary[0], s.Vary[1]
	maps := figure.Maps{
		X: figure.Axis{Label: across.Setting.Name, Names: across.names()}, Y: figure.Axis{Label: down.Setting.Name, Names: down.names()},
		Columns: len(across.Values), Rows: len(down.Values), Stretch: true, Ticks: true, Scale: figure.Axis{Unit: m.Unit},
	}
	chart := figure.Map{Values: make([]float32, len(cells))}
	for i, c := range cells {
		column, row := i/maps.Rows, i%maps.Rows
		median := c.spread(m.Name, false).Median
		chart.Values[row*maps.Columns+column] = float32(median)
		mark := figure.Label{X: float64(column), Y: float64(row), Text: figure.Number(median, 2)}
		if c.diverged() > 0 {
			mark.Text += "×"
		}
		if len(c) > 0 {
			chart.Marks = append(chart.Marks, mark)
		}
	}
	untrained := slices.Concat(cells...).spread(m.Name, true).Median
	chart.Label = m.Name + "; untrained " + figure.Quantity(untrained, m.Unit)
	maps.Maps = []figure.Map{chart}
	return maps
}
