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
	presets.Edits
	steps string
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
	return run.NewEdited(j.Spec, j.preset.Spec.Events, detail)
}

// declare adds the flags to a command, with --steps if it trains to a step.
func (s *source) declare(cmd *cobra.Command, stops bool) {
	flags := cmd.Flags()
	s.Declare(flags)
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
		err = s.ApplyToRun(ctx, preset, r)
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
		j.Spec, err = s.Apply(j.Spec)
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

// warn points out flags that will have no effect, and a run that cannot be replayed.
func (s *source) warn(cmd *cobra.Command, j job) {
	if j.saved != nil && j.saved.Branch().Root > 0 {
		cmd.PrintErrf("gainfield: note: up to step %d this run was trained under other arithmetic, so only its stored steps can be visited there\n", j.saved.Branch().Root)
	}
	for _, e := range j.Events {
		if late := e.Step > j.Stop || e.Step == j.Stop && j.Kind.IsSetting(e); late && s.Any() && !slices.Contains(j.preset.Spec.Events, e) {
			cmd.PrintErrf("gainfield: note: the event %s has no effect by the last step, %d; --steps trains further\n", e, j.Stop)
		}
	}
	for _, text := range s.Set {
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
