package export

import "gainfield/sim/figure"

const columnGap = 9

// columnWidths gives each column its longest cell. If that is too wide, long
// columns of words share what the others leave, and wrap.
func columnWidths(t figure.Table, room float64) []float64 {
	const long = 150
	widths, excess, wrapped := make([]float64, len(t.Columns)), -room-columnGap, 0.0
	for i, column := range t.Columns {
		widths[i] = slack * partStyle.width(column.Name)
		for _, row := range t.Rows {
			widths[i] = max(widths[i], slack*plainStyle.width(row.Cells[i]))
		}
		excess += widths[i] + columnGap
		wrapped += max(0, widths[i]-long)
	}
	for i, w := range widths {
		if excess > 0 && w > long {
			widths[i] -= (w - long) * min(1, excess/wrapped)
		}
	}
	return widths
}

func layTable(t figure.Table, room size) block {
	if len(t.Columns) == 0 {
		return lay(noneYet, room)
	}
	const padding = 3
	widths, width := columnWidths(t, room.w), float64(-columnGap)
	for _, w := range widths {
		width += w + columnGap
	}
	row := func(cell func(column int) (string, style)) block {
		var c collage
		x := 0.0
		for i, w := range widths {
			align := float64(starting)
			if t.Columns[i].Numbers {
				align = ending
			}
			text, st := cell(i)
			b := st.paragraph(text, w/slack, align)
			c.add(b, point{x + align*(w-b.w), 0})
			x += w + columnGap
		}
		return c.done()
	}
	rule := func(with pen) block {
		return block{size: size{width, with.width}, draw: func(s surface, at point) { s.stroke(line(at, at.plus(width, 0)), with) }}
	}
	rows := []block{rule(axisPen)}
	if head := row(func(i int) (string, style) { return t.Columns[i].Name, partStyle }); head.h > 0 {
		rows = append(rows, head, rule(framePen))
	}
	for _, r := range t.Rows {
		rows = append(rows, row(func(i int) (string, style) {
			switch {
			case i == 0:
				return r.Cells[i], plainStyle.in(colourOf(r.Tone))
			case t.Columns[i].Aside || r.Tone == figure.Faint:
				return r.Cells[i], plainStyle.in(grey)
			}
			return r.Cells[i], plainStyle
		}))
	}
	return stack(padding, starting, append(rows, rule(axisPen))...)
}
