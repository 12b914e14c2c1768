package tui

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	"strings"
	"time"

	"gainfield/presets"
	"gainfield/sim/figure"
	"gainfield/sim/run"
	"gainfield/tui/store"
	"gainfield/views/export"
)

// files saves a workbench's run and figures, and keeps the run unasked as it changes.
type files struct {
	*workbench
	slot    *store.Slot
	kept    keeping
	keeping bool // a write is due or under way
	warned  bool // of the last write's failure

	name  string // that the person gave the run
	owned string // the path that s may write without asking
}

// keeping is what must differ for a run to need writing again.
type keeping struct {
	revision, branch int
	step             int64
}

// keepingOf is the zero value for a run that was never stepped or edited.
func keepingOf(s *run.Snapshot) keeping {
	if s == nil || s.Revision == 0 {
		return keeping{}
	}
	return keeping{s.Revision, s.ID, s.Step}
}

func newFiles(w *workbench, start Start) files {
	return files{workbench: w, slot: w.env.Store.NewSlot(w.frame.Spec.Kind.Name, start.entry), name: start.File}
}

// keepSoon writes the run a little while after it has changed.
func (f *files) keepSoon() {
	const delay = 2 * time.Second
	if f.keeping || keepingOf(f.frame.Snapshot) == f.kept {
		return
	}
	f.keeping = true
	f.after(delay, func() {
		f.keep(func() {
			f.keeping = false
			f.keepSoon()
		})
	})
}

// keep writes the run if it has changed, and then calls done.
func (f *files) keep(done func()) {
	snapshot := f.frame.Snapshot
	if f.closed {
		return
	}
	if keepingOf(snapshot) == f.kept {
		done()
		return
	}
	f.kept = keepingOf(snapshot)
	f.await(func() news {
		err := f.slot.Keep(f.preset, snapshot, false)
		return func() {
			if err != nil && !f.warned {
				f.notice = notice{figure.Bad, "This run is not being kept: " + err.Error() + ". It stays open, and s saves it elsewhere."}
			}
			f.warned = err != nil
			done()
		}
	})
}

// keepLast writes the run as its trainer left it. Any goroutine may call it.
func (f *files) keepLast(s *run.Snapshot) error {
	if keepingOf(s) == (keeping{}) {
		return nil
	}
	return f.slot.Keep(f.preset, s, true)
}

func (f *files) actions() []action {
	return group("Keeping",
		bind("s", "save the run", f.save).inFooter("save"),
		bind("S", "save it under another name", f.saveAs),
		bind("o", "write the figure out", f.export),
		bind("C", "the command that reproduces this", f.showCommand),
	)
}

func (f *files) save() {
	if f.owned == "" {
		f.saveAs()
		return
	}
	f.write(f.owned, true, f.saver())
}

func (f *files) saveAs() {
	f.ask("Save the run as:", cmp.Or(f.name, f.preset.Name+presets.RunExtension), func(name string) error {
		if name = strings.TrimSpace(name); name != "" && !presets.IsRun(name) {
			name += presets.RunExtension
		}
		path, err := f.env.Store.Path(name)
		if err == nil {
			f.write(path, name == f.name, f.saver())
		}
		return err
	})
}

// A writing makes a file, on another goroutine; then is told of its success on the screen's.
type writing struct {
	do   func(path string, replace bool) error
	then func(path string)
}

func (f *files) saver() writing {
	snapshot := f.frame.Snapshot
	return writing{
		func(path string, replace bool) error { return store.Save(path, f.preset, snapshot, replace) },
		func(path string) { f.name, f.owned = path, path },
	}
}

// write makes a file, and asks before it replaces one that is not the run's own.
func (f *files) write(path string, replace bool, w writing) {
	f.await(func() news {
		err := w.do(path, replace)
		return func() {
			switch {
			case errors.Is(err, fs.ErrExist):
				f.choose(filepath.Base(path)+" exists", []choice{
					{"keep it, and write nothing", "", func() {}},
					{"replace it", "", func() { f.write(path, true, w) }},
				})
			case err != nil:
				f.notice = notice{figure.Bad, err.Error() + ". Nothing is lost; S and o ask for another name."}
			default:
				f.notice = notice{figure.Good, "Wrote " + path}
				w.then(path)
			}
		}
	})
}

// target returns the figure that has the focus, or else the page's first, with a name for its file.
func (f *files) target() (string, *figure.Figure) {
	if f.pane != nil {
		return "figure", f.pane.shown()
	}
	name := cmp.Or(f.pages.focusedName(), f.pages.visible()[0])
	if name == presets.ClaimsPanel {
		return name, f.claims.board()
	}
	return name, f.figure(name, rect{w: math.MaxInt})
}

func (f *files) export() {
	name, shown := f.target()
	if shown == nil {
		f.notice = notice{figure.Doubt, "There is no figure here yet."}
		return
	}
	f.ask("Write as .svg, .pdf, .png or .csv:", f.preset.Name+"-"+name+".svg", func(name string) error {
		format, err := export.FormatOf(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		path, err := f.env.Store.Path(name)
		if err == nil {
			f.write(path, false, writing{func(path string, replace bool) error { return store.Export(path, format, replace, *shown) }, func(string) {}})
		}
		return err
	})
}
