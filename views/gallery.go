package views

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gainfield/sim/figure"
)

// A caption is the words that go with a tile.
type caption struct {
	label, note string
	unit        int
}

// A gallery lays out tiles of one size, as large as they fit. If they would be
// too small to read, it shows the page that holds the selected unit.
type gallery struct {
	tiles  []caption
	across int // tiles in a row, or 0 to choose
	// size returns the largest tile within some cells, and whether it can be read.
	size   func(w, h int) (tileW, tileH int, legible bool)
	paint  func(c canvas, i int)
	legend func(c canvas, tileW int)
}

// An arrangement is a way to set tiles in rows and columns.
type arrangement struct {
	columns, rows int
	w, h          int // of a tile
	slot          int // the most width that a tile and its words may take
	legible       bool
}

func (a arrangement) area() int { return a.w * a.h }

const tileGap = 2

// arrange tries the given rows and columns, with lines of words for each tile.
func (g gallery) arrange(w, h, columns, rows, lines int) arrangement {
	a := arrangement{columns: columns, rows: rows, slot: (w+1)/columns - 1}
	if room := h/rows - lines; a.slot >= 1 && room >= 1 {
		a.w, a.h, a.legible = g.size(a.slot, room)
	}
	return a
}

// whole returns the arrangement of n tiles that makes them largest.
func (g gallery) whole(w, h, n, lines int) arrangement {
	var best arrangement
	for columns := 1; columns <= min(n, w); columns++ {
		if g.across != 0 && columns != min(g.across, n) {
			continue
		}
		a := g.arrange(w, h, columns, (n+columns-1)/columns, lines)
		if a.area() > best.area() || a.area() == best.area() && a.rows < best.rows {
			best = a
		}
	}
	return best
}

// paged returns the arrangement that holds most tiles that can be read.
func (g gallery) paged(w, h, lines int) arrangement {
	best := g.arrange(w, h, 1, 1, lines)
	for rows := 1; rows <= h; rows++ {
		for columns := 1; columns <= w; columns++ {
			a := g.arrange(w, h, columns, rows, lines)
			if !a.legible {
				break
			}
			if columns*rows > best.columns*best.rows {
				best = a
			}
		}
	}
	return best
}

func (p *painter) gallery(c canvas, g gallery) canvas {
	n := len(g.tiles)
	if n == 0 {
		return p.body(c, figure.Note("None yet."))
	}
	labelled, widestLabel, widestNote := 0, 0, 0
	for _, t := range g.tiles {
		widestLabel, widestNote = max(widestLabel, width(t.label)+1), max(widestNote, width(t.note))
		if t.label != "" && c.h > 2 {
			labelled = 1
		}
	}
	legend := 1
	if _, _, legible := g.size(c.w, max(1, c.h-labelled-1)); c.h < 3 || n == 1 && !legible && c.h < 6 {
		legend = 0
	}
	h, lines := c.h-legend, labelled
	a := g.whole(c.w, h, n, lines)
	if a.area() == 0 || !a.legible && g.across == 0 {
		a = g.paged(c.w, h, lines)
	}
	if a.area() == 0 {
		return c
	}
	noted := g.arrange(c.w, h, a.columns, a.rows, lines+1)
	if widestNote > 0 && widestNote <= a.slot && noted.legible && 3*noted.area() >= 2*a.area() {
		a, lines = noted, lines+1
	} else {
		widestNote = 0
	}

	first, count := page(g.tiles, p.Unit, a.columns*a.rows)
	rows := (count + a.columns - 1) / a.columns
	slot := min(a.slot, max(a.w, widestLabel, widestNote))
	pitchX := min(slot+tileGap+slot/12, (c.w+1)/a.columns)
	pitchY := a.h + lines
	if rows*(pitchY+1) <= h && (rows > 1 || widestNote == 0) {
		pitchY++ // a single row's note takes the place of this gap, so that neighbours line up
	}
	left, top := (c.w-(a.columns-1)*pitchX-slot)/2, (h-rows*pitchY)/2
	var used canvas
	for k := range count {
		box := c.part(left+k%a.columns*pitchX, top+k/a.columns*pitchY, slot, a.h+lines)
		tile := box.part((slot-a.w)/2, labelled, a.w, a.h)
		g.paint(tile, first+k)
		if labelled == 1 {
			p.tileLabel(box, g.tiles[first+k])
		}
		if widestNote > 0 {
			box.centred(labelled+a.h, g.tiles[first+k].note, toneInk(figure.Faint))
		}
		if k == 0 {
			used = tile
		}
		used = used.around(tile)
	}
	foot := c.part(0, min(top+rows*pitchY, c.h-1), c.w, legend)
	g.legend(foot.part(0, 0, c.w-pageNote(foot, g.tiles, first, count), 1), a.w)
	return used
}

// page returns the run of at most room items that holds the selected unit.
func page(items []caption, unit, room int) (first, count int) {
	if len(items) <= room {
		return 0, len(items)
	}
	at := max(0, slices.IndexFunc(items, func(t caption) bool { return t.unit == unit }))
	first = at / room * room
	if at > 0 && len(items)-at <= room && !slices.ContainsFunc(items[at+1:], func(t caption) bool { return t.unit != 0 }) {
		first = len(items) - room // the items after the last unit come with it
	}
	return first, min(room, len(items)-first)
}

// pageNote says which items are shown, unless all are, and returns the width that it took.
func pageNote(c canvas, items []caption, first, count int) int {
	if count == len(items) {
		return 0
	}
	what, total := "units ", 0
	for _, t := range items {
		total += min(t.unit, 1)
	}
	if total == 0 {
		what, total = "", len(items)
	}
	note := fmt.Sprintf("%d–%d of %d", first+1, min(first+count, total), total)
	if count == 1 {
		what, note = "", fmt.Sprintf("%d of %d", first+1, total)
	}
	const roomForScale = 10
	if width(what+note)+roomForScale <= c.w {
		note = what + note
	}
	c.flushRight(0, note, toneInk(figure.Doubt))
	return width(note) + 1
}

func (p *painter) tileLabel(box canvas, t caption) {
	label, marker, tone := t.label, "", figure.Faint
	if t.unit != 0 && t.unit == p.Unit {
		marker, tone = "▸", figure.Plain
		box.embolden(0)
	}
	if t.unit != 0 && width(marker+label) > box.w {
		label = strings.TrimPrefix(label, "unit ")
	}
	if t.unit != 0 && width(marker+label) > box.w {
		label = strconv.Itoa(t.unit)
	}
	box.centred(0, marker+label, toneInk(tone))
}
