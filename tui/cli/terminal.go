package cli

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strings"

	"gainfield/sim/figure"
	"gainfield/tui"
	"gainfield/views"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
)

// canDraw reports whether a file is a terminal that takes escape codes.
func canDraw(f *os.File) bool { return term.IsTerminal(f.Fd()) && os.Getenv("TERM") != "dumb" }

// terminalOf finds what standard output can show, and lays the flags over that.
func terminalOf(cmd *cobra.Command) tui.Terminal {
	t := tui.Sense(os.Environ(), colorprofile.Detect(os.Stdout, os.Environ()), os.Getenv("SSH_TTY") != "")
	if !canDraw(os.Stdout) {
		t.Profile = colorprofile.NoTTY
	}
	return t.WithFlags(cmd.Flags())
}

// A printer writes results, in colour only to a terminal. After an error it
// writes no more, and done returns that error.
type printer struct {
	*views.Theme
	out   io.Writer
	width int // of the terminal, or 0 for a pipe
	err   error
}

func newPrinter(cmd *cobra.Command) *printer {
	t := terminalOf(cmd)
	p := &printer{Theme: views.NewTheme(t.Colours(), t.Glyphs, false), out: cmd.OutOrStdout()}
	if canDraw(os.Stdout) {
		p.width, _, _ = term.GetSize(os.Stdout.Fd()) // 0 if it has no size
	}
	return p
}

func (p *printer) lines(lines ...string) {
	for _, line := range lines {
		if p.err == nil {
			_, p.err = io.WriteString(p.out, p.Spell(strings.TrimRight(line, " "))+"\n")
		}
	}
}

// table prints all of a table. Only on a terminal, and only spare columns, are cut to fit.
func (p *printer) table(t figure.Table) {
	width := views.TableWidth(t)
	if p.width > 0 && slices.ContainsFunc(t.Columns, func(c figure.Column) bool { return c.Spare }) {
		width = min(width, p.width)
	}
	p.lines(views.Draw(t, views.Options{Width: width, Height: views.TableHeight(t), Theme: p.Theme}).Rows...)
}

// prose returns the width to which sentences are wrapped.
func (p *printer) prose() int { return min(max(cmp.Or(p.width, 100), 40), 120) }

func (p *printer) done() error { return p.err }
