package presets

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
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

// WriteRun writes a run of the preset, with about the given bytes of checkpoints.
func (p *Preset) WriteRun(w io.Writer, s *run.Snapshot, checkpointBytes int64) error {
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
	return s.Write(w, p.Name, whole, checkpointBytes)
}

// OpenRun opens a saved run, with its preset.
func OpenRun(path string) (*Preset, *run.Run, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, nil, err
	}
	p, r, err := ReadRun(file, info.Size())
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, r, nil
}

// ReadRun reads a saved run. Its preset's figures and claims are not verified,
// since the run must open even if some of them are no more.
func ReadRun(from io.ReaderAt, size int64) (*Preset, *run.Run, error) {
	r, header, err := run.Open(from, size, Models())
	if err != nil {
		return nil, nil, err
	}
	var s stored
	if err := json.Unmarshal(header.Preset, &s); err != nil || len(s.TOML) > 4*MaxFileBytes {
		return nil, nil, errors.New("its preset is damaged")
	}
	p, err := shelf{}.parse(header.Name, []byte(s.TOML))
	if err == nil && p.Model != header.Model {
		err = fmt.Errorf("it is for the model %s, and the run is of %s", p.Model, header.Model)
	}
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
		builtin, err := Builtin(p.Source)
		if err != nil || builtin.Spec.Kind != spec.Kind {
			return nil, errors.New("its preset is not built in any more")
		}
		base = builtin.Spec
	}
	args := []string{"train", p.Source, "--seed", fmt.Sprint(spec.Seed)}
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
