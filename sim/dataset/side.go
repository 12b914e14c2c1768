package dataset

import (
	"fmt"
	"slices"
	"strings"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// A side is the columns and rows that become one view.
type side struct {
	table   *Table
	flag    string // that lists its columns
	named   bool   // whether the user listed them
	key     *Column
	columns []*Column
	rows    []int

	reasons []string // for leaving columns out, in the order in which they arose
	omitted map[string][]*Column
}

func newSide(t *Table, flag string) *side {
	return &side{table: t, flag: flag, omitted: map[string][]*Column{}}
}

// pick takes the columns of a list, or by default all that are measurements and not already taken.
func (s *side) pick(list string, taken []*Column) (err error) {
	if s.named = list != ""; s.named {
		if s.columns, err = s.table.list(list); err != nil {
			return err
		}
	} else {
		s.pickByDefault(taken)
	}
	for _, c := range s.columns {
		if err := c.checkNumbers(); err != nil {
			return err
		}
	}
	return nil
}

func (s *side) pickByDefault(taken []*Column) {
	free := slices.Clone(s.table.Columns)
	for _, c := range append([]*Column{s.key}, taken...) {
		if c != nil {
			free[c.place-1] = nil
		}
	}
	free = slices.DeleteFunc(free, func(c *Column) bool { return c == nil })
	varying := 0
	for _, c := range free {
		if c.leftOut == "" {
			varying++
		}
	}
	whole := s.table.Shape.Size() > varying // a picture keeps its blank pixels
	for _, c := range free {
		if c.leftOut == "" || c.leftOut == isConstant && whole {
			s.columns = append(s.columns, c)
		} else {
			s.omit(c, c.leftOut)
		}
	}
}

func (s *side) omit(c *Column, reason string) {
	if s.omitted[reason] == nil {
		s.reasons = append(s.reasons, reason)
	}
	s.omitted[reason] = append(s.omitted[reason], c)
}

// isFixed reports whether every column must stay: they were listed, or are just a picture's.
func (s *side) isFixed() bool { return s.named || s.table.Shape.Size() == len(s.columns) }

// drop leaves out the columns that are marked, unless they are fixed, and reports whether it did.
func (s *side) drop(marked []bool, reason string) bool {
	if s.isFixed() || !slices.Contains(marked, true) {
		return false
	}
	var kept []*Column
	for j, c := range s.columns {
		if marked[j] {
			s.omit(c, reason)
		} else {
			kept = append(kept, c)
		}
	}
	s.columns = kept
	return true
}

func (s *side) omissions() (n notes) {
	for _, reason := range s.reasons {
		report := n.say
		if reason == isTargetCopy || reason == isInBothViews || reason == isMeasured {
			report = n.warn
		}
		report("Left out as %s: %s.", reason, some(s.omitted[reason], (*Column).title))
	}
	return n
}

func (s *side) nothingLeft() error {
	if s.table.Rows < sim.LeastRows {
		return s.table.tooFew(s.table.Rows)
	}
	var why []string
	for _, reason := range s.reasons {
		why = append(why, reason+": "+some(s.omitted[reason], (*Column).title))
	}
	if why == nil {
		return s.table.errorf("no column is left to learn from: it has only %s; if that is wrong, try --separator", some(s.table.Columns, (*Column).title))
	}
	return s.table.errorf("no column of numbers is left to learn from (%s): list some with %s, or check --separator and --header", strings.Join(why, "; "), s.flag)
}

func (s *side) titles() string { return some(s.columns, (*Column).title) }

func (s *side) summary() string {
	n, first := len(s.columns), s.columns[0].place
	if n > 5 && slices.Equal(s.columns, s.table.Columns[first-1:min(first-1+n, len(s.table.Columns))]) {
		return fmt.Sprintf("%s (%s to %s)", figure.Many(n, "column"), s.columns[0].landmark(), s.columns[n-1].landmark())
	}
	return fmt.Sprintf("%s (%s)", figure.Many(n, "column"), s.titles())
}

// describe returns the view without its values.
func (s *side) describe() sim.View {
	v := sim.View{File: s.table.Name, Width: len(s.table.Columns), Headed: s.table.Headed}
	for _, c := range s.columns {
		v.Columns = append(v.Columns, sim.Column{Name: c.Name, Place: c.place})
	}
	return v
}

func (s *side) view() sim.View {
	v := s.describe()
	for j, c := range s.columns {
		if !s.table.pictures {
			v.Columns[j].Origin = c.origin()
		}
	}
	v.Values = gather(s.columns, v.Columns, s.rows)
	return v
}

// shape lays a view out as a picture, if it has a column for each pixel.
func (s *side) shape(v *sim.View) {
	t := s.table
	if t.Shape.Size() != len(s.columns) {
		return
	}
	if v.Shape = t.Shape; len(s.rows) == t.Rows && slices.IsSorted(s.rows) {
		v.Patches = t.Patches
	}
}

// gather returns some rows of some columns, row by row, less the origins of as.
func gather(columns []*Column, as []sim.Column, rows []int) []float32 {
	const band = 64 // rows at a time, so that both the reading and the writing stay in the cache
	width := len(columns)
	values := make([]float32, len(rows)*width)
	for top := 0; top < len(rows); top += band {
		for j, c := range columns {
			for i, row := range rows[top:min(top+band, len(rows))] {
				x, _ := c.cells.at(row)
				values[(top+i)*width+j] = float32(x - as[j].Origin)
			}
		}
	}
	return values
}
