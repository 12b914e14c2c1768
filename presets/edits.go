package presets

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gainfield/sim"
	"gainfield/sim/run"
	"gainfield/sim/study"
)

// Edits are the flags that change a preset or a saved run, as they were typed.
type Edits struct {
	Seed    string
	Set, At []string
}

// Declare adds the flags.
func (e *Edits) Declare(flags *pflag.FlagSet) {
	flags.StringVar(&e.Seed, "seed", "", "the seed `N` of the weights and the trials (default 1)")
	flags.StringArrayVar(&e.Set, "set", nil, "start with `NAME=VALUE` (repeatable)")
	flags.StringArrayVar(&e.At, "at", nil, "set a setting or do an action in mid-run: `STEP:NAME=VALUE` (repeatable)")
}

// Any reports whether any of the flags was given.
func (e Edits) Any() bool { return e.Seed != "" || len(e.Set)+len(e.At) > 0 }

// Apply returns a spec with the edits, or says why that cannot be run.
func (e Edits) Apply(spec sim.Spec) (sim.Spec, error) {
	spec, err := e.values(spec)
	if err == nil {
		spec, err = study.Condition{At: e.At}.Apply(spec)
	}
	if err == nil {
		err = spec.Check()
	}
	return spec, err
}

// values returns a spec with the seed and the settings of the edits.
func (e Edits) values(spec sim.Spec) (_ sim.Spec, err error) {
	if e.Seed != "" {
		if spec.Seed, err = sim.ParseSeed(e.Seed); err != nil {
			return spec, err
		}
	}
	for _, text := range e.Set {
		name, value, ok := strings.Cut(text, "=")
		if !ok {
			return spec, fmt.Errorf("--set %q: want NAME=VALUE, such as %s=%s", text, spec.Kind.Settings[0].Name, spec.Kind.Settings[0].Default)
		}
		if name == "seed" || name == "steps" {
			return spec, fmt.Errorf("%s is not a setting: write --%s %s", name, name, value)
		}
		if spec, err = spec.Set(name, value); err != nil {
			return spec, err
		}
	}
	return spec, nil
}

// ApplyToRun applies the edits to a saved run. Another seed, or a setting that shapes
// the network, starts a branch at step 0; a live setting takes effect where the run is.
func (e Edits) ApplyToRun(ctx context.Context, preset *Preset, r *run.Run) error {
	shown := r.Snapshot().Shown(preset.Spec.Events)
	wanted, err := e.values(shown)
	if err != nil {
		return err
	}
	reshaped := func(setting sim.Setting) bool {
		return !setting.Live && wanted.Values[setting.Name] != shown.Values[setting.Name]
	}
	events := wanted
	events.Events = nil
	if wanted.Seed != shown.Seed || slices.ContainsFunc(shown.Kind.Settings, reshaped) {
		err = r.Restart(wanted)
	} else {
		for _, text := range e.Set {
			name, _, _ := strings.Cut(text, "=")
			if setting, _ := shown.Kind.Setting(name); setting.Live { // values has found it
				events = events.WithEvents(sim.Event{Step: r.Step(), Name: setting.Name, Arg: wanted.Values[setting.Name].String()})
			}
		}
	}
	if err == nil {
		events, err = study.Condition{At: e.At}.Apply(events)
	}
	if err != nil {
		return err
	}
	step := r.Step()
	for _, event := range events.Events {
		if err := r.EditAt(ctx, event); err != nil {
			return err
		}
	}
	return r.Seek(ctx, step)
}
