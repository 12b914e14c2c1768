package cli

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strings"

	"gainfield/sim/figure"
	"gainfield/views"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
)

// canDraw reports whether a file is a terminal that takes escape codes.
func canDraw(f *os.File) bool { return term.IsTerminal(f.Fd()) && os.Getenv("TERM") != "dumb" }

// profileOf finds how many colours a terminal has.
func profileOf(f *os.File) colorprofile.Profile {
	switch {
	case !canDraw(f):
		return colorprofile.NoTTY
	case os.Getenv("NO_COLOR") != "" || strings.HasPrefix(os.Getenv("TERM"), "vt"):
		return colorprofile.ASCII
	}
	return max(colorprofile.ASCII, colorprofile.Detect(f, os.Environ()))
}

var coloursOf = map[colorprofile.Profile]views.Colours{
	colorprofile.NoTTY:     views.Text,
	colorprofile.ASCII:     views.NoColour,
	colorprofile.ANSI:      views.Colours16,
	colorprofile.ANSI256:   views.Colours256,
	colorprofile.TrueColor: views.TrueColour,
}

// glyphsOf picks ASCII if asked, on the Linux console, or if the locale names
// another encoding than UTF-8. An unset locale, as is usual over SSH, means Unicode.
func glyphsOf(cmd *cobra.Command) views.Glyphs {
	asked, _ := cmd.Flags().GetBool("ascii") // declared on the root
	_, encoding, named := strings.Cut(strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))), ".")
	if asked || os.Getenv("TERM") == "linux" || named && !strings.HasPrefix(strings.ReplaceAll(encoding, "-", ""), "utf8") {
		return views.ASCII
	}
	return views.Braille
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
	p := &printer{Theme: views.NewTheme(coloursOf[profileOf(os.Stdout)], glyphsOf(cmd), false), out: cmd.OutOrStdout()}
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
