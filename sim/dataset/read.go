// Package dataset reads users' files (tables of text, NumPy arrays and images)
// and chooses from them the cases that a model learns. Read makes a Table, Choose
// makes a sim.Data from one or two, and Table.Match finds a trained view's
// columns in a new one. Whatever is decided by rule or left out is told in a note.
//
// Of gainfield, the package imports only sim and sim/figure. It opens no files.
package dataset

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"gainfield/sim/figure"
)

// The limits of a file.
const (
	MaxBytes     = 4 << 30
	MaxLineBytes = 16 << 20
	MaxRows      = 10_000_000
	MaxColumns   = 100_000
	MaxCells     = 200_000_000
	MaxPixels    = 64_000_000
	// MaxTextBytes bounds the memory of a table's distinct words.
	MaxTextBytes = 1 << 30
)

const bufferBytes = 64 << 10

var (
	errTooLarge = fmt.Errorf("it is larger than %d GB, which is the limit: take a sample of its rows", MaxBytes>>30)
	errMuchText = fmt.Errorf("its text takes more than %d GB, which is the limit: remove the columns of text that you do not need", MaxTextBytes>>30)
	errNoRows   = errors.New("it has no rows of data")
)

// Read loads a table of text, a .npy array, or a PNG or JPEG image, which it
// tells apart by their content. size is negative if it is not known.
func Read(name string, r io.Reader, size int64, f Format) (*Table, error) {
	given, err := f.parse()
	if err != nil {
		return nil, err
	}
	t := &Table{Name: harmless(filepath.Base(name))}
	if name == "-" || name == "" {
		t.Name = "standard input"
	}
	if err := t.read(r, size, given); err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	t.survey()
	return t, nil
}

func (t *Table) read(r io.Reader, size int64, given format) error {
	if size > MaxBytes {
		return errTooLarge
	}
	in := bufio.NewReaderSize(&bounded{r, MaxBytes}, bufferBytes)
	start, err := in.Peek(bufferBytes)
	if err != nil && err != io.EOF {
		return err
	}
	begins := func(magic string) bool { return bytes.HasPrefix(start, []byte(magic)) }
	switch {
	case len(start) == 0:
		return errors.New("it is empty")
	case begins("\x93NUMPY"):
		return t.readArray(in, size, given)
	case begins("\x89PNG"), begins("\xff\xd8\xff"):
		return t.readImage(in, given)
	}
	for _, kind := range unreadable {
		if slices.ContainsFunc(kind.magics, begins) {
			return errors.New("it is " + kind.advice)
		}
	}
	return t.readText(in, given)
}

// unreadable lists the files that people mistake for tables, by how they begin.
var unreadable = []struct {
	advice string
	magics []string
}{
	{"a workbook (.xlsx, .ods) or an archive (.zip, .npz): save the sheet as CSV, or unzip the file that you want", []string{"PK\x03\x04"}},
	{"an Excel workbook (.xls): save the sheet as CSV", []string{"\xd0\xcf\x11\xe0"}},
	{"compressed: unpack it first, or pipe it in, as with gunzip -c FILE | gainfield … --data -", []string{"\x1f\x8b", "BZh91AY", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "7z\xbc\xaf"}},
	{"a Parquet, Arrow, HDF5 or MATLAB file: save the table as CSV or .npy", []string{"PAR1\x15", "ARROW1\x00", "\x89HDF", "MATLAB 5.0 MAT"}},
	{"an image that is neither PNG nor JPEG: convert it to one of those", []string{"GIF87a", "GIF89a", "II*\x00", "MM\x00*"}},
	{"a document, not a table: save the table as CSV", []string{"%PDF-", "<?xml", "<!DOCTYPE", "<!doctype", "<html", "{\\rtf"}},
	{"JSON, not a table: save the table as CSV", []string{"{\"", "{\n", "{\r", "[{", "[[", "[\n", "[\r"}},
}

// bounded fails once more than a number of bytes have been read.
type bounded struct {
	io.Reader
	left int64
}

func (b *bounded) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if b.left -= int64(n); b.left < 0 {
		return 0, errTooLarge
	}
	return n, err
}

// checkSize refuses a table that is past the limits.
func checkSize(rows, columns int) error {
	switch {
	case columns > MaxColumns:
		return fmt.Errorf("it has %s, and the limit is %s: keep fewer, or put each case in a row", figure.Many(columns, "column"), grouped(MaxColumns))
	case rows > MaxRows:
		return fmt.Errorf("it has more than %s, which is the limit: take a sample of them", figure.Many(MaxRows, "row"))
	case int64(rows)*int64(columns) > MaxCells:
		return fmt.Errorf("it has more than %s, which is the limit: keep fewer rows or columns", figure.Many(MaxCells, "cell"))
	}
	return nil
}
