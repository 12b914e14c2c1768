// Package presets holds the built-in presets, and loads, extends and checks
// users' own. A preset is a TOML file that names a model and gives its settings,
// its pages of figures and the paper's claims.
//
// This is the one package that imports the papers' packages.
package presets

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gainfield/presets/lesson"
	"gainfield/sim"
	"gainfield/sim/run"
	"gainfield/sim/study"
)

// A Preset is a file laid over the one that it extends. It is never changed once loaded.
type Preset struct {
	Name   string
	Source string // how a command names it: a built-in name or a path
	File
	Spec sim.Spec // with seed 1
	// LeftOut says why some inherited claims cannot be judged with these settings.
	LeftOut []error

	claimOrder, ownClaims []string
	text                  []byte // of its file
}

// File is the content of a preset's file.
type File struct {
	Extends string `toml:"extends,omitempty"`
	Model   string `toml:"model,omitempty"`
	Title   string `toml:"title,omitempty"`
	Summary string `toml:"summary,omitempty"` // a sentence on what it shows
	Paper   string `toml:"paper,omitempty"`
	Order   int    `toml:"order,omitempty"` // its place in the list of built-in presets

	Steps  study.Text  `toml:"steps,omitempty"`
	Stride study.Text  `toml:"stride,omitempty"` // the steps that N and B take
	Phases []sim.Phase `toml:"phases,omitempty,inline,multiline"`
	At     []string    `toml:"at,omitempty"`

	Measure string `toml:"measure,omitempty"` // the one that says best how a run went
	Preview string `toml:"preview,omitempty"` // the figure that shows best what it learned

	Settings map[string]study.Text       `toml:"settings,omitempty"`
	Pages    Pages                       `toml:"pages,omitempty"`
	Figures  map[string]study.Comparison `toml:"figures,omitempty"`

	// InheritClaims, if given, lists which claims of the preset extended to keep.
	InheritClaims *[]string              `toml:"inherit_claims,omitempty"`
	Claims        map[string]study.Claim `toml:"claims,omitempty"`

	Lessons []lesson.Lesson `toml:"lessons,omitempty"` // never inherited
}

// Pages gives each page's rows of panels. A panel is a figure's name, with
// "*2" after it for a double share of the row.
type Pages struct {
	Overview [][]string `toml:"overview,omitempty"`
	Trial    [][]string `toml:"trial,omitempty"`
	Weights  [][]string `toml:"weights,omitempty"`
	Units    [][]string `toml:"units,omitempty"`
	Paper    [][]string `toml:"paper,omitempty"`
}

// PageNames are the pages that every preset has, in order.
var PageNames = []string{"Overview", "Trial", "Weights", "Units", "Paper"}

func (p *Pages) all() []*[][]string {
	return []*[][]string{&p.Overview, &p.Trial, &p.Weights, &p.Units, &p.Paper}
}

// fillPages lays out plainly the pages that the files leave out.
func (p *Preset) fillPages() {
	const curve = "curve" // by custom, a model's first
	p.Preview = cmp.Or(p.Preview, curve)
	pair := slices.Compact([]string{curve, p.Preview})
	plain := Pages{
		Overview: [][]string{pair, {StandingPanel}}, Trial: [][]string{{p.Preview}}, Weights: [][]string{{p.Preview}},
		Units: [][]string{{run.MeasuresFigure}}, Paper: [][]string{{ClaimsPanel}},
	}
	for i, page := range p.Pages.all() {
		if *page == nil {
			*page = *plain.all()[i]
		}
	}
}

// The panels that are about a preset's claims, not figures of its model.
const (
	StandingPanel = "standing" // how the present run stands
	ClaimsPanel   = "claims"   // the scoreboard
)

// A Panel is a figure's place in a row.
type Panel struct {
	Name  string
	Share float64
}

func parsePanel(text string) (Panel, error) {
	name, times, shared := strings.Cut(text, "*")
	panel := Panel{strings.ToLower(strings.TrimSpace(name)), 1}
	if !shared {
		return panel, nil
	}
	share, err := sim.Setting{Name: "the share of " + strconv.Quote(name), Min: 0.1, Max: 10}.Parse(times)
	panel.Share = share.Number
	return panel, err
}

// Page returns the rows of one of PageNames.
func (p *Preset) Page(i int) [][]Panel {
	var rows [][]Panel
	for _, names := range *p.Pages.all()[i] {
		rows = append(rows, Row(names))
	}
	return rows
}

// Row returns the panels of a page's row, or of a lesson's step.
func Row(names []string) []Panel {
	row := make([]Panel, len(names))
	for k, name := range names {
		row[k], _ = parsePanel(name) // checked on loading
	}
	return row
}

// StrideSteps returns the steps that N and B take.
func (p *Preset) StrideSteps() int64 {
	stride, _ := sim.ParseSteps(string(p.Stride)) // checked on loading
	return stride
}

// Resolve is the study.Resolver for the preset's claims and figures.
func (p *Preset) Resolve(name string) (sim.Spec, error) {
	if name == "" {
		return p.Spec, nil
	}
	other, err := Builtin(name)
	if err != nil {
		return sim.Spec{}, err
	}
	return other.Spec, nil
}

// Cases returns the preset's claims, ready to judge, in the order of its file.
func (p *Preset) Cases() ([]*study.Case, error) {
	known := map[string]sim.Spec{}
	resolve := func(name string) (spec sim.Spec, err error) {
		if known[name].Kind == nil {
			known[name], err = p.Resolve(name)
		}
		return known[name], err
	}
	cases := make([]*study.Case, len(p.claimOrder))
	for i, id := range p.claimOrder {
		var err error
		if cases[i], err = p.Claims[id].Prepare(id, p.Name, resolve); err != nil {
			return nil, fmt.Errorf("%s: %w", p.Name, err)
		}
	}
	return cases, nil
}

// With returns the preset with the settings and the length of a spec, so that its claims are put to those.
func (p *Preset) With(spec sim.Spec) *Preset {
	changed := *p
	changed.Spec.Values, changed.Spec.Steps = spec.Values, spec.Steps
	return &changed
}

// Comparisons lists the names of the preset's figures that need several runs.
func (p *Preset) Comparisons() []string { return slices.Sorted(maps.Keys(p.Figures)) }
