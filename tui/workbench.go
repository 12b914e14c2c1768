package tui

import (
	"context"
	"errors"
	"maps"
	"slices"

	"gainfield/presets"
	"gainfield/sim"
	"gainfield/sim/figure"
	"gainfield/sim/run"
	"gainfield/sim/trainer"
)

// workbench shows one run as it trains.
type workbench struct {
	*app
	preset  *presets.Preset
	trainer *trainer.Trainer
	viewer  *trainer.Viewer
	frame   trainer.Frame
	wanted  trainer.Request
	closed  bool

	pages    pages
	settings settings
	claims   claims
	curves   curves
	probe    probe
	files    files
	whatIf   whatIf
	seeds    *seeds // of the last press of m
	guide    *guide // of the lesson, if it was opened on one
	// pane, if not nil, stands in place of the pages.
	pane pane

	unit  int
	heard trainer.Ticket // the last refusal that was shown
}

// A pane is a view of many runs, or of the run as a whole.
type pane interface {
	actions() []action
	view(at rect) []string
	hint() notice
	// wanted lists what it needs from the viewer.
	wanted() []trainer.Wanted
	// shown returns the figure that it would have written out. With nil, that is the last that it wants, if any.
	shown() *figure.Figure
	close()
}

func newWorkbench(a *app, start Start) (*workbench, error) {
	cases, err := start.Preset.Cases()
	if err != nil {
		return nil, err
	}
	start.Run.Confine(a.env.ModelBytes)
	w := &workbench{app: a, preset: start.Preset, trainer: trainer.Start(context.WithoutCancel(a.ctx), start.Run, a.frameTime), unit: 1}
	w.viewer = trainer.NewViewer(w.trainer)
	if w.frame, err = w.viewer.Next(a.ctx); err != nil {
		w.trainer.Stop()
		return nil, err
	}
	w.pages, w.settings, w.claims, w.curves, w.probe = newPages(w), newSettings(w), newClaims(w, cases), newCurves(w), probe{workbench: w}
	w.files, w.whatIf = newFiles(w, start), whatIf{workbench: w}
	if start.page > 0 && start.page < len(presets.PageNames) {
		w.pages.turnTo(start.page)
	}
	if start.Running {
		w.trainer.Toggle()
	}
	w.watch()
	return w, nil
}

// watch asks for the next frame. There is never more than one on its way, so a
// slow screen skips updates and nothing queues.
func (w *workbench) watch() {
	w.await(func() news {
		frame, err := w.viewer.Next(w.ctx)
		return func() {
			switch {
			case w.closed || errors.Is(err, context.Canceled):
			case err != nil:
				w.fail(err)
			default:
				w.show(frame)
				w.watch()
			}
		}
	})
}

func (w *workbench) show(frame trainer.Frame) {
	if frame.Refusal.Ticket > w.heard {
		w.heard = frame.Refusal.Ticket
		w.refuse(frame.Refusal.Why)
	}
	// Scales hold still while it runs. At rest they are the moment's own, however it was reached.
	if !frame.SameModel(w.frame.Snapshot) || frame.Status != trainer.Running {
		w.pages.forgetScales()
	}
	w.link.renewed = w.link.renewed || !frame.SameModel(w.frame.Snapshot)
	w.frame, w.unit = frame, max(1, min(w.unit, frame.Units))
	w.probe.fit()
	if c, ok := w.pane.(*comparing); ok && c.other == frame.ID {
		w.setPane(nil)
	}
	w.files.keepSoon()
}

// leave pauses the workbench, which stays as it is until another is opened.
func (w *workbench) leave() { w.trainer.Move(0) }

func (w *workbench) close() {
	w.closed = true
	w.guide.stopStaging()
	w.settings.flush()
	w.whatIf.training.stop()
	w.trainer.Stop()
	w.setPane(nil)
	w.claims.stop()
	w.seeds.stop()
}

func (w *workbench) setPane(p pane) {
	if w.pane != nil {
		w.pane.close()
	}
	w.pane = p
}

func (w *workbench) settle() {
	if w.guiding() {
		if w.guide.follow(); w.closed { // it has gone on to the next lesson
			w.screen.settle()
			return
		}
		w.guide.layOut()
	}
	request := trainer.Request{Unit: w.unit, Probe: w.probe.values}
	if w.pane != nil {
		request.Figures = w.pane.wanted()
	} else {
		for _, name := range w.pages.visible() {
			if wanted, ok := w.source(name); ok {
				request.Figures = append(request.Figures, wanted)
			}
		}
	}
	sameName := func(a, b trainer.Wanted) bool { return a.Name == b.Name }
	if request.Unit != w.wanted.Unit || !maps.Equal(request.Probe, w.wanted.Probe) || !slices.EqualFunc(request.Figures, w.wanted.Figures, sameName) {
		w.wanted = request
		w.viewer.Want(request)
	}
}

// source returns what to ask the viewer for a panel. For one that needs runs of
// its own, it starts those instead.
func (w *workbench) source(name string) (trainer.Wanted, bool) {
	if _, several := w.preset.Figures[name]; several {
		w.claims.compare(name)
		return trainer.Wanted{}, false
	}
	switch name {
	case presets.ClaimsPanel:
		w.claims.judge()
		return trainer.Wanted{}, false
	case presets.StandingPanel:
		return trainer.Wanted{Name: name, Draw: w.claims.standing}, true
	}
	return trainer.Wanted{Name: name}, true
}

// figure returns what a panel shows, or nil if that has not come yet.
func (w *workbench) figure(name string, size rect) *figure.Figure {
	if c, several := w.claims.comparisons[name]; several {
		return c.figure
	}
	if name == presets.StandingPanel {
		return w.claims.fitted(w.frame.Figures[name], size)
	}
	return w.curves.dress(name, w.frame.Figures[name])
}

// shownSpec returns the spec that the settings panel shows, from step 0.
func (w *workbench) shownSpec() sim.Spec {
	spec := w.frame.Shown(w.preset.Spec.Events)
	spec.Budget = w.env.ModelBytes
	for name, value := range w.settings.unsettled() {
		spec.Values = spec.Values.With(name, value)
	}
	return spec
}

// restart begins a branch at step 0, from the values shown and a change to them.
func (w *workbench) restart(change func(*sim.Spec)) error {
	spec := w.shownSpec()
	change(&spec)
	return w.startFrom(spec)
}

func (w *workbench) startFrom(spec sim.Spec) error {
	if err := spec.Check(); err != nil {
		return err
	}
	w.whatIf.cancel()
	w.settings.expect(spec.Values, w.trainer.Do(func(r *run.Run) error { return r.Restart(spec) }))
	return nil
}

func (w *workbench) selectUnit(unit int) {
	if unit != 0 && w.frame.Units > 0 {
		w.unit = unit
	}
}

// turnUnit selects the next unit or the one before, going round.
func (w *workbench) turnUnit(by int) {
	if n := w.frame.Units; n > 0 {
		w.unit = (w.unit-1+by%n+n)%n + 1
	}
	w.pages.focused().cursor = nil
}

// area returns the part of the window that is for figures.
func (w *workbench) area() rect {
	const above, below = 2, 2
	words := 1
	if w.guiding() {
		words = w.guide.strip.height()
	}
	return rect{0, above, w.width, max(0, w.height-above-words-below)}
}

func (w *workbench) view() []string {
	at, rows := w.area(), []string{w.header(), w.tabs()}
	switch {
	case at.h == 0:
	case w.pane != nil:
		rows = append(rows, w.pane.view(at)...)
	default:
		rows = append(rows, w.pages.view(at)...)
	}
	if !w.guiding() {
		hint := w.hint()
		return w.withNotice(append(rows, w.line(hint), w.timeline(), w.footer()), at.y+at.h, hint)
	}
	// The lesson has the hint's row, so one that cannot wait takes the timeline's.
	rows = append(rows, w.guide.stripView(at.y+at.h)...)
	if hint := w.pressingHint(); hint.text != "" && w.guide.pilot == nil {
		return append(rows, w.line(hint), w.footer())
	}
	rows = append(rows, w.timeline())
	if w.guide.pilot != nil {
		w.regions.add(region{rect: rect{0, 0, w.width, w.height}, click: func(int, int) { w.guide.pilot.handOver() }, wheel: func(int) {}})
	}
	return append(rows, w.footer())
}
