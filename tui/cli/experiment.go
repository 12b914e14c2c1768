package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gainfield/sim"
	"gainfield/tui/experiment"
	"gainfield/views"

	tea "charm.land/bubbletea/v2"
	"github.com/adrg/xdg"
	"github.com/spf13/cobra"
)

// sittingsFolder is where the user's sittings are kept.
func sittingsFolder() experiment.Folder {
	return experiment.Folder(filepath.Join(xdg.StateHome, "gainfield", "sittings"))
}

func experimentCommand() *cobra.Command {
	var seed string
	var pool, asCSV bool
	cmd := &cobra.Command{
		Use: "experiment [SITTING.csv...]", Short: experiment.Title,
		Long: experiment.Summary + "\nEach sitting is kept as a CSV file in " + string(sittingsFolder()) + ".\n" +
			"Given files, or --pool for all that are kept, it prints their pooled result and needs no terminal.",
		Example: "  gainfield experiment\n  gainfield experiment --pool\n  gainfield experiment class/*.csv --csv > class.csv",
		RunE: func(cmd *cobra.Command, files []string) error {
			if !pool && !asCSV && len(files) == 0 {
				return sit(cmd, seed)
			}
			if seed != "" {
				return errors.New("--seed is for a new sitting: leave it out to print those that have been sat")
			}
			sittings, err := gatherSittings(cmd, files, pool || len(files) == 0)
			if err != nil {
				return err
			}
			if asCSV {
				return experiment.WriteCSV(cmd.OutOrStdout(), true, slices.Concat(sittings...)...)
			}
			return printResult(newPrinter(cmd), experiment.Pool(sittings...))
		},
	}
	cmd.Flags().StringVar(&seed, "seed", "", "the seed of the trials (default: a new one)")
	cmd.Flags().BoolVar(&pool, "pool", false, "print the result of all kept sittings together")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print the sittings' trials as one CSV file")
	return cmd
}

func sit(cmd *cobra.Command, seedText string) (err error) {
	const seeds = 1_000_000 // few enough digits for a file's name
	seed := rand.Uint64N(seeds)
	if seedText != "" {
		if seed, err = sim.ParseSeed(seedText); err != nil {
			return err
		}
	}
	if !canDraw(os.Stdout) || !canDraw(os.Stdin) {
		return errors.New("the experiment needs a terminal; without one, `gainfield experiment --pool` prints past sittings")
	}
	profile := profileOf(os.Stdout)
	test := experiment.New(experiment.Options{
		Theme: views.NewTheme(coloursOf[profile], glyphsOf(cmd), false), Store: sittingsFolder(), Seed: seed, Done: tea.Quit, Suspend: tea.Suspend,
	})
	_, err = tea.NewProgram(test, tea.WithContext(cmd.Context()), tea.WithColorProfile(profile), tea.WithoutSignalHandler()).Run()
	if errors.Is(err, tea.ErrInterrupted) || cmd.Context().Err() != nil {
		return nil
	}
	return err
}

// gatherSittings reads the files, and the kept sittings if asked. One of those
// that cannot be read is left out with a warning; a named file is an error.
func gatherSittings(cmd *cobra.Command, files []string, kept bool) (all []experiment.Sitting, err error) {
	if kept {
		if all, err = sittingsFolder().Sittings(); err != nil {
			cmd.PrintErrln("gainfield: left out:", views.Safe(err.Error()))
		}
	}
	for _, file := range files {
		some, err := experiment.ReadFile(file)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("no sittings in %s: `gainfield experiment` makes one", cmp.Or(strings.Join(files, ", "), string(sittingsFolder())))
	}
	return experiment.Sittings(slices.Concat(all...)), nil
}

func printResult(out *printer, result experiment.Result) error {
	const height = 18
	f := result.Figure()
	if result.Sittings == 0 {
		return errors.New("no sitting has a whole block of 40 trials, so there is no curve; --csv prints the trials")
	}
	out.lines(f.Title)
	out.lines(views.Draw(f.Body, views.Options{Width: out.prose(), Height: height, Theme: out.Theme}).Rows...)
	out.table(result.Table())
	out.lines(views.Wrap(strings.Join(append(result.Findings(), f.Reading), " "), out.prose())...)
	return out.done()
}
