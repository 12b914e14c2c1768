package dataset

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// A Column is one of a Table's.
type Column struct {
	Name string // "@3" if the file gives it none

	table *Table
	place int // from 1
	cells cells
	words []string
	index map[string]int // of words, while the file is being read

	numbers, missing int
	low, high        float64
	whole, text      bool
	classes          int // of a column of text, counted up to one more than MaxClasses
	leftOut          string
	fault            *fault // why a column of numbers cannot be used
}

// A fault is a cell that does not belong among its column's numbers.
type fault struct {
	row     int
	problem string
}

// The reasons for which a column is not used by default.
const (
	isEmpty      = "empty"
	isText       = "text"
	isMeasured   = "numbers with units (take those out of the cells to use them)"
	isRowNumbers = "row numbers"
	isSparse     = "more than half empty"
	isConstant   = "constant"
)

// addWord appends a cell of text, and returns the memory that it has cost.
func (c *Column) addWord(text string) (bytes int) {
	const overhead = 64
	i, known := c.index[text]
	if !known {
		if c.index == nil {
			c.index = map[string]int{}
		}
		text = strings.Clone(text) // or it would keep its whole line alive
		i, bytes = len(c.words), len(text)+overhead
		c.index[text], c.words = i, append(c.words, harmless(text))
	}
	c.cells.add(float64(i), word)
	return bytes
}

// blame records a fault, unless an earlier row has one.
func (c *Column) blame(row int, format string, args ...any) {
	if row < c.table.Rows && (c.fault == nil || row < c.fault.row) {
		c.fault = &fault{row, fmt.Sprintf(format, args...)}
	}
}

func (c *Column) survey() {
	c.index = nil
	if len(c.words) > 0 {
		c.surveyWords()
	}
	low, high, whole := math.Inf(1), math.Inf(-1), true
	for row := range c.table.Rows {
		switch x, f := c.cells.at(row); {
		case f == word:
		case math.IsNaN(x):
			c.missing++
		default:
			c.numbers++
			if x < low {
				low = x
			}
			if x > high {
				high = x
			}
			whole = whole && x == math.Trunc(x)
		}
	}
	c.low, c.high, c.whole = low, high, whole
	switch rows := c.table.Rows; {
	case c.text && c.hasUnits():
		c.leftOut = isMeasured
	case c.text:
		c.leftOut = isText
	case c.fault != nil, c.table.pictures:
	case c.missing == rows:
		c.leftOut = isEmpty
	case c.numbersRows():
		c.leftOut = isRowNumbers
	case c.missing*2 > rows:
		c.leftOut = isSparse
	case low == high:
		c.leftOut = isConstant
	}
}

// hasUnits reports whether all the column's words are numbers with the same letters after them, as in "5 mm".
func (c *Column) hasUnits() bool {
	const fewest = 3
	split := func(word string) (number, unit string) {
		number = strings.TrimRightFunc(word, func(r rune) bool { return !unicode.IsDigit(r) })
		return number, word[len(number):]
	}
	_, usual := split(c.words[0])
	return len(c.words) >= fewest && !slices.ContainsFunc(c.words, func(word string) bool {
		number, unit := split(word)
		return unit != usual || !isNumber(number)
	})
}

// surveyWords decides whether the column is text: it has more words than numbers,
// or too many different ones for strays, as codes like "113803" and "PC 17599"
// do. Otherwise its words are missing values or faults.
func (c *Column) surveyWords() {
	const manyWords = 10
	words, numbers := 0, 0
	for row := range c.table.Rows {
		if x, f := c.cells.at(row); f == word && !isPlaceholder(c.words[int(x)]) {
			words++
		} else if f != word && !math.IsNaN(x) {
			numbers++
		}
	}
	wordy := words > numbers || len(c.words) >= manyWords && words*4 > numbers
	if c.text = wordy && slices.ContainsFunc(c.words, func(w string) bool { return !isInfinite(w) }); c.text {
		c.fault, c.classes = nil, c.countClasses()
		return
	}
	for row := range c.table.Rows {
		x, f := c.cells.at(row)
		if f != word {
			continue
		}
		switch w := c.words[int(x)]; {
		case isPlaceholder(w):
			c.cells.set(row, math.NaN())
		case c.fault != nil && c.fault.row < row:
		case isInfinite(w):
			c.blame(row, "%s is infinite, or too large to learn from: correct it, or make it a missing value", quote(w))
		default:
			c.blame(row, "%s is not a number: correct it, empty the cell, or list only other columns", quote(w))
		}
	}
}

func (c *Column) countClasses() int {
	seen := map[string]bool{}
	for row := 0; row < c.table.Rows && len(seen) <= MaxClasses; row++ {
		if label := c.Cell(row); label != "" {
			seen[strings.ToLower(label)] = true
		}
	}
	return len(seen)
}

var rowName = regexp.MustCompile(`^(?i:row[ ._]?(names?|number|id)?|index|idx|id|no\.?|nr\.?|#|unnamed: 0|\.\.\.1|.*[ ._]id)$|[a-z]I[dD]$`)

// numbersRows reports whether the column only tells the rows apart: it has a name
// that says so and no whole number twice, or it counts the rows and is not the x of a table of x and y.
func (c *Column) numbersRows() bool {
	t, unnamed := c.table, c.Name == position(c.place)
	if !c.whole || len(t.Columns) == 1 {
		return false
	}
	if rowName.MatchString(c.Name) || unnamed && t.Headed && c.place == 1 {
		values := make([]float64, t.Rows)
		for row := range values {
			values[row], _ = c.cells.at(row)
		}
		slices.Sort(values)
		return len(slices.Compact(values)) == t.Rows // NaN equals nothing, so gaps do no harm
	}
	for row := range t.Rows {
		if x, _ := c.cells.at(row); !unnamed && len(t.Columns) == 2 || x != c.low+float64(row) {
			return false
		}
	}
	return c.low == 0 || c.low == 1
}

// Cell returns a cell as it was understood, or "" if it is missing.
func (c *Column) Cell(row int) string {
	x, f := c.cells.at(row)
	switch {
	case f == word:
		return c.words[int(x)]
	case math.IsNaN(x):
		return ""
	}
	return numberText(x, c.cells.precision(row))
}

// numberText writes a number without the digits that holding it in so many bits has added.
func numberText(x float64, bits int) string {
	if x != math.Trunc(x) {
		digits := -1
		if bits == 64 {
			digits = 15
		}
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, bits), 64)
	}
	return sim.Number(x).String()
}

// Summary says in a few words what the column holds.
func (c *Column) Summary() string {
	var summary string
	switch {
	case c.leftOut == isRowNumbers, c.missing == c.table.Rows:
		return cmp.Or(c.leftOut, isEmpty)
	case c.fault != nil:
		return fmt.Sprintf("numbers, but %s on %s", quote(c.Cell(c.fault.row)), c.table.where(c.fault.row))
	case c.text && c.classes > MaxClasses:
		summary = "text"
	case c.text:
		summary = "text, " + figure.Many(c.classes, "class")
	case c.low == c.high:
		summary = "always " + numberText(c.low, 32)
	default:
		bits := 32
		if c.origin() != 0 {
			bits = 64
		}
		summary = fmt.Sprintf("numbers %s to %s", numberText(c.low, bits), numberText(c.high, bits))
	}
	if c.missing > 0 {
		summary += ", " + grouped(c.missing) + " missing"
	}
	return summary
}

// LeftOut says why the column is not used unless it is named, or returns "".
func (c *Column) LeftOut() string { return c.leftOut }

// IsText reports whether the column holds words, and so can only be a target or a key.
func (c *Column) IsText() bool { return c.text }

// Ref returns what selects the column in a list: its name if that is enough, or else its position.
func (c *Column) Ref() string {
	if len(c.table.byName[fold(c.Name)]) > 1 || strings.Contains(c.Name, ",") || strings.HasPrefix(c.Name, "@") {
		return position(c.place)
	}
	return c.Name
}

// title names the column in a sentence.
func (c *Column) title() string {
	if isNumber(c.Name) || len(c.table.byName[fold(c.Name)]) > 1 {
		return fmt.Sprintf("%s (%s)", quote(c.Name), position(c.place))
	}
	return brief(c.Name)
}

// landmark names the column as one end of a run.
func (c *Column) landmark() string {
	if isNumber(c.Name) {
		return position(c.place)
	}
	return brief(c.Ref())
}

// checkNumbers returns why the column's cells cannot be taken as numbers, if they cannot.
func (c *Column) checkNumbers() error {
	t := c.table
	switch {
	case c.fault != nil && c.fault.row == 0 && t.lines != nil && !t.Headed:
		return t.errorf("%s, column %s: %s; if that line names the columns, add --header yes", t.where(0), c.title(), c.fault.problem)
	case c.fault != nil:
		return t.errorf("%s, column %s: %s", t.where(c.fault.row), c.title(), c.fault.problem)
	case c.text:
		row := 0
		for _, f := c.cells.at(row); f != word; _, f = c.cells.at(row) {
			row++
		}
		return t.errorf("column %s is text (%s has %s), and only numbers will do here: leave it out, or code it as numbers", c.title(), t.where(row), quote(c.Cell(row)))
	}
	return nil
}

func (c *Column) isMissing(row int) bool {
	x, _ := c.cells.at(row)
	return math.IsNaN(x)
}

// origin returns what to subtract so that float32 keeps the column's spread.
func (c *Column) origin() float64 {
	if c.low < c.high && isNarrow(c.low, c.high, narrowness) {
		return c.low
	}
	return 0
}
