// Package npz writes and reads NumPy's .npz files, as far as gainfield uses
// them: little-endian float32 and float64 arrays, and one member of text.
//
// The package imports only sim.
package npz

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"gainfield/sim"
)

// The limits of a file, which hold both as it is stored and as it unpacks.
const (
	MaxBytes     = 2048 << 20
	maxTextBytes = 32 << 20
	maxMembers   = 200_000
)

const (
	magic     = "\x93NUMPY\x01\x00"
	extension = ".npy"
)

// piece is how many numbers are converted at a time, so that a large array is never held twice.
const piece = 32 << 10

// Write writes a member of text, and then the arrays in the order of their names.
// Each of joined is some arrays of one type, to be laid end to end as one vector.
func Write(w io.Writer, textName string, text []byte, arrays sim.Arrays, joined map[string][]sim.Array) error {
	size, names := arrays.Bytes(), slices.Collect(maps.Keys(arrays))
	for name, parts := range joined {
		for _, part := range parts {
			size += 4*int64(len(part.Single)) + 8*int64(len(part.Double))
		}
		names = append(names, name)
	}
	if size += int64(len(text) + 512*len(names)); size > MaxBytes || len(text) > maxTextBytes || len(names) >= maxMembers {
		return fmt.Errorf("the file would take %d MB in %d arrays, past the limit of %d MB or %d arrays", size>>20, len(names), MaxBytes>>20, maxMembers)
	}
	buffered := bufio.NewWriterSize(w, 4*piece)
	e := encoder{archive: zip.NewWriter(buffered)}
	e.begin(textName)
	e.write(text)
	for _, name := range slices.Sorted(slices.Values(names)) {
		parts, shape := joined[name], []int{0}
		for _, part := range parts {
			shape[0] += len(part.Single) + len(part.Double)
		}
		if parts == nil {
			parts, shape = []sim.Array{arrays[name]}, arrays[name].Shape
		}
		e.begin(name + extension)
		e.write(header(shape, parts[0].Single != nil))
		for _, part := range parts {
			encode(&e, part.Single)
			encode(&e, part.Double)
		}
	}
	return cmp.Or(e.err, e.archive.Close(), buffered.Flush())
}

// An encoder writes members until its first error.
type encoder struct {
	archive *zip.Writer
	member  io.Writer
	buffer  []byte
	err     error
}

func (e *encoder) begin(name string) {
	const newYear1980 = 1<<5 | 1 // the least date of the format, so that a file depends on its content alone
	if e.err == nil {
		e.member, e.err = e.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, ModifiedDate: newYear1980})
	}
}

func (e *encoder) write(data []byte) {
	if e.err == nil {
		_, e.err = e.member.Write(data)
	}
}

func encode[T float32 | float64](e *encoder, numbers []T) {
	for some := range slices.Chunk(numbers, piece) {
		e.buffer, _ = binary.Append(e.buffer[:0], binary.LittleEndian, some) // floats always encode
		e.write(e.buffer)
	}
}

func header(shape []int, single bool) []byte {
	const alignment = 64
	size, sides := 8, ""
	if single {
		size = 4
	}
	for _, n := range shape {
		sides = fmt.Sprint(sides, n, ", ")
	}
	text := fmt.Sprintf("{'descr': '<f%d', 'fortran_order': False, 'shape': (%s), }", size, sides)
	text += strings.Repeat(" ", alignment-1-(len(magic)+2+len(text))%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(text))), text...)
}
