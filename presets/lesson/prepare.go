package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"gainfield/sim"
	"gainfield/sim/study"
)

// The limits of a lesson.
const (
	mostSteps   = 100
	mostLetters = 600 // in one text, so that it leaves room for a figure
	mostFigures = 4
	mostSeconds = 600
)

// A Scene is a step that has been checked, with all that it left out filled in.
type Scene struct {
	Step
	Strokes  Strokes
	From, To study.Setup // the run before the keys, and after them
	Handles  sim.Values  // of Probe, alone

	numbers map[string]number
}

// A Stage is the preset that a lesson is on.
type Stage struct {
	Spec sim.Spec
	// Panel says what is wrong with one entry of a step's Show.
	Panel func(c sim.Catalog, panel string) error
}

// A draft is a lesson as far as it has been prepared.
type draft struct {
	Stage
	last    Scene
	sofar   study.Condition // all that the steps have done to the preset
	catalog sim.Catalog     // of last.To
}

// Prepare checks a lesson and works out each step's runs. It makes models, but trains nothing.
func (l Lesson) Prepare(on Stage) ([]Scene, error) {
	if len(l.Steps) == 0 || len(l.Steps) > mostSteps {
		return nil, fmt.Errorf("lesson %q has %d steps: want from 1 to %d, each under a line that reads [[lessons.steps]]", l.Name, len(l.Steps), mostSteps)
	}
	catalog, err := study.Catalog(on.Spec)
	if err != nil {
		return nil, err
	}
	d := draft{Stage: on, catalog: catalog, last: Scene{To: study.Setup{Spec: on.Spec}}}
	d.last.Show = []string{catalog.Curves[0].Name}
	scenes := make([]Scene, len(l.Steps))
	for i, step := range l.Steps {
		s := &scenes[i]
		s.Step = step
		for _, part := range []func(*Scene) error{(*Scene).checkShape, d.resolveRun, d.resolveView, d.resolveNumbers} {
			if err := part(s); err != nil {
				return nil, fmt.Errorf("lesson %q, step %d: %w", l.Name, i+1, err)
			}
		}
		d.last = *s
	}
	return scenes, nil
}

func (s *Scene) checkShape() (err error) {
	if s.Strokes, err = parseKeys(s.Keys); err != nil {
		return fmt.Errorf("keys: %w", err)
	}
	right := len(slices.DeleteFunc(slices.Clone(s.Answers), func(a Answer) bool { return !a.Right }))
	asks, presses := s.Ask != "", s.Strokes != nil
	switch {
	case asks && (len(s.Answers) < 2 || len(s.Answers) > len(Letters) || right != 1):
		return fmt.Errorf("ask wants from 2 to %d answers, and right = true on just one", len(Letters))
	case !asks && s.Answers != nil:
		return errors.New("it has answers, but no question: add ask")
	case slices.ContainsFunc(s.Answers, func(a Answer) bool { return a.Text == "" }):
		return errors.New("an answer has no text")
	case s.Say == "" && (presses || !asks):
		return errors.New("it says nothing: add say")
	case asks && !presses && s.Say != "":
		return errors.New("say follows the question to tell what to press, and there are no keys: put its words in ask or then")
	case !presses && (s.Until != nil || s.Seconds != 0):
		return errors.New(`until and seconds are about what keys do: add some, such as keys = "space"`)
	case !asks && !presses && s.Then != "":
		return errors.New("then follows keys or a question, and there are none: put its words in say")
	case s.Seconds < 0 || s.Seconds > mostSeconds:
		return fmt.Errorf("seconds = %d: want a whole number from 1 to %d", s.Seconds, mostSeconds)
	}
	return nil
}

// resolveRun lays the step's run over the last one's. New starting values begin
// again at step 0 without the edits, as they do in the workbench.
func (d *draft) resolveRun(s *Scene) (err error) {
	change, stop := *cmp.Or(s.Run, &study.Condition{}), d.last.To.Stop
	if change.Preset != "" {
		return errors.New("run: a lesson stays on its own preset: leave out preset")
	}
	if change.Set != nil {
		spec, err := study.Condition{Set: change.Set}.Apply(d.last.To.Spec)
		if err != nil {
			return fmt.Errorf("run: %w", err)
		}
		d.sofar, stop = study.Condition{Set: map[string]study.Text{}}, 0
		for name, value := range spec.Values {
			d.sofar.Set[name] = study.Text(value.String())
		}
	}
	if change.At != nil {
		d.sofar.At = change.At
	}
	if d.sofar.Steps = change.Steps; change.Steps == nil && !s.Strokes.trains() {
		d.sofar.Steps = &stop
	}
	if s.To, err = d.sofar.Resolve(func(string) (sim.Spec, error) { return d.Spec, nil }); err == nil && change.Set != nil {
		d.catalog, err = study.Catalog(s.To.Spec)
	}
	if err != nil {
		return fmt.Errorf("run: %w", err)
	}
	if s.From = d.last.To; s.Strokes == nil {
		s.From = s.To
	}
	if s.Strokes.trains() && !s.changesRun() {
		return fmt.Errorf("its keys train, but the run is at step %d already: say how far with run = { steps = N }", s.To.Stop)
	}
	return nil
}

func (d *draft) resolveView(s *Scene) error {
	if len(s.Show) == 0 {
		if s.Show = d.last.Show; len(s.Also) == 0 {
			s.Also = d.last.Also
		}
	}
	if err := cmp.Or(d.checkRow("show", s.Show), d.checkRow("also", s.Also)); err != nil {
		return err
	}
	if s.Setting != "" {
		setting, err := d.Spec.Kind.Setting(s.Setting)
		if err != nil {
			return err
		}
		if s.Setting = setting.Name; !setting.Applies(s.From.ValuesAt(s.From.Stop)) {
			return fmt.Errorf("the setting %s is not in the panel while %s is as it is", setting.Name, setting.When.Setting)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Probe)) {
		handle, err := sim.Find("handle", name, d.catalog.Probes, func(h sim.Setting) string { return h.Name })
		var value sim.Value
		if err == nil {
			value, err = handle.Parse(string(s.Probe[name]))
		}
		if err != nil {
			return fmt.Errorf("probe: %w", err)
		}
		s.Handles = s.Handles.With(handle.Name, value)
	}
	return nil
}

func (d *draft) checkRow(key string, row []string) error {
	if len(row) > mostFigures {
		return fmt.Errorf("%s has %d figures: want at most %d", key, len(row), mostFigures)
	}
	for _, panel := range row {
		if err := d.Panel(d.catalog, panel); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	return nil
}

// resolveNumbers checks all that the step reads from its run.
func (d *draft) resolveNumbers(s *Scene) (err error) {
	for _, check := range s.Until {
		if err := check.VerifyLive(d.catalog, s.To.Stop); err != nil {
			return fmt.Errorf("until: %w", err)
		}
	}
	texts := []string{s.Ask, s.Say, s.Then}
	for _, a := range s.Answers {
		texts = append(texts, a.Text, a.Reply)
	}
	s.numbers = map[string]number{}
	for _, text := range texts {
		if n := utf8.RuneCountInString(text); n > mostLetters {
			return fmt.Errorf("the text %.30q… has %d letters, and the limit is %d: make two steps of it", text, n, mostLetters)
		}
		for _, span := range Spans(text) {
			if span.Kind != Number {
				continue
			}
			if s.numbers[span.Text], err = parseNumber(span.Text, d.Spec.Kind, d.catalog, max(s.From.Stop, s.To.Stop)); err != nil {
				return fmt.Errorf("{%s}: %w", span.Text, err)
			}
		}
	}
	return nil
}
