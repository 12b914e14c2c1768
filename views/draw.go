// Package views draws figures as rows of terminal text. Drawing is a function
// of the figure, the size and the theme, and knows no model.
//
// Of sim, the package imports only sim/figure.
package views

import (
	"math"

	"gainfield/sim/figure"
)

// Options say how to draw a body.
type Options struct {
	Width, Height int
	Theme         *Theme
	Unit          int // the selected unit, which picks the page of a gallery
	Scroll        int // rows of a table to pass over

	// Readable collects all the spots at which a cursor can read values, which
	// is costly. Cursor, if not nil, finds and marks the one nearest to it.
	Readable bool
	Cursor   *Place

	// Scales, if not nil, remembers scales that follow the data from one
	// drawing to the next, so that they do not flicker.
	Scales Scales
}

// A Drawing is a drawn body.
type Drawing struct {
	Rows   []string // Height of them, each Width cells wide
	Spots  Spots
	Cursor *Spot // the spot that is marked, if any
	Hidden int   // rows of a table that are below the last one drawn
}

// painter is the state of one drawing.
type painter struct {
	Options
	spots    Spots
	nearest  Spot    // to the cursor, so far
	distance float64 // of that
	hidden   int
	scales   int // that have been asked for so far
}

// Draw draws a body. Whatever its numbers, the rows have the size asked for.
func Draw(body figure.Body, o Options) Drawing {
	o.Width, o.Height = max(0, o.Width), max(0, o.Height)
	p, c := &painter{Options: o, distance: math.Inf(1)}, newCanvas(o.Width, o.Height)
	p.body(c, body)
	d := Drawing{Spots: p.spots, Hidden: p.hidden}
	if !math.IsInf(p.distance, 1) {
		d.Cursor = &p.nearest
		c.markCursor(d.Cursor)
	}
	d.Rows = c.rows(o.Theme)
	return d
}

// body draws any body, and returns the part of the canvas that its picture took.
func (p *painter) body(c canvas, body figure.Body) canvas {
	if c.w <= 0 || c.h <= 0 {
		return c
	}
	switch b := body.(type) {
	case figure.Plot:
		return p.plot(c, b)
	case figure.Maps:
		return p.maps(c, b)
	case figure.GainFields:
		return p.gainFields(c, b)
	case figure.Bars:
		return p.bars(c, b)
	case figure.Table:
		p.table(c, b)
	case figure.Group:
		return p.group(c, b)
	case figure.Note:
		lines := Wrap(string(b), c.w)
		for i, line := range lines {
			c.centred(max(0, (c.h-len(lines))/2)+i, line, toneInk(figure.Faint))
		}
	}
	return c
}

// Scales holds the limits of a body's scales, in the order of their use.
type Scales map[int]float64

// limit returns a round number at or above size. It keeps the last drawing's
// unless the data have outgrown it or shrunk far below.
func (p *painter) limit(size float64) float64 {
	const slack = 3
	p.scales++
	if last, ok := p.Scales[p.scales]; ok && size <= last && size > last/slack {
		return last
	}
	limit := 1.0
	if size > 0 {
		limit = roundUp(min(size, math.MaxFloat32))
	}
	if p.Scales != nil {
		p.Scales[p.scales] = limit
	}
	return limit
}

// span returns the range of a scale, given the least and greatest of its data.
func (p *painter) span(a figure.Axis, least, greatest float64) (low, high float64) {
	if a.Fixed() {
		return a.Min, a.Max
	}
	high = p.limit(max(-least, greatest))
	if a.Signed || least < 0 {
		low = -high
	}
	return low, high
}

// extent gathers the least and the greatest of some finite numbers.
type extent struct {
	least, greatest float64
	any             bool
}

func (e *extent) add(x float64) {
	switch {
	case !figure.Finite(x):
	case !e.any:
		*e = extent{x, x, true}
	case x < e.least:
		e.least = x
	case x > e.greatest:
		e.greatest = x
	}
}

// exact writes a value for the cursor, with all the digits that a float32 has.
func exact(x float64, unit string) string {
	if math.IsNaN(x) {
		unit = ""
	}
	return figure.Number(x, 6) + unit
}
