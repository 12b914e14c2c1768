package dataset

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gainfield/sim"
)

// A Format overrides the rules by which a file is read. Each field is as typed
// after the flag of its name, and "" leaves the matter to the rule.
type Format struct {
	Header    string // yes or no
	Decimal   string // point or comma
	Separator string // comma, semicolon, tab, space, or a character
	Shape     string // ROWSxCOLUMNS, of an image's patches or of a table's row as a picture
}

// format is a Format that has been checked. Zero values are left to the rules.
type format struct {
	header, noHeader bool
	decimal          byte
	separator        rune
	shape            sim.Shape
}

var (
	separators = map[string]rune{"comma": ',', "semicolon": ';', "tab": '\t', `\t`: '\t', "space": ' '}
	decimals   = map[string]byte{"point": '.', "dot": '.', ".": '.', "comma": ',', ",": ','}
	shapeForm  = regexp.MustCompile(`^([1-9]\d{0,4}) *[x×*,] *([1-9]\d{0,4})$`)
)

func (f Format) parse() (given format, err error) {
	switch fold(f.Header) {
	case "":
	case "yes", "true":
		given.header = true
	case "no", "false":
		given.noHeader = true
	default:
		return given, fmt.Errorf("--header %s: want yes or no", quote(f.Header))
	}
	if given.decimal = decimals[fold(f.Decimal)]; given.decimal == 0 && f.Decimal != "" {
		return given, fmt.Errorf("--decimal %s: want point or comma", quote(f.Decimal))
	}
	if given.separator = separators[fold(f.Separator)]; given.separator == 0 && f.Separator != "" {
		r, size := utf8.DecodeRuneInString(f.Separator)
		if size < len(f.Separator) || !canSeparate(r) {
			return given, fmt.Errorf("--separator %s: want comma, semicolon, tab, space, or one character such as |", quote(f.Separator))
		}
		given.separator = r
	}
	if f.Shape != "" {
		sides := shapeForm.FindStringSubmatch(fold(f.Shape))
		if sides == nil {
			return given, fmt.Errorf("--shape %s: want ROWSxCOLUMNS, such as 16x15", quote(f.Shape))
		}
		given.shape.Rows, _ = strconv.Atoi(sides[1]) // the pattern admits only digits
		given.shape.Columns, _ = strconv.Atoi(sides[2])
	}
	return given, nil
}

func canSeparate(r rune) bool {
	return !strings.ContainsRune("\x00\"\r\n\ufffd", r) && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

func shapeText(s sim.Shape) string { return fmt.Sprintf("%dx%d", s.Rows, s.Columns) }
