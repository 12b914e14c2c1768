package cli

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"

	"gainfield/sim/study"
	"gainfield/views"
)

// csvRows writes the header of a sweep's CSV, and returns the writer of its
// rows. A measure with no value is an empty cell.
func csvRows(w io.Writer, plan study.Sweep) (func(study.Row) error, error) {
	out := csv.NewWriter(w)
	header := []string{"preset", "seed"}
	for _, v := range plan.Vary {
		header = append(header, v.Setting.Name)
	}
	header = append(append(append(header, "step", "diverged"), plan.Measures...), "state_sha256")
	return func(row study.Row) error {
		record := []string{views.CSVText(row.Preset), strconv.FormatUint(row.Seed, 10)}
		for _, v := range plan.Vary {
			record = append(record, row.Settings[v.Setting.Name].String())
		}
		record = append(record, strconv.FormatInt(row.Step, 10), strconv.FormatBool(row.Diverged))
		for _, name := range plan.Measures {
			cell := ""
			if value := float64(row.Measures[name]); !math.IsNaN(value) {
				cell = strconv.FormatFloat(value, 'g', -1, 64)
			}
			record = append(record, cell)
		}
		return out.WriteAll([][]string{append(record, row.Hash)})
	}, out.WriteAll([][]string{header})
}
