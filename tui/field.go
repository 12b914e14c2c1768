package tui

import (
	"gainfield/sim/figure"
	"gainfield/views"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
)

// A field is a line that is being typed. Its cursor does not blink, so that a
// paused screen sends nothing.
type field struct {
	input textinput.Model
	// stale is set while the text is the old value, which the first key typed replaces.
	stale bool
}

func newField(text string) field {
	const longest = 500
	input := textinput.New()
	input.Prompt, input.CharLimit = "", longest
	input.KeyMap.Paste.SetEnabled(false) // it would read the clipboard of the machine that gainfield runs on
	input.SetStyles(textinput.Styles{})
	input.SetValue(text)
	input.Focus()
	return field{input, text != ""}
}

func (f *field) update(msg tea.Msg) {
	if press, pressed := msg.(tea.KeyPressMsg); f.stale && (!pressed || press.Text != "") {
		f.input.Reset()
	}
	f.stale = false
	f.input, _ = f.input.Update(msg) // its only commands are for blinking and the clipboard
}

func (f *field) text() string { return f.input.Value() }

func (f *field) view(width int) string {
	if f.input.Width() != width-1 {
		f.input.SetWidth(max(1, width-1))
		f.input.SetCursor(f.input.Position())
	}
	return views.Fit(f.input.View(), width)
}

// A prompt asks for a line of text. It stays open, with the reason, while its
// answer is refused.
type prompt struct {
	*app
	field
	question string
	accept   func(string) error
	refusal  error
	// inline is set if the screen draws the field itself, where the value belongs.
	inline bool
}

func (a *app) ask(question, text string, accept func(string) error) *prompt {
	p := &prompt{app: a, field: newField(text), question: question, accept: accept}
	a.modal = p
	return p
}

func (p *prompt) update(msg tea.Msg) {
	press, _ := msg.(tea.KeyPressMsg)
	switch press.String() {
	case "esc":
		p.modal = nil
	case "enter":
		if p.refusal = p.accept(p.text()); p.refusal == nil && p.modal == p {
			p.modal = nil
		}
	default:
		p.refusal = nil
		p.field.update(msg)
	}
}

func (p *prompt) cover(rows []string) []string {
	last := len(rows) - 1
	rows[last] = views.Fit(" "+p.bold.Render("enter")+p.faint(" accept  ")+p.bold.Render("esc")+p.faint(" cancel"), p.width)
	var above []string
	if p.refusal != nil {
		above = indent(p.paragraph(figure.Bad, p.refusal.Error(), p.width-2))
	}
	if !p.inline {
		question := " " + p.accent.Render(views.Safe(p.question)) + " "
		above = append(above, question+p.view(max(8, p.width-len([]rune(p.question))-3)))
	}
	above = above[max(0, len(above)-last+1):]
	copy(rows[last-len(above):], block(above, p.width, len(above)))
	return rows
}
