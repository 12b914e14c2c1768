package run

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"gainfield/sim"
	"gainfield/sim/npz"
)

// storedData is all of a user's data but its numbers, which are arrays.
type storedData struct {
	sim.Data
	// Apart says that the arrays are in a file of their own, which WriteData wrote.
	Apart bool `json:"apart,omitempty"`
}

// The arrays of a user's data.
const (
	firstArray  = "data/first"
	secondArray = "data/second"
	linesArray  = "data/lines"
)

func dataArrays(d *sim.Data) sim.Arrays {
	lines := make([]float64, len(d.Lines))
	for i, line := range d.Lines {
		lines[i] = float64(line)
	}
	return sim.Arrays{
		firstArray:  sim.Singles(d.First.Values, d.Rows, len(d.First.Columns)),
		secondArray: sim.Singles(d.Second.Values, d.Rows, len(d.Second.Columns)),
		linesArray:  sim.Doubles(lines),
	}
}

// WriteData writes the arrays that Write leaves out when it keeps data apart.
func WriteData(w io.Writer, d *sim.Data) error {
	return npz.Write(w, "about.txt", []byte("The data of the gainfield run that has this file's name.\n"), dataArrays(d), nil)
}

// ReadData reads what WriteData wrote.
func ReadData(from io.ReaderAt, size int64) (sim.Arrays, error) {
	file, err := npz.Open(from, size)
	if err != nil {
		return nil, err
	}
	return file.Arrays()
}

// bind returns a kind on the stored data, if it is one that needs any.
func (s *storedData) bind(kind *sim.Kind, arrays sim.Arrays) (*sim.Kind, error) {
	switch {
	case kind.Need == sim.NoData:
		return kind, nil
	case s == nil:
		return nil, errors.New("its data is missing")
	}
	d := s.Data
	lines, err := arrays.Doubles(linesArray, d.Rows)
	for _, line := range lines {
		d.Lines = append(d.Lines, int32(line))
	}
	for name, view := range map[string]*sim.View{firstArray: &d.First, secondArray: &d.Second} {
		var problem error
		view.Values, problem = arrays.Singles(name, d.Rows, len(view.Columns))
		err = cmp.Or(err, problem)
	}
	if err != nil {
		return nil, fmt.Errorf("its data: %w", err)
	}
	if !suits(&d, kind.Need) {
		return nil, errors.New("its data does not fit its description")
	}
	return kind.Bind(&d), nil
}

// suits reports whether data from a file is such as a model can rely on.
func suits(d *sim.Data, need sim.Need) bool {
	sound := func(v *sim.View) bool {
		covers := func(s sim.Shape, n int) bool {
			return s == sim.Shape{} || s.Rows > 0 && s.Rows <= n && s.Columns > 0 && s.Columns <= n && s.Size() == n
		}
		stray := func(x float32) bool { return x < 0 || x >= float32(len(v.Classes)) }
		return sim.Finite(v.Values) && covers(v.Shape, len(v.Columns)) && covers(v.Patches, d.Rows) && (v.Patches.Size() == 0 || v.Shape.Size() > 0) &&
			(v.Classes == nil || len(v.Columns) == 1 && v.Shape.Size() == 0 && len(v.Classes) <= d.Rows && !slices.ContainsFunc(v.Values, stray))
	}
	second := len(d.Second.Columns)
	return d.Rows >= sim.LeastRows && len(d.First.Columns) > 0 && d.First.Classes == nil && sound(&d.First) && sound(&d.Second) &&
		map[sim.Need]bool{sim.OneView: second == 0, sim.AndTarget: second == 1, sim.TwoViews: second > 0 && d.Second.Classes == nil}[need]
}
