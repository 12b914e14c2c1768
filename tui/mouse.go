package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"
)

type rect struct{ x, y, w, h int }

func (r rect) holds(x, y int) bool { return x >= r.x && x < r.x+r.w && y >= r.y && y < r.y+r.h }

// A region is a part of the last view that answers the mouse. Positions are
// from its own corner.
type region struct {
	rect
	click func(x, y int)
	drags bool // moving with the button held counts as clicking
	wheel func(down int)
}

// regions are in the order of their drawing, so later ones lie on top.
type regions struct {
	all     []region
	dragged *region
}

func (r *regions) clear()       { r.all = r.all[:0] }
func (r *regions) add(x region) { r.all = append(r.all, x) }

func (r *regions) handle(msg tea.MouseMsg) {
	m := msg.Mouse()
	under := func(answers func(region) bool) *region {
		for _, x := range slices.Backward(r.all) {
			if x.holds(m.X, m.Y) && answers(x) {
				return &x
			}
		}
		return nil
	}
	switch msg.(type) {
	case tea.MouseClickMsg:
		r.dragged = nil
		if x := under(func(x region) bool { return x.click != nil }); x != nil && m.Button == tea.MouseLeft {
			if x.click(m.X-x.x, m.Y-x.y); x.drags {
				r.dragged = x
			}
		}
	case tea.MouseMotionMsg:
		if x := r.dragged; x != nil {
			x.click(min(max(m.X-x.x, 0), x.w-1), min(max(m.Y-x.y, 0), x.h-1))
		}
	case tea.MouseReleaseMsg:
		r.dragged = nil
	case tea.MouseWheelMsg:
		down := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[m.Button]
		if x := under(func(x region) bool { return x.wheel != nil }); x != nil && down != 0 {
			x.wheel(down)
		}
	}
}
