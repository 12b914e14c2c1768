package dataset

import (
	"fmt"

	"gainfield/sim"
)

// A Table is all that one file holds. It is never changed after Read, so it may
// be shared between goroutines.
type Table struct {
	Name    string // the file's, without its folder
	Rows    int
	Columns []*Column
	Headed  bool // whether the file names its columns
	// Shape, if not zero, lays a row out as a picture. Patches, if not zero, says
	// that the rows tile an image in this many rows and columns.
	Shape, Patches sim.Shape
	// Notes say what was decided by rule, and what was skipped.
	Notes []sim.Note

	pictures bool    // whether Shape is the file's own, so that every column is a pixel
	lines    []int32 // each row's line, in a file of text
	empty    []int   // how many rows came before each empty one that may have been a case
	byName   map[string][]*Column
}

func (t *Table) notes() *notes { return (*notes)(&t.Notes) }

// makeColumns gives the table columns that are named by their positions.
func (t *Table) makeColumns(n int) {
	t.Columns = make([]*Column, n)
	for i := range t.Columns {
		t.Columns[i] = &Column{Name: position(i + 1), place: i + 1, table: t}
	}
}

// survey works out, once, all that choosing needs to know of each column.
func (t *Table) survey() {
	t.byName = map[string][]*Column{}
	for _, c := range t.Columns {
		c.cells.close()
		c.survey()
		name := fold(c.Name)
		t.byName[name] = append(t.byName[name], c)
	}
}

// Line returns a row's line in the file, or its number from 1 if the file has no lines.
func (t *Table) Line(row int) int {
	if t.lines == nil {
		return row + 1
	}
	return int(t.lines[row])
}

// where names the places of rows as their owner would look for them.
func (t *Table) where(rows ...int) string {
	lines := make([]int32, len(rows))
	for i, row := range rows {
		lines[i] = int32(t.Line(row))
	}
	if t.lines == nil {
		return numbered("row", lines)
	}
	return numbered("line", lines)
}

func (t *Table) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", t.Name, fmt.Errorf(format, args...))
}
