package dataset

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A numeral is a number as a cell writes it.
type numeral struct {
	value float64
	// mark is the decimal mark that the writing implies, or 0 if it implies none.
	mark byte
	// doubtful says that the mark may instead stand between thousands, as in
	// 1,234. The value takes it for a decimal mark.
	doubtful bool
	unit     rune // a percent or currency sign
}

// parseNumeral reads a cell that has no outer spaces.
func parseNumeral(cell string) (numeral, bool) {
	if n, ok := parsePlain(cell); ok {
		return n, true
	}
	return parseDressed(cell)
}

func isDigit(b byte) bool { return b-'0' <= 9 }

// parsePlain reads a sign, digits with at most one mark, and an exponent. Nearly
// all the time of loading is spent here.
func parsePlain(cell string) (n numeral, ok bool) {
	first := 0
	if cell != "" && (cell[0] == '-' || cell[0] == '+') {
		first = 1
	}
	var mantissa uint64
	end, markAt := first, -1
	for ; end < len(cell); end++ {
		if b := cell[end]; isDigit(b) {
			mantissa = mantissa*10 + uint64(b-'0')
		} else if markAt < 0 && (b == '.' || b == ',') {
			markAt, n.mark = end, b
		} else {
			break
		}
	}
	digits, places := end-first, 0
	if markAt >= 0 {
		digits, places = digits-1, end-markAt-1
	}
	if digits == 0 || end < len(cell) && cell[end] != 'e' && cell[end] != 'E' || n.mark == ',' && places == 0 {
		return n, false
	}
	n.doubtful = places == 3 && digits > 3 && digits <= 6 && cell[first] != '0' && end == len(cell)

	const exactDigits = 15 // both terms of the quotient are then exact, so it is rightly rounded
	if digits <= exactDigits && end == len(cell) {
		if n.value = float64(mantissa) / math.Pow10(places); cell[0] == '-' && mantissa != 0 {
			n.value = -n.value
		}
		return n, true
	}
	if n.mark == ',' {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(cell, 64)
	n.value = x + 0 // never −0
	return n, err == nil && math.Abs(x) <= math.MaxFloat32
}

var (
	typography = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")
	// The groups may be of two digits but for the last, as in India.
	thousands = regexp.MustCompile(`^([1-9]\d{0,2}(?:(?:,\d{2,3})*,|(?:\.\d{3})*\.|(?: \d{3})* |(?:'\d{3})*')\d{3})([.,]\d+)?$`)
)

// parseDressed reads a number as a spreadsheet shows it: with thousands marked,
// a percent or currency sign, a typeset minus, or an accountant's brackets.
func parseDressed(cell string) (numeral, bool) {
	const longest = 48
	if first, _ := utf8.DecodeRuneInString(cell); len(cell) > longest || unicode.IsLetter(first) {
		return numeral{}, false
	}
	cell = typography.Replace(cell)
	var unit rune
	if at := strings.IndexFunc(cell, func(r rune) bool { return r == '%' || unicode.Is(unicode.Sc, r) }); at >= 0 {
		var size int
		unit, size = utf8.DecodeRuneInString(cell[at:])
		before, after := strings.TrimSpace(cell[:at]), strings.TrimSpace(cell[at+size:])
		if len(before) > 1 && len(after) > 1 || strings.Trim(before, "-+(") != "" && strings.Trim(after, ")") != "" {
			return numeral{}, false
		}
		cell = before + after
	}
	sign := ""
	if len(cell) > 2 && cell[0] == '(' && cell[len(cell)-1] == ')' {
		sign, cell = "-", cell[1:len(cell)-1]
	} else if cell != "" && (cell[0] == '-' || cell[0] == '+') {
		sign, cell = cell[:1], cell[1:]
	}
	n, ok := parsePlain(sign + cell)
	if !ok {
		n, ok = parseGrouped(sign, cell)
	}
	n.unit = unit
	return n, ok
}

func parseGrouped(sign, cell string) (numeral, bool) {
	parts := thousands.FindStringSubmatch(cell)
	if parts == nil {
		return numeral{}, false
	}
	whole, fraction := parts[1], parts[2]
	between := whole[len(whole)-4:][:1]
	n, ok := parsePlain(sign + strings.ReplaceAll(whole, between, "") + fraction)
	switch between {
	case ",":
		n.mark = '.'
	case ".":
		n.mark = ','
	}
	return n, ok && !strings.HasPrefix(fraction, between)
}

// isMissing reports whether a cell stands for no value, whatever its column holds.
func isMissing(cell string) bool {
	if len(cell) > len("#DIV/0!") {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "null", "?", "#n/a", "#na", "#div/0!", "#value!", "#num!", "#null!", "#ref!", `\n`:
		return true
	}
	return false
}

// isPlaceholder reports whether a word stands for no value among numbers. Among
// words it may be a label.
func isPlaceholder(word string) bool {
	return strings.Trim(word, "-–—.") == "" || strings.EqualFold(word, "none")
}

// isInfinite reports whether a word is a number that float32 cannot hold.
func isInfinite(word string) bool {
	x, _ := strconv.ParseFloat(strings.Replace(typography.Replace(word), "∞", "inf", 1), 64)
	return math.Abs(x) > math.MaxFloat32
}

func isNumber(cell string) bool {
	_, ok := parseNumeral(cell)
	return ok
}

func isWord(cell string) bool {
	return !isNumber(cell) && !isMissing(cell) && !isPlaceholder(cell) && !isInfinite(cell)
}
