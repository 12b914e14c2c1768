package imax

import "gainfield/sim/vec"

// blockCases is how many cases a pass takes at a time: few enough that a
// module's rows stay in the cache, and not a power of two, at which they would collide there.
const blockCases = 1000

// A table holds some units' activities in every case. Cases run along the rows,
// so that one call of a kernel takes a unit through a whole block of them. The
// padding at the end of the last block is kept at 0.
type table struct {
	units, cases int
	values       [][]float32 // for each block, a row for each unit
	errors       [][]float32 // the objective's derivative by each value; nil in a table that does not learn
}

func newTable(units, cases int, learns bool) *table {
	t := &table{units: units, cases: cases}
	for b := 0; b*blockCases < cases; b++ {
		t.values = append(t.values, vec.Make(units*t.width(b)))
		if learns {
			t.errors = append(t.errors, vec.Make(units*t.width(b)))
		}
	}
	return t
}

// width returns the length of a row of block b.
func (t *table) width(b int) int { return min(blockCases, vec.Pad(t.cases-b*blockCases)) }

// rows returns the values in block b of count units from first.
func (t *table) rows(b, first, count int) []float32 {
	width := t.width(b)
	return t.values[b][first*width : (first+count)*width]
}

func (t *table) errorRow(b, unit int) []float32 {
	width := t.width(b)
	return t.errors[b][unit*width:][:width]
}

// cell returns the place of one unit's value in case c.
func (t *table) cell(unit, c int) *float32 {
	return &t.rows(c/blockCases, unit, 1)[c%blockCases]
}

// trim puts the padding back to 0.
func (t *table) trim() {
	last := len(t.values) - 1
	for unit := range t.units {
		clear(t.rows(last, unit, 1)[t.cases-last*blockCases:])
	}
}

func (t *table) clearErrors() {
	for _, block := range t.errors {
		clear(block)
	}
}

// overCases returns a copy of one unit's value in every case.
func (t *table) overCases(unit int) []float64 {
	all := make([]float64, 0, vec.Pad(t.cases))
	for b := range t.values {
		for _, v := range t.rows(b, unit, 1) {
			all = append(all, float64(v))
		}
	}
	return all[:t.cases]
}

// firstCase returns a copy of every unit's value in it.
func (t *table) firstCase() []float32 {
	all := make([]float32, t.units)
	for unit := range all {
		all[unit] = *t.cell(unit, 0)
	}
	return all
}
