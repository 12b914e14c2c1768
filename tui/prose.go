package tui

import (
	"cmp"
	"regexp"
	"strings"

	"gainfield/presets/lesson"
	"gainfield/sim/figure"
	"gainfield/views"

	"github.com/charmbracelet/x/ansi"
)

// A word is styled text that stays on one line.
type word struct {
	text  string
	click func() // if it answers the mouse
}

// A line is words, which markUp leaves bare and flow parts by spaces.
type line []word

func (l line) String() string {
	texts := make([]string, len(l))
	for i, w := range l {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

// listen makes the line's words answer the mouse, given where it starts.
func (l line) listen(r *regions, x, y int) {
	for _, w := range l {
		width := ansi.StringWidth(w.text)
		if w.click != nil {
			r.add(region{rect: rect{x, y, width, 1}, click: func(int, int) { w.click() }})
		}
		x += width + 1
	}
}

// blank is any space, as text that is copied from a web page may have only no-break ones.
var blank = regexp.MustCompile(`\p{Zs}`)

// markUp makes a lesson's text safe, and styles it word by word so that no style spans two lines.
func (l *look) markUp(text string, numbers map[string]string) []word {
	words := []word{{}}
	for _, span := range lesson.Spans(text) {
		style := l.tones[figure.Plain]
		switch span.Kind {
		case lesson.Key:
			style = l.tones[lessonTone].Bold(true)
		case lesson.Term:
			style = l.bold
		case lesson.Number:
			style, span.Text = l.tones[figure.Second].Bold(true), cmp.Or(numbers[span.Text], "…")
		}
		for i, part := range blank.Split(views.Safe(span.Text), -1) {
			if i > 0 && words[len(words)-1].text != "" {
				words = append(words, word{})
			}
			if part != "" {
				words[len(words)-1].text += style.Render(part)
			}
		}
	}
	if words[len(words)-1].text == "" {
		return words[:len(words)-1]
	}
	return words
}

// flow breaks words into lines of a width, with a gap between them. One that is
// longer than a line is cut into pieces.
func flow(words []word, gap, width int) []line {
	var lines []line
	used := width
	for _, w := range words {
		for from, length := 0, ansi.StringWidth(w.text); from < length; from += max(1, width) {
			piece := word{ansi.Cut(w.text, from, from+width), w.click}
			if used += gap + ansi.StringWidth(piece.text); used > width {
				lines, used = append(lines, nil), ansi.StringWidth(piece.text)
			} else {
				piece.text = strings.Repeat(" ", gap-1) + piece.text
			}
			lines[len(lines)-1] = append(lines[len(lines)-1], piece)
		}
	}
	return lines
}
