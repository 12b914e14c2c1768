package tui

import (
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"gainfield/presets"
	"gainfield/sim/run"
	"gainfield/views/export"
)

// least returns the shortest time of some work, which others on the machine can only lengthen.
func least(times int, work func()) (milliseconds float64) {
	milliseconds = math.Inf(1)
	for range times {
		began := time.Now()
		work()
		milliseconds = min(milliseconds, time.Since(began).Seconds()*1000)
	}
	return milliseconds
}

// allocated returns the megabytes that some work asks for.
func allocated(work func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / 1e6
}

// BenchmarkFile saves and opens whole runs. Run it with -benchtime 5x.
func BenchmarkFile(b *testing.B) {
	eachPreset(b, func(b *testing.B, p *presets.Preset) {
		twin, file := must(run.Train(b.Context(), p.Spec, p.Spec.Length(), run.Samples))(b), must(largeEnv(b).Store.File(filepath.Join(b.TempDir(), "a.npz")))(b)
		save := func() { must(0, file.Save(p, twin.Snapshot, true))(b) }
		open := func() {
			_, r, err := file.Open()
			must(r, err)(b)
		}
		saving, opening := math.Inf(1), math.Inf(1)
		for b.Loop() {
			saving, opening = min(saving, least(1, save)), min(opening, least(1, open))
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(saving, "save-ms")
		b.ReportMetric(opening, "open-ms")
		b.ReportMetric(float64(must(os.Stat(file.Path))(b).Size())/1e6, "file-MB")
		b.ReportMetric(allocated(save), "save-MB")
		b.ReportMetric(allocated(open), "open-MB")
	})
}

// BenchmarkExport writes out every figure of a whole run. Run it with -benchtime 3x.
func BenchmarkExport(b *testing.B) {
	eachPreset(b, func(b *testing.B, p *presets.Preset) {
		twin := must(run.Train(b.Context(), p.Spec, p.Spec.Length(), run.Samples))(b)
		for _, entry := range run.Figures(twin.Catalog) {
			b.Run(entry.Name, func(b *testing.B) {
				f, times := must(twin.Figure(entry.Name, 1, nil))(b), 0
				for b.Loop() {
					times++
				}
				b.ReportMetric(0, "ns/op")
				for _, extension := range []string{"svg", "pdf", "png", "csv"} {
					format := must(export.FormatOf("." + extension))(b)
					b.ReportMetric(least(times, func() { must(export.Encode(format, f))(b) }), extension+"-ms")
				}
			})
		}
	})
}
