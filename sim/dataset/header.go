package dataset

import (
	"fmt"
	"slices"
	"strings"

	"gainfield/sim/figure"
)

// A layout is where a table lies in its file.
type layout struct {
	*sample
	least   int      // cells that a row must have; any after them may be left off
	numeric []bool   // whether each column is mostly numbers, in the sample
	names   []string // nil without a header
	first   int      // the first line that may be data
}

func (l *layout) fits(r record) bool { return len(r.cells) >= l.least && r.length() <= l.width }

// findLayout tells the title, the header and the data apart.
func findLayout(s *sample, given format, n *notes) (*layout, error) {
	l := &layout{sample: s, numeric: make([]bool, s.width)}
	lead := make([]int, s.width) // of the numbers over the words
	for i, r := range s.rows {
		if len(r.cells) != s.width {
			continue
		}
		l.least = max(l.least, r.length())
		for j, cell := range r.cells {
			if isNumber(cell) {
				lead[j], l.numeric[j] = max(lead[j], 0)+1, true
			} else if i > 0 && isWord(cell) {
				lead[j]--
				l.numeric[j] = lead[j] > 0
			}
		}
	}
	top := l.findTop(given)
	titles := s.rows[:top]
	l.first = s.rows[top].line
	var err error
	headed, rule := l.isHeader(top)
	commented := l.commentedNames()
	switch {
	case given.noHeader:
	case commented != nil && (rule != "" && !given.header || !headed):
		l.names = commented.cells
		n.say("The comment on line %d is taken for the columns' names; --header no skips it.", commented.line)
	case given.header || headed:
		if rule != "" && !given.header {
			n.say("Line %d is taken for the columns' names, since %s; --header no makes it data.", l.first, rule)
		}
		err = l.takeHeader(top, n)
	default:
		if top > 0 && titles[top-1].line == l.first-1 && titles[top-1].count(isWord) > max(1, l.least/2) {
			return nil, l.misnamed(titles[top-1])
		}
		n.say("Line %d is taken for data, so the columns are called @1, @2…; --header yes makes it their names.", l.first)
	}
	if len(titles) > 0 {
		report := n.say
		if slices.ContainsFunc(titles, func(r record) bool { return isNumber(r.cells[0]) }) {
			report = n.warn
		}
		report("Skipped %s above the table, from %s on line %d.", figure.Many(len(titles), "line"), titles[0].text(), titles[0].line)
	}
	return l, err
}

// findTop returns the index of the table's first row, be it names or data.
func (l *layout) findTop(given format) int {
	fullest := 0
	for _, r := range l.rows {
		if l.fits(r) {
			fullest = max(fullest, r.filled())
		}
	}
	top := -1
	for i, r := range l.rows {
		oneShort := !given.noHeader && len(r.cells) == l.least-1 && r.count(isNumber) == 0
		if !l.fits(r) && !oneShort || l.least > 1 && r.isCaption() {
			continue
		}
		// Names that come next make this row a title, if it is shorter than they are, stands apart, or is a phrase.
		if i+1 < len(l.rows) && l.fits(l.rows[i+1]) && l.namesNumbers(l.rows[i+1]) {
			if next := l.rows[i+1]; r.filled() < next.filled() && r.cells[0] != "" || next.line > r.line+1 || r.isCaption() && strings.Contains(r.cells[0], " ") {
				continue
			}
		}
		if r.filled() >= fullest-1 {
			if top < 0 || l.namesNumbers(r) {
				return i
			}
			break
		}
		if top < 0 {
			top = i
		}
	}
	return max(top, 0)
}

// overNumbers returns the cells of a row that lie in columns of numbers.
func (l *layout) overNumbers(r record) (over record) {
	for j, cell := range r.cells[:min(len(r.cells), l.width)] {
		if l.numeric[j] {
			over.cells = append(over.cells, cell)
		}
	}
	return over
}

// namesNumbers reports whether a row has words, and only words, where others have numbers.
func (l *layout) namesNumbers(r record) bool {
	over := l.overNumbers(r)
	return over.count(isNumber) == 0 && over.count(isWord)*2 > len(over.cells)-over.count(func(cell string) bool { return cell == "" })
}

// isHeader reports whether a row names the columns, and by what rule if it is not plain.
func (l *layout) isHeader(top int) (headed bool, rule string) {
	r, below := l.rows[top], l.rows[top+1:]
	over := l.overNumbers(r)
	words, numbers := over.count(isWord), over.count(isNumber)
	switch {
	case len(r.cells) < l.least, words > 0 && numbers == 0:
		return true, ""
	case len(over.cells) == 0:
		for _, other := range below {
			for j, cell := range r.cells[:min(len(r.cells), len(other.cells))] {
				if cell != "" && strings.EqualFold(cell, other.cells[j]) {
					return false, ""
				}
			}
		}
		return true, "none of its words comes again below"
	case words >= numbers && words > 0:
		return true, "it has words above columns of numbers"
	case !countsUp(over) || len(below) == 0 || countsUp(l.overNumbers(below[0])):
		return false, ""
	}
	return !slices.ContainsFunc(below, func(other record) bool { return slices.Equal(other.cells, r.cells) }), "its numbers count up"
}

// countsUp reports whether a row's numbers run as names do: by ones from 0, 1 or
// a year (the last may be 0 again, where labels were joined on), six in equal
// steps, or twelve in any, as wavelengths do.
func countsUp(r record) bool {
	var run []float64
	for _, cell := range r.cells {
		if n, ok := parseNumeral(cell); ok {
			run = append(run, n.value)
		}
	}
	if len(run) > 3 && run[len(run)-1] == 0 {
		run = run[:len(run)-1]
	}
	if len(run) < 2 {
		return false
	}
	start, step, even := run[0], run[1]-run[0], true
	for i := 1; i < len(run); i++ {
		if run[i] <= run[i-1] {
			return false
		}
		even = even && run[i]-run[i-1] == step
	}
	byOnes := even && step == 1 && (start == 0 || start == 1 || start >= 1800 && start <= 2100)
	return byOnes || even && len(run) >= 6 || len(run) >= 12
}

func (l *layout) takeHeader(top int, n *notes) error {
	header, below := l.rows[top], l.rows[top+1:]
	l.names, l.first = header.cells, header.line+1
	if len(header.cells) < l.least {
		if !namesRows(below) {
			return l.misnamed(header)
		}
		l.names = append([]string{""}, header.cells...)
		n.say("Line %d has one name too few, so the first column is taken for row names, as R writes them.", header.line)
	}
	if len(below) > 1 && l.givesUnits(below[0]) {
		l.first = below[0].line + 1
		n.warn("Skipped line %d, %s, which has words and no numbers below the names.", below[0].line, below[0].text())
	}
	return nil
}

// givesUnits reports whether a row has no numbers, and either several words where
// numbers belong or, so that it is no case with a stray word, nothing else.
func (l *layout) givesUnits(r record) bool {
	over := l.overNumbers(r)
	words := over.count(isWord)
	return l.namesNumbers(r) && (words > 1 || l.least > 1 && r.filled() == words)
}

// namesRows reports whether the rows begin with words or whole numbers that all differ.
func namesRows(rows []record) bool {
	seen := map[string]bool{}
	for _, r := range rows {
		if n, ok := parseNumeral(r.cells[0]); seen[r.cells[0]] || ok && n.mark != 0 {
			return false
		}
		seen[r.cells[0]] = true
	}
	return true
}

func (l *layout) misnamed(header record) error {
	return fmt.Errorf("line %d has %s, but the rows below have %s: name every column, and quote any cell that holds the separator; or skip the line with --header no",
		header.line, figure.Many(header.length(), "name"), figure.Many(l.least, "cell"))
}

// commentedNames returns the last comment above the data if it names the columns,
// as numpy.savetxt's does.
func (l *layout) commentedNames() *record {
	for _, r := range slices.Backward(l.comments) {
		if r.line > l.first {
			continue
		}
		r = r.clone()
		if name := strings.TrimLeft(r.cells[0], "# "); name != "" {
			r.cells[0] = name
		} else if l.separator == ' ' {
			r.cells = r.cells[1:]
		}
		if l.fits(r) && r.count(isNumber) == 0 {
			return &r
		}
		break
	}
	return nil
}
