package store

import (
	"bytes"
	"crypto/rand"
	"errors"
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

// An Entry is a run that was kept unasked.
type Entry struct {
	run.Header
	Path     string
	Kept     time.Time
	Branches int
	Damage   error // why it cannot be read, if it cannot

	file fs.FileInfo
}

// Recent lists the newest kept runs, up to a number, from the newest down.
func (s *Store) Recent(most int) ([]Entry, error) {
	files, err := os.ReadDir(s.Runs)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, file := range files {
		if info, err := file.Info(); err == nil && presets.IsRun(file.Name()) && !strings.HasPrefix(file.Name(), ".") {
			entries = append(entries, Entry{Path: filepath.Join(s.Runs, file.Name()), Kept: info.ModTime(), file: info})
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Kept.Compare(a.Kept) })
	entries = entries[:min(most, len(entries))]
	for i := range entries {
		entries[i].peek()
	}
	return entries, err
}

func (e *Entry) peek() {
	file, err := os.Open(e.Path)
	if err == nil {
		defer file.Close()
		e.Header, e.Branches, err = run.Peek(file, e.file.Size())
	}
	e.Preset, e.Damage = nil, err
}

// Open opens a kept run.
func (e Entry) Open() (*presets.Preset, *run.Run, error) { return presets.OpenRun(e.Path) }

// Delete removes a kept run for good.
func (e Entry) Delete() error { return os.Remove(e.Path) }

// A Slot is the file in which one workbench keeps its run. No two share one. Any
// goroutine may call its methods.
type Slot struct {
	Path string
	from *Entry // never changed

	mu              sync.Mutex
	written, closed bool
}

// NewSlot names a file, but does not make it. If the run was opened from an
// entry, the slot takes that one's place when it is first written.
func (s *Store) NewSlot(model string, from *Entry) *Slot {
	const randomLetters = 8
	name := model + time.Now().Format("-20060102-150405-") + strings.ToLower(rand.Text()[:randomLetters]) + presets.RunExtension
	return &Slot{Path: filepath.Join(s.Runs, name), from: from}
}

// Keep writes the run to the slot. With last, it is the final time.
func (s *Slot) Keep(p *presets.Preset, snapshot *run.Snapshot, last bool) error {
	// Fewer checkpoints keep a frequent save light; going back makes them again.
	const checkpointBytes = 2 << 20
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil
	}
	s.closed = last
	var file bytes.Buffer
	if err := errors.Join(p.WriteRun(&file, snapshot, checkpointBytes), os.MkdirAll(filepath.Dir(s.Path), 0o700)); err != nil {
		return cannotWrite(s.Path, err)
	}
	if err := write(s.Path, file.Bytes(), 0o600); err != nil {
		return err
	}
	// The slot now holds all that the entry did, unless another workbench has written that since.
	if from := s.from; from != nil && !s.written {
		s.written = true
		if now, err := os.Stat(from.Path); err == nil && os.SameFile(now, from.file) && now.ModTime().Equal(from.Kept) {
			return from.Delete()
		}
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
