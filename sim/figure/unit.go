package figure

import "slices"

// OfUnit returns the part of a body that is about one of the model's units, or
// nil if no part is.
func OfUnit(body Body, unit int) Body {
	switch b := body.(type) {
	case Maps:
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
