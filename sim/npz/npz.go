// Package npz writes and reads NumPy's .npz files, as far as gainfield uses
// them: little-endian float32 and float64 arrays, and one member of text.
//
// The package imports only sim.
package npz

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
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

// Write writes a member of text, and then the arrays in the order of their names.
func Write(w io.Writer, textName string, text []byte, arrays sim.Arrays) error {
	if size := arrays.Bytes() + int64(len(text)+512*len(arrays)); size > MaxBytes || len(text) > maxTextBytes || len(arrays) >= maxMembers {
		return fmt.Errorf("the file would take %d MB in %d arrays, past the limit of %d MB or %d arrays", size>>20, len(arrays), MaxBytes>>20, maxMembers)
	}
	archive := zip.NewWriter(w)
	add := func(name string, data []byte) error {
		const newYear1980 = 1<<5 | 1 // the least date of the format, so that a file depends on its content alone
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, ModifiedDate: newYear1980})
		if err == nil {
			_, err = member.Write(data)
		}
		return err
	}
	err := add(textName, text)
	var buffer []byte
	for _, name := range slices.Sorted(maps.Keys(arrays)) {
		if err == nil {
			buffer = encode(buffer[:0], arrays[name])
			err = add(name+extension, buffer)
		}
	}
	return errors.Join(err, archive.Close())
}

func encode(to []byte, a sim.Array) []byte {
	const alignment = 64
	size, shape := 8, ""
	if a.Single != nil {
		size = 4
	}
	for _, n := range a.Shape {
		shape = fmt.Sprint(shape, n, ", ")
	}
	header := fmt.Sprintf("{'descr': '<f%d', 'fortran_order': False, 'shape': (%s), }", size, shape)
	header += strings.Repeat(" ", alignment-1-(len(magic)+2+len(header))%alignment) + "\n"
	to = append(binary.LittleEndian.AppendUint16(append(to, magic...), uint16(len(header))), header...)
	to, _ = binary.Append(to, binary.LittleEndian, a.Single) // floats always encode
	to, _ = binary.Append(to, binary.LittleEndian, a.Double)
	return to
}

// A File is an open .npz file.
type File struct{ members []*zip.File }

// ErrNotNPZ is returned for a file that is no zip archive at all, or has lost its end.
var ErrNotNPZ = errors.New("it is not an .npz file, or it has been cut short")

// Open reads a file's table of contents, and refuses one that is past the limits.
func Open(r io.ReaderAt, size int64) (*File, error) {
	tooLarge := fmt.Errorf("it is larger than %d MB or %d arrays, which is the limit", MaxBytes>>20, maxMembers)
	if size > MaxBytes {
		return nil, tooLarge
	}
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return nil, ErrNotNPZ
	}
	var unpacked uint64
	for _, member := range archive.File {
		unpacked += min(member.UncompressedSize64, MaxBytes+1)
	}
	if unpacked > MaxBytes || len(archive.File) > maxMembers {
		return nil, tooLarge
	}
	return &File{archive.File}, nil
}

// content returns a member's bytes, once they have passed their checksum.
func content(member *zip.File, buffer *bytes.Buffer) ([]byte, error) {
	r, err := member.Open()
	if err == nil {
		buffer.Reset()
		_, err = buffer.ReadFrom(r) // the reader stops at the size that Open has bounded
	}
	if err != nil {
		return nil, fmt.Errorf("its member %.80q is damaged: %w", member.Name, err)
	}
	return buffer.Bytes(), nil
}

// Text returns a member of text, or nil if there is none of that name.
func (f *File) Text(name string) ([]byte, error) {
	at := slices.IndexFunc(f.members, func(member *zip.File) bool { return member.Name == name })
	switch {
	case at < 0:
		return nil, nil
	case f.members[at].UncompressedSize64 > maxTextBytes:
		return nil, fmt.Errorf("its %s is larger than %d MB, which is the limit", name, maxTextBytes>>20)
	}
	return content(f.members[at], &bytes.Buffer{})
}

// Arrays returns every array.
func (f *File) Arrays() (sim.Arrays, error) {
	arrays := sim.Arrays{}
	var buffer bytes.Buffer
	for _, member := range f.members {
		name, isArray := strings.CutSuffix(member.Name, extension)
		if !isArray {
			continue
		}
		data, err := content(member, &buffer)
		if err != nil {
			return nil, err
		}
		var ok bool
		if arrays[name], ok = decode(data); !ok {
			return nil, fmt.Errorf("its array %.80q is damaged, or not of float32 or float64", name)
		}
	}
	return arrays, nil
}

var headerForm = regexp.MustCompile(`^\{'descr': '<f([48])', 'fortran_order': False, 'shape': \(([0-9, ]{0,100})\), \} *\n$`)

func decode(data []byte) (a sim.Array, ok bool) {
	data, ok = bytes.CutPrefix(data, []byte(magic))
	if !ok || len(data) < 2 || int(binary.LittleEndian.Uint16(data)) > len(data)-2 {
		return a, false
	}
	end := 2 + int(binary.LittleEndian.Uint16(data))
	header, data := headerForm.FindSubmatch(data[2:end]), data[end:]
	if header == nil {
		return a, false
	}
	count, size := 1.0, int(header[1][0]-'0')
	a.Shape = []int{}
	for field := range strings.FieldsSeq(strings.ReplaceAll(string(header[2]), ",", " ")) {
		n, err := strconv.Atoi(field)
		if err != nil || n > math.MaxInt32 {
			return a, false
		}
		a.Shape, count = append(a.Shape, n), count*float64(n)
	}
	if count*float64(size) != float64(len(data)) {
		return a, false
	}
	var err error
	if size == 4 {
		a.Single = make([]float32, int(count))
		_, err = binary.Decode(data, binary.LittleEndian, a.Single)
	} else {
		a.Double = make([]float64, int(count))
		_, err = binary.Decode(data, binary.LittleEndian, a.Double)
	}
	return a, err == nil
}
