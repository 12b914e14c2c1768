package dataset

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gainfield/sim/figure"
)

var totalLabel = regexp.MustCompile(`^(?i)((grand |sub-?)?totals?( .*)?|.* total|sum|summe|gesamt|mean|average|avg|median|sd|std|std\.? ?dev\.?)[:.]?$`)

// isTotal reports whether a row begins with a word such as "Total", which its
// column has not had as a label.
func (l *loader) isTotal(r record) bool {
	j := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
	if j >= len(l.Columns) || isDigit(r.cells[j][0]) || r.cells[j][0] == '-' {
		return false
	}
	_, seen := l.Columns[j].index[r.cells[j]]
	seen = seen || slices.ContainsFunc(l.held, func(held record) bool { return slices.Contains(held.cells, r.cells[j]) })
	return !seen && totalLabel.MatchString(r.cells[j]) && r.count(isNumber) > 0
}

// isFootnote reports whether a row is prose, in a table that has numbers.
func (l *loader) isFootnote(r record) bool {
	if l.layout.fits(r) {
		return l.layout.least > 1 && r.isCaption() && slices.Contains(l.layout.numeric, true)
	}
	apart := r.line > l.Line(l.Rows-1)+1
	return isWord(r.cells[0]) && (apart || r.count(isNumber) == 0 || strings.Contains(r.cells[0], ": "))
}

// dropFooter reports what followed the last row of data, and drops that row too
// if it is an unlabelled total.
func (l *loader) dropFooter() {
	if l.endsInSums() {
		l.Rows--
		l.notes().warn("Skipped line %d, which holds the sums of the rows above it.", l.Line(l.Rows))
	}
	if len(l.held) > 0 {
		l.notes().say("Skipped %s of totals or notes below the table, from %s on line %d.", figure.Many(len(l.held), "line"), l.held[0].text(), l.held[0].line)
	}
	if len(l.subtotals) > 0 {
		l.notes().warn("What looks like a total, on %s, is among the rows and is read as data: delete it if it is not.", numbered("line", l.subtotals))
	}
}

// endsInSums reports whether each number in the last row is its column's sum,
// and at least two could not be so by being like the others.
func (l *loader) endsInSums() bool {
	const fewestRows, tolerance = 4, 1e-4
	last, telling := l.Rows-1, 0
	for _, c := range l.Columns {
		total, f := c.cells.at(last)
		if f == word || math.IsNaN(total) {
			continue
		}
		sum, largest := 0.0, 0.0
		for row := range last {
			if x, f := c.cells.at(row); f != word && !math.IsNaN(x) {
				sum, largest = sum+x, max(largest, math.Abs(x))
			}
		}
		if math.Abs(sum-total) > tolerance*max(largest, math.Abs(total)) {
			return false
		}
		if math.Abs(total) > largest {
			telling++
		}
	}
	return last >= fewestRows && telling >= 2
}
