package views

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gainfield/sim/figure"
)

const columnGap = 2

// columnWidths gives each column its longest cell. If that is too wide, spare
// columns shrink, and go from the last when they would be too narrow to read;
// then the others shrink.
func columnWidths(t figure.Table, room int) []int {
	const leastSpare = 14
	widths := make([]int, len(t.Columns))
	for i, column := range t.Columns {
		widths[i] = max(1, width(column.Name))
		for _, row := range t.Rows {
			widths[i] = max(widths[i], width(row.Cells[i]))
		}
	}
	excess := func() int {
		sum := -columnGap - room
		for _, w := range widths {
			sum += w + min(w, 1)*columnGap
		}
		return sum
	}
	shrink := func(least int, may func(figure.Column) bool) {
		for over := excess(); over > 0; over-- {
			widest := -1
			for i, column := range t.Columns {
				if may(column) && widths[i] > least && (widest < 0 || widths[i] > widths[widest]) {
					widest = i
				}
			}
			if widest < 0 {
				return
			}
			widths[widest]--
		}
	}
	natural := slices.Clone(widths)
	for last, column := range slices.Backward(t.Columns) {
		shrink(leastSpare, func(c figure.Column) bool { return c.Spare })
		if excess() > 0 && column.Spare {
			natural[last] = 0
			copy(widths, natural)
		}
	}
	shrink(4, func(c figure.Column) bool { return !c.Numbers })
	return widths
}

// TableWidth returns the columns that a table needs to show all of itself.
func TableWidth(t figure.Table) int {
	sum := -columnGap
	for _, w := range columnWidths(t, math.MaxInt32) {
		sum += w + columnGap
	}
	return sum
}

// TableHeight returns the rows that a table needs to show all of itself.
func TableHeight(t figure.Table) int { return len(t.Rows) + headRows(t) }

func headRows(t figure.Table) int {
	if slices.ContainsFunc(t.Columns, func(c figure.Column) bool { return c.Name != "" }) {
		return 1
	}
	return 0
}

// wrapped gives each line of the rows' last cells a row of its own.
func wrapped(rows []figure.Row, width int) []figure.Row {
	var all []figure.Row
	for _, row := range rows {
		last := len(row.Cells) - 1
		cells := row.Cells[:last]
		for _, line := range Wrap(row.Cells[last], width) {
			row.Cells, cells = slices.Concat(cells, []string{line}), make([]string, last)
			all = append(all, row)
		}
	}
	return all
}

func (p *painter) table(c canvas, t figure.Table) {
	widths, head := columnWidths(t, c.w), headRows(t)
	if last := len(widths) - 1; last >= 0 && t.Columns[last].Prose {
		t.Rows = wrapped(t.Rows, widths[last])
	}
	write := func(y int, text func(column int) (string, figure.Tone)) {
		x := 0
		for i, w := range widths {
			if w == 0 {
				continue
			}
			s, tone := text(i)
			if box := c.part(x, y, w, 1); t.Columns[i].Numbers {
				box.flushRight(0, s, toneInk(tone))
			} else {
				box.text(0, 0, s, toneInk(tone))
			}
			x += w + columnGap
		}
	}
	if head == 1 {
		write(0, func(i int) (string, figure.Tone) { return t.Columns[i].Name, figure.Faint })
	}
	room := c.h - head
	if len(t.Rows) > room {
		room = max(0, room-1)
	}
	first := min(max(p.Scroll, 0), max(0, len(t.Rows)-room))
	shown := t.Rows[first:min(first+room, len(t.Rows))]
	for k, row := range shown {
		write(head+k, func(i int) (string, figure.Tone) {
			switch {
			case i == 0:
				return row.Cells[i], row.Tone
			case t.Columns[i].Aside || row.Tone == figure.Faint:
				return row.Cells[i], figure.Faint
			}
			return row.Cells[i], figure.Plain
		})
		p.offer(c, Spot{Place: Place{0, 2 * (head + k)}, span: c.w, Unit: row.Unit, home: row.Unit != 0 && row.Unit == p.Unit, Read: func() string {
			if row.Detail != "" {
				return row.Detail
			}
			return strings.Join(row.Cells, "  ")
		}})
	}
	if len(shown) < len(t.Rows) {
		p.hidden = len(t.Rows) - first - len(shown)
		c.flushRight(c.h-1, fmt.Sprintf("rows %d–%d of %d", first+1, first+len(shown), len(t.Rows)), toneInk(figure.Doubt))
	}
}
