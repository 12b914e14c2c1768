package views

import (
	"fmt"
	"math"
	"strings"

	"gainfield/sim/figure"
)

// A pattern tells series apart where there is no colour. The zero pattern is a solid line.
type pattern int

var patternMarks = []rune("●○◆×+*")

// pattern returns the pattern of a plot's series: its place among those with names.
func (p *painter) pattern(plot figure.Plot, i int) pattern {
	if p.Theme.Colours > NoColour || plot.Series[i].Name == "" {
		return 0
	}
	var n pattern
	for _, s := range plot.Series[:i] {
		if s.Name != "" {
			n++
		}
	}
	return n
}

func (n pattern) mark() rune { return patternMarks[int(n)%len(patternMarks)] }

func (n pattern) sample(stroke figure.Stroke) string {
	switch {
	case stroke == figure.Dots:
		return "·"
	case stroke == figure.Line && n == 0:
		return "─"
	}
	return string(n.mark())
}

// bandGlyph stands for a band where it cannot be painted.
const bandGlyph = '·'

// band shades from each point's low to its high. Where several points share a
// column, it spans them all, so no spike is lost.
func (p *painter) band(f field, s figure.Series) {
	if s.Low == nil {
		return
	}
	tops, bottoms := make([]int, f.w), make([]int, f.w)
	for x := range tops {
		tops[x], bottoms[x] = math.MaxInt, -1
	}
	height := func(y float64) float64 { return min(max(1-f.ys.along(y), 0), 1) * float64(2*f.h-1) }
	for i := range s.X {
		j := max(0, i-1)
		if !figure.Finite(s.Low[j] + s.High[j]) {
			j = i
		}
		from, _ := f.cellAt(s.X[j], f.ys.low)
		to, _ := f.cellAt(s.X[i], f.ys.low)
		for x := max(from, 0); x <= min(to, f.w-1) && figure.Finite(s.Low[i]+s.High[i]); x++ {
			t := 1.0
			if to > from {
				t = float64(x-from) / float64(to-from)
			}
			tops[x] = min(tops[x], round((1-t)*height(s.High[j])+t*height(s.High[i])))
			bottoms[x] = max(bottoms[x], round((1-t)*height(s.Low[j])+t*height(s.Low[i])))
		}
	}
	for x, top := range tops {
		for y := max(top, 0); y <= bottoms[x]; y++ {
			if p.Theme.painted() {
				f.pixel(x, y, bandInk)
			} else if top>>1 != bottoms[x]>>1 {
				f.put(x, y>>1, bandGlyph, bandInk)
			}
		}
	}
}

// A vertex is a point of a series, in dots.
type vertex struct{ x, y float64 }

// vertices places a series. A curve with a band is averaged within each column
// of dots, as its band already shows how it scatters.
func (f field) vertices(s figure.Series) []vertex {
	all := make([]vertex, 0, len(s.X))
	for i := 0; i < len(s.X); {
		x, _ := f.dotAt(s.X[i], 0)
		sum, n := s.Y[i], 1.0
		for i++; s.Low != nil && s.Stroke == figure.Line && i < len(s.X); i, n = i+1, n+1 {
			if next, _ := f.dotAt(s.X[i], 0); round(next) != round(x) || !figure.Finite(sum+s.Y[i]) {
				break
			}
			sum += s.Y[i]
		}
		_, y := f.dotAt(0, sum/n)
		all = append(all, vertex{x, y})
	}
	return all
}

func (p *painter) series(f field, s figure.Series, n pattern) {
	colour, vertices := toneInk(s.Tone), f.vertices(s)
	dot := func(x, y int) { f.dot(x, y, colour) }
	if s.Head {
		dot = f.sharing(colour)
	}
	for i, v := range vertices {
		if s.Stroke != figure.Marks {
			f.trace(v.x, v.y, v.x, v.y, dot)
		}
		if i > 0 && (s.Stroke == figure.Line || s.Stroke == figure.Linked) {
			f.trace(vertices[i-1].x, vertices[i-1].y, v.x, v.y, dot)
		}
	}
	const markEvery = 12 // dots
	last := math.Inf(-1)
	for i, v := range vertices {
		head := s.Head && i == len(vertices)-1
		switch {
		case head && s.Stroke == figure.Line && n == 0 && p.Theme.Glyphs != ASCII:
			f.knob(round(v.x), round(v.y), colour)
		case head || s.Stroke == figure.Marks || s.Stroke == figure.Linked || n > 0 && s.Stroke == figure.Line && rises(s.X) && v.x-last >= markEvery:
			f.put(round(v.x)>>1, round(v.y)>>2, n.mark(), colour)
			last = v.x
		}
	}
}

// sharing returns a function that lights the dots of a learning curve. A cell has
// one colour, so where the curve runs along an earlier one they take turns.
func (f field) sharing(colour ink) func(x, y int) {
	const dash = 2 // cells
	var last *cell
	passed := 0
	return func(x, y int) {
		here := f.at(x>>1, y>>2)
		if here == nil {
			return
		}
		if here != last {
			last, passed = here, passed+1
		}
		if here.curve == noInk {
			here.curve = colour
		}
		f.dot(x, y, [2]ink{colour, here.curve}[passed/dash%2])
	}
}

// knob ends a curve. It is of dots, since a glyph stands in the middle of its
// cell whatever the curve's height there, and would look like a rise or a dip.
func (f field) knob(x, y int, colour ink) {
	if f.at(x>>1, y>>2) == nil {
		return
	}
	x = min(x, 2*f.w-2)
	for i := range 3 * 3 {
		f.dot(x+i%3-1, y+i/3-1, colour)
	}
}

// rises reports whether a series is a function of x, judging by its first points.
func rises(xs []float64) bool {
	const enough = 64
	for i := 1; i < min(len(xs), enough); i++ {
		if !(xs[i] > xs[i-1]) {
			return false
		}
	}
	return true
}

// plotSpots offers a spot for each column of the curves, which reads them all,
// and one for each point of the other series.
func (p *painter) plotSpots(f field, plot figure.Plot) {
	var curves []figure.Series
	for _, s := range plot.Series {
		switch {
		case s.Guide || len(s.X) == 0:
		case (s.Stroke == figure.Line || s.Stroke == figure.Linked) && rises(s.X):
			curves = append(curves, s)
		default:
			p.pointSpots(f, plot, s)
		}
	}
	taken := map[int]bool{}
	for _, named := range []bool{true, false} {
		for _, s := range curves {
			for i := len(s.X) - 1; i >= 0 && named == (s.Name != ""); i-- {
				x, y := f.cellAt(s.X[i], s.Y[i])
				if taken[x] || !figure.Finite(s.Y[i]) {
					continue
				}
				p.offer(f.canvas, Spot{
					Place: Place{x, 2 * min(max(y, 0), f.h-1)}, column: true, home: len(taken) == 0,
					Axes: [2]string{plot.X.Label, plot.Y.Label}, Value: [2]float64{s.X[i], s.Y[i]},
					Read: func() string { return readCurves(plot, curves, s.X[i]) },
				})
				taken[x] = true
			}
		}
	}
}

func (p *painter) pointSpots(f field, plot figure.Plot, s figure.Series) {
	axes := &[2]figure.Axis{plot.X, plot.Y} // for all the spots to share
	for i := range s.X {
		name, point := s.Name, [2]float64{s.X[i], s.Y[i]}
		x, y := f.dotAt(point[0], point[1])
		at := Place{round(x) >> 1, round(y) >> 1}
		if !p.wants(f.canvas, at) {
			continue
		}
		p.offer(f.canvas, Spot{
			Place: at, Unit: s.Unit, home: s.Unit == p.Unit && i == len(s.X)/2,
			Axes: [2]string{plot.X.Label, plot.Y.Label}, Value: point,
			Read: func() string {
				return strings.TrimPrefix(name+": ", ": ") + named(axes[0], point[0]) + ", " + named(axes[1], point[1])
			},
		})
	}
}

// readCurves gives each curve's last point at or before x, saying where if that is not x.
func readCurves(plot figure.Plot, curves []figure.Series, x float64) string {
	var names, values []string
	for _, s := range curves {
		i := len(s.X) - 1
		for i >= 0 && !(s.X[i] <= x) {
			i--
		}
		if i < 0 {
			continue
		}
		text := strings.TrimSpace(s.Name + " " + exact(s.Y[i], plot.Y.Unit))
		if s.X[i] != x {
			text += " at " + value(plot.X, s.X[i])
		} else if s.Low != nil && s.Low[i] != s.High[i] {
			text += fmt.Sprintf(" (%s to %s)", figure.Number(s.Low[i], 3), figure.Number(s.High[i], 3))
		}
		if s.Name != "" && (s.X[i] == x || i < len(s.X)-1 || s.Head) {
			names = append(names, text)
		} else if s.X[i] == x {
			values = append(values, text)
		}
	}
	return named(plot.X, x) + ":  " + strings.Join(append(names, values[:min(len(values), 1)]...), "   ")
}
