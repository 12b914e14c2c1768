package presets

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gainfield/sim"
	"gainfield/sim/run"
)

// RunExtension ends the name of a saved run.
const RunExtension = ".npz"

// IsRun reports whether a source names a saved run.
func IsRun(source string) bool { return strings.EqualFold(filepath.Ext(source), RunExtension) }

// stored is a preset as a run file holds it: whole, so that the run outlives
// any change to the files that it came from.
type stored struct {
	Source string `json:"source"`
	TOML   string `json:"toml"`
}

// WriteRun writes a run of the preset.
func (p *Preset) WriteRun(w io.Writer, s *run.Snapshot, keep run.Keeping) error {
	text, err := p.TOML(p.Spec)
	if err != nil {
		return err
	}
	source := p.Source
	if IsFile(source) {
		source = filepath.Base(source) // a run is passed around, and its author's folders are private
	}
	whole, err := json.Marshal(stored{source, string(text)})
	if err != nil {
		return err
	}
	return s.Write(w, p.Name, whole, keep)
}

// DataBeside returns the path at which a run's data is, if it is kept apart.
func DataBeside(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ".table" }

// reading opens a file for as long as it takes to read it.
func reading(path string, read func(from io.ReaderAt, size int64) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := read(file, info.Size()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// OpenRun opens a saved run, with its preset.
func OpenRun(path string) (p *Preset, r *run.Run, err error) {
	apart := func() (data sim.Arrays, err error) {
		err = reading(DataBeside(path), func(from io.ReaderAt, size int64) (err error) {
			data, err = run.ReadData(from, size)
			return err
		})
		return data, err
	}
	err = reading(path, func(from io.ReaderAt, size int64) (err error) {
		p, r, err = readRun(from, size, apart)
		return err
	})
	return p, r, err
}

// ReadRun reads a saved run that holds its own data, if it has any.
func ReadRun(from io.ReaderAt, size int64) (*Preset, *run.Run, error) {
	return readRun(from, size, func() (sim.Arrays, error) { return nil, fs.ErrNotExist })
}

// readRun does not verify the preset's figures and claims, since the run must
// open even if some of them are no more.
func readRun(from io.ReaderAt, size int64, apart func() (sim.Arrays, error)) (*Preset, *run.Run, error) {
	r, header, err := run.Open(from, size, Models(), apart)
	if err != nil {
		return nil, nil, err
	}
	var s stored
	if err := json.Unmarshal(header.Preset, &s); err != nil || len(s.TOML) > 4*MaxFileBytes {
		return nil, nil, errors.New("its preset is damaged")
	}
	p, err := newShelf(func(kind *sim.Kind) (*sim.Kind, error) {
		if kind.Name != r.Kind().Name {
			return nil, fmt.Errorf("it is for the model %s, and the run is of %s", kind.Name, r.Kind().Name)
		}
		return r.Kind(), nil
	}).parse(header.Name, []byte(s.TOML))
	if err != nil {
		return nil, nil, fmt.Errorf("its preset is damaged: %w", err)
	}
	if _, err := p.Cases(); err != nil {
		p.claimOrder = nil
	}
	p.Source = s.Source
	return p, r, nil
}

// Command returns the arguments of gainfield that train a spec of the preset to a step.
func (p *Preset) Command(spec sim.Spec, step int64) ([]string, error) {
	base := p.Spec
	if !IsFile(p.Source) { // the built-in preset may have changed since the run was saved
		builtin, err := newShelf(func(*sim.Kind) (*sim.Kind, error) { return spec.Kind, nil }).builtin(p.Source)
		if err != nil {
			return nil, errors.New("its preset is not built in any more")
		}
		base = builtin.Spec
	}
	args := []string{"train", p.Source, "--seed", fmt.Sprint(spec.Seed)}
	switch data := spec.Kind.Data; {
	case data.IsExample():
		return nil, errors.New("commands learn from files, and this is a generated example")
	case data != nil:
		args = append(args, data.Flags...)
	}
	for _, change := range sim.Differences(spec, base) {
		args = append(args, "--set", change)
	}
	planned := base.Events
	for _, e := range spec.Events {
		if len(planned) > 0 && e == planned[0] {
			planned = planned[1:]
		} else if e.Step <= step {
			args = append(args, "--at", e.String())
		}
	}
	if len(planned) > 0 && planned[0].Step <= step || !slices.Equal(spec.Phases, base.Phases) {
		return nil, errors.New("it lacks some of its preset's own events, which no flag can take away")
	}
	return append(args, "--steps", fmt.Sprint(step)), nil
}
