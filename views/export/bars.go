package export

import (
	"math"
	"slices"

	"gainfield/sim/figure"
	"gainfield/views"
)

// layBars sets bars one below another, and a great many in several columns on the same scale.
func layBars(b figure.Bars, room size) block {
	if len(b.Bars) == 0 {
		return lay(noneYet, room)
	}
	const longColumn, narrowest, gap = 40, 220, 16
	values := make([]float64, len(b.Bars))
	for i, bar := range b.Bars {
		values[i] = bar.Value
	}
	r, n := views.ScaleRuler(b.Scale, slices.Values(values)), float64(len(values))
	columns := math.Ceil(math.Sqrt(n / longColumn))
	if columns > 1 {
		room.w = max(narrowest, room.w/columns-gap)
	}
	var c collage
	for bars := range slices.Chunk(b.Bars, int(math.Ceil(n/columns))) {
		c.add(layBarColumn(bars, r, room, clamp(room.h/n, 12, 20)), point{c.w + min(c.w, gap), 0})
	}
	return c.done()
}

func layBarColumn(bars []figure.Bar, r views.Ruler, room size, pitch float64) block {
	const gap, shortest = 5, 50
	labels, values := make([]string, len(bars)), make([]string, len(bars))
	left, right := 0.0, 0.0
	for i, bar := range bars {
		labels[i], values[i] = smallStyle.cut(bar.Label, 2*longestName), withMinus(figure.Quantity(bar.Value, r.Unit))
		left, right = max(left, smallStyle.width(labels[i])+gap), max(right, asideStyle.width(values[i])+gap)
	}
	inner := box{point{left, 0}, size{max(shortest, room.w-left-right), pitch * float64(len(bars))}}
	x := ruled(r, inner.w, 48)
	return framed(block{size{inner.right() + right, inner.h}, inner, func(s surface, at point) {
		f := inner.moved(at)
		place := func(v float64) float64 { return f.at(clamp(r.Along(v), 0, 1), 0).x }
		zero := place(0)
		for i, bar := range bars {
			y := f.y + (float64(i)+0.5)*pitch
			between := func(from, to float64) box { return box{point{from, y - 0.33*pitch}, size{to - from, 0.66 * pitch}} }
			s.fill(between(f.x, f.right()).outline(), pale)
			if end := place(bar.Value); figure.Finite(zero + end) {
				s.fill(between(zero, end).outline(), colourOf(bar.Tone))
			}
			smallStyle.put(s, labels[i], point{f.x - gap, y}, ending)
			asideStyle.put(s, values[i], point{f.right() + right, y}, ending)
		}
		if figure.Finite(zero) {
			s.stroke(line(point{zero, f.y}, point{zero, f.bottom()}), axisPen)
		}
		s.stroke(line(f.at(0, 0), f.at(1, 0)), axisPen)
		x.below(s, f, gap)
	}}, x, axis{}, x.depth(inner.w))
}
