package presets_test

import (
	"runtime"
	"testing"

	"gainfield/presets"
	"gainfield/sim/study"
)

func TestEveryClaimFaresAsItsPresetExpects(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains every claim's runs and controls")
	}
	var cases []*study.Case
	for _, p := range must(presets.All())(t) {
		own := must(p.Cases())(t)
		if cases = append(cases, own...); len(own) == 0 {
			t.Errorf("%s makes no claim", p.Name)
		}
	}
	for _, j := range must(study.Judge(t.Context(), study.NewPool(runtime.GOMAXPROCS(0)), cases, 1, func(int, int) {}))(t) {
		t.Run(j.Preset+"/"+j.ID, func(t *testing.T) {
			if j.AsExpected() {
				return
			}
			for _, line := range j.Lines() {
				t.Error(line.Label, line.Text)
			}
		})
	}
}
