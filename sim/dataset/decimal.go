package dataset

import (
	"math"
	"strings"
)

// writing is how one column writes its numbers.
type writing struct {
	numbers int
	// The cells that have a decimal point and a decimal comma, for sure and perhaps.
	sure, doubtful [2]sighting
	bare           sighting // numbers other than 0 that have no unit
	unit           rune
	united, other  sighting // numbers that have that unit, and another
}

// The indices of the marks.
const (
	point = iota
	comma
)

var markNames = [2]string{point: "point", comma: "comma"}

// A sighting counts the cells of some kind, and keeps the first.
type sighting struct {
	count, row int
	cell       string
}

func (s *sighting) see(cell string, row int) {
	if s.count++; s.count == 1 {
		s.row, s.cell = row, strings.Clone(cell)
	}
}

func (s *sighting) merge(other sighting) {
	if s.count == 0 {
		s.row, s.cell = other.row, other.cell
	}
	s.count += other.count
}

// see takes note of a number, and returns the form in which to store it.
func (w *writing) see(n numeral, cell string, row int) form {
	w.numbers++
	switch {
	case n.unit == 0:
		if n.value != 0 {
			w.bare.see(cell, row)
		}
	case w.unit == 0 || w.unit == n.unit:
		w.unit = n.unit
		w.united.see(cell, row)
	default:
		w.other.see(cell, row)
	}
	mark := point
	if n.mark == ',' {
		mark = comma
	}
	if n.doubtful {
		w.doubtful[mark].see(cell, row)
		return doubtfulPoint + form(mark)
	}
	if n.mark != 0 {
		w.sure[mark].see(cell, row)
	}
	return number
}

// settleNumbers decides the file's decimal mark, now that all cells have been
// seen, and brings every column into line with it.
func (l *loader) settleNumbers(given byte) {
	mark := l.decimalMark(given)
	var united []*Column
	for j, c := range l.Columns {
		w := &l.writing[j]
		if w.doubtful[1-mark].count > 0 {
			for row := range l.Rows {
				if x, f := c.cells.at(row); f == doubtfulPoint+form(1-mark) {
					c.cells.set(row, math.Round(x*1000))
				}
			}
		}
		if odd := w.sure[1-mark]; odd.count > 0 {
			c.blame(odd.row, "%s is not a number if the decimal mark is a %s, as it is taken to be in this file: correct it, or add --decimal %s", quote(odd.cell), markNames[mark], markNames[1-mark])
		}
		odd, usual := w.other, w.united
		if w.unit == '%' && odd.count == 0 { // 5% and 0.05 may be the same
			if odd = w.bare; odd.count > usual.count {
				odd, usual = usual, odd
			}
		}
		if odd.count > 0 {
			c.blame(odd.row, "%s is not in the units of %s on %s: write the whole column one way", quote(odd.cell), quote(usual.cell), l.where(usual.row))
		} else if w.unit != 0 && w.numbers > len(c.words) {
			united = append(united, c)
		}
	}
	if len(united) > 0 {
		l.notes().say("Percent and currency signs are dropped, and the numbers kept as written, in %s.", some(united, (*Column).title))
	}
}

// decimalMark returns the mark that was given, or else the one that most of the
// telling cells have. If none tells, it goes by the separator.
func (l *loader) decimalMark(given byte) int {
	var sure, doubtful [2]sighting
	for j, c := range l.Columns {
		if w := &l.writing[j]; w.numbers >= len(c.words) {
			for mark := range sure {
				sure[mark].merge(w.sure[mark])
				doubtful[mark].merge(w.doubtful[mark])
			}
		}
	}
	mark, n, separator := point, l.notes(), l.layout.separator
	switch {
	case given == ',':
		return comma
	case given == '.':
		return point
	case sure[point].count+sure[comma].count > 0:
		if sure[comma].count > sure[point].count {
			mark = comma
			n.say("The decimal mark is a comma, as in %s on %s.", quote(sure[comma].cell), l.where(sure[comma].row))
		}
		if s := doubtful[1-mark]; s.count > 0 {
			n.say("A %s marks thousands, as in %s on %s.", markNames[1-mark], quote(s.cell), l.where(s.row))
		}
	case doubtful[comma].count > 0:
		meaning := "thousands"
		if separator == ';' {
			mark, meaning = comma, "decimals"
		}
		n.warn("The comma in %s on %s could mark thousands or decimals, and is taken for %s; --decimal %s says otherwise.",
			quote(doubtful[comma].cell), l.where(doubtful[comma].row), meaning, markNames[1-mark])
	case doubtful[point].count > 0:
		report := n.warn
		if separator == ',' {
			report = n.say
		}
		report("The point in %s on %s could mark thousands or decimals, and is taken for decimals; --decimal comma says otherwise.",
			quote(doubtful[point].cell), l.where(doubtful[point].row))
	}
	return mark
}
