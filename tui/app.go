// Package tui is gainfield's screens: the picker and the workbench.
//
// Screens touch no file and no global: all that they need comes in an Env. They
// know no model, only presets, the contract of sim and the figures of views.
package tui

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"gainfield/presets"
	"gainfield/sim"
	"gainfield/sim/study"
	"gainfield/views"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
)

// An Env is all that one person's screens may use.
type Env struct {
	Pool    *study.Pool // trains previews, seeds, sweeps and claims
	Colours views.Colours
	Glyphs  views.Glyphs
}

// A Start says what to open. With no preset, it is the picker.
type Start struct {
	Preset *presets.Preset
	Spec   sim.Spec
	Run    bool // begin training at once
}

// Run shows the screens until the person quits or the context ends. When it
// returns, the terminal is restored and every goroutine that it started has ended.
func Run(ctx context.Context, env Env, start Start, options ...tea.ProgramOption) error {
	inner, cancel := context.WithCancel(ctx)
	a := newApp(inner, env)
	defer a.busy.Wait()
	defer cancel()
	if start.Preset == nil {
		a.showPicker()
	} else {
		a.failure = a.open(start)
	}
	if a.failure != nil {
		return a.failure
	}
	_, err := tea.NewProgram(a, append(options, tea.WithContext(ctx))...).Run()
	if errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil {
		err = nil
	}
	return errors.Join(a.failure, err)
}

// A screen is the picker or the workbench.
type screen interface {
	// actions lists what keys can do now; the first that matches a key is taken.
	actions() []action
	// view returns a row for each of the window's, and records the mouse's regions.
	view() []string
	// settle is called after every message, to start whatever the new state needs.
	settle()
}

// A modal takes all keys and pastes until it is closed.
type modal interface {
	update(tea.Msg)
	// cover returns the screen's rows with the modal drawn on them.
	cover(rows []string) []string
}

// The window that is assumed when a terminal reports none, and the least that can be used.
const (
	usualWidth, usualHeight = 80, 24
	leastWidth, leastHeight = 40, 12
)

// app is the Bubble Tea model: the window, and whatever is in it.
type app struct {
	env Env
	background
	*look
	width, height int

	screen  screen
	modal   modal
	picker  *picker
	bench   *workbench
	regions regions
	failure error
}

func newApp(ctx context.Context, env Env) *app {
	a := &app{env: env, width: usualWidth, height: usualHeight, look: newLook(views.NewTheme(env.Colours, env.Glyphs, false))}
	a.ctx, a.background.fail = ctx, a.fail
	return a
}

// fail ends the program with an error, which is shown once the terminal is restored.
func (a *app) fail(err error) {
	a.failure = errors.Join(a.failure, err)
	a.later(tea.Quit)
}

func (a *app) showPicker() {
	if a.picker == nil {
		all, err := presets.All()
		if err != nil {
			a.fail(err)
			return
		}
		a.picker = newPicker(a, all)
	}
	if a.bench != nil {
		a.bench.leave()
		a.picker.choose(a.bench.preset.Name)
	}
	a.screen = a.picker
}

// open shows a workbench. The one before it, if any, is closed.
func (a *app) open(start Start) error {
	bench, err := newWorkbench(a, start)
	if err != nil {
		return err
	}
	if a.bench != nil {
		a.bench.close()
	}
	a.bench, a.screen = bench, bench
	return nil
}

// Init implements tea.Model.
func (a *app) Init() tea.Cmd {
	a.later(tea.RequestBackgroundColor)
	a.screen.settle()
	return a.commands()
}

// Update implements tea.Model.
func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case news:
		msg()
	case tea.WindowSizeMsg:
		if a.width, a.height = msg.Width, msg.Height; a.width <= 0 || a.height <= 0 {
			a.width, a.height = usualWidth, usualHeight
		}
	case tea.BackgroundColorMsg:
		a.look = newLook(views.NewTheme(a.Colours, a.Glyphs, !msg.IsDark()))
	case tea.KeyPressMsg:
		a.press(msg)
	case tea.PasteMsg:
		if a.modal != nil {
			a.modal.update(msg)
		}
	case tea.MouseMsg:
		a.regions.handle(msg)
	}
	a.screen.settle()
	return a, a.commands()
}

func (a *app) press(msg tea.KeyPressMsg) {
	switch {
	case msg.String() == "ctrl+c":
		a.later(tea.Quit)
	case msg.String() == "ctrl+z":
		a.later(tea.Suspend)
	case a.modal != nil:
		a.modal.update(msg)
	default:
		if a.screen == a.bench {
			a.bench.notice = notice{}
		}
		for _, action := range a.actions() {
			if key.Matches(msg, action.Binding) {
				action.do()
				return
			}
		}
	}
}

// actions returns the screen's actions, then those of every screen.
func (a *app) actions() []action {
	return append(a.screen.actions(), group("Anywhere",
		bind(":", "find any action by name", a.findAction),
		bind("a", "glyphs: braille, blocks, ASCII", func() {
			a.look = newLook(views.NewTheme(a.Colours, a.Glyphs.Next(), a.Light))
		}),
		bind("?", "help", func() { a.modal = &help{app: a} }),
		bind("q", "quit", func() { a.later(tea.Quit) }),
	)...)
}

// View implements tea.Model.
func (a *app) View() tea.View {
	a.regions.clear()
	rows := []string{views.Fit(fmt.Sprintf("gainfield needs %d×%d; q quits", leastWidth, leastHeight), a.width)}
	if a.width >= leastWidth && a.height >= leastHeight {
		if rows = a.screen.view(); a.modal != nil {
			a.regions.clear()
			rows = a.modal.cover(rows)
		}
	}
	view := tea.NewView(a.Spell(strings.Join(rows, "\n")))
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	return view
}
