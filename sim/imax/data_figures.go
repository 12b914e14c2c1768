package imax

import (
	"fmt"
	"math"
	"strconv"

	"gainfield/sim"
	"gainfield/sim/cases"
	"gainfield/sim/figure"
)

func (m *twoViewModel) describe() sim.Catalog {
	c := m.commonCatalog()
	c.Notes, c.Uses, c.Probes = m.Notes("the ridge"), []sim.Use{m.use(0), m.use(1)}, []sim.Setting{m.RowProbe()}
	heldOut := len(m.Test) > 0
	if !heldOut {
		c.Measures[1].Read = func(int64) (float64, error) { return 0, cases.ErrNoneHeldOut }
		c.Curves[0].Measures = c.Curves[0].Measures[:1]
	}
	c.Curves[0].Name = "objective"
	curve := sim.Curve{
		Name: "curve", Title: "Correlation of the first pair", Axis: figure.Axis{Label: "r", Min: -0.2, Max: 1}, LogSteps: true,
		Measures: []string{correlationName(0, false)}, Baselines: []string{"baseline_correlation"},
		Reading: "Trust the held-out curve: enough columns can be made to agree on any training rows. The flat line is the best pair of single columns.",
	}
	if heldOut {
		curve.Measures = append(curve.Measures, correlationName(0, true))
	}
	c.Curves, c.Measures = append([]sim.Curve{curve}, c.Curves...), append(m.measures(), c.Measures...)
	for i, f := range c.Figures {
		c.Figures[i].Draw = func(at sim.Look) figure.Body { return arranged(f.Draw(at)) }
		if f.Name == "kernels" {
			c.Figures[i].Reading = "The weight from each standardised column to each hidden unit or, in a linear module, to each raw output, of which the canonical ones are mixtures."
		}
	}
	_, called := m.Judged()
	c.Figures = append(c.Figures,
		sim.Figure{
			Name: "agreement", Title: "The two views, " + called, Draw: m.agreement,
			Reading: "A dot for each row, in each of the first pairs of canonical outputs. The thinner the cloud, the more the views have in common.",
		},
		sim.Figure{
			Name: "loadings", Title: "What each output follows", Draw: m.loadings,
			Reading: "The correlation of each column with its view's canonical outputs, on the training rows. Unlike a weight, it is not upset by columns that are alike.",
		},
		sim.Figure{
			Name: "response", Title: "The first output against its main column", Draw: m.response,
			Reading: "For each view, the column that tells most about the first canonical output. A bend is what only a hidden layer can find.",
		},
		sim.Figure{
			Name: "trial", Title: "One row through both modules", Draw: m.diagram,
			Reading: "Module a works from the left and module b from the right; their canonical outputs should match. Press p to leaf through the rows.",
		},
		cases.NotesFigure(c.Notes))
	return c
}

// arranged is cases.Arrange for each part of a group.
func arranged(body figure.Body) figure.Body {
	group, ok := body.(figure.Group)
	for i := 0; ok && i < len(group.Parts); i++ {
		if maps, isMaps := group.Parts[i].Body.(figure.Maps); isMaps && !maps.Ticks {
			group.Parts[i].Body = cases.Arrange(maps)
		}
	}
	return body
}

func (m *twoViewModel) agreement(sim.Look) figure.Body {
	const mostPairs = 2
	var group figure.Group
	for k := range min(m.banks[0].outputs, mostPairs) {
		part := figure.Part{Title: "pair " + strconv.Itoa(k+1)}
		if a, b, err := m.pairs(k, len(m.Test) > 0); err != nil {
			part.Body = figure.Note("None: " + err.Error() + ".")
		} else {
			part.Title = fmt.Sprintf("%d: r %.3f", k+1, correlation(a, b))
			a, b = a[:min(len(a), cases.MostShown)], b[:min(len(b), cases.MostShown)]
			part.Body = figure.Plot{
				X: figure.Axis{Label: m.banks[0].title, Signed: true}, Y: figure.Axis{Label: "other", Signed: true},
				Series: []figure.Series{{X: a, Y: b, Stroke: cases.Stroke(len(a)), Tone: figure.Nth(k)}},
			}
		}
		group.Parts = append(group.Parts, part)
	}
	return group
}

// eachView sets side by side a body for each view, made from its module's response to a few training rows.
func (m *twoViewModel) eachView(draw func(side int, rows []int32, one *module) (figure.Body, error)) figure.Body {
	var group figure.Group
	rows := cases.Few(m.Train)
	for side, s := range m.sides {
		body, err := draw(side, rows, m.respondTo(side, len(rows), func(z []float32, c int) { s.Case(z, rows[c]) }))
		if err != nil {
			return figure.Note("None: " + err.Error() + ".")
		}
		group.Parts = append(group.Parts, figure.Part{Title: m.banks[side].title, Body: body})
	}
	return group
}

func (m *twoViewModel) loadings(sim.Look) figure.Body {
	return m.eachView(func(side int, _ []int32, one *module) (figure.Body, error) {
		gallery := m.sides[side].Sheet(figure.Axis{Label: "r", Min: -1, Max: 1, Signed: true})
		for k := range one.outputs {
			output, err := m.readout().pair(side, k, one)
			if err != nil && k == 0 {
				return nil, err
			} else if err != nil {
				break
			}
			tile := figure.Map{Label: "pair " + strconv.Itoa(k+1), Values: make([]float32, one.inputs)}
			for i := range tile.Values {
				tile.Values[i] = float32(correlation(one.input.overCases(i), output))
			}
			gallery.Maps = append(gallery.Maps, tile)
		}
		return cases.Arrange(gallery), nil
	})
}

func (m *twoViewModel) response(sim.Look) figure.Body {
	return m.eachView(func(side int, rows []int32, one *module) (figure.Body, error) {
		output, err := m.readout().pair(side, 0, one)
		if err != nil {
			return nil, err
		}
		main, most := 0, 0.0
		for i := range one.inputs { // by a parabola, so that a column with no straight relation can win
			z := one.input.overCases(i)
			squares := make([]float64, len(z))
			for c, v := range z {
				squares[c] = v * v
			}
			if told := math.Hypot(correlation(z, output), correlation(squares, output)); told > most {
				main, most = i, told
			}
		}
		dots := figure.Series{Stroke: cases.Stroke(len(rows)), Tone: figure.Nth(side)}
		for c, row := range rows {
			dots.Add(m.sides[side].Value(row, main), output[c])
		}
		return figure.Plot{X: figure.Axis{Label: m.sides[side].Columns[main].Name}, Y: figure.Axis{Label: "output", Signed: true}, Series: []figure.Series{dots}}, nil
	})
}

func (m *twoViewModel) diagram(at sim.Look) figure.Body {
	row := m.Train[0]
	if at.Probe != nil {
		row = cases.Probed(at.Probe)
	}
	var ends [2]*module
	var sides [2][]figure.Part
	for side, s := range m.sides {
		ends[side] = m.respondTo(side, 1, func(z []float32, _ int) { s.Case(z, row) })
		sides[side] = ends[side].parts(m.banks[side].title, s.Show(ends[side].input.firstCase()))
		sides[side][0].Share = 1.3
	}
	sides[0][0].Title = m.Called(row)
	return meeting(sides, m.banks[0].outputs, func(side, k int) float64 {
		output, err := m.readout().pair(side, k, ends[side])
		if err != nil {
			return 0
		}
		return output[0]
	})
}
