package tui

import tea "charm.land/bubbletea/v2"

// host passes a message to the guest, if there is one.
func (a *app) host(msg tea.Msg) {
	if a.guest != nil {
		var cmd tea.Cmd
		a.guest, cmd = a.guest.Update(msg)
		a.later(cmd)
	}
}

// invite gives the whole window to another model, until that returns the
// command that it is made with. Its frames are sent whole.
func (a *app) invite(guest func(done tea.Cmd) tea.Model) {
	a.guest = guest(func() tea.Msg { return news(func() { a.guest = nil }) })
	a.later(a.guest.Init())
	a.host(tea.WindowSizeMsg{Width: a.width, Height: a.height})
}
