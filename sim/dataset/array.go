package dataset

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"codeberg.org/sbinet/npyio/npy/float16"

	"gainfield/sim"
)

var errDamagedArray = errors.New("the .npy file is damaged or cut short: save it again with numpy.save")

// readArray makes a row of each entry along the first axis of a NumPy array. It
// decodes the elements as they come, so that the array is never held twice.
func (t *Table) readArray(in *bufio.Reader, size int64, given format) error {
	header, err := arrayHeader(in)
	if err != nil {
		return err
	}
	element, err := parseElement(header.Descr.Type)
	if err != nil {
		return err
	}
	picture, err := t.shapeArray(header.Descr.Shape, given.shape)
	if err != nil {
		return err
	}
	width := picture.Size()
	if size >= 0 && int64(t.Rows)*int64(width)*int64(element.size) > size {
		return errDamagedArray
	}
	t.makeColumns(width)
	cell, textBytes := make([]byte, element.size), 0
	for i := range t.Rows * width {
		j := i % width
		if header.Descr.Fortran {
			j = i / t.Rows
			j = j%picture.Rows*picture.Columns + j/picture.Rows
		}
		if _, err := io.ReadFull(in, cell); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return errDamagedArray
		} else if err != nil {
			return err
		}
		if textBytes += element.add(t.Columns[j], cell); textBytes > MaxTextBytes {
			return errMuchText
		}
	}
	return nil
}

// arrayHeader guards the library, which trusts the header's length and panics at damage.
func arrayHeader(in *bufio.Reader) (header npy.Header, err error) {
	defer func() {
		if recover() != nil {
			err = errDamagedArray
		}
	}()
	const versionAt, lengthAt = 6, 8
	start, err := in.Peek(lengthAt + 4)
	if err != nil || start[versionAt] > 1 && binary.LittleEndian.Uint32(start[lengthAt:]) > 1<<20 {
		return header, errDamagedArray
	}
	r, err := npy.NewReader(in)
	if err != nil {
		return header, errDamagedArray
	}
	return r.Header, nil
}

// shapeArray sets the table's rows and shape, and returns the shape of one case.
func (t *Table) shapeArray(axes []int, given sim.Shape) (sim.Shape, error) {
	if len(axes) == 4 && axes[3] == 1 { // pictures of one channel
		axes = axes[:3]
	}
	if len(axes) < 1 || len(axes) > 3 {
		return given, fmt.Errorf("the array has %d axes: reshape it to cases × columns, or to cases × rows × columns", len(axes))
	}
	sides := [3]int{1, 1, 1}
	for i, n := range axes {
		if n <= 0 {
			return given, errNoRows
		}
		sides[i] = min(n, math.MaxInt32)
	}
	picture := sim.Shape{Rows: sides[1], Columns: sides[2]}
	t.Rows, t.Shape = sides[0], given
	if len(axes) == 3 && (given.Size() == 0 || given.Size() == picture.Size()) {
		t.Shape, t.pictures = cmp.Or(given, picture), true
	}
	return picture, checkSize(t.Rows, picture.Size())
}

// An element is the type of an array's entries.
type element struct {
	kind  byte // NumPy's letter
	size  int
	order binary.ByteOrder
}

var elementForm = regexp.MustCompile(`^'([<>|=])(b1|[iu][1248]|f[248]|[US][1-9]\d{0,3})'$`)

func parseElement(descr string) (element, error) {
	parts := elementForm.FindStringSubmatch(descr)
	if parts == nil {
		return element{}, fmt.Errorf("the array's type is %s, which is not plain numbers or text: save array.astype(float), or a CSV", brief(descr))
	}
	e := element{kind: parts[2][0], order: binary.LittleEndian}
	e.size, _ = strconv.Atoi(parts[2][1:]) // the pattern admits only digits
	if parts[1] == ">" {
		e.order = binary.BigEndian
	}
	if e.kind == 'U' {
		e.size *= 4
	}
	return e, nil
}

// add appends an entry to a column, and returns the memory that its text has cost.
func (e element) add(c *Column, cell []byte) int {
	var x float64
	if e.kind == 'U' || e.kind == 'S' {
		text := e.text(cell)
		if n, ok := parsePlain(text); ok && n.mark != ',' {
			x = n.value
		} else if x = math.NaN(); !isMissing(text) {
			return c.addWord(text)
		}
	} else if x = e.number(cell); math.Abs(x) > math.MaxFloat32 {
		return c.addWord(fmt.Sprint(x))
	}
	c.cells.add(x+0, number) // never −0
	return 0
}

func (e element) text(cell []byte) string {
	if e.kind == 'S' {
		return string(bytes.Trim(cell, "\x00 "))
	}
	letters := make([]rune, len(cell)/4)
	for i := range letters {
		letters[i] = rune(e.order.Uint32(cell[4*i:]))
	}
	return strings.Trim(string(letters), "\x00 ")
}

func (e element) number(cell []byte) float64 {
	var bits uint64
	switch e.size {
	case 1:
		bits = uint64(cell[0])
	case 2:
		bits = uint64(e.order.Uint16(cell))
	case 4:
		bits = uint64(e.order.Uint32(cell))
	default:
		bits = e.order.Uint64(cell)
	}
	switch spare := 64 - 8*e.size; {
	case e.kind == 'i':
		return float64(int64(bits<<spare) >> spare)
	case e.kind != 'f':
		return float64(bits)
	case e.size == 2:
		return float64(float16.Float16Frombits(uint16(bits)).Float32())
	case e.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}
