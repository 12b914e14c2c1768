package figure

import (
	"slices"
	"strings"
)

// OfUnit returns the part of a body that is about one of the model's units, or
// nil if no part is.
func OfUnit(body Body, unit int) Body {
	switch b := body.(type) {
	case Maps:
		if b.Ticks && len(b.Maps) == 1 && b.Maps[0].Units != nil {
			return column(b, unit)
		}
		b.Maps, b.Across = those(b.Maps, func(m Map) bool { return m.Unit == unit }), 0
		if len(b.Maps) > 0 {
			return b
		}
	case GainFields:
		if b.Fields = those(b.Fields, func(f GainField) bool { return f.Unit == unit }); len(b.Fields) > 0 {
			return b
		}
	case Plot:
		if slices.ContainsFunc(b.Series, func(s Series) bool { return s.Unit == unit }) {
			b.Series = those(b.Series, func(s Series) bool { return s.Unit == unit || s.Unit == 0 })
			return b
		}
	case Group:
		var parts []Part
		for _, part := range b.Parts {
			if own := OfUnit(part.Body, unit); own != nil {
				parts = append(parts, Part{Title: part.Title, Body: own})
			}
		}
		if b.Parts = parts; len(parts) > 0 {
			return b
		}
	}
	return nil
}

// column returns as bars a unit's values in a table of colours whose rows are named, or nil if it has none.
func column(table Maps, unit int) Body {
	bars := Bars{Scale: table.Scale}
	for i, of := range table.Maps[0].Units {
		if row := i / table.Columns; of == unit && row < len(table.Y.Names) {
			bars.Bars = append(bars.Bars, Bar{Label: strings.TrimSpace(table.Y.Label + " " + table.Y.Names[row]), Value: float64(table.Maps[0].Values[i]), Tone: First})
		}
	}
	if bars.Bars == nil {
		return nil
	}
	return bars
}

func those[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !wanted(x) })
}

// Filmstrip puts the first tile of a gallery, under a new label, at the start of
// a strip of such tiles, which may be nil. Anything that does not fit the strip
// is passed over.
func Filmstrip(strip, gallery Body, label string) Body {
	switch g := gallery.(type) {
	case Maps:
		s, begun := strip.(Maps)
		if strip == nil {
			s, s.Maps = g, nil
		} else if !begun || s.Columns != g.Columns || s.Rows != g.Rows {
			return strip
		}
		s.Maps = append([]Map{{Label: label, Values: g.Maps[0].Values}}, s.Maps...)
		s.Across = len(s.Maps)
		return s
	case GainFields:
		tile := g.Fields[0]
		tile.Label, tile.Unit = label, 0
		s, _ := strip.(GainFields)
		g.Fields = append([]GainField{tile}, s.Fields...)
		return g
	}
	return strip
}
