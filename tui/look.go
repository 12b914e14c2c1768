package tui

import (
	"image/color"
	"strings"

	"gainfield/sim/figure"
	"gainfield/views"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// A look is a theme with the styles of the screens' text and frames.
type look struct {
	*views.Theme
	tones                            [figure.Sixth + 1]lipgloss.Style
	bold, accent, selected, hairline lipgloss.Style
	// around holds the codes before and after text in each tone, which Lip Gloss would work out for every line.
	around [figure.Sixth + 1][2]string
}

func newLook(theme *views.Theme) *look {
	inked := func(c color.Color) lipgloss.Style {
		if c == nil {
			return lipgloss.NewStyle()
		}
		return lipgloss.NewStyle().Foreground(c)
	}
	l := &look{Theme: theme, bold: lipgloss.NewStyle().Bold(true), hairline: inked(theme.Grid())}
	for tone := range l.tones {
		l.tones[tone] = inked(theme.Colour(figure.Tone(tone)))
		l.around[tone][0], l.around[tone][1], _ = strings.Cut(l.tones[tone].Render("█"), "█")
	}
	l.accent = l.tones[figure.First].Bold(true)
	l.selected = l.accent.Reverse(true)
	return l
}

// say makes any text safe, and gives it a tone.
func (l *look) say(tone figure.Tone, text string) string {
	if text == "" {
		return ""
	}
	return l.around[tone][0] + views.Safe(text) + l.around[tone][1]
}

func (l *look) faint(text string) string { return l.say(figure.Faint, text) }

// paragraph wraps text in a tone.
func (l *look) paragraph(tone figure.Tone, text string, width int) []string {
	lines := views.Wrap(text, width)
	for i, line := range lines {
		lines[i] = l.say(tone, line)
	}
	return lines
}

// frame draws a titled border around rows that are already two cells narrower
// than it. Rows are joined by hand, as Lip Gloss would read every map again.
// Focus shows in the line's weight too, for terminals without colour.
func (l *look) frame(title string, rows []string, width int, focused bool) []string {
	border, line, heading := lipgloss.RoundedBorder(), l.hairline, l.bold
	if focused {
		line, heading = l.tones[figure.First], l.accent
		if l.Colours <= views.NoColour {
			border = lipgloss.ThickBorder()
		}
	}
	if title != "" {
		title = " " + ansi.Truncate(views.Safe(title), max(0, width-5), "…") + " "
	}
	rest := max(0, width-3-ansi.StringWidth(title))
	framed := make([]string, 0, len(rows)+2)
	framed = append(framed, line.Render(border.TopLeft+border.Top)+heading.Render(title)+line.Render(strings.Repeat(border.Top, rest)+border.TopRight))
	left, right := line.Render(border.Left), line.Render(border.Right)
	for _, row := range rows {
		framed = append(framed, left+row+right)
	}
	return append(framed, line.Render(border.BottomLeft+strings.Repeat(border.Bottom, max(0, width-2))+border.BottomRight))
}

// box frames lines of text, cut or padded to the box's size.
func (l *look) box(title string, lines []string, width, height int, focused bool) []string {
	return l.frame(title, block(lines, width-2, height-2), width, focused)
}

// block cuts or pads lines to a size.
func block(lines []string, width, height int) []string {
	rows := make([]string, max(0, height))
	for i := range rows {
		if i < len(lines) {
			rows[i] = lines[i]
		}
		rows[i] = views.Fit(rows[i], width)
	}
	return rows
}

func indent(lines []string) []string {
	for i := range lines {
		lines[i] = " " + lines[i]
	}
	return lines
}

// beside joins blocks of one height, left to right, passing over empty ones.
func beside(blocks ...[]string) []string {
	var rows []string
	for _, b := range blocks {
		if len(rows) == 0 {
			rows = make([]string, len(b))
		}
	}
	parts := make([]string, 0, len(blocks))
	for i := range rows {
		parts = parts[:0]
		for _, b := range blocks {
			if i < len(b) {
				parts = append(parts, b[i])
			}
		}
		rows[i] = strings.Join(parts, "")
	}
	return rows
}

// spread sets text at both ends of a row; the left gives way.
func spread(left, right string, width int) string {
	return views.Fit(views.Fit(left, max(0, width-ansi.StringWidth(right)))+right, width)
}

// overlay lays a block over the middle of the screen's rows, and returns its corner.
func overlay(rows, over []string, width int) (x, y int) {
	w := ansi.StringWidth(over[0])
	x, y = (width-w)/2, max(1, (len(rows)-len(over))/2)
	for i, line := range over[:min(len(over), len(rows)-y)] {
		rows[y+i] = views.Fit(ansi.Truncate(rows[y+i], x, ""), x) + ansi.ResetStyle + line + views.Fit(ansi.TruncateLeft(rows[y+i], x+w, ""), width-x-w)
	}
	return x, y
}

// window returns the first of room lines to show, moved from first as little as
// keeps the selected one in view.
func window(first, selected, total, room int) int {
	first = min(max(first, selected-room+1), selected)
	return max(0, min(first, total-room))
}

// selectable draws a table with one row selected, scrolled from first as little
// as shows it, and returns its lines and how many are rows of the table.
func (l *look) selectable(table figure.Table, selected int, first *int, width, height int) (lines []string, rows int) {
	if rows = len(table.Rows); height < views.TableHeight(table) {
		rows = max(0, height-2)
	}
	*first = window(*first, selected, len(table.Rows), rows)
	return views.Draw(table, views.Options{
		Width: width, Height: height, Theme: l.Theme, Scroll: *first, Cursor: &views.Place{Y: 2 * (1 + selected - *first)},
	}).Rows, rows
}
