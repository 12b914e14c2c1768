package views

import (
	"fmt"
	"math"

	"gainfield/sim/figure"
)

// A ring is twice as many cells wide as high, and needs two rows to read as one.
const leastRingRows = 2

func (p *painter) gainFields(c canvas, fields figure.GainFields) canvas {
	side := max(1, fields.Side)
	ringRows := func(w, h int) int { return min(w/(2*side), h/side) }
	// Rings are the paper's figure, so they are paged before they give way to bars.
	rings := ringRows(c.w, c.h-2) >= leastRingRows && p.Theme.Glyphs != ASCII
	least := leastRingRows
	if twoBands := 2*(least*side+1) + 1; c.h < twoBands && ringRows(c.w, c.h-2) > least { // the height would be wasted
		least++
	}
	g := gallery{}
	for _, f := range fields.Fields {
		g.tiles = append(g.tiles, caption{f.Label, f.Note, f.Unit})
	}
	g.size = func(w, h int) (int, int, bool) {
		if !rings {
			return min(w, 3*side), min(h, side), w >= 3*side && h >= side
		}
		rows := ringRows(w, h)
		return 2 * rows * side, rows * side, rows >= least
	}
	g.paint = func(tile canvas, i int) {
		f := fields.Fields[i]
		var data extent
		for k, total := range f.Total {
			data.add(math.Abs(total))
			data.add(math.Abs(f.Evoked[k]))
		}
		for y := 0; y < 2*tile.h && rings && p.Theme.painted(); y++ { // a ground, to part the units
			for x := range tile.w {
				tile.pixel(x, y, bandInk)
			}
		}
		w, h := tile.w/side, tile.h/side
		for k, total := range f.Total {
			one := tile.part(k%side*w, (side-1-k/side)*h, w, h)
			if rings {
				p.ring(one, total/data.greatest, f.Evoked[k]/data.greatest)
			} else {
				pairOfBars(one, total/data.greatest, f.Evoked[k]/data.greatest)
			}
			gaze := [2]float64{fields.X.Position(k%side, side), fields.Y.Position(k/side, side)}
			p.offer(one, Spot{
				Place: Place{w / 2, h}, Unit: f.Unit, home: f.Unit == p.Unit && k == len(f.Total)/2,
				Axes: [2]string{fields.X.Label, fields.Y.Label}, Value: gaze,
				Read: func() string {
					return fmt.Sprintf("%s: %s, %s → total %s, evoked %s   %s", f.Label,
						named(fields.X, gaze[0]), named(fields.Y, gaze[1]), exact(total, ""), exact(f.Evoked[k], ""), f.Note)
				},
			})
		}
	}
	g.legend = func(row canvas, _ int) {
		total, evoked := "○", "●"
		if !rings {
			total, evoked = "1st", "2nd"
		}
		x := row.text(0, 0, total+" total ", toneInk(figure.Faint))
		x = row.text(x, 0, " "+evoked+" evoked ", toneInk(figure.Second))
		for _, more := range []caption{{label: " ░ if negative "}, {label: " gazes ±" + figure.Quantity(fields.X.Max, fields.X.Unit)}} {
			if x+width(more.label) <= row.w {
				x = row.text(x, 0, more.label, toneInk(figure.Faint))
			}
		}
	}
	return p.gallery(c, g)
}

// ring draws a ring around a disk, with diameters as shares of the canvas. A
// negative disk is hatched, and of the other colour.
func (p *painter) ring(c canvas, total, evoked float64) {
	if !figure.Finite(total + evoked) {
		return
	}
	full := float64(c.w) - 0.4
	outer, inner := math.Abs(total)*full, math.Abs(evoked)*full
	each := func(visit func(x, y int, distance float64)) {
		for y := range 4 * c.h {
			for x := range 2 * c.w {
				visit(x, y, math.Hypot(float64(x-c.w)+0.5, float64(y-2*c.h)+0.5))
			}
		}
	}
	each(func(x, y int, distance float64) {
		if distance <= max(outer, 0.8) && distance > outer-1 {
			c.dot(x, y, toneInk(figure.Faint))
		}
	})
	each(func(x, y int, distance float64) {
		switch {
		case distance > inner:
		case evoked > 0:
			c.dot(x, y, toneInk(figure.Second))
		case (x+y)%2 == 0:
			c.dot(x, y, toneInk(figure.First))
		}
	})
}

var heights = []rune("▁▂▃▄▅▆▇█")

func pairOfBars(c canvas, total, evoked float64) {
	if !figure.Finite(total + evoked) {
		return
	}
	c.put(0, 0, heights[level(math.Abs(total), len(heights))], toneInk(figure.Faint))
	if evoked < 0 {
		c.put(1, 0, '░', toneInk(figure.First))
	} else {
		c.put(1, 0, heights[level(evoked, len(heights))], toneInk(figure.Second))
	}
}
