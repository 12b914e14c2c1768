package cli

import (
	"fmt"
	"slices"
	"strings"

	"gainfield/presets"
	"gainfield/sim"
	"gainfield/sim/study"

	"github.com/spf13/cobra"
)

const sourceHelp = "\n\nSOURCE is a preset's name (see `gainfield list`) or the path of a preset's .toml file."

// source holds the flags that go with a SOURCE.
type source struct {
	seed, steps string
	set, at     []string
}

// A job is a SOURCE with its flags applied.
type job struct {
	preset *presets.Preset
	study.Setup
}

// declare adds the flags to a command, with --steps if it trains to a step.
func (s *source) declare(cmd *cobra.Command, stops bool) {
	flags := cmd.Flags()
	flags.StringVar(&s.seed, "seed", "1", "the seed `N` of the weights and the trials")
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

func (s *source) load(name string) (job, error) {
	preset, err := presets.Open(name)
	if err != nil {
		return job{}, err
	}
	spec := preset.Spec
	if spec.Seed, err = sim.ParseSeed(s.seed); err != nil {
		return job{}, err
	}
	for _, text := range s.set {
		name, value, ok := strings.Cut(text, "=")
		if !ok {
			return job{}, fmt.Errorf("--set %q: want NAME=VALUE, such as %s=%s", text, spec.Kind.Settings[0].Name, spec.Kind.Settings[0].Default)
		}
		if name == "seed" || name == "steps" {
			return job{}, fmt.Errorf("%s is not a setting: write --%s %s", name, name, value)
		}
		if spec, err = spec.Set(name, value); err != nil {
			return job{}, err
		}
	}
	if spec, err = (study.Condition{At: s.at}).Apply(spec); err != nil {
		return job{}, err
	}
	j := job{preset, study.Setup{Spec: spec, Stop: spec.Length()}}
	if s.steps != "" {
		if j.Stop, err = sim.ParseSteps(s.steps); err != nil {
			return job{}, fmt.Errorf("--steps: %w", err)
		}
	}
	return j, spec.Check()
}

// warnUnused points out flags that will have no effect.
func (s *source) warnUnused(cmd *cobra.Command, j job) {
	for _, e := range j.Events {
		if e.Step > j.Stop && !slices.Contains(j.preset.Spec.Events, e) {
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
