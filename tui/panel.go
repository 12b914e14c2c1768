package tui

import (
	"gainfield/sim/figure"
	"gainfield/views"
)

// A panel shows one figure in a frame, with a cursor that reads it.
type panel struct {
	cursor *views.Place // nil until it is first moved
	scroll int
	scales views.Scales
	terse  bool // a lesson says how to read it

	drawn   panelState
	rows    []string
	drawing views.Drawing
	caption string // the figure's reading, if there was no room for it
}

// panelState is all that a panel's rows depend on.
type panelState struct {
	figure        *figure.Figure
	look          *look
	width, height int
	unit, scroll  int
	focused       bool
	terse         bool
	cursor        *views.Place
}

// view returns the panel's rows, drawing them again only if something has changed.
func (p *panel) view(l *look, f *figure.Figure, size rect, unit int, focused bool) []string {
	state := panelState{f, l, size.w, size.h, unit, p.scroll, focused, p.terse, p.cursor}
	if state != p.drawn || p.rows == nil {
		p.drawn = state
		p.draw(false)
	}
	return p.rows
}

func (p *panel) draw(readable bool) {
	const leastForReading = 13 // rows
	s := p.drawn
	w, h := s.width-2, s.height-2
	f := figure.Figure{Body: figure.Note("")}
	if s.figure != nil {
		f = *s.figure
	}
	margin := min(1, w/30)
	reading := s.look.paragraph(figure.Faint, f.Reading, w-2)
	if p.caption = ""; s.terse || h < leastForReading || len(reading) > (h+3)/4 {
		reading, p.caption = nil, f.Reading
	}
	if p.scales == nil {
		p.scales = views.Scales{}
	}
	options := views.Options{
		Width: w - 2*margin, Height: h - len(reading), Theme: s.look.Theme, Unit: s.unit, Scroll: s.scroll,
		Readable: readable, Scales: p.scales,
	}
	if s.focused {
		options.Cursor = s.cursor
	}
	p.drawing = views.Draw(f.Body, options)
	rows, space := p.drawing.Rows, " "[:margin]
	for i := range rows {
		rows[i] = space + rows[i] + space
	}
	p.rows = s.look.frame(f.Title, append(rows, block(indent(reading), w, len(reading))...), s.width, s.focused)
}

// focus makes sure that the last drawing has its spots, which are collected only to move the cursor.
func (p *panel) focus() {
	if p.rows != nil && (p.drawing.Spots == nil || p.drawn.cursor != p.cursor || p.drawn.scroll != p.scroll) {
		p.drawn.focused, p.drawn.cursor, p.drawn.scroll = true, p.cursor, p.scroll
		p.draw(true)
	}
}

func (p *panel) goTo(spot *views.Spot) *views.Spot {
	if spot != nil {
		p.cursor = &views.Place{X: spot.X, Y: spot.Y}
	}
	return spot
}

// move shows the cursor, or moves it, and returns its spot. At the edge of a
// table it scrolls; at any other edge it returns nil.
func (p *panel) move(right, down int) *views.Spot {
	p.focus()
	if p.drawing.Cursor == nil {
		return p.goTo(p.drawing.Spots.Home())
	}
	next := p.drawing.Spots.Next(p.drawing.Cursor.Place, right, down)
	if next == nil && p.roll(down) {
		p.focus()
		return p.drawing.Cursor
	}
	return p.goTo(next)
}

// roll scrolls a table, and reports whether there was any more of it.
func (p *panel) roll(down int) bool {
	if down > 0 && p.drawing.Hidden > 0 || down < 0 && p.scroll > 0 {
		p.scroll += down
		return true
	}
	return false
}

// point puts the cursor near a cell, counted from the frame's corner.
func (p *panel) point(x, y int) *views.Spot {
	p.focus()
	return p.goTo(p.drawing.Spots.Nearest(views.Place{X: x - 1 - min(1, (p.drawn.width-2)/30), Y: 2 * (y - 1)}))
}

// readout returns the exact values under the cursor, if there is one.
func (p *panel) readout() string {
	if p.drawing.Cursor == nil {
		return ""
	}
	return p.drawing.Cursor.Read()
}

// lateNote stands in for a figure that is slow to come.
var lateNote = note("", "Working it out…")

// note returns a figure that is only words.
func note(title, text string) *figure.Figure {
	return &figure.Figure{Title: title, Body: figure.Note(text)}
}
