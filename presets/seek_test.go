package presets_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"gainfield/presets"
	"gainfield/sim/run"
)

// BenchmarkSeek reaches random steps of long runs. Run it with -benchtime 200x.
func BenchmarkSeek(b *testing.B) {
	for _, long := range []struct {
		preset string
		steps  int64
	}{{"location", 1e7}, {"area7a", 1e7}, {"imax-depth", 1000}} {
		b.Run(long.preset, func(b *testing.B) {
			r := must(run.New(must(presets.Builtin(long.preset))(b).Spec, run.Samples))(b)
			seek := func(step int64) time.Duration {
				began := time.Now()
				if err := r.Seek(b.Context(), step); err != nil {
					b.Fatal(err)
				}
				return time.Since(began)
			}
			seek(long.steps)
			var worst time.Duration
			for b.Loop() {
				worst = max(worst, seek(rand.Int64N(long.steps)))
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}
