package tui

import (
	"context"
	"fmt"
	"slices"

	"gainfield/presets"
	"gainfield/sim/figure"
	"gainfield/sim/run"
	"gainfield/views"

	tea "charm.land/bubbletea/v2"
)

// picker lists the presets by paper, and trains the selected one to preview it.
type picker struct {
	*app
	all      []*presets.Preset
	unfolded map[string]bool // by the name of a main preset
	filter   field
	selected *presets.Preset
	first    int

	previews       map[*presets.Preset][]*figure.Figure // its own figure, then its curve
	previewing     *presets.Preset
	training       *task
	picture, curve panel
}

func newPicker(a *app, all []*presets.Preset) *picker {
	return &picker{
		app: a, all: all, selected: all[0], filter: newField(""),
		unfolded: map[string]bool{}, previews: map[*presets.Preset][]*figure.Figure{},
	}
}

func (p *picker) named(name string) *presets.Preset {
	if at := slices.IndexFunc(p.all, func(x *presets.Preset) bool { return x.Name == name }); at >= 0 {
		return p.all[at]
	}
	return nil
}

// main returns the preset under which a variant is folded, or the preset itself.
func (p *picker) main(x *presets.Preset) *presets.Preset {
	for x.Extends != "" {
		x = p.named(x.Extends)
	}
	return x
}

func (p *picker) variants(of *presets.Preset) int {
	return len(slices.DeleteFunc(slices.Clone(p.all), func(x *presets.Preset) bool { return x == of || p.main(x) != of }))
}

// choose selects a preset by name, if it is a built-in one.
func (p *picker) choose(name string) {
	if x := p.named(name); x != nil {
		p.selected = x
		p.unfolded[p.main(x).Name] = p.unfolded[p.main(x).Name] || p.main(x) != x
	}
}

func (p *picker) shown() []*presets.Preset {
	return slices.DeleteFunc(slices.Clone(p.all), func(x *presets.Preset) bool {
		if filter := p.filter.text(); filter != "" {
			return !matches(filter, x.Name+" "+x.Title+" "+x.Paper)
		}
		return x.Extends != "" && !p.unfolded[p.main(x).Name]
	})
}

func (p *picker) move(right, down int) {
	main := p.main(p.selected)
	if right != 0 {
		if p.unfolded[main.Name] = right > 0; right < 0 {
			p.selected = main
		}
	}
	if shown := p.shown(); len(shown) > 0 {
		p.selected = shown[max(0, min(slices.Index(shown, p.selected)+down, len(shown)-1))]
	}
}

func (p *picker) enter() {
	if len(p.shown()) == 0 {
		return
	}
	p.training.stop()
	p.previewing = nil
	if p.bench != nil && p.bench.preset.Name == p.selected.Name {
		p.screen = p.bench
	} else if err := p.open(Start{Preset: p.selected, Spec: p.selected.Spec}); err != nil {
		p.fail(err)
	}
}

func (p *picker) actions() []action {
	moves := arrows([2]string{"fold the variants", "unfold the variants"}, [2]string{"previous preset", "next preset"}, p.move)
	all := group("Presets",
		moves[0].inFooter("choose"), moves[1].inFooter("choose"),
		bind("enter space", "open the preset", p.enter).inFooter("open"),
		moves[2], moves[3].inFooter("variants"),
		bind("/", "filter the list", func() { p.modal = filtering{p} }).inFooter("filter"),
		bind("esc", "clear the filter", p.clearFilter),
	)
	for _, x := range p.all {
		all = append(all, bind("", "open "+x.Name+": "+x.Title, func() {
			p.clearFilter()
			p.choose(x.Name)
			p.enter()
		}))
	}
	return all
}

func (p *picker) clearFilter() {
	p.filter = newField("")
	p.choose(p.selected.Name)
}

// filtering is the picker while its filter is being typed.
type filtering struct{ *picker }

func (f filtering) cover(rows []string) []string {
	rows[len(rows)-1] = views.Fit(" "+f.accent.Render("/")+" "+f.filter.view(f.width-4), f.width)
	return rows
}

func (f filtering) update(msg tea.Msg) {
	press, _ := msg.(tea.KeyPressMsg)
	switch press.String() {
	case "esc":
		f.modal = nil
		f.clearFilter()
	case "enter":
		f.modal = nil
		f.enter()
		f.clearFilter()
	case "up":
		f.move(0, -1)
	case "down":
		f.move(0, 1)
	default:
		f.filter.update(msg)
		if shown := f.shown(); len(shown) > 0 {
			f.selected = shown[max(0, slices.IndexFunc(shown, func(x *presets.Preset) bool { return x.Name == f.filter.text() }))]
		}
	}
}

func (p *picker) settle() {
	x := p.selected
	if p.previews[x] != nil || p.previewing == x {
		return
	}
	p.training.stop()
	p.previewing = x
	p.training = p.begin(func(ctx context.Context, report func(func())) error {
		return p.env.Pool.Each(ctx, 1, func(ctx context.Context, _ int) error {
			twin, err := run.Train(ctx, x.Spec, x.Spec.Length(), run.Samples)
			if err != nil {
				return err
			}
			var figures []*figure.Figure
			for _, name := range []string{x.Preview, twin.Catalog.Curves[0].Name} {
				f, err := twin.Figure(name, 1, nil)
				if err != nil {
					return err
				}
				figures = append(figures, &f)
			}
			figures[1].Title += fmt.Sprintf(", over %s %ss trained just now", figure.Count(twin.Step), twin.Catalog.Step)
			report(func() { p.previews[x] = figures })
			return nil
		})
	})
}

func (p *picker) view() []string {
	const leastForPreview = 60
	height, width := p.height-3, min(max(34, p.width*2/5), 62)
	if p.width < leastForPreview {
		width = p.width
	}
	body := p.list(rect{0, 2, width, height})
	if width < p.width {
		body = beside(body, p.preview(rect{width, 2, p.width - width, height}))
	}
	title := " " + p.accent.Render("gainfield") + p.faint("  Watch three classic models of vision learn, and take them apart.")
	return slices.Concat(block([]string{title}, p.width, 2), body, []string{p.footer()})
}

func (p *picker) list(at rect) []string {
	const nameWidth, leastForTitles = 24, 46
	var lines []string
	var of []*presets.Preset // for each line
	paper := ""
	for _, x := range p.shown() {
		if x.Paper != paper {
			if paper != "" {
				lines, of = append(lines, ""), append(of, nil)
			}
			lines, of, paper = append(lines, " "+p.faint(x.Paper)), append(of, nil), x.Paper
		}
		name, more := x.Name, ""
		if x.Extends != "" {
			name = "  " + name
		} else if n := p.variants(x); n > 0 && !p.unfolded[x.Name] && p.filter.text() == "" {
			more = fmt.Sprintf(" +%d", n)
		}
		line := "   " + name
		if x == p.selected {
			line = p.accent.Render(" ▸ " + name)
		}
		if line += p.faint(more); at.w >= leastForTitles {
			line = views.Fit(line, nameWidth+1) + x.Title
		}
		if lines, of = append(lines, line), append(of, x); at.w < leastForTitles && x.Extends == "" {
			lines, of = append(lines, "   "+p.faint(x.Title)), append(of, x)
		}
	}
	if lines == nil {
		lines = []string{p.faint(" Nothing matches.")}
	}
	p.first = window(p.first, max(0, slices.Index(of, p.selected)), len(lines), at.h-2)
	if p.selected == p.all[0] {
		p.first = 0
	}
	p.regions.add(region{rect: at, wheel: func(down int) { p.move(0, down) }, click: func(_, y int) {
		switch i := p.first + y - 1; {
		case i < 0 || i >= len(of) || of[i] == nil:
		case of[i] == p.selected:
			p.enter()
		default:
			p.selected = of[i]
			p.move(1, 0)
		}
	}})
	return p.box("Presets", lines[p.first:], at.w, at.h, true)
}

func (p *picker) preview(at rect) []string {
	const leastForCurve = 28
	x := p.selected
	words := append([]string{" " + p.bold.Render(x.Title)}, indent(p.paragraph(figure.Plain, x.Summary, at.w-2))...)
	rows := block(words, at.w, min(max(len(words), 1+(150+at.w-3)/(at.w-2)), at.h/2))
	figures := p.previews[x]
	if figures == nil {
		figures = []*figure.Figure{note("", "Training…"), nil}
	}
	room, below := at.h-len(rows), 0
	if room >= leastForCurve {
		below = room * 2 / 5
	}
	rows = append(rows, p.picture.view(p.look, figures[0], rect{w: at.w, h: room - below}, 0, false)...)
	if below > 0 {
		rows = append(rows, p.curve.view(p.look, figures[1], rect{w: at.w, h: below}, 0, false)...)
	}
	p.regions.add(region{rect: at, click: func(int, int) { p.enter() }})
	return rows
}
