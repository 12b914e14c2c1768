// Package store keeps runs and figures in files: those that a person names, and
// the runs that are kept for them unasked. Every write is atomic, so a failure
// leaves the old file whole.
//
// It is the one package of the screens that touches files.
package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/google/renameio/v2/maybe"

	"gainfield/presets"
	"gainfield/sim/figure"
	"gainfield/sim/run"
	"gainfield/views/export"
)

// A Store is one person's files.
type Store struct {
	Runs   string // the folder of the runs that are kept unasked
	Folder string // the folder in which names are looked up; "" is the current one
}

// Path returns the whole path of a file that a person has named.
func (s *Store) Path(name string) (string, error) {
	if name = strings.TrimSpace(name); name == "" {
		return "", errors.New("the file needs a name")
	}
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(s.Folder, name)
	}
	return filepath.Abs(name)
}

// Check says why a file could not be written, before the work that is to fill it.
// Unless replace is set, one that exists is refused with fs.ErrExist.
func Check(path string, replace bool) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is a folder or a device", path)
	case err == nil && !replace:
		return fmt.Errorf("%s: %w", path, fs.ErrExist)
	}
	trial, err := os.CreateTemp(filepath.Dir(path), ".gainfield")
	if err != nil {
		return cannotWrite(path, err)
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// cannotWrite names the file and the cause, but not the temporary file that met it.
func cannotWrite(path string, err error) error {
	if cause, ok := errors.AsType[syscall.Errno](err); ok {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// Write writes a file that a person has named.
func Write(path string, data []byte, replace bool) error {
	if err := Check(path, replace); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a link stays a link
	}
	return write(path, data, 0o644)
}

func write(path string, data []byte, mode fs.FileMode) error {
	if err := maybe.WriteFile(path, data, mode); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

// Save writes a run, with all its checkpoints, to a file that a person has named.
func Save(path string, p *presets.Preset, s *run.Snapshot, replace bool) error {
	var file bytes.Buffer
	if err := p.WriteRun(&file, s, run.CheckpointBytes); err != nil {
		return cannotWrite(path, err)
	}
	return Write(path, file.Bytes(), replace)
}

// Export writes figures to a file that a person has named.
func Export(path string, format export.Format, replace bool, figures ...figure.Figure) error {
	data, err := export.Encode(format, figures...)
	if err != nil {
		return cannotWrite(path, err)
	}
	return Write(path, data, replace)
}
