package dataset

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"gainfield/sim/figure"
)

// A loader fills a table from the records of a file of text.
type loader struct {
	*Table
	layout    *layout
	writing   []writing // of each column
	textBytes int
	held      []record // rows that are a footer unless more data follows
	comments  []int32
	subtotals []int32
}

func (t *Table) readText(in *bufio.Reader, given format) error {
	lines := lineScanner(in)
	first, err := firstLines(lines)
	if err != nil {
		return err
	}
	if len(first) == 0 {
		return errNoRows
	}
	sample := findSeparator(first, given.separator)
	if len(sample.rows) == 0 {
		return errNoRows
	}
	if err := checkSize(0, sample.width); err != nil {
		return err
	}
	sample.report(t.notes())
	layout, err := findLayout(sample, given, t.notes())
	if err != nil {
		return err
	}
	t.Shape, t.Headed = given.shape, layout.names != nil
	t.makeColumns(layout.width)
	for j, name := range layout.names[:min(len(layout.names), layout.width)] {
		if name = harmless(name); name != "" {
			t.Columns[j].Name = name
		}
	}
	l := &loader{Table: t, layout: layout, writing: make([]writing, layout.width)}
	if err := l.load(newRecords(first, lines, sample.separator)); err != nil {
		return err
	}
	if t.Rows == 0 {
		return errNoRows
	}
	l.finish(given.decimal)
	return nil
}

func (l *loader) load(records *records) error {
	for {
		r, err := records.next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case r.line < l.layout.first:
		case r.length() == 0:
			if len(r.cells) == l.layout.width && len(l.empty) < MaxRows {
				l.empty = append(l.empty, l.Rows)
			}
		case r.isComment():
			l.comments = append(l.comments[:min(len(l.comments), MaxRows)], int32(r.line))
		default:
			if err := l.take(r); err != nil {
				return err
			}
		}
	}
}

// take adds a row, or holds it back if it may be part of a footer.
func (l *loader) take(r record) error {
	const longestFooter = 50
	if len(l.held) < longestFooter && l.Rows > 0 && (l.isTotal(r) || l.isFootnote(r)) {
		l.held = append(l.held, r.clone())
		return l.checkQuotes(r)
	}
	for _, held := range l.held {
		if strings.Contains(fold(held.text()), "total") {
			l.subtotals = append(l.subtotals, int32(held.line))
		}
		if err := l.add(held); err != nil {
			return err
		}
	}
	l.held = nil
	return l.add(r)
}

func (l *loader) add(r record) error {
	if !l.layout.fits(r) {
		if err := l.checkQuotes(r); err != nil {
			return err
		}
		advice := "give every row a cell for each column, even an empty one"
		if len(r.cells) > l.layout.width {
			advice = "put quotes round any cell that holds the separator, or name another with --separator"
		}
		return fmt.Errorf("line %d has %s, but the table has %s: %s", r.line, figure.Many(len(r.cells), "cell"), figure.Many(l.layout.least, "column"), advice)
	}
	if err := checkSize(l.Rows+1, len(l.Columns)); err != nil {
		return err
	}
	words := false
	for j, c := range l.Columns {
		cell := ""
		if j < len(r.cells) {
			cell = r.cells[j]
		}
		if n, ok := parseNumeral(cell); ok {
			c.cells.add(n.value, l.writing[j].see(n, cell, l.Rows))
		} else if isMissing(cell) {
			c.cells.add(math.NaN(), number)
		} else {
			l.textBytes += c.addWord(cell)
			words = true
		}
	}
	l.Rows, l.lines = l.Rows+1, append(l.lines, int32(r.line))
	if l.textBytes > MaxTextBytes {
		return errMuchText
	}
	if words {
		return l.checkQuotes(r)
	}
	return nil
}

// checkQuotes refuses a cell that has swallowed the rows after it.
func (l *loader) checkQuotes(r record) error {
	for _, cell := range r.cells {
		_, rest, broken := strings.Cut(cell, "\n")
		if !broken {
			continue
		}
		next, _, _ := strings.Cut(rest, "\n")
		row := record{cells: strings.Split(next, string(l.layout.separator))}
		if !l.layout.fits(r) || len(row.cells) == l.layout.width && (row.count(isNumber) > 0 || l.layout.width == 1) {
			return fmt.Errorf("line %d opens a quote, at %s, that runs on into the next rows: close it, or remove it", r.line, quote(cell))
		}
	}
	return nil
}

func (l *loader) finish(decimal byte) {
	// Separators at the ends of the lines make no columns.
	for j := len(l.Columns) - 1; j >= l.layout.least && j > 0; j-- {
		if c := l.Columns[j]; c.Name != position(c.place) || len(c.words) > 0 || l.writing[j].numbers > 0 {
			break
		}
		l.Columns = l.Columns[:j]
	}
	for _, c := range l.Columns {
		c.cells.close()
	}
	l.settleNumbers(decimal)
	if len(l.comments) > 0 {
		l.notes().say("Skipped the comments that begin with # on %s.", numbered("line", l.comments))
	}
	if l.empty = slices.DeleteFunc(l.empty, func(row int) bool { return row == 0 || row == l.Rows }); len(l.empty) > 0 {
		l.notes().say("Skipped %s.", figure.Many(len(l.empty), "empty row"))
	}
	l.dropFooter()
}
