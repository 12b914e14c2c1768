package export

import (
	"cmp"
	"fmt"

	"gainfield/sim/figure"
)

// The limits on one file, which bound the time and the memory that it takes.
const (
	mostCells   = 8_000_000
	mostPoints  = 500_000
	mostItems   = 10_000
	mostRows    = 1_000_000
	longestSide = 14_400 // points: the 200 inches that PDF allows
)

// A load is how much there is to write.
type load struct {
	cells  int // of maps
	points int // of series and gain fields
	items  int // maps, gain fields, bars and rows of tables
}

func (l *load) add(body figure.Body) {
	switch b := body.(type) {
	case figure.Plot:
		for _, s := range b.Series {
			l.points += len(s.Y) + len(s.Low) + len(s.High)
		}
	case figure.Maps:
		l.items += len(b.Maps)
		l.cells += len(b.Maps) * b.Columns * b.Rows
	case figure.GainFields:
		l.items += len(b.Fields)
		l.points += 2 * len(b.Fields) * b.Side * b.Side
	case figure.Bars:
		l.items += len(b.Bars)
	case figure.Table:
		l.items += len(b.Rows)
	case figure.Group:
		for _, part := range b.Parts {
			l.add(part.Body)
		}
	}
}

func (l *load) checkPicture() error {
	return cmp.Or(
		within(l.cells, mostCells, "values in maps", "a picture"),
		within(l.points, mostPoints, "points", "a picture"),
		within(l.items, mostItems, "maps, bars and rows", "a picture"),
	)
}

func within(n, most int, things, holder string) error {
	if n <= most {
		return nil
	}
	return fmt.Errorf("%s %s are too many for %s, which holds %s: write fewer figures, or save the run and read its arrays",
		figure.Count(int64(n)), things, holder, figure.Count(int64(most)))
}
