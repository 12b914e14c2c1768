package store

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"gainfield/presets"
	"gainfield/sim/run"
)

func (s *Store) runs() string { return filepath.Join(s.State, "runs") }

// An Entry is a run that was kept unasked.
type Entry struct {
	run.Header
	File
	Kept     time.Time
	Branches int
	Damage   error // why it cannot be read, if it cannot

	file fs.FileInfo
}

// Recent lists the newest kept runs, up to a number, from the newest down.
func (s *Store) Recent(most int) ([]Entry, error) {
	files, err := os.ReadDir(s.runs())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, file := range files {
		if info, err := file.Info(); err == nil && presets.IsRun(file.Name()) && !strings.HasPrefix(file.Name(), ".") {
			entries = append(entries, Entry{File: File{filepath.Join(s.runs(), file.Name()), s}, Kept: info.ModTime(), file: info})
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Kept.Compare(a.Kept) })
	entries = entries[:min(most, len(entries))]
	for i := range entries {
		entries[i].peek()
	}
	return entries, s.Hide(err)
}

func (e *Entry) peek() {
	file, err := os.Open(e.Path)
	if err == nil {
		defer file.Close()
		e.Header, e.Branches, err = run.Peek(file, e.file.Size())
	}
	e.Preset, e.Damage = nil, e.store.Hide(err)
}

// Open opens a saved run.
func (f File) Open() (*presets.Preset, *run.Run, error) {
	p, r, err := presets.OpenRun(f.Path)
	return p, r, f.store.Hide(err)
}

// table returns the file that holds a kept run's data, if that is large.
func (f File) table() File { return File{presets.DataBeside(f.Path), f.store} }

// Delete removes the file for good, and with a kept run its data.
func (f File) Delete() error {
	err := os.Remove(f.Path)
	if err == nil && filepath.Dir(f.Path) == f.store.runs() {
		if err = os.Remove(f.table().Path); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	return f.store.Hide(err)
}

// A Slot is the file in which one workbench keeps its run. No two share one. Any
// goroutine may call its methods.
type Slot struct {
	File
	from *Entry // never changed

	mu     sync.Mutex
	kept   Mark
	closed bool
}

// NewSlot names a file, but does not make it. If the run was opened from an
// entry, the slot takes that one's place when it is first written.
func (s *Store) NewSlot(model string, from *Entry) *Slot {
	const randomLetters = 8
	name := model + time.Now().Format("-20060102-150405-") + strings.ToLower(rand.Text()[:randomLetters]) + presets.RunExtension
	return &Slot{File: File{filepath.Join(s.runs(), name), s}, from: from}
}

// A Mark is what must differ for a run to need keeping again. It is zero for a
// run that was never stepped or edited.
type Mark struct {
	revision, branch int
	step             int64
}

// MarkOf returns the mark of a snapshot, which may be nil.
func MarkOf(s *run.Snapshot) Mark {
	if s == nil || s.Revision == 0 {
		return Mark{}
	}
	return Mark{s.Revision, s.ID, s.Step}
}

// Keep writes the run to the slot, if it has changed. With last, it is the final time.
func (s *Slot) Keep(p *presets.Preset, snapshot *run.Snapshot, last bool) error {
	// Fewer checkpoints keep a frequent save light; going back makes them again.
	// Data of any greater size is written only once, beside the run.
	const light = 2 << 20
	keep := run.Keeping{CheckpointBytes: light, DataApart: p.Spec.Kind.Data.Bytes() > light}
	s.mu.Lock()
	defer s.mu.Unlock()
	closed, mark := s.closed, MarkOf(snapshot)
	if s.closed = closed || last; closed || mark == s.kept || mark == (Mark{}) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(s.Path), 0o700); err != nil {
		return s.cannotWrite(err)
	}
	first := s.kept == Mark{}
	if first && keep.DataApart {
		if err := s.table().write(func(w io.Writer) error { return run.WriteData(w, p.Spec.Kind.Data) }, 0o600); err != nil {
			return err
		}
	}
	if err := s.write(func(w io.Writer) error { return p.WriteRun(w, snapshot, keep) }, 0o600); err != nil {
		return err
	}
	s.kept = mark
	// The slot now holds all that the entry did, unless another workbench has written that since.
	if first && s.from != nil && s.from.Version().Is(Version{s.from.file}) {
		return s.from.Delete()
	}
	return nil
}

// Holds reports whether an entry is the slot's run.
func (s *Slot) Holds(e Entry) bool { return e.Path == s.Path || s.from != nil && e.Path == s.from.Path }

// Abandon makes sure that the slot is never written again.
func (s *Slot) Abandon() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
}
