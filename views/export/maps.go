package export

import (
	"image"
	"image/color"
	"math"
	"sync"

	"gainfield/sim/figure"
	"gainfield/views"

	"gonum.org/v1/plot/vg"
)

// A ramp has an odd number of levels, so that zero has its own, and then white for NaN.
const rampLevels = 255

func paletteOf(scale figure.Axis) func() color.Palette {
	return sync.OnceValue(func() color.Palette { return append(views.LightRamp(scale, rampLevels), white) })
}

var unsignedPalette, signedPalette, greyPalette = paletteOf(figure.Axis{}), paletteOf(figure.Axis{Signed: true}), paletteOf(figure.Axis{Grey: true})

// A ramp turns values into colours.
type ramp struct {
	*views.Ruler
	low, high float64
	palette   color.Palette
}

func rampOf(m figure.Maps) ramp {
	r := views.ScaleRuler(m.Scale, func(yield func(float64) bool) {
		for _, one := range m.Maps {
			for _, v := range one.Values {
				if !yield(float64(v)) {
					return
				}
			}
		}
	})
	low, high := r.Range()
	switch {
	case low == -high:
		return ramp{&r, low, high, signedPalette()}
	case m.Scale.Grey:
		return ramp{&r, low, high, greyPalette()}
	}
	return ramp{&r, low, high, unsignedPalette()}
}

func (r ramp) level(v float64) uint8 {
	switch t := (v - r.low) / (r.high - r.low) * rampLevels; {
	case t >= rampLevels-1:
		return rampLevels - 1
	case t > 0:
		return uint8(t)
	case t <= 0:
		return 0
	}
	return rampLevels
}

// bar lays out the ramp with its ticks and its title.
func (r ramp) bar(width float64) block {
	const height, overhang = 7, 6
	strip := size{clamp(width-2*overhang, 60, 170), height}
	x := axisOf(r.Axis, fewTicks(*r.Ruler, strip.w), r.Along)
	return framed(block{strip, box{size: strip}, func(s surface, at point) {
		img := image.NewPaletted(image.Rect(0, 0, rampLevels, 1), r.palette)
		for i := range img.Pix {
			img.Pix[i] = uint8(i)
		}
		s.paint(img, box{at, strip})
		s.stroke(box{at, strip}.outline(), framePen)
		x.below(s, box{at, strip}, overhang)
	}}, x, axis{}, x.depth(strip.w))
}

func layMaps(m figure.Maps, room size) block {
	if m.Columns < 1 || m.Rows < 1 || len(m.Maps) == 0 {
		return lay(noneYet, room)
	}
	const leastSide, thinnest = 44, 1.0 / 24
	r, across, up := rampOf(m), spanOf(m, m.X, m.Columns, false), spanOf(m, m.Y, m.Rows, m.TopDown())
	g := gallery{across: m.Across, shape: clamp(up.cells()/across.cells(), thinnest, 1/thinnest)}
	if m.Stretch {
		g.shape = clamp(g.shape, min(0.5, 0.12*float64(m.Rows)), 1)
	}
	g.least = leastSide / math.Sqrt(g.shape)
	if m.Y.Names != nil { // room for each row's name
		g.least = max(g.least, min(room.w, asideStyle.leading()*float64(m.Rows)/g.shape))
	}
	for _, one := range m.Maps {
		g.captions = append(g.captions, caption{one.Label, one.Note})
	}
	g.axes = func(tile size) (x, y axis) { return across.axis(tile.w), up.axis(tile.h) }
	g.paint = func(s surface, tile box, i int) { sheet{m, tile, across, up, r}.draw(s, m.Maps[i]) }
	b := g.lay(room)
	return b.over(r.bar(b.picture.w))
}

// A span lays a map's columns or rows along a side of its tile.
type span struct {
	figure.Axis
	n        int
	margin   float64 // cells from the edge to the first sample
	reversed bool
}

// spanOf runs a smooth surface from its first sample to its last, and gives any other whole cells.
func spanOf(m figure.Maps, a figure.Axis, n int, reversed bool) span {
	if m.Smooth && n > 1 && a.Names == nil {
		return span{a, n, 0, reversed}
	}
	return span{a, n, 0.5, reversed}
}

func (s span) cells() float64 { return float64(s.n-1) + 2*s.margin }

// along returns where a column or row lies, from 0 at the left or the bottom to 1.
func (s span) along(index float64) float64 {
	if s.reversed {
		index = float64(s.n-1) - index
	}
	return (index + s.margin) / s.cells()
}

// index is the inverse of along, held within the samples.
func (s span) index(along float64) float64 {
	if s.reversed {
		along = 1 - along
	}
	return clamp(along*s.cells()-s.margin, 0, float64(s.n-1))
}

func (s span) place(position float64) float64 { return s.along(s.Index(position, s.n)) }

func (s span) axis(length float64) axis {
	var values []float64
	if s.Fixed() && s.n > 1 {
		values = fewTicks(views.ScaleRuler(s.Axis, nil), length)
	}
	return axisOf(s.Axis, values, s.place)
}

// A sheet is the tile of one map.
type sheet struct {
	figure.Maps
	tile       box
	across, up span
	ramp       ramp
}

func (t sheet) at(column, row float64) point {
	return t.tile.at(t.across.along(column), t.up.along(row))
}

func (t sheet) draw(s surface, one figure.Map) {
	g := grid{one.Values, t.Columns, t.Rows}
	radius, round := 0.0, false
	if t.Smooth {
		if radius, round = g.disk(); round {
			g = g.extended().extended()
		}
	}
	img := t.image(s, g)
	s.paint(img, t.tile)
	t.contours(s, g)
	switch {
	case round:
		rim := ellipse(t.tile.centre(), radius*t.tile.w/t.across.cells(), radius*t.tile.h/t.up.cells())
		s.fill(append(t.tile.grown(0.5).outline(), rim...), white)
		s.stroke(rim, framePen)
	case one.Units == nil:
		s.stroke(t.tile.outline(), framePen)
	}
	for _, mark := range one.Marks {
		column, row := t.X.Index(mark.X, t.Columns), t.Y.Index(mark.Y, t.Rows)
		p := t.at(column, row)
		if !t.tile.grown(0.01).holds(p) {
			continue
		}
		st := plainStyle.in(inkOn(t.ramp.palette[t.ramp.level(g.nearest(column, row))]))
		if t.Ticks { // each cell has its number, which must stay within it
			st.size = min(st.size, 0.9*st.size*t.tile.w/t.across.cells()/st.width(mark.Text), t.tile.h/t.up.cells())
		}
		st.put(s, mark.Text, p, centred)
	}
}

// image colours the tile. Cells get a whole number of pixels each, and enough
// of them that a viewer's own smoothing does not blur their edges.
func (t sheet) image(s surface, g grid) *image.Paletted {
	w, h := max(1, s.pixels(t.tile.w)), max(1, s.pixels(t.tile.h))
	if !t.Smooth {
		w, h = max(1, w/t.Columns)*t.Columns, max(1, h/t.Rows)*t.Rows
	}
	img := image.NewPaletted(image.Rect(0, 0, w, h), t.ramp.palette)
	columns := make([]float64, w)
	for x := range columns {
		columns[x] = t.across.index((float64(x) + 0.5) / float64(w))
	}
	values := make([]float64, w)
	for y := range h {
		if !t.Smooth && y%(h/t.Rows) > 0 {
			copy(img.Pix[y*w:][:w], img.Pix[(y-1)*w:])
			continue
		}
		g.along(values, columns, t.up.index(1-(float64(y)+0.5)/float64(h)), t.Smooth)
		for x, v := range values {
			img.Pix[y*w+x] = t.ramp.level(v)
		}
	}
	return img
}

// contours draws the contour lines, unless they are so dense that they would hide the map.
func (t sheet) contours(s surface, g grid) {
	if !(t.Contours > 0) {
		return
	}
	segments := figure.Contour(g.values, t.Columns, t.Rows, t.Contours)
	if float64(len(segments)) > t.tile.w*t.tile.h/2 {
		return
	}
	var dark, light []vg.Path
	for _, c := range segments {
		if !figure.Finite(c.X0 + c.Y0 + c.X1 + c.Y1) {
			continue
		}
		var ground [1]float64
		g.along(ground[:], []float64{c.X0}, c.Y0, true)
		if l := line(t.at(c.X0, c.Y0), t.at(c.X1, c.Y1)); inkOn(t.ramp.palette[t.ramp.level(ground[0])]) == color.Color(white) {
			light = append(light, l)
		} else {
			dark = append(dark, l)
		}
	}
	strokeAll(s, dark, pen{colour: veiled(black, 0.6), width: 0.35})
	strokeAll(s, light, pen{colour: veiled(white, 0.7), width: 0.35})
}
