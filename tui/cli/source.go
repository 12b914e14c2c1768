package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gainfield/presets"
	"gainfield/sim"
	"gainfield/sim/run"
	"gainfield/sim/study"

	"github.com/spf13/cobra"
)

const sourceHelp = "\n\nSOURCE is a preset's name (see `gainfield list`) or the path of a preset's .toml file or a saved run's .npz.\nOn a saved run, --seed, --set and --at act as the same edits would in the workbench."

// source holds the flags that go with a SOURCE.
type source struct {
	seed, steps string
	set, at     []string
}

// A job is a SOURCE with its flags applied.
type job struct {
	preset *presets.Preset
	study.Setup
	saved *run.Run // if the SOURCE is one
}

// start returns the job's run, where it stands.
func (j job) start(detail run.Detail) (*run.Run, error) {
	if j.saved != nil {
		return j.saved, nil
	}
	return run.New(j.Spec, detail)
}

// declare adds the flags to a command, with --steps if it trains to a step.
func (s *source) declare(cmd *cobra.Command, stops bool) {
	flags := cmd.Flags()
	flags.StringVar(&s.seed, "seed", "", "the seed `N` of the weights and the trials (default 1)")
	flags.StringArrayVar(&s.set, "set", nil, "start with `NAME=VALUE` (repeatable)")
	flags.StringArrayVar(&s.at, "at", nil, "set a setting or do an action in mid-run: `STEP:NAME=VALUE` (repeatable)")
	if stops {
		flags.StringVar(&s.steps, "steps", "", "stop at step `N`, not at the preset's last")
	}
	if cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = completeSource
	}
	completeFlag(cmd, "set", completeSetting)
	completeFlag(cmd, "at", completeEvent)
}

// load returns the job of a SOURCE. A saved run is edited and goes on.
func (s *source) load(ctx context.Context, name string) (job, error) {
	if !presets.IsRun(name) {
		return s.loadFresh(name)
	}
	preset, r, err := presets.OpenRun(name)
	if err == nil {
		err = s.edit(ctx, preset, r)
	}
	if err != nil {
		return job{}, err
	}
	return s.stopping(job{preset, study.Setup{Spec: r.Snapshot().Spec, Stop: r.End()}, r})
}

// loadFresh returns a job that starts at step 0: for a saved run, from the values that it shows.
func (s *source) loadFresh(name string) (job, error) {
	var j job
	var err error
	if presets.IsRun(name) {
		var r *run.Run
		if j.preset, r, err = presets.OpenRun(name); err == nil {
			j.Spec = r.Snapshot().Shown(j.preset.Spec.Events)
		}
	} else if j.preset, err = presets.Open(name); err == nil {
		j.Spec = j.preset.Spec
	}
	if err == nil {
		j.Spec, err = s.values(j.Spec)
	}
	if err == nil {
		j.Spec, err = study.Condition{At: s.at}.Apply(j.Spec)
	}
	if err == nil {
		err = j.Check()
	}
	if err != nil {
		return job{}, err
	}
	j.Stop = j.Length()
	return s.stopping(j)
}

func (s *source) stopping(j job) (job, error) {
	if s.steps == "" {
		return j, nil
	}
	var err error
	if j.Stop, err = sim.ParseSteps(s.steps); err != nil {
		return job{}, fmt.Errorf("--steps: %w", err)
	}
	return j, nil
}

// values returns a spec with the seed and the settings of the flags.
func (s *source) values(spec sim.Spec) (_ sim.Spec, err error) {
	if s.seed != "" {
		if spec.Seed, err = sim.ParseSeed(s.seed); err != nil {
			return spec, err
		}
	}
	for _, text := range s.set {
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

// edit applies the flags to a saved run. Another seed, or a setting that shapes
// the network, starts a branch at step 0; a live setting takes effect where the run is.
func (s *source) edit(ctx context.Context, preset *presets.Preset, r *run.Run) error {
	shown := r.Snapshot().Shown(preset.Spec.Events)
	wanted, err := s.values(shown)
	if err != nil {
		return err
	}
	reshaped := func(setting sim.Setting) bool {
		return !setting.Live && wanted.Values[setting.Name] != shown.Values[setting.Name]
	}
	if wanted.Seed != shown.Seed || slices.ContainsFunc(shown.Kind.Settings, reshaped) {
		err = r.Restart(wanted)
	}
	for _, text := range s.set {
		name, value, _ := strings.Cut(text, "=")
		if setting, _ := shown.Kind.Setting(name); setting.Live && err == nil {
			err = r.Edit(name, value)
		}
	}
	if err != nil {
		return err
	}
	wanted.Events = nil
	if wanted, err = (study.Condition{At: s.at}).Apply(wanted); err != nil {
		return err
	}
	step := r.Step()
	for _, e := range wanted.Events {
		if err := r.EditAt(ctx, e); err != nil {
			return err
		}
	}
	return r.Seek(ctx, step)
}

// warn points out flags that will have no effect, and a run that cannot be replayed.
func (s *source) warn(cmd *cobra.Command, j job) {
	if j.saved != nil && j.saved.Branch().Root > 0 {
		cmd.PrintErrf("gainfield: note: up to step %d this run was trained under other arithmetic, so only its stored steps can be visited there\n", j.saved.Branch().Root)
	}
	for _, e := range j.Events {
		if e.Step > j.Stop && s.at != nil && !slices.Contains(j.preset.Spec.Events, e) {
			cmd.PrintErrf("gainfield: note: the event %s comes after the last step, %d\n", e, j.Stop)
		}
	}
	for _, text := range s.set {
		name, _, _ := strings.Cut(text, "=")
		if setting, err := j.Kind.Setting(name); err == nil && !setting.Applies(j.Values) {
			cmd.PrintErrf("gainfield: note: %s applies only when %s is %s\n", setting.Name, setting.When.Setting, strings.Join(setting.When.Is, " or "))
		}
	}
}

// oneSource is the Args of a command that takes a SOURCE, and more if others is true.
func oneSource(others bool) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0:
			return fmt.Errorf("%s needs a preset, as in `%s %s`; `gainfield list` names them", cmd.Name(), cmd.CommandPath(), "location")
		case len(args) > 1 && !others:
			return fmt.Errorf("%s takes one preset, and %q is a second; a setting is given as --set NAME=VALUE", cmd.Name(), args[1])
		}
		return nil
	}
}
