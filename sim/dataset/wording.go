package dataset

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// notes collects sentences about how data was read.
type notes []sim.Note

func (n *notes) say(format string, args ...any) {
	*n = append(*n, sim.Note{Text: fmt.Sprintf(format, args...)})
}

func (n *notes) warn(format string, args ...any) {
	*n = append(*n, sim.Note{Text: fmt.Sprintf(format, args...), Warning: true})
}

// harmless returns a user's text on one line, with single spaces, and without
// anything that a terminal would obey or that cannot be seen.
func harmless(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r):
			return unicode.ReplacementChar
		case unicode.Is(unicode.Bidi_Control, r), r == '\ufeff', r == '\u200b':
			return -1
		}
		return r
	}, text)
	return norm.NFC.String(strings.Join(strings.Fields(text), " "))
}

// fold returns what all the spellings of a name or a label have in common.
func fold(text string) string { return strings.ToLower(harmless(text)) }

func clip(text string, letters int) string {
	if utf8.RuneCountInString(text) <= letters {
		return text
	}
	return fmt.Sprintf("%.*s…", letters-1, text)
}

// brief makes a user's text fit to stand in a sentence.
func brief(text string) string { return clip(harmless(text), 40) }

func quote(text string) string { return `"` + brief(text) + `"` }

func grouped(n int) string { return figure.Count(int64(n)) }

// some lists the first few items and counts the rest.
func some[T any](items []T, text func(T) string) string {
	const few = 5
	var words []string
	for _, item := range items[:min(few, len(items))] {
		words = append(words, text(item))
	}
	if len(items) > few {
		words = append(words, grouped(len(items)-few)+" more")
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// numbered lists lines or rows: "line 4", "lines 4 and 9".
func numbered(thing string, numbers []int32) string {
	if len(numbers) > 1 {
		thing += "s"
	}
	return thing + " " + some(numbers, func(n int32) string { return strconv.Itoa(int(n)) })
}

func position(place int) string { return "@" + strconv.Itoa(place) }
