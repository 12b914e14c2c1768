package tui

import (
	"fmt"
	"math"
	"slices"

	"gainfield/sim/figure"
	"gainfield/views"
)

// twoPanes is the frame of the screens that choose something: a heading, a list,
// what the selection holds if there is room for that, the notice and the footer.
func (a *app) twoPanes(heading string, list, detail func(at rect) []string) []string {
	const leastForDetail = 60
	height, width := a.height-3, min(max(34, a.width*2/5), 66)
	if a.width < leastForDetail {
		width = a.width
	}
	body := list(rect{0, 1, width, height})
	if width < a.width {
		body = beside(body, detail(rect{width, 1, a.width - width, height}))
	}
	title := " " + a.accent.Render("gainfield") + a.faint("  "+heading)
	return a.withNotice(slices.Concat([]string{views.Fit(title, a.width)}, body, []string{a.line(a.notice), a.footer()}), a.height-2, a.notice)
}

// menu frames lines of which one is selected. A click selects a line, or takes the selected one.
func (a *app) menu(title string, lines []string, at rect, selected int, first *int, move func(down int), take func()) []string {
	room := at.h - 2
	if len(lines) > room {
		room--
	}
	*first = window(*first, selected, len(lines), room)
	var shown []string
	for i := *first; i < min(*first+room, len(lines)); i++ {
		mark := "   "
		if i == selected {
			mark = a.accent.Render(" ▸ ")
		}
		shown = append(shown, mark+lines[i])
	}
	if len(lines) > room {
		shown = append(shown, spread("", a.say(figure.Doubt, fmt.Sprintf("%d of %d ", selected+1, len(lines))), at.w-2))
	}
	a.regions.add(region{rect: at, wheel: move, click: func(_, y int) {
		switch i := *first + y - 1; {
		case y < 1 || y > room || i >= len(lines):
		case i == selected:
			take()
		default:
			move(i - selected)
		}
	}})
	return a.box(title, shown, at.w, at.h, true)
}

// leaps binds the keys that move far in a list, for a window of some height.
func leaps(height int, move func(down int)) []action {
	const far = math.MaxInt32
	return []action{
		bind("pgup", "a screenful up", func() { move(6 - height) }), bind("pgdown", "a screenful down", func() { move(height - 6) }),
		bind("home", "the first", func() { move(-far) }), bind("end", "the last", func() { move(far) }),
	}
}
