package figure

import (
	"math"
	"slices"
)

// SameScale returns two bodies of one figure with the scales that follow their
// data made to follow both.
func SameScale(a, b Body) (Body, Body) {
	switch first := a.(type) {
	case Maps:
		if second, ok := b.(Maps); ok {
			for _, m := range slices.Concat(first.Maps, second.Maps) {
				first.Scale.Cover = cover(first.Scale.Cover, m.Values)
			}
			second.Scale.Cover = first.Scale.Cover
			return first, second
		}
	case Bars:
		if second, ok := b.(Bars); ok {
			for _, bar := range slices.Concat(first.Bars, second.Bars) {
				first.Scale.Cover = cover(first.Scale.Cover, []float64{bar.Value})
			}
			second.Scale.Cover = first.Scale.Cover
			return first, second
		}
	case Plot:
		if second, ok := b.(Plot); ok {
			for _, s := range those(slices.Concat(first.Series, second.Series), func(s Series) bool { return !s.Guide }) {
				first.X.Cover, first.Y.Cover = cover(first.X.Cover, s.X), cover(cover(first.Y.Cover, s.Y), s.High)
			}
			second.X.Cover, second.Y.Cover = first.X.Cover, first.Y.Cover
			return first, second
		}
	case Group:
		if second, ok := b.(Group); ok && len(first.Parts) == len(second.Parts) {
			first.Parts, second.Parts = slices.Clone(first.Parts), slices.Clone(second.Parts)
			for i := range first.Parts {
				first.Parts[i].Body, second.Parts[i].Body = SameScale(first.Parts[i].Body, second.Parts[i].Body)
			}
			return first, second
		}
	}
	return a, b
}

// cover widens a least and a greatest, or nil, to hold the finite ones of some values.
func cover[T float32 | float64](ends []float64, values []T) []float64 {
	ends = slices.Clone(ends)
	for _, v := range values {
		switch x := float64(v); {
		case math.IsNaN(x) || math.IsInf(x, 0):
		case ends == nil:
			ends = []float64{x, x}
		default:
			ends[0], ends[1] = min(ends[0], x), max(ends[1], x)
		}
	}
	return ends
}

// Difference returns the maps of a less those of b, or nil if the two do not
// have maps of the same shape.
func Difference(a, b Body) Body {
	switch first := a.(type) {
	case Maps:
		second, ok := b.(Maps)
		if !ok || first.Columns != second.Columns || first.Rows != second.Rows || len(first.Maps) != len(second.Maps) {
			return nil
		}
		first.Scale, first.Contours = Axis{Label: "difference", Unit: first.Scale.Unit, Signed: true}, 0
		first.Maps = slices.Clone(first.Maps)
		for k, m := range first.Maps {
			if m.Unit != second.Maps[k].Unit {
				return nil
			}
			first.Maps[k] = Map{Label: m.Label, Unit: m.Unit, Units: m.Units, Values: slices.Clone(m.Values)}
			for i, v := range second.Maps[k].Values {
				first.Maps[k].Values[i] -= v
			}
		}
		return first
	case Group:
		second, ok := b.(Group)
		group := Group{Stacked: first.Stacked}
		for i := 0; ok && i < min(len(first.Parts), len(second.Parts)); i++ {
			if part := Difference(first.Parts[i].Body, second.Parts[i].Body); part != nil {
				group.Parts = append(group.Parts, Part{Title: first.Parts[i].Title, Body: part})
			}
		}
		if group.Parts != nil {
			return group
		}
	}
	return nil
}
