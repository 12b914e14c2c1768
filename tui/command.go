package tui

import (
	"errors"

	"al.essio.dev/pkg/shellescape"
	tea "charm.land/bubbletea/v2"

	"gainfield/sim/figure"
	"gainfield/views"
)

// showCommand shows the command line that trains the present branch to the
// present step, as all keys so far leave them.
func (f *files) showCommand() {
	f.settings.flush()
	snapshot, shown := f.trainer.Snapshot(), &copyable{app: f.app}
	f.modal = shown
	f.await(func() news {
		s := snapshot()
		args, err := f.preset.Command(s.Spec, s.Step)
		if err == nil && s.Root > 0 {
			err = errors.New("it was trained under other arithmetic")
		}
		return func() {
			switch {
			case f.modal != shown:
			case err != nil:
				f.modal, f.notice = nil, notice{figure.Doubt, "No command reproduces this branch: " + err.Error() + ". s saves it."}
			default:
				shown.heading = "This command trains " + s.Label() + " to step " + figure.Count(s.Step) + ", bit for bit:"
				shown.words = append([]string{"gainfield"}, args...)
			}
		}
	})
}

// A copyable is a command, alone on the screen so that it can be selected.
type copyable struct {
	*app
	heading string
	words   []string
}

func (c *copyable) update(tea.Msg) { c.modal = nil }

func (c *copyable) cover(rows []string) []string {
	if c.words == nil { // the trainer has yet to answer
		return rows
	}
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
