package dataset

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gainfield/sim"
)

const (
	// MaxClasses is the most classes that a target may have.
	MaxClasses = 100
	// Whole numbers are taken for classes if they are so few, and come so often on average.
	mostCodes, fewestRepeats = 20, 3
)

// pickTarget finds the target, in the second file if there is one.
func (ch *chooser) pickTarget(twoFiles bool) error {
	s := ch.second
	s.named = true
	if ch.Target == "" {
		s.columns = slices.DeleteFunc(slices.Clone(s.table.Columns), func(c *Column) bool { return c == s.key || c.leftOut == isRowNumbers })
		if !twoFiles || len(s.columns) != 1 {
			last := s.table.Columns[len(s.table.Columns)-1]
			return s.table.errorf("name the column to predict, as in --target %s; the columns are %s", brief(last.Ref()), some(s.table.Columns, (*Column).title))
		}
		return nil
	}
	c, err := s.table.one("--target", ch.Target)
	if err != nil && twoFiles {
		if c, _ = ch.first.table.one("--target", ch.Target); c != nil {
			return s.table.errorf("no column %s: the target is taken from --other-data, so leave that out to predict the column of %s", quote(ch.Target), c.table.Name)
		}
	}
	s.columns = []*Column{c}
	return err
}

// target returns the view of the target, as a number or as a class.
func (ch *chooser) target() (sim.View, error) {
	s, kind := ch.second, fold(ch.TargetType)
	c := s.columns[0]
	if kind == "number" || kind == "" && !c.text || c.fault != nil && isInfinite(c.Cell(c.fault.row)) {
		if err := c.checkNumbers(); err != nil {
			return sim.View{}, err
		}
	}
	if kind == "class" || c.text || kind == "" && c.whole {
		labels := c.labels(s.rows, kind != "class")
		if len(labels.spellings) == 1 { // such as the genotypes AA, Aa and aa
			labels = c.labels(s.rows, false)
		}
		n := len(labels.spellings)
		if kind == "class" || c.text {
			return ch.classes(labels)
		}
		if n == 2 || n > 2 && n <= mostCodes && len(s.rows) >= fewestRepeats*n {
			ch.notes.say("The target %s has only %d different whole numbers, so they are taken for classes; --target-type number predicts it as a number.", c.title(), n)
			return ch.classes(labels)
		}
	}
	v := s.view()
	if slices.Min(v.Values) == slices.Max(v.Values) {
		return v, c.unvarying(s.rows[0])
	}
	return v, nil
}

func (c *Column) unvarying(row int) error {
	return c.table.errorf("the target %s is %s in every row that is used, so there is nothing to learn: give another --target", c.title(), quote(c.Cell(row)))
}

// A labelling sorts some rows by their labels.
type labelling struct {
	codes     []int            // of each row, in the order of first sight
	spellings []map[string]int // how often each code is written in each way
}

// labels stops at the first label past MaxClasses.
func (c *Column) labels(rows []int, anyCase bool) (l labelling) {
	codes := map[string]int{}
	for _, row := range rows {
		label := c.Cell(row)
		code, known := codes[label]
		if !known {
			lower := label
			if anyCase {
				lower = strings.ToLower(label)
			}
			if code, known = codes[lower]; !known {
				code, l.spellings = len(l.spellings), append(l.spellings, map[string]int{})
			}
			codes[label], codes[lower] = code, code
		}
		l.codes = append(l.codes, code)
		if l.spellings[code][label]++; code == MaxClasses {
			break
		}
	}
	return l
}

func (ch *chooser) classes(l labelling) (sim.View, error) {
	s := ch.second
	c, v := s.columns[0], s.describe()
	switch n := len(l.spellings); {
	case n == 1:
		return v, c.unvarying(s.rows[0])
	case n > MaxClasses:
		return v, c.table.errorf("the target %s has more than %d classes, which is the limit: give a --target that is a number, or has fewer labels", c.title(), MaxClasses)
	}
	var names, merged []string
	for _, uses := range l.spellings {
		ways := slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], strings.Compare(a, b)) })
		if names = append(names, ways[0]); len(ways) > 1 {
			merged = append(merged, quote(ways[1])+" is "+quote(ways[0]))
		}
	}
	if merged != nil {
		ch.notes.say("Labels that differ only in letter case are one class: %s; --target-type class keeps them apart.", some(merged, func(s string) string { return s }))
	}
	v.Classes = slices.SortedFunc(slices.Values(names), compareLabels)
	ranks := make([]float32, len(names))
	for code, name := range names {
		ranks[code] = float32(slices.Index(v.Classes, name))
	}
	v.Values = make([]float32, len(l.codes))
	for i, code := range l.codes {
		v.Values[i] = ranks[code]
	}
	return v, nil
}

// compareLabels puts numbers in their order, before words in theirs.
func compareLabels(a, b string) int {
	x, aIsNumber := parsePlain(a)
	y, bIsNumber := parsePlain(b)
	switch {
	case aIsNumber && bIsNumber:
		return cmp.Compare(x.value, y.value)
	case aIsNumber:
		return -1
	case bIsNumber:
		return 1
	}
	return strings.Compare(strings.ToLower(a), strings.ToLower(b))
}
