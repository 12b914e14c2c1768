package views

import (
	"math"
	"strings"

	"gainfield/sim/figure"

	"github.com/charmbracelet/x/ansi"
)

// A cell shows its glyph, or else its dots, or else its two pixels.
type cell struct {
	glyph         rune
	dots          uint8 // as in braille
	fg            ink
	curve         ink // of the first learning curve to pass through
	top, bottom   ink
	bold, reverse bool
}

// covered stands in the cell after a wide glyph.
const covered = -1

// A canvas is a window on a grid of cells. Drawing outside it does nothing.
type canvas struct {
	cells      []cell
	stride     int
	x, y, w, h int
}

func newCanvas(w, h int) canvas { return canvas{cells: make([]cell, w*h), stride: w, w: w, h: h} }

// part returns a window within this one.
func (c canvas) part(x, y, w, h int) canvas {
	left, top := min(max(x, 0), c.w), min(max(y, 0), c.h)
	c.w, c.h = max(0, min(x+w, c.w)-left), max(0, min(y+h, c.h)-top)
	c.x, c.y = c.x+left, c.y+top
	return c
}

// around returns the smallest window that holds both.
func (c canvas) around(other canvas) canvas {
	right, bottom := max(c.x+c.w, other.x+other.w), max(c.y+c.h, other.y+other.h)
	c.x, c.y = min(c.x, other.x), min(c.y, other.y)
	c.w, c.h = right-c.x, bottom-c.y
	return c
}

// at returns a cell, or nil outside the window.
func (c canvas) at(x, y int) *cell {
	if x < 0 || y < 0 || x >= c.w || y >= c.h {
		return nil
	}
	return &c.cells[(c.y+y)*c.stride+c.x+x]
}

// put sets a narrow glyph, and mends any wide one that it cuts in half.
func (c canvas) put(x, y int, glyph rune, fg ink) {
	here := c.at(x, y)
	if here == nil {
		return
	}
	i := (c.y+y)*c.stride + c.x + x
	if here.glyph == covered {
		c.cells[i-1].glyph = ' '
	}
	if i+1 < len(c.cells) && c.cells[i+1].glyph == covered {
		c.cells[i+1].glyph = ' '
	}
	here.glyph, here.fg = glyph, fg
}

// text writes a string, cut with an ellipsis at the window's edge, and returns the column after it.
func (c canvas) text(x, y int, s string, fg ink) int {
	s = Safe(s)
	if width(s) > c.w-x {
		s = ansi.Truncate(s, max(0, c.w-x), "…")
	}
	for _, r := range s {
		size := 1
		if r > '~' {
			size = width(string(r))
		}
		if size == 0 || c.at(x+size-1, y) == nil || x < 0 {
			x += size
			continue
		}
		if size == 2 {
			c.put(x+1, y, ' ', fg)
		}
		c.put(x, y, r, fg)
		if size == 2 {
			c.at(x+1, y).glyph = covered
		}
		x += size
	}
	return x
}

func width(s string) int { return ansi.StringWidth(s) }

func (c canvas) centred(y int, s string, fg ink) { c.text(max(0, (c.w-width(s))/2), y, s, fg) }

func (c canvas) flushRight(y int, s string, fg ink) { c.text(max(0, c.w-width(s)), y, s, fg) }

// embolden makes a whole row bold.
func (c canvas) embolden(y int) {
	for x := range c.w {
		if here := c.at(x, y); here != nil {
			here.bold = true
		}
	}
}

// pixel colours the upper or lower half of a cell; y counts half cells.
func (c canvas) pixel(x, y int, colour ink) {
	switch here := c.at(x, y>>1); {
	case here == nil:
	case y&1 == 0:
		here.top = colour
	default:
		here.bottom = colour
	}
}

var dotBits = [4][2]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// dot lights one of a cell's 2×4 dots. A cell has one colour: the last dot's.
func (c canvas) dot(x, y int, fg ink) {
	if here := c.at(x>>1, y>>2); here != nil && here.glyph != covered {
		here.glyph, here.fg = 0, fg
		here.dots |= dotBits[y&3][x&1]
	}
}

// trace visits the dots of the part of a line that lies within the window.
func (c canvas) trace(x0, y0, x1, y1 float64, visit func(x, y int)) {
	dx, dy, from, to := x1-x0, y1-y0, 0.0, 1.0
	if !figure.Finite(dx) || !figure.Finite(dy) {
		return
	}
	for _, edge := range [][2]float64{{-dx, x0 + 0.5}, {dx, float64(2*c.w) - 0.5 - x0}, {-dy, y0 + 0.5}, {dy, float64(4*c.h) - 0.5 - y0}} {
		switch toward, room := edge[0], edge[1]; {
		case toward == 0 && room < 0:
			return
		case toward < 0:
			from = max(from, room/toward)
		case toward > 0:
			to = min(to, room/toward)
		}
	}
	if from > to {
		return
	}
	steps := min(math.Ceil(max(math.Abs(dx), math.Abs(dy))*(to-from)), float64(2*c.w+4*c.h))
	for k := 0.0; k <= steps; k++ {
		t := from + (to-from)*k/max(steps, 1)
		visit(round(x0+t*dx), round(y0+t*dy))
	}
}

// round gives the nearest whole number, or one far off the screen.
func round(x float64) int {
	const far = 1 << 20
	if !(math.Abs(x) < far) {
		return -far
	}
	return int(math.Floor(x + 0.5))
}

// face returns what a cell looks like.
func (c cell) face(t *Theme) (glyph rune, fg, bg ink) {
	bg = c.top
	if bg == noInk {
		bg = c.bottom
	}
	switch {
	case c.glyph != 0:
		return c.glyph, c.fg, bg
	case c.dots != 0:
		return t.Glyphs.dots(c.dots), c.fg, bg
	case c.top == c.bottom || t.Glyphs == ASCII:
		return ' ', noInk, bg
	case c.top == noInk:
		return '▄', c.bottom, noInk
	}
	return '▀', c.top, c.bottom
}

var quadrants = []rune(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")

// dots returns the glyph nearest to a pattern of braille dots.
func (g Glyphs) dots(pattern uint8) rune {
	has := func(bits uint8) int { return min(1, int(pattern&bits)) }
	switch g {
	case Braille:
		return 0x2800 + rune(pattern)
	case Blocks:
		return quadrants[has(0x03)|has(0x18)<<1|has(0x44)<<2|has(0xa0)<<3]
	}
	return rune(" '-'.:.|"[has(0x09)|has(0x36)<<1|has(0xc0)<<2])
}

// rows writes the cells out, with an escape code only where the style changes.
func (c canvas) rows(t *Theme) []string {
	rows := make([]string, c.h)
	for y := range rows {
		var out strings.Builder
		out.Grow(8 * c.w)
		var pen cell // its top is the background
		for _, here := range c.cells[y*c.stride:][:c.w] {
			glyph, fg, bg := here.face(t)
			if glyph == covered {
				continue
			}
			if t.Colours > Text {
				if glyph == ' ' && !here.reverse {
					fg = pen.fg
				}
				pen = t.restyle(&out, pen, cell{fg: fg, top: bg, bold: here.bold, reverse: here.reverse})
			}
			out.WriteRune(glyph)
		}
		if pen != (cell{}) {
			out.WriteString(ansi.ResetStyle)
		}
		rows[y] = t.Spell(out.String())
	}
	return rows
}

func (t *Theme) restyle(out *strings.Builder, from, to cell) cell {
	if to.bold != from.bold || to.reverse != from.reverse {
		style := ansi.Style{}.Reset()
		if to.bold {
			style = style.Bold()
		}
		if to.reverse {
			style = style.Reverse(true)
		}
		out.WriteString(style.String())
		from = cell{}
	}
	if to.fg != from.fg {
		out.WriteString(t.fg[to.fg])
	}
	if to.top != from.top {
		out.WriteString(t.bg[to.top])
	}
	return to
}
