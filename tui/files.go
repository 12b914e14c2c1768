package tui

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"gainfield/presets"
	"gainfield/sim/figure"
	"gainfield/sim/run"
	"gainfield/sim/trainer"
	"gainfield/tui/store"
	"gainfield/views/export"
)

// files saves a workbench's run and figures, and keeps the run unasked as it changes.
type files struct {
	*workbench
	slot    *store.Slot
	kept    store.Mark
	keeping bool // a write is due or under way
	warned  bool // of the last write's failure
	// lent is the last revision of the run that is only a lesson's doing, and so not worth keeping.
	lent int

	// file is where the person has saved the run, or opened it from. While it is
	// still of this version, no one else has written it and it may be replaced.
	file    store.File
	version store.Version
	asked   bool // for a name, which s does only once
}

func newFiles(w *workbench, start Start) files {
	return files{workbench: w, slot: w.env.Store.NewSlot(w.frame.Spec.Kind.Name, start.entry), file: start.File, version: start.Version}
}

// borrow stops keeping the run, unless it has been kept or is about to be: what a lesson does is not the person's work.
func (f *files) borrow() {
	if f.kept == (store.Mark{}) && !f.keeping {
		f.lent = math.MaxInt
	}
}

// own keeps the run from now on.
func (f *files) own() {
	f.lent = 0
	f.keepSoon()
}

// handOver keeps a borrowed run from its next change on.
func (f *files) handOver() {
	snapshot := f.trainer.Snapshot()
	f.await(func() news {
		revision := snapshot().Revision
		return func() {
			if !f.closed && !f.guiding() {
				f.lent = min(f.lent, revision)
			}
		}
	})
}

// owned returns a snapshot if it holds any work beyond what was lent, and otherwise nil.
func owned(s *run.Snapshot, lent int) *run.Snapshot {
	if s == nil || s.Revision <= lent {
		return nil
	}
	return s
}

// keepSoon writes the run a little while after it has changed.
func (f *files) keepSoon() {
	const delay = 2 * time.Second
	if f.keeping || store.MarkOf(owned(f.frame.Snapshot, f.lent)) == f.kept {
		return
	}
	f.keeping = true
	f.after(delay, func() {
		// Asking the trainer would make it finish a long move before it heard another key.
		// Whatever the frame lacks comes with a later one, and is kept in its turn.
		snapshot := f.frame.Snapshot
		f.keepAs(func() *run.Snapshot { return snapshot }, func() {
			f.keeping = false
			f.keepSoon()
		})
	})
}

// keep writes the run as all keys so far leave it, and then calls done.
func (f *files) keep(done func()) {
	f.settings.flush()
	f.keepAs(f.trainer.Snapshot(), done)
}

func (f *files) keepAs(snapshot func() *run.Snapshot, done func()) {
	if f.closed {
		return
	}
	lent := f.lent
	f.await(func() news {
		work := owned(snapshot(), lent)
		err := f.slot.Keep(f.preset, work, false)
		return func() {
			if err != nil && !f.warned {
				f.notice = notice{figure.Bad, "This run is not being kept: " + err.Error() + ". It stays open, and s saves it elsewhere."}
			}
			f.kept, f.warned = store.MarkOf(work), err != nil
			done()
		}
	})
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
	if !f.asked {
		f.saveAs()
		return
	}
	f.saveTo(f.file)
}

func (f *files) saveAs() {
	name := f.preset.Name + presets.RunExtension
	if f.file.Path != "" {
		name = f.file.String()
	}
	f.ask("Save the run as:", name, func(name string) error {
		if name = strings.TrimSpace(name); name != "" && !presets.IsRun(name) {
			name += presets.RunExtension
		}
		file, err := f.env.Store.File(name)
		if err == nil {
			f.saveTo(file)
		}
		return err
	})
}

func (f *files) saveTo(file store.File) {
	f.settings.flush()
	snapshot, last := f.trainer.Snapshot(), f.version
	var written store.Version
	f.write(file, false, func(replace bool) error {
		err := file.Save(f.preset, snapshot(), replace || file.Version().Is(last))
		written = file.Version()
		return err
	}, func() { f.file, f.version, f.asked = file, written, true })
}

// write makes a file on another goroutine, asking first if it would replace one, and then calls done.
func (f *files) write(file store.File, replace bool, write func(replace bool) error, done func()) {
	f.await(func() news {
		err := write(replace)
		return func() {
			switch {
			case errors.Is(err, fs.ErrExist):
				title := filepath.Base(file.Path) + " exists"
				if file == f.file {
					title = filepath.Base(file.Path) + " has been changed elsewhere"
				}
				f.choose(title, []choice{
					{"keep it, and write nothing", "", func() {}},
					{"replace it", "", func() { f.write(file, true, write, done) }},
				})
			case err != nil:
				f.notice = notice{figure.Bad, err.Error() + ". Nothing is lost; S and o ask for another name."}
			default:
				f.notice = notice{figure.Good, "Wrote " + file.String()}
				if f.env.Fetch != "" {
					f.notice.text += fmt.Sprintf(". To fetch it: %s %[2]s > %[2]s", f.env.Fetch, file)
				}
				done()
			}
		}
	})
}

// target returns a name for the file of the figure that has the focus, or else of
// the page's first. With it comes the figure, or else what to make it from, if anything.
func (f *files) target() (name string, ready *figure.Figure, wanted []trainer.Wanted) {
	if f.pane != nil {
		return "figure", f.pane.shown(), f.pane.wanted()
	}
	name = cmp.Or(f.pages.focusedName(), f.pages.visible()[0])
	if name == presets.ClaimsPanel {
		return name, f.claims.board(), nil
	}
	if source, ok := f.source(name); ok {
		return name, nil, []trainer.Wanted{source}
	}
	return name, f.figure(name, rect{}), nil
}

// latest returns a function that waits for a figure of the run as all keys so far
// leave it, of which the screen may show nothing yet.
func (f *files) latest(wanted trainer.Wanted) func() (*figure.Figure, error) {
	f.settings.flush()
	snapshot, unit, probe, dress := f.trainer.Snapshot(), f.unit, f.probe.values, f.curves.dresser(wanted.Name)
	draw := sync.OnceValues(func() (*figure.Figure, error) {
		var twin run.Twin
		if err := twin.Show(snapshot()); err != nil {
			return nil, err
		}
		return dress(wanted.Of(&twin, unit, probe)), nil
	})
	f.await(func() news { // while the name is typed
		_, _ = draw()
		return func() {}
	})
	return draw
}

func (f *files) export() {
	name, ready, wanted := f.target()
	if ready == nil && len(wanted) == 0 {
		f.notice = notice{figure.Doubt, "There is no figure here yet."}
		return
	}
	shown := func() (*figure.Figure, error) { return ready, nil } //nolint:unparam // latest's can fail
	if ready == nil {
		shown = f.latest(wanted[len(wanted)-1])
	}
	f.ask("Write as .svg, .pdf, .png or .csv:", f.preset.Name+"-"+name+".svg", func(name string) error {
		format, err := export.FormatOf(strings.TrimSpace(name))
		if err != nil {
			return err
		}
		file, err := f.env.Store.File(name)
		if err != nil {
			return err
		}
		f.write(file, false, func(replace bool) error {
			made, err := shown()
			if err != nil {
				return err
			}
			return file.Export(format, replace, *made)
		}, func() {})
		return nil
	})
}
