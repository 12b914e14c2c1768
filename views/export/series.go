package export

import (
	"cmp"
	"math"
	"slices"

	"gainfield/sim/figure"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A look is how one series is drawn.
type look struct {
	pen
	stroke figure.Stroke
	shape  int // of its marks, which tells series apart in grey print
}

func penWidth(series figure.Series) float64 {
	const dense = 500 // points, beyond which a noisy curve in a thick line is a blot
	if series.Guide || series.Tone == figure.Faint || series.Low != nil && len(series.X) > dense {
		return 0.6
	}
	return 1.2
}

func lookOf(plot figure.Plot, i int) look {
	series := plot.Series[i]
	l := look{pen: pen{colour: colourOf(series.Tone), width: penWidth(series)}, stroke: series.Stroke}
	// A learning curve lets an earlier one as thick show through it, where the two agree.
	if series.Head && slices.ContainsFunc(plot.Series[:i], func(s figure.Series) bool { return s.Head && penWidth(s) >= l.width }) {
		l.dashes = []float64{4, 3}
	}
	if series.Name != "" && l.marked() {
		for _, earlier := range plot.Series[:i] {
			if earlier.Name != "" && (look{stroke: earlier.Stroke}).marked() {
				l.shape++
			}
		}
	}
	return l
}

func (l look) joined() bool { return l.stroke == figure.Line || l.stroke == figure.Linked }
func (l look) marked() bool { return l.stroke == figure.Marks || l.stroke == figure.Linked }

func (l look) mark(s surface, p point) {
	const r = 2.4
	path := circle(p, r)
	switch shape := l.shape % 4; {
	case l.stroke == figure.Dots:
		path = circle(p, 1.1)
	case shape == 1:
		path = box{point: p}.grown(0.9 * r).outline()
	case shape == 2:
		path = polygon(p.plus(0, -1.3*r), p.plus(1.2*r, 0.8*r), p.plus(-1.2*r, 0.8*r))
	case shape == 3:
		path = polygon(p.plus(0, -1.3*r), p.plus(1.3*r, 0), p.plus(0, 1.3*r), p.plus(-1.3*r, 0))
	}
	s.fill(path, l.colour)
}

func (l look) sample(s surface, at point) {
	if l.joined() {
		s.stroke(line(at.plus(-sampleWidth/2, 0), at.plus(sampleWidth/2, 0)), pen{colour: l.colour, width: max(l.width, 1), dashes: l.dashes})
	}
	if l.stroke != figure.Line {
		l.mark(s, at)
	}
}

const bandOpacity = 0.18

func (l look) bandSample(s surface, at point) {
	s.fill(box{at.plus(-sampleWidth/2, -3.5), size{sampleWidth, 7}}.outline(), veiled(l.colour, bandOpacity))
}

// runs places the points for which keep holds, and breaks them at the others.
func (f field) runs(xs, ys []float64, keep func(i int) bool) [][]point {
	var runs [][]point
	broken := true
	for i := range xs {
		p, ok := f.place(xs[i], ys[i])
		switch ok = ok && keep(i); {
		case ok && broken:
			runs = append(runs, []point{p})
		case ok:
			runs[len(runs)-1] = append(runs[len(runs)-1], p)
		}
		broken = !ok
	}
	return runs
}

// grain is the finest detail that is kept of a series.
const grain = 0.25

// thinned keeps only the first, highest, lowest and last of neighbours that
// share a column one grain wide, so a long curve is cheap and loses no spike.
func thinned(run []point) []vg.Point {
	var kept []vg.Point
	byHeight := func(a, b point) int { return cmp.Compare(a.y, b.y) }
	for len(run) > 0 {
		n := 1
		for n < len(run) && math.Abs(run[n].x-run[0].x) < grain {
			n++
		}
		column := run[:n]
		if n > 4 {
			column = []point{run[0], slices.MinFunc(column, byHeight), slices.MaxFunc(column, byHeight), run[n-1]}
		}
		for _, p := range column {
			kept = append(kept, p.vg())
		}
		run = run[n:]
	}
	return kept
}

func (f field) clipper() *draw.Canvas {
	b := f.grown(grain)
	return &draw.Canvas{Rectangle: vg.Rectangle{Min: b.vg(), Max: b.at(1, 0).vg()}}
}

func (f field) band(s surface, series figure.Series, l look) {
	if series.Low == nil {
		return
	}
	bounded := func(i int) bool {
		_, low := f.place(series.X[i], series.Low[i])
		_, high := f.place(series.X[i], series.High[i])
		return low && high
	}
	lows, colour := f.runs(series.X, series.Low, bounded), veiled(l.colour, bandOpacity)
	for i, high := range f.runs(series.X, series.High, bounded) {
		low := lows[i]
		if len(high) == 1 { // a lone point's band is an upright bar
			high, low = []point{high[0].plus(-2, 0), high[0].plus(2, 0)}, []point{low[0].plus(-2, 0), low[0].plus(2, 0)}
		}
		slices.Reverse(low)
		if rim := f.clipper().ClipPolygonXY(append(thinned(high), thinned(low)...)); len(rim) > 2 {
			path := pathThrough(rim)
			path.Close()
			s.fill(path, colour)
		}
	}
}

// series draws a series, and returns points that stand for its ink.
func (f field) series(s surface, series figure.Series, l look) (inked []point) {
	runs := f.runs(series.X, series.Y, func(int) bool { return true })
	marked := map[[2]int]bool{}
	var lines []vg.Path
	for _, run := range runs {
		if l.joined() && len(run) > 1 {
			for _, corners := range f.clipper().ClipLinesXY(thinned(run)) {
				lines, inked = append(lines, pathThrough(corners)), append(inked, pointsAlong(corners)...)
			}
		}
	}
	strokeAll(s, lines, l.pen)
	for _, run := range runs {
		for _, p := range run {
			spot := [2]int{int(p.x / grain), int(p.y / grain)}
			if (l.stroke != figure.Line || len(run) == 1) && f.shows(p) && !marked[spot] {
				l.mark(s, p)
				marked[spot], inked = true, append(inked, p)
			}
		}
	}
	if last := len(series.X) - 1; series.Head && last >= 0 {
		if p, ok := f.place(series.X[last], series.Y[last]); ok && f.shows(p) {
			l.mark(s, p)
		}
	}
	return inked
}

// strokeAll draws lines in batches, since rasterizers are slow both on many
// small paths and on one that is very tangled.
func strokeAll(s surface, lines []vg.Path, with pen) {
	const batch = 100
	var path vg.Path
	for _, l := range lines {
		for _, piece := range l {
			if path = append(path, piece); len(path) >= batch && piece.Type == vg.LineComp {
				s.stroke(path, with)
				path = vg.Path{{Type: vg.MoveComp, Pos: piece.Pos}}
			}
		}
	}
	if len(path) > 1 {
		s.stroke(path, with)
	}
}

// pointsAlong samples a line closely enough that a label cannot lie on it unnoticed.
func pointsAlong(corners []vg.Point) []point {
	const spacing, most = 5, 2000
	var points []point
	for i := 1; i < len(corners) && len(points) < most; i++ {
		from, step := corners[i-1], corners[i].Sub(corners[i-1])
		n := math.Ceil(math.Hypot(step.X.Points(), step.Y.Points()) / spacing)
		for k := 0.0; k < n; k++ {
			points = append(points, point{from.X.Points(), from.Y.Points()}.plus(step.X.Points()*k/n, step.Y.Points()*k/n))
		}
	}
	return points
}
