package tui

import (
	"errors"

	"al.essio.dev/pkg/shellescape"
	tea "charm.land/bubbletea/v2"

	"gainfield/sim/figure"
	"gainfield/views"
)

// showCommand shows the command line that trains the present branch to the present step.
func (f *files) showCommand() {
	args, err := f.preset.Command(f.frame.Spec, f.frame.Step)
	if err == nil && f.frame.Root > 0 {
		err = errors.New("it was trained under other arithmetic")
	}
	if err != nil {
		f.notice = notice{figure.Doubt, "No command reproduces this branch: " + err.Error() + ". s saves it."}
		return
	}
	f.modal = &copyable{f.app, "This command trains " + f.frame.Label() + " to step " + figure.Count(f.frame.Step) + ", bit for bit:", append([]string{"gainfield"}, args...)}
}

// A copyable is a command, alone on the screen so that it can be selected.
type copyable struct {
	*app
	heading string
	words   []string
}

func (c *copyable) update(tea.Msg) { c.modal = nil }

func (c *copyable) cover([]string) []string {
	lines := append(c.paragraph(figure.Faint, c.heading, c.width), "", "")
	for _, word := range c.words {
		word = views.Safe(shellescape.Quote(word))
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = word
		case len(*last)+len(word)+3 > c.width:
			*last += ` \`
			lines = append(lines, "  "+word)
		default:
			*last += " " + word
		}
	}
	foot := "Select it with the mouse. Any key goes back."
	if len(lines) >= c.height {
		foot = "It is longer than this window. Any key goes back."
	}
	return append(block(lines, c.width, c.height-1), views.Fit(c.faint(foot), c.width))
}
