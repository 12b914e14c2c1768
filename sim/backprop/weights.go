package backprop

import (
	"slices"

	"gainfield/sim"
	"gainfield/sim/figure"
)

func (l *Learner) weightFigures() []sim.Figure {
	scale := figure.Axis{Label: "weight", Signed: true}
	var figures []sim.Figure
	inputs := 0
	for i, sheet := range l.world.Layout().Inputs {
		first := inputs
		inputs += sheet.Size()
		figures = append(figures, sim.Figure{
			Name: sheet.Name + "-weights", Title: "Weights from " + sheet.Title,
			Reading: "One tile a hidden unit, laid out like " + sheet.Title + ": an input with a positive weight excites the unit, and a negative one inhibits it.",
			Draw: func(sim.Look) figure.Body {
				gallery := l.incoming(l.Net, i, scale)
				for j := range gallery.Maps {
					gallery.Maps[j].Stored = figure.Stored{Array: "hidden_weights", First: []int{j, first}, Along: 1}
					gallery.Maps[j].Note = "bias " + figure.Number(float64(l.Net.Incoming(j)[l.Net.Inputs]), 2)
				}
				return gallery
			},
		})
	}
	return append(figures, sim.Figure{
		Name: "output-weights", Title: "Weights to the outputs",
		Reading: "One tile a hidden unit, laid out like the outputs: the picture that the unit adds when it is active. The last tile is the outputs' biases.",
		Draw: func(sim.Look) figure.Body {
			gallery := l.outgoing(l.Net, scale)
			for j := range l.Net.Hidden {
				gallery.Maps[j].Stored = figure.Stored{Array: "output_weights", First: []int{0, j}}
			}
			gallery.Maps[l.Net.Hidden].Stored = figure.Stored{Array: "output_bias", First: []int{0}}
			return gallery
		},
	})
}

// sheetOf returns a copy of the part of a row of inputs that belongs to a sheet.
func (l *Learner) sheetOf(row []float32, sheet int) []float32 {
	sheets := l.world.Layout().Inputs
	for _, before := range sheets[:sheet] {
		row = row[before.Size():]
	}
	return slices.Clone(row[:sheets[sheet].Size()])
}

func (l *Learner) incoming(n *Network, sheet int, scale figure.Axis) figure.Maps {
	gallery := l.world.Layout().Inputs[sheet].Maps(scale)
	for j := range n.Hidden {
		gallery.Maps = append(gallery.Maps, figure.Map{Label: l.Label(j), Unit: j + 1, Values: l.sheetOf(n.Incoming(j), sheet)})
	}
	return gallery
}

func (l *Learner) outgoing(n *Network, scale figure.Axis) figure.Maps {
	gallery := l.world.Layout().Output.Maps(scale)
	for j := range n.Hidden {
		gallery.Maps = append(gallery.Maps, figure.Map{Label: l.Label(j), Unit: j + 1, Values: slices.Clone(n.Outgoing(j))})
	}
	gallery.Maps = append(gallery.Maps, figure.Map{Label: "biases", Values: slices.Clone(n.Outgoing(n.Hidden))})
	return gallery
}
