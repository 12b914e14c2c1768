package run

import (
	"context"
	"slices"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// OfUnit returns all that the twin's figures show of one unit: a part for each figure that shows any.
func (t *Twin) OfUnit(unit int, probe sim.Values) []figure.Part {
	var parts []figure.Part
	for _, f := range t.Catalog.Figures {
		if body := t.ofUnit(f.Name, unit, probe); body != nil {
			parts = append(parts, figure.Part{Title: f.Title, Body: body})
		}
	}
	return parts
}

func (t *Twin) ofUnit(name string, unit int, probe sim.Values) figure.Body {
	f, err := t.Figure(name, unit, probe)
	if err != nil || unit > t.Catalog.Units() {
		return nil
	}
	return figure.OfUnit(f.Body, unit)
}

// History shows a unit's tile at step 0, at steps that each are a few times the
// last, and now. The tile is from the first of the named figures that has one
// for the unit, or else from any other.
func (s *Scout) History(ctx context.Context, now *Twin, unit int, preferred ...string) (figure.Figure, error) {
	const pictures, factor = 6, 4
	f := figure.Figure{
		Title: "The history of " + figure.UnitName(unit), Reading: "The same unit at earlier steps of this branch, on one scale.",
		Body: figure.Note("This unit has no map yet."),
	}
	var name string
	var strip figure.Body
	for _, entry := range now.Catalog.Figures {
		preferred = append(slices.Clip(preferred), entry.Name)
	}
	for _, candidate := range preferred {
		switch body := now.ofUnit(candidate, unit, nil); body.(type) {
		case figure.Maps, figure.GainFields:
			name, strip = candidate, figure.Filmstrip(nil, body, "now")
		}
		if strip != nil {
			break
		}
	}
	if strip == nil {
		return f, nil
	}
	step := int64(1)
	for step*factor*3/2 < now.Step {
		step *= factor
	}
	for shown := 1; shown < pictures && step < now.Step; shown, step = shown+1, step/factor {
		if shown == pictures-1 {
			step = 0
		}
		then, err := s.Visit(ctx, now.Snapshot, now.ID, step)
		if err != nil {
			return f, err
		}
		if strip = figure.Filmstrip(strip, then.ofUnit(name, unit, nil), figure.Short(float64(then.Step))); step == 0 {
			break
		}
	}
	whole, _ := now.Figure(name, unit, nil) // ofUnit has drawn it
	f.Title, f.Body = f.Title+": "+whole.Title, strip
	return f, nil
}
