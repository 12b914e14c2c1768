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
	"sync"

	"gainfield/presets"
	"gainfield/sim"
	"gainfield/sim/figure"
	"gainfield/sim/run"
	"gainfield/sim/study"
	"gainfield/tui/store"
	"gainfield/views"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
)

// An Env is all that one person's screens may use.
type Env struct {
	Pool    *study.Pool // trains previews, seeds, sweeps and claims
	Store   *store.Store
	Colours views.Colours
	Glyphs  views.Glyphs
}

// A Start says what to open. With no preset, it is the picker.
type Start struct {
	Preset  *presets.Preset
	Run     *run.Run
	Running bool   // begin training at once
	File    string // the name of the file that the run came from, if a person gave one

	entry *store.Entry // the kept run that it came from
}

// Run shows the screens until the person quits or the context ends. When it
// returns, the terminal is restored, the run is kept, and every goroutine that
// it started has ended.
func Run(ctx context.Context, env Env, start Start, options ...tea.ProgramOption) error {
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	a := newApp(inner, env)
	if start.Preset == nil {
		a.showPicker()
	} else {
		a.failure = a.open(start)
	}
	var err error
	if a.failure == nil {
		if _, err = tea.NewProgram(a, append(options, tea.WithContext(ctx))...).Run(); errors.Is(err, tea.ErrInterrupted) || ctx.Err() != nil {
			err = nil
		}
	}
	a.closeBench()
	cancel()
	a.busy.Wait()
	return errors.Join(a.failure, err, a.lost)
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
	notice  notice
	failure error

	losses sync.Mutex
	lost   error // why closed runs could not be kept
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

// A notice is a line under the figures. One that answers a key lasts until the next.
type notice struct {
	tone figure.Tone
	text string
}

func (a *app) refuse(why error) {
	if why != nil {
		a.notice = notice{figure.Bad, why.Error()}
	}
}

// line returns a notice as one row of the screen.
func (a *app) line(n notice) string { return views.Fit(" "+a.say(n.tone, n.text), a.width) }

// withNotice lays a notice that is too long for its row over the rows above it.
func (a *app) withNotice(rows []string, row int) []string {
	if lines := indent(a.paragraph(a.notice.tone, a.notice.text, a.width-2)); len(lines) > 1 {
		lines = lines[:min(len(lines), row)]
		copy(rows[row+1-len(lines):], block(lines, a.width, len(lines)))
	}
	return rows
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
	if a.screen = a.picker; a.bench != nil {
		a.bench.leave()
	}
	a.picker.refresh()
}

// open shows a workbench. The one before it, if any, is closed.
func (a *app) open(start Start) error {
	bench, err := newWorkbench(a, start)
	if err != nil {
		return err
	}
	a.closeBench()
	a.bench, a.screen = bench, bench
	return nil
}

// openSpec opens a workbench at step 0 of a spec.
func (a *app) openSpec(preset *presets.Preset, spec sim.Spec) error {
	r, err := run.New(spec, run.Samples)
	if err != nil {
		return err
	}
	return a.open(Start{Preset: preset, Run: r})
}

// closeBench stops the workbench, if there is one, and keeps its run for the last time.
func (a *app) closeBench() {
	w := a.bench
	if w == nil {
		return
	}
	a.bench = nil
	w.close()
	a.busy.Go(func() {
		if err := run.Guard(func() error { return w.files.keepLast(w.trainer.Wait()) }); err != nil {
			a.losses.Lock()
			defer a.losses.Unlock()
			a.lost = errors.Join(a.lost, fmt.Errorf("the run of %s could not be kept: %w", w.preset.Name, err))
		}
	})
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
		a.notice = notice{}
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
	if _, selecting := a.modal.(*copyable); selecting {
		view.MouseMode = tea.MouseModeNone
	}
	return view
}
