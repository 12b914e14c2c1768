package dataset

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"
)

// decoder turns a file into UTF-8. ASCII says nothing of the encoding, so it is
// passed on, and the detector is shown what follows it, however late that comes.
type decoder struct {
	in      *bufio.Reader
	decoded io.Reader
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.decoded != nil {
		return d.decoded.Read(p)
	}
	ahead, err := d.in.Peek(min(len(p), bufferBytes))
	if len(ahead) == 0 {
		return 0, err
	}
	ascii := slices.IndexFunc(ahead, func(b byte) bool { return b >= utf8.RuneSelf })
	if ascii < 0 {
		ascii = len(ahead)
	}
	if ascii > 0 {
		return d.in.Read(p[:ascii])
	}
	ahead, _ = d.in.Peek(bufferBytes) // an error comes again when it is reached
	if d.decoded, err = charset.NewReaderLabel(encodingOf(ahead), d.in); err != nil {
		return 0, errBinary
	}
	return d.decoded.Read(p)
}

// encodingOf names the form of Unicode that the detector finds, or else Windows-1252.
// Its other guesses go by the letters of prose, of which a table has too few.
func encodingOf(sample []byte) string {
	const plainASCII = 10                                     // the confidence in UTF-8 that no evidence gives
	guesses, _ := chardet.NewTextDetector().DetectAll(sample) // the only error is that there are none
	for _, guess := range guesses {
		if strings.HasPrefix(guess.Charset, "UTF-") && guess.Confidence > plainASCII {
			return guess.Charset
		}
	}
	return "windows-1252"
}

var (
	errBinary   = errors.New("it has bytes that text does not, and is no .npy array, PNG or JPEG: save it as one of those, or as CSV in UTF-8")
	errLongLine = fmt.Errorf("a row is longer than %d MB, which is the limit: put each case on a line, and close every quote", MaxLineBytes>>20)
)

// lineScanner splits text at LF, CR LF or CR.
func lineScanner(in *bufio.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(&decoder{in: in})
	lines.Buffer(make([]byte, bufferBytes), MaxLineBytes)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := bytes.IndexByte(data, '\n')
		if end < 0 {
			end = len(data)
		}
		if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 && cr < end-1 {
			return cr + 1, data[:cr], nil
		}
		return bufio.ScanLines(data, atEOF)
	})
	return lines
}

func scanError(lines *bufio.Scanner) error {
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errLongLine
	}
	return lines.Err()
}

// firstLines returns enough of a file to tell its layout by.
func firstLines(lines *bufio.Scanner) (first [][]byte, err error) {
	const fewest, most, ampleBytes, overhead = 8, 300, 256 << 10, 24
	size, filled := 0, 0
	enough := func() bool { return filled >= most || filled >= fewest && size >= ampleBytes || size >= MaxLineBytes }
	for !enough() && lines.Scan() {
		line := bytes.Clone(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if bytes.IndexByte(line, 0) >= 0 {
			return nil, errBinary
		}
		if len(line) > 0 && line[0] != '#' {
			filled++
		}
		first, size = append(first, line), size+len(line)+overhead
	}
	return first, scanError(lines)
}
