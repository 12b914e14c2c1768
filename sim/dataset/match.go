package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// Match returns a trained view's columns from this table, less their origins,
// with a row for every row of the table. complete is false for a row that lacks
// a value, which is then 0. For a view of classes the values are their indices,
// and a label that the view does not know counts as missing.
//
// The columns are those of the list, if it is not empty; else those of the same
// names; or, if either file has no names, those in the same positions.
func (t *Table) Match(v *sim.View, columns string) (values []float32, complete []bool, err error) {
	found, err := t.counterparts(v, columns)
	if err != nil {
		return nil, nil, err
	}
	if v.Classes != nil {
		values = found[0].indices(v.Classes)
	} else {
		for _, c := range found {
			if err := c.checkNumbers(); err != nil {
				return nil, nil, err
			}
		}
		values = gather(found, v.Columns, everyRow(t.Rows))
	}
	complete = slices.Repeat([]bool{true}, t.Rows)
	for i, x := range values {
		if math.IsNaN(float64(x)) {
			values[i], complete[i/len(found)] = 0, false
		}
	}
	return values, complete, nil
}

func (t *Table) counterparts(v *sim.View, list string) ([]*Column, error) {
	wanted := fmt.Sprintf("the model takes %s (%s)", figure.Many(len(v.Columns), "column"), some(v.Columns, func(c sim.Column) string { return brief(c.Name) }))
	if list != "" {
		found, err := t.list(list)
		if err == nil && len(found) != len(v.Columns) {
			err = t.errorf("--columns names %d, but %s: list as many, in that order", len(found), wanted)
		}
		return found, err
	}
	byName := t.Headed && v.Headed
	if !byName && len(t.Columns) != v.Width {
		if len(t.Columns) != len(v.Columns) {
			return nil, t.errorf("it has %s, and %s from a file of %d: with no names to go by, list them in that order with --columns", figure.Many(len(t.Columns), "column"), wanted, v.Width)
		}
		return t.Columns, nil
	}
	found := make([]*Column, len(v.Columns))
	for j, want := range v.Columns {
		var inPlace *Column
		if want.Place >= 1 && want.Place <= len(t.Columns) {
			inPlace = t.Columns[want.Place-1]
		}
		if inPlace != nil && (!byName || inPlace.Name == want.Name) {
			found[j] = inPlace
			continue
		}
		var err error
		if found[j], err = t.named(want.Name); err != nil {
			return nil, fmt.Errorf("%w (%s; --columns lists others in their stead)", err, wanted)
		}
	}
	return found, nil
}

// indices returns each row's place among the classes, or NaN.
func (c *Column) indices(classes []string) []float32 {
	places := map[string]int{}
	for i, class := range classes {
		places[fold(class)] = i + 1
	}
	values := make([]float32, c.table.Rows)
	for row := range values {
		values[row] = cmp.Or(float32(places[fold(c.Cell(row))]), float32(math.NaN())) - 1
	}
	return values
}
