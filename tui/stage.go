package tui

import (
	"slices"

	"gainfield/presets"
	"gainfield/presets/lesson"

	"github.com/charmbracelet/x/ansi"
)

// rows returns the panels of the present page: the preset's, or those that a lesson has staged.
func (p *pages) rows() [][]presets.Panel {
	const leastForAlso = 30 // rows
	if p.page != lessonPage {
		return p.preset.Page(p.page)
	}
	rows := [][]presets.Panel{presets.Row(p.staged.Show)}
	if len(p.staged.Also) > 0 && p.area().h >= leastForAlso {
		rows = append(rows, presets.Row(p.staged.Also))
	}
	return rows
}

// hasSettings reports whether the present page shows the settings beside its figures.
func (p *pages) hasSettings() bool {
	const leastForEverywhere = 150 // columns
	if p.page == lessonPage {
		return p.staged.Setting != ""
	}
	return p.page == overviewPage || p.page != paperPage && p.width >= leastForEverywhere
}

// stage turns to the page of a lesson's step. If that names a setting, it gets the focus.
func (p *pages) stage(step lesson.Step) {
	p.setPane(nil)
	p.page, p.zoomed, p.focus, p.staged, p.laidFor = lessonPage, "", 0, step, shape{}
	if step.Setting != "" {
		p.focus, p.settings.selected = onSettings, step.Setting
	}
	for _, panel := range p.panels {
		panel.cursor = nil
	}
}

// unstage goes from a lesson's page to the overview, and reports whether it was on one.
func (p *pages) unstage() bool {
	if p.page != lessonPage {
		return false
	}
	p.page, p.focus = overviewPage, onSettings
	return true
}

// pointAt writes on a panel's lower edge that it is the one to look at.
func (l *look) pointAt(panel []string, width int) []string {
	sign := l.tones[lessonTone].Bold(true).Render(" ▲ look here ")
	last, x := len(panel)-1, (width-ansi.StringWidth(sign))/2
	if x < 1 || last < 1 {
		return panel
	}
	return append(slices.Clone(panel[:last]), ansi.Truncate(panel[last], x, "")+sign+ansi.TruncateLeft(panel[last], x+ansi.StringWidth(sign), ""))
}
