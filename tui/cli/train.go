package cli

import (
	"context"
	"fmt"

	"gainfield/sim/figure"
	"gainfield/sim/run"
	"gainfield/sim/study"
	"gainfield/views"

	"github.com/spf13/cobra"
)

func trainCommand() *cobra.Command {
	var flags source
	var asJSON bool
	cmd := &cobra.Command{
		Use: "train SOURCE", Short: "Train without a screen, and print the measures", Args: oneSource(false),
		Long:    "Train without a screen, and print the measures. The exit status is 1 if training diverges." + sourceHelp,
		Example: "  gainfield train location\n  gainfield train stereo --seed 7 --set hidden=9 --at 50000:rate=0.1 --json",
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := flags.load(args[0])
			if err != nil {
				return err
			}
			flags.warnUnused(cmd, j)
			twin, err := train(cmd.Context(), j, run.Traces)
			if err != nil {
				return err
			}
			if asJSON {
				err = jsonTo(cmd.OutOrStdout(), "").Encode(study.ReportOn(twin, j.preset.Name, study.MeasureNames(twin.Catalog)))
			} else if !twin.Stuck() {
				err = printMeasures(newPrinter(cmd), j, twin)
			}
			if err == nil && twin.Stuck() {
				return twin.Diverged
			}
			return err
		},
	}
	flags.declare(cmd, true)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON")
	return cmd
}

// train runs a job to its last step, with a progress bar if that takes long.
func train(ctx context.Context, j job, detail run.Detail) (*run.Twin, error) {
	r, err := run.New(j.Spec, detail)
	if err != nil {
		return nil, err
	}
	bar := newProgress("steps")
	defer bar.clear()
	for arrived := false; !arrived; bar.report(r.Step(), j.Stop) {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("%w at step %s", ctx.Err(), figure.Count(r.Step()))
		}
		if arrived, err = r.Toward(j.Stop); err != nil {
			return nil, err
		}
	}
	twin := &run.Twin{}
	return twin, twin.Show(r.Snapshot())
}

func printMeasures(out *printer, j job, twin *run.Twin) error {
	table := figure.Table{Columns: []figure.Column{{}, {Numbers: true}, {Spare: true, Aside: true}}}
	for _, m := range twin.Catalog.Measures {
		reading, meaning := twin.Measure(m.Name), m.Meaning
		if reading.Why != nil {
			meaning = "No value: " + reading.Why.Error() + "."
		}
		table.Rows = append(table.Rows, figure.Row{Cells: []string{m.Name, reading.String(), meaning}})
	}
	out.lines(fmt.Sprintf("%s, seed %d, after %s", views.Safe(j.preset.Name), j.Seed, study.Count(int(twin.Step), twin.Catalog.Step)))
	out.table(table)
	return out.done()
}
