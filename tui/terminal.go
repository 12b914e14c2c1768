package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/pflag"

	"gainfield/sim"
	"gainfield/views"
)

// A Terminal is what a person's terminal can show.
type Terminal struct {
	Profile colorprofile.Profile
	Glyphs  views.Glyphs
	// MayHaveMore asks it for true colour, since ssh does not pass on the variable that says so.
	MayHaveMore bool
}

// Sense reads a terminal's environment, given the profile that colorprofile finds for it.
func Sense(environ []string, profile colorprofile.Profile, overSSH bool) Terminal {
	get := tea.EnvMsg(environ).Getenv
	t := Terminal{Profile: max(profile, colorprofile.ASCII)}
	if get("NO_COLOR") != "" || strings.HasPrefix(get("TERM"), "vt") {
		t.Profile = colorprofile.ASCII
	}
	t.MayHaveMore = overSSH && t.Profile == colorprofile.ANSI256
	// A locale that names no encoding, as is usual over SSH, means Unicode.
	_, encoding, named := strings.Cut(strings.ToLower(cmp.Or(get("LC_ALL"), get("LC_CTYPE"), get("LANG"))), ".")
	if get("TERM") == "linux" || named && !strings.HasPrefix(strings.ReplaceAll(encoding, "-", ""), "utf8") {
		t.Glyphs = views.ASCII
	}
	return t
}

// A depth is a number of colours, as a person, colorprofile and views each name it.
type depth struct {
	name    string
	profile colorprofile.Profile
	colours views.Colours
}

var depths = []depth{
	{"true", colorprofile.TrueColor, views.TrueColour},
	{"256", colorprofile.ANSI256, views.Colours256},
	{"16", colorprofile.ANSI, views.Colours16},
	{"none", colorprofile.ASCII, views.NoColour},
}

// Colours returns the terminal's depth of colour.
func (t Terminal) Colours() views.Colours {
	if at := slices.IndexFunc(depths, func(d depth) bool { return d.profile == t.Profile }); at >= 0 {
		return depths[at].colours
	}
	return views.Text
}

func (d *depth) String() string { return d.name }
func (d *depth) Type() string   { return "true|256|16|none" }

func (d *depth) Set(name string) (err error) {
	*d, err = sim.Find("depth of colour", name, depths, func(d depth) string { return d.name })
	return err
}

// DeclareLook adds the flags that say what a terminal can show.
func DeclareLook(flags *pflag.FlagSet) {
	flags.Bool("ascii", false, "draw with 7-bit characters only")
	flags.Var(&depth{}, "colours", "how many colours the terminal has, if it does not say")
}

// WithFlags lays the flags of DeclareLook over what was sensed.
func (t Terminal) WithFlags(flags *pflag.FlagSet) Terminal {
	if ascii, _ := flags.GetBool("ascii"); ascii {
		t.Glyphs = views.ASCII
	}
	if d, ok := flags.Lookup("colours").Value.(*depth); ok && d.name != "" {
		t.Profile, t.MayHaveMore = d.profile, false
	}
	return t
}

func (a *app) chooseColours() {
	var choices []choice
	for _, d := range depths {
		choices = append(choices, choice{d.name, "", func() { a.later(func() tea.Msg { return tea.ColorProfileMsg{Profile: d.profile} }) }})
	}
	a.choose("Colours", choices)
}
