package lesson

import (
	"fmt"
	"regexp"
	"strings"

	"gainfield/sim"
	"gainfield/sim/figure"
	"gainfield/sim/run"
	"gainfield/sim/study"
)

// A Kind says how a span of text is marked.
type Kind int

// The kinds of span.
const (
	Words  Kind = iota
	Key         // `space`
	Term        // *disparity*
	Number      // {depth_r}: its text is what to read from the run
)

// A Span is a stretch of text of one kind.
type Span struct {
	Kind Kind
	Text string
}

var marked = regexp.MustCompile("`([^`]+)`" + `|\*(\pL[^*]*)\*|\{([^{}]*)\}`)

// Spans splits a step's text at its marks.
func Spans(text string) []Span {
	var spans []Span
	done := 0
	for _, at := range marked.FindAllStringSubmatchIndex(text, -1) {
		spans, done = append(spans, Span{Words, text[done:at[0]]}), at[1]
		for kind := Key; kind <= Number; kind++ {
			if from := at[2*kind]; from >= 0 {
				spans = append(spans, Span{kind, text[from:at[2*kind+1]]})
			}
		}
	}
	return append(spans, Span{Words, text[done:]})
}

// A number writes something about a run.
type number func(*run.Twin) string

// parseNumber reads what stands between braces: step, seed, a setting, a measure,
// or MEASURE@STEP. The run will stand at the given step, or before it.
func parseNumber(text string, kind *sim.Kind, catalog sim.Catalog, step int64) (number, error) {
	name, when, dated := strings.Cut(strings.TrimSpace(text), "@")
	operand := study.Operand{Measure: name}
	_, noMeasure := catalog.Measure(name)
	setting, noSetting := kind.Setting(name)
	switch {
	case dated:
		at, err := sim.ParseSteps(when)
		if operand.Step = &at; err != nil {
			return nil, err
		}
	case name == "step":
		return func(t *run.Twin) string { return figure.Count(t.Step) }, nil
	case name == "seed":
		return func(t *run.Twin) string { return fmt.Sprint(t.Spec.Seed) }, nil
	case noMeasure != nil && noSetting == nil:
		return func(t *run.Twin) string { return t.Values[setting.Name].String() }, nil
	}
	return func(t *run.Twin) string { return study.Check{Operand: operand}.On(t).String() }, operand.VerifyLive(catalog, step)
}
