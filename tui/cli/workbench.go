package cli

import (
	"errors"
	"fmt"
	"os"

	"gainfield/presets"
	"gainfield/sim/run"
	"gainfield/tui"

	"github.com/spf13/cobra"
)

func workbenchCommand() *cobra.Command {
	var flags source
	var start tui.Start
	cmd := &cobra.Command{
		Use:   "gainfield [SOURCE]",
		Short: "Watch three classic models of vision learn, and take them apart",
		Long: "Watch three classic models of vision learn, step through training and take the result apart.\n" +
			"With no SOURCE it opens a picker, and with one the workbench. There, ? lists the keys." + sourceHelp,
		Example: "  gainfield\n  gainfield stereo --set hidden=2 --run",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && !presets.IsFile(args[0]) {
				cmd.SuggestionsMinimumDistance = 2
				if _, err := presets.Builtin(args[0]); err != nil && len(cmd.SuggestionsFor(args[0])) > 0 {
					return fmt.Errorf("no command or preset %q: did you mean %q?", args[0], cmd.SuggestionsFor(args[0])[0])
				}
			}
			if len(args) > 1 {
				return oneSource(false)(cmd, args)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				j, err := flags.load(cmd.Context(), args[0])
				if err != nil {
					return err
				}
				if start.Run, err = j.start(run.Samples); err != nil {
					return err
				}
				if start.Preset = j.preset; j.saved != nil {
					start.File, err = ownStore().File(args[0])
					start.Version = start.File.Version()
				}
				if err != nil {
					return err
				}
			} else if start.Running || flags.Any() {
				return errors.New("--run, --seed, --set and --at need a preset, as in `gainfield location --run`")
			}
			return screens(cmd, start, "the workbench needs a terminal; without one, use `gainfield train` or `gainfield draw`")
		},
	}
	flags.declare(cmd, false)
	cmd.Flags().BoolVar(&start.Running, "run", false, "begin training at once")
	return cmd
}

// screens shows the screens on this terminal or, with none, fails with the given advice.
func screens(cmd *cobra.Command, start tui.Start, advice string) error {
	if !canDraw(os.Stdout) || !canDraw(os.Stdin) {
		return errors.New(advice)
	}
	return tui.Run(cmd.Context(), tui.Env{Pool: newPool(), Store: ownStore(), Terminal: terminalOf(cmd)}, start)
}
