package dataset

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"
)

// A record is the cells of one row of text, without their outer spaces.
type record struct {
	cells []string
	line  int
}

// records splits lines into records: first some lines in hand, then the rest.
type records struct {
	first     [][]byte
	rest      *bufio.Scanner // may be nil
	separator rune
	padding   *regexp.Regexp // spaces after a closing quote, which encoding/csv does not allow

	csv    *csv.Reader
	line   []byte
	unread bytes.Reader
	size   int // of the record so far
}

func newRecords(first [][]byte, rest *bufio.Scanner, separator rune) *records {
	r := &records{first: first, rest: rest, separator: separator}
	r.padding = regexp.MustCompile(`" +(` + regexp.QuoteMeta(string(separator)) + `|$)`)
	r.csv = csv.NewReader(r)
	r.csv.Comma, r.csv.FieldsPerRecord, r.csv.LazyQuotes, r.csv.ReuseRecord = separator, -1, true, true
	r.csv.TrimLeadingSpace = separator != '\t' // where it would swallow empty cells
	return r
}

// Read gives encoding/csv the lines in the form that it expects.
func (r *records) Read(p []byte) (int, error) {
	if r.unread.Len() == 0 {
		var line []byte
		switch {
		case len(r.first) > 0:
			line, r.first = r.first[0], r.first[1:]
		case r.rest == nil:
			return 0, io.EOF
		case r.rest.Scan():
			line = r.rest.Bytes()
		default:
			return 0, cmp.Or(scanError(r.rest), io.EOF)
		}
		if r.size += len(line); r.size > MaxLineBytes {
			return 0, errLongLine
		}
		if r.separator == ' ' {
			line = bytes.TrimSpace(bytes.ReplaceAll(line, []byte("\t"), []byte(" ")))
		} else if bytes.Contains(line, []byte(`" `)) {
			line = r.padding.ReplaceAll(line, []byte(`"$1`))
		}
		r.line = append(append(r.line[:0], line...), '\n')
		r.unread.Reset(r.line)
	}
	return r.unread.Read(p)
}

// next returns a record that is good until the next call, or io.EOF.
func (r *records) next() (record, error) {
	r.size = 0
	cells, err := r.csv.Read()
	if err != nil {
		return record{}, err
	}
	for i, cell := range cells {
		if cell != "" && (!isDigit(cell[len(cell)-1]) || cell[0] <= ' ' || cell[0] > '~') {
			cells[i] = strings.TrimSpace(cell)
		}
	}
	line, _ := r.csv.FieldPos(0)
	return record{cells, line}, nil
}

func (r record) clone() record { return record{slices.Clone(r.cells), r.line} }

func (r record) count(test func(string) bool) (n int) {
	for _, cell := range r.cells {
		if test(cell) {
			n++
		}
	}
	return n
}

func (r record) filled() int { return r.count(func(cell string) bool { return cell != "" }) }

// length returns the number of cells up to the last that is filled.
func (r record) length() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// isComment reports whether the record begins with a # that is not part of a
// value, as it is in "#N/A" or in "#ff0000,0.3".
func (r record) isComment() bool {
	rest, marked := strings.CutPrefix(r.cells[0], "#")
	return marked && !isMissing(r.cells[0]) && (rest == "" || rest[0] == ' ' || rest[0] == '#' || r.count(isNumber) == 0)
}

// isCaption reports whether the record is some words in its first cell and nothing else.
func (r record) isCaption() bool { return r.length() == 1 && isWord(r.cells[0]) }

// text returns the start of the record, to quote in a note.
func (r record) text() string { return quote(strings.Join(r.cells[:min(r.length(), 20)], " ")) }
