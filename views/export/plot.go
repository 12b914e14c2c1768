package export

import (
	"math"
	"slices"

	"gainfield/sim/figure"
	"gainfield/views"
)

// A field is the part of a plot within its axes.
type field struct {
	box
	xs, ys views.Ruler
}

// place returns where a point lies, and whether it lies anywhere. One that is
// far outside is brought nearer, so that lines to it can be clipped.
func (f field) place(x, y float64) (point, bool) {
	const far = 1e4
	p := f.at(clamp(f.xs.Along(x), -far, far), clamp(f.ys.Along(y), -far, far))
	return p, figure.Finite(x) && figure.Finite(y) && figure.Finite(p.x+p.y)
}

func (f field) shows(p point) bool { return f.grown(0.01).holds(p) }

func layPlot(plot figure.Plot, room size) block {
	const overhang, wordsAbout, least = 8, 44, 50
	xs, ys := views.PlotRulers(plot)
	inner := size{max(least, room.w-wordsAbout-overhang), max(least, room.h-wordsAbout)}
	if plot.Drawing {
		inner = room
	}
	if plot.Square {
		inner = squared(inner, xs, ys)
	}
	x, y := ruled(xs, inner.w, 48), ruled(ys, inner.h, 28)
	b := block{size: size{inner.w + overhang, inner.h}, picture: box{size: inner}}
	b.draw = func(s surface, at point) {
		f := field{box{at, inner}, xs, ys}
		if !plot.Drawing {
			for _, t := range y.ticks {
				s.stroke(line(f.at(0, t.along), f.at(1, t.along)), gridPen)
			}
			s.stroke(line(f.at(0, 1), f.at(0, 0), f.at(1, 0)), axisPen)
			x.below(s, f.box, overhang)
			y.beside(s, f.box)
		}
		f.draw(s, plot)
	}
	if plot.Drawing {
		return b
	}
	b = framed(b, x, y, x.depth(inner.w))
	return b.under(layKey(keyOf(plot), max(b.w, room.w)))
}

// squared returns the largest size within the room that has the proportions of two ranges.
func squared(room size, xs, ys views.Ruler) size {
	const mostOblong = 20
	left, right := xs.Range()
	bottom, top := ys.Range()
	shape := math.Abs((right - left) / (top - bottom))
	if !(shape > 1.0/mostOblong && shape < mostOblong) {
		return room
	}
	w := min(room.w, room.h*shape)
	return size{w, w / shape}
}

func keyOf(plot figure.Plot) []entry {
	var entries []entry
	for i, series := range plot.Series {
		if series.Name == "" {
			continue
		}
		name, look := series.Name, lookOf(plot, i)
		if series.Head && len(series.Y) > 0 {
			name += " " + withMinus(figure.Quantity(series.Y[len(series.Y)-1], plot.Y.Unit))
		}
		entries = append(entries, entry{name, look.sample})
		if series.Band != "" {
			entries = append(entries, entry{series.Band, look.bandSample})
		}
	}
	return entries
}

func (f field) draw(s surface, plot figure.Plot) {
	for i, series := range plot.Series {
		f.band(s, series, lookOf(plot, i))
	}
	rules := f.rules(plot)
	for _, r := range rules {
		s.stroke(line(r.from, r.to), pen{colourOf(r.Tone), 0.6, []float64{3, 2}})
	}
	var inked []point
	for i, series := range plot.Series {
		inked = append(inked, f.series(s, series, lookOf(plot, i))...)
	}
	f.ruleLabels(s, rules, inked)
	for _, label := range plot.Labels {
		if p, ok := f.place(label.X, label.Y); ok && f.shows(p) {
			text := smallStyle.cut(label.Text, f.w)
			half := smallStyle.width(text) / 2
			p.x = clamp(p.x, f.x+half, f.right()-half)
			// A ground keeps the label legible where a line ends under it.
			s.fill(box{p.plus(-half, -smallStyle.size/2), size{2 * half, smallStyle.size}}.outline(), veiled(white, 0.8))
			smallStyle.in(colourOf(label.Tone)).put(s, text, p, centred)
		}
	}
}

// A placedRule runs from its top or its right end.
type placedRule struct {
	figure.Rule
	from, to point
}

// rules places those within the field: the levels, then the events from the latest.
func (f field) rules(plot figure.Plot) []placedRule {
	var rules []placedRule
	for _, level := range plot.Levels {
		if t := f.ys.Along(level.At); t >= 0 && t <= 1 {
			rules = append(rules, placedRule{level, f.at(1, t), f.at(0, t)})
		}
	}
	for _, event := range slices.Backward(plot.Events) {
		if t := f.xs.Along(event.At); t >= 0 && t <= 1 {
			rules = append(rules, placedRule{event, f.at(t, 1), f.at(t, 0)})
		}
	}
	return rules
}

// ruleLabels writes each rule's label beside it, where it covers least ink and no other label.
func (f field) ruleLabels(s surface, rules []placedRule, inked []point) {
	const places, gap, mostLabels = 10, 2, 100
	var taken []box
	for _, r := range rules[:min(len(rules), mostLabels)] {
		text := smallStyle.cut(r.Label, f.w-2*gap)
		room := size{smallStyle.width(text) + 2*gap, smallStyle.leading() + gap}
		best, least := box{}, math.MaxInt
		for k := 0; k < 2*(places+1) && least > 0; k++ {
			t, side := float64(k/2)/places, float64(k%2)
			b := box{point{r.from.x - side*room.w, f.y + t*(f.h-room.h)}, room}
			if r.from.y == r.to.y {
				b.point = point{f.x + (1-t)*(f.w-room.w), r.from.y - (1-side)*room.h}
			}
			if !f.shows(b.point) || !f.shows(b.at(1, 0)) || slices.ContainsFunc(taken, b.overlaps) {
				continue
			}
			if n := covered(b, inked, rules); n < least {
				best, least = b, n
			}
		}
		if least < math.MaxInt {
			taken = append(taken, best)
			smallStyle.in(colourOf(r.Tone)).put(s, text, best.centre(), centred)
		}
	}
}

// covered counts the points and the rules in a box.
func covered(b box, inked []point, rules []placedRule) int {
	n := 0
	for _, p := range inked {
		if b.holds(p) {
			n++
		}
	}
	for _, r := range rules {
		if b.grown(-1).overlaps(box{point: r.from}.around(box{point: r.to})) {
			n++
		}
	}
	return n
}
