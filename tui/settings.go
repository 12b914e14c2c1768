package tui

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"gainfield/sim"
	"gainfield/sim/figure"
	"gainfield/sim/trainer"
	"gainfield/views"
)

// settings is the panel of a run's settings.
type settings struct {
	*workbench
	selected string
	first    int
	typing   *prompt

	// staged are values that shape the network or its data, and wait for enter.
	staged sim.Values
	// held is a live value that is being nudged while training runs. It is sent
	// when the nudging stops, so that it makes one event.
	held   sim.Values
	nudges int
	// sent are values that the trainer has yet to take.
	sent   sim.Values
	ticket trainer.Ticket
}

func newSettings(w *workbench) settings {
	return settings{workbench: w, selected: w.frame.Spec.Kind.Settings[0].Name, staged: sim.Values{}, held: sim.Values{}, sent: sim.Values{}}
}

// unsettled returns the values that are shown but that the last frame does not have.
func (s *settings) unsettled() sim.Values {
	if s.frame.Applied >= s.ticket {
		clear(s.sent)
	}
	all := maps.Clone(s.sent)
	maps.Copy(all, s.held)
	maps.Copy(all, s.staged)
	maps.Copy(all, s.whatIf.trying)
	return all
}

func (s *settings) values() sim.Values {
	all := maps.Clone(s.frame.Values)
	maps.Copy(all, s.unsettled())
	return all
}

// expect notes that a restart with these values is on its way.
func (s *settings) expect(values sim.Values, ticket trainer.Ticket) {
	clear(s.staged)
	clear(s.held)
	s.sent, s.ticket = maps.Clone(values), ticket
}

// listed returns the settings that apply, group by group.
func (s *settings) listed() []sim.Setting {
	values, all := s.values(), s.frame.Spec.Kind.Settings
	rank := func(x sim.Setting) int {
		return slices.IndexFunc(all, func(y sim.Setting) bool { return y.Group == x.Group })
	}
	listed := slices.DeleteFunc(slices.Clone(all), func(x sim.Setting) bool { return !x.Applies(values) })
	slices.SortStableFunc(listed, func(a, b sim.Setting) int { return rank(a) - rank(b) })
	return listed
}

func (s *settings) index(listed []sim.Setting) int {
	return max(0, slices.IndexFunc(listed, func(x sim.Setting) bool { return x.Name == s.selected }))
}

func (s *settings) current() sim.Setting {
	listed := s.listed()
	return listed[s.index(listed)]
}

func (s *settings) move(right, down int) {
	const pause = 250 * time.Millisecond
	listed := s.listed()
	setting := listed[max(0, min(s.index(listed)+down, len(listed)-1))]
	if s.selected = setting.Name; right == 0 {
		return
	}
	value := setting.Nudge(s.values()[setting.Name], right)
	if s.whatIf.on {
		s.refuse(s.whatIf.try(setting.Name, value))
		return
	}
	if !setting.Live {
		if s.staged[setting.Name] = value; value == s.frame.Values[setting.Name] {
			delete(s.staged, setting.Name)
		}
		return
	}
	s.held[setting.Name] = value
	if s.frame.Status != trainer.Running {
		s.flush()
		return
	}
	s.nudges++
	nudge := s.nudges
	s.after(pause, func() {
		if nudge == s.nudges {
			s.flush()
		}
	})
}

// flush sends the held values to the trainer.
func (s *settings) flush() {
	s.unsettled()
	for _, name := range slices.Sorted(maps.Keys(s.held)) {
		s.sent[name], s.ticket = s.held[name], s.trainer.Edit(name, s.held[name].String())
	}
	clear(s.held)
}

// enter applies the staged values or, if there are none, lets the selected one be typed.
func (s *settings) enter() {
	if len(s.staged) > 0 {
		s.refuse(s.restart(func(*sim.Spec) {}))
		return
	}
	setting := s.current()
	s.typing = s.ask(setting.Name, s.values()[setting.Name].String(), func(text string) error {
		value, err := setting.Parse(text)
		switch {
		case err != nil || value == s.values()[setting.Name]:
			return err
		case s.whatIf.on:
			return s.whatIf.try(setting.Name, value)
		case !setting.Live:
			return s.restart(func(spec *sim.Spec) { spec.Values = spec.Values.With(setting.Name, value) })
		}
		s.held[setting.Name] = value
		s.flush()
		return nil
	})
	s.typing.inline = true
}

func (s *settings) actions() []action {
	moves := arrows([2]string{"lower the value", "raise the value"}, [2]string{"previous setting", "next setting"}, s.move)
	return group("In the settings", moves[0], moves[1], moves[2].inFooter("adjust"), moves[3].inFooter("adjust"),
		bind("enter", "type a value; apply a ↺ one", s.enter))
}

func (s *settings) choices() []choice {
	var all []choice
	for _, setting := range s.listed() {
		all = append(all, choice{setting.Name + " = " + s.values()[setting.Name].String(), setting.Group, func() {
			s.pages.focusSettings()
			s.selected = setting.Name
		}})
	}
	return all
}

// finderActions lets the finder reach each setting's value.
func (s *settings) finderActions() []action {
	return finderOnly("set ", func() []choice {
		all := s.choices()
		for i, c := range all {
			all[i].do = func() {
				c.do()
				clear(s.staged)
				s.enter()
			}
		}
		return all
	})
}

// naturalWidth returns the width at which every name and choice fits.
func (s *settings) naturalWidth() int {
	const around, usualValue = 6, 5 // the frame, the pointer, a space and ↺
	widest := 0
	for _, setting := range s.frame.Spec.Kind.Settings {
		value := usualValue
		for _, choice := range setting.Choices {
			value = max(value, len(choice))
		}
		widest = max(widest, len(setting.Name)+value)
	}
	return widest + around + len(s.markGap()) + min(4, max(0, s.width-120)/10)
}

func (s *settings) view(at rect, focused bool) []string {
	listed, values, w := s.listed(), s.values(), at.w-2
	current := listed[s.index(listed)]
	var lines []string
	var names []string // of each line's setting
	for i, setting := range listed {
		if i == 0 || setting.Group != listed[i-1].Group {
			lines, names = append(lines, " "+s.faint(setting.Group)), append(names, "")
		}
		lines, names = append(lines, s.line(setting, values[setting.Name], w, setting.Name == current.Name, focused)), append(names, setting.Name)
	}
	const leastExplanation = 5
	room := min(len(lines), at.h-2-min(leastExplanation+1, (at.h-2)/3))
	// A line of context stays in view on both sides of the selection.
	line := slices.Index(names, current.Name)
	s.first = window(window(s.first, min(line+1, len(lines)-1), len(lines), room), max(line-1, 0), len(lines), room)
	s.first = window(s.first, line, len(lines), room)
	more := ""
	if below := len(slices.DeleteFunc(slices.Clone(names[s.first+room:]), func(name string) bool { return name == "" })); below > 0 {
		more = s.say(figure.Doubt, fmt.Sprintf("↓ %d more ", below))
	}
	rows := append(slices.Clone(lines[s.first:s.first+room]), spread("", more, w))
	explanation := s.explain(current, w-2)
	if fits := at.h - 2 - len(rows); len(explanation) > fits && fits > 0 {
		explanation[fits-1] = views.Fit(explanation[fits-1]+s.faint(" …"), w-2)
	}
	s.regions.add(region{rect: at, wheel: func(down int) { s.move(0, down) }, click: func(_, y int) {
		again := focused
		s.pages.focus = onSettings
		if i := s.first + y - 1; y >= 1 && y <= room && names[i] != "" {
			if again = again && names[i] == current.Name; again {
				s.enter()
			}
			s.selected = names[i]
		}
	}})
	return s.box("Settings", append(rows, indent(explanation)...), at.w, at.h, focused)
}

// markGap parts a value from its ↺, in a window that has room to spare.
func (s *settings) markGap() string { return " "[:min(1, s.width/100)] }

func (s *settings) line(setting sim.Setting, value sim.Value, width int, selected, focused bool) string {
	name, text, mark := "  "+setting.Name, value.String(), " "
	if !setting.Live {
		mark = s.faint("↺")
	}
	switch _, staged := s.staged[setting.Name]; {
	case staged:
		text, mark = s.tones[figure.Doubt].Reverse(true).Render(text), s.say(figure.Doubt, "↺")
	case value != s.preset.Spec.Values[setting.Name]:
		text = s.tones[figure.Second].Bold(true).Render(text)
	}
	if selected {
		if name = "▸ " + setting.Name; focused {
			name = s.accent.Render(name)
		}
		if s.typing != nil && s.modal == s.typing {
			const leastField = 8
			return spread(name, " "+s.typing.view(max(leastField, width-len(setting.Name)-3)), width)
		}
	}
	return spread(name, " "+text+s.markGap()+mark, width)
}

func (s *settings) explain(setting sim.Setting, width int) []string {
	if s.guiding() && s.guide.beat == asking { // it might give the answer away
		return nil
	}
	allowed := "Takes " + setting.Range() + "."
	if s.typing != nil && s.modal == s.typing {
		return s.paragraph(figure.Plain, allowed, width)
	}
	return append(s.paragraph(figure.Plain, setting.Meaning, width), s.paragraph(figure.Faint, allowed+" "+setting.Source, width)...)
}
