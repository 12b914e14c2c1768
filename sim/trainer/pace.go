package trainer

import "math"

// A Pace is how fast a watched run goes, in notches from the usual one.
type Pace int

// The ends and the middle of the range of paces.
const (
	Slowest Pace = -5
	Usual   Pace = 0
	FlatOut Pace = 3
)

var paces = map[Pace]struct {
	name   string
	factor float64
}{
	Slowest: {"1 step/s", 0},
	-4:      {"÷100", 0.01},
	-3:      {"÷30", 1.0 / 30},
	-2:      {"÷10", 0.1},
	-1:      {"÷3", 1.0 / 3},
	Usual:   {"×1", 1},
	1:       {"×3", 3},
	2:       {"×10", 10},
	FlatOut: {"flat out", math.Inf(1)},
}

func (p Pace) String() string { return paces[p].name }

// rate returns the steps a second at a step of a run of the given length. At
// the usual pace the step grows as a power of time: the run takes about 20
// seconds, and its start, where most happens, gets most of them. A longer run
// takes a higher power, and a short one goes almost evenly.
func (p Pace) rate(step, length int64) float64 {
	const seconds = 20
	whole := float64(length)
	power := min(max(math.Log10(whole)-1.5, 1), 3)
	done := min(max(float64(step), 10, whole/5000)/whole, 1)
	return max(1, paces[p].factor*power*whole/seconds*math.Pow(done, 1-1/power))
}
