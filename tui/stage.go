package tui

import (
	"slices"

	"gainfield/presets"

	"github.com/charmbracelet/x/ansi"
)

// rows returns the panels of the present page: the preset's, or those that a lesson has staged.
func (p *pages) rows() [][]presets.Panel {
	if p.page == lessonPage {
		return [][]presets.Panel{p.staged}
	}
	return p.preset.Page(p.page)
}

// stage turns to a lesson's page, with these figures. If it has the settings, they get the focus.
func (p *pages) stage(row []presets.Panel, withSettings bool) {
	p.setPane(nil)
	p.page, p.zoomed, p.focus, p.staged, p.withSettings = lessonPage, "", 0, row, withSettings
	if withSettings {
		p.focus = onSettings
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
