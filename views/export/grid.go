package export

import (
	"math"
	"slices"

	"gainfield/sim/figure"
)

// A grid is the values of a map, row by row, with NaN outside it.
type grid struct {
	values        []float32
	columns, rows int
}

func (g grid) value(column, row int) float64 {
	if column < 0 || column >= g.columns || row < 0 || row >= g.rows {
		return math.NaN()
	}
	return float64(g.values[row*g.columns+column])
}

func (g grid) nearest(column, row float64) float64 { return g.value(int(column+0.5), int(row+0.5)) }

// along reads some columns, which lie within the grid, at one height. If smooth,
// it is bilinear wherever all four neighbours are numbers.
func (g grid) along(dst, columns []float64, row float64, smooth bool) {
	low := min(int(row), g.rows-1)
	below, above, y := g.values[low*g.columns:][:g.columns], g.values[min(low+1, g.rows-1)*g.columns:][:g.columns], row-float64(low)
	for i, column := range columns {
		v := math.NaN()
		if smooth {
			left := min(int(column), g.columns-1)
			right, x := min(left+1, g.columns-1), column-float64(left)
			v = (1-y)*((1-x)*float64(below[left])+x*float64(below[right])) + y*((1-x)*float64(above[left])+x*float64(above[right]))
		}
		if math.IsNaN(v) {
			v = g.nearest(column, row)
		}
		dst[i] = v
	}
}

// disk reports whether the values fill a disk about the grid's middle, and its radius in cells.
func (g grid) disk() (radius float64, ok bool) {
	outside := math.Inf(1)
	for i, v := range g.values {
		distance := math.Hypot(float64(i%g.columns)-float64(g.columns-1)/2, float64(i/g.columns)-float64(g.rows-1)/2)
		if math.IsNaN(float64(v)) {
			outside = min(outside, distance)
		} else {
			radius = max(radius, distance)
		}
	}
	// Rounding may put samples that lie on the rim on either side of it.
	half := float64(min(g.columns, g.rows)-1) / 2
	return min(radius, half), figure.Finite(outside) && radius > 1 && radius < outside+1e-6 && radius < half+1
}

// extended carries the surface on in straight lines into the cells next to it,
// so that colours and contours reach a rim that passes between samples.
func (g grid) extended() grid {
	out := grid{slices.Clone(g.values), g.columns, g.rows}
	for i, v := range g.values {
		if !math.IsNaN(float64(v)) {
			continue
		}
		column, row, sum, n := i%g.columns, i/g.columns, 0.0, 0.0
		for k := range 9 {
			dx, dy := k%3-1, k/3-1
			if guess := 2*g.value(column+dx, row+dy) - g.value(column+2*dx, row+2*dy); figure.Finite(guess) {
				sum, n = sum+guess, n+1
			}
		}
		out.values[i] = float32(sum / n)
	}
	return out
}
