package run

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"gainfield/sim"
	"gainfield/sim/npz"
)

// Format is the version of the run file that Write writes, and the newest that Open reads.
const Format = 1

const manifestName = "run.json"

// A Header is what a run file says of itself.
type Header struct {
	Format int    `json:"format"`
	Model  string `json:"model"`
	// Name is the preset's, and Preset is the whole of it, which this package does not read.
	Name   string          `json:"name"`
	Preset json.RawMessage `json:"preset"`

	// Where the run stands. The branches say the same; this is for other readers.
	Branch   int         `json:"branch"`
	Seed     uint64      `json:"seed"`
	Step     int64       `json:"step"`
	Settings sim.Values  `json:"settings"` // in force at Step
	Events   []sim.Event `json:"events"`
	Hash     string      `json:"state_sha256"`

	// DataFlags read the run's data, if it has any. Only Peek fills them in.
	DataFlags []string `json:"-"`
}

type manifest struct {
	Header
	Data     *storedData    `json:"data,omitempty"`
	Origins  []storedOrigin `json:"origins"`
	Branches []storedBranch `json:"branches"`
}

type storedOrigin struct {
	Seed     uint64      `json:"seed"`
	Settings sim.Values  `json:"settings"`
	Events   []sim.Event `json:"events"`
	Phases   []sim.Phase `json:"phases"`
	Steps    int64       `json:"steps"`
	// World names the arrays of its world, if they are those with plain names.
	World []string `json:"world,omitempty"`
}

type storedBranch struct {
	Branch
	Origin  int     `json:"origin"` // counted from 0
	Spacing int64   `json:"spacing"`
	States  []int64 `json:"states"` // their steps
	Since   int64   `json:"since"`
}

// The prefixes of the names of arrays.
func originPrefix(i int, part string) string  { return fmt.Sprintf("origin/%d/%s/", i, part) }
func branchPrefix(id int, part string) string { return fmt.Sprintf("branch/%d/%s/", id, part) }

func place(all sim.Arrays, prefix string, some sim.Arrays) {
	for name, array := range some {
		all[prefix+name] = array
	}
}

// listed makes an empty list be written as one, not as null.
func listed[T any](list []T) []T { return append([]T{}, list...) }

// Keeping says how much a file holds of what could be had otherwise.
type Keeping struct {
	CheckpointBytes int64 // about, of the checkpoints that could be made again
	DataApart       bool  // the numbers of a user's data are left to WriteData
}

// Whole keeps all there is.
var Whole = Keeping{CheckpointBytes: CheckpointBytes}

// Write writes the run as a NumPy .npz file.
func (s *Snapshot) Write(w io.Writer, name string, preset json.RawMessage, keep Keeping) error {
	m := manifest{Header: Header{Format, s.Spec.Kind.Name, name, preset, s.ID, s.Spec.Seed, s.Step, s.Values, listed(s.Spec.Events), s.State.Hash(), nil}}
	arrays, stacks := maps.Clone(s.State), map[string][]sim.Array{}
	place(arrays, "", s.origin.world)
	if data := s.Spec.Kind.Data; data != nil {
		if m.Data = (&storedData{*data, keep.DataApart}); !keep.DataApart {
			place(arrays, "", dataArrays(data))
		}
	}
	var now Twin
	for name := range s.Curves {
		points, err := s.wholeCurve(name, &now)
		if err != nil {
			return err
		}
		arrays["curve/"+name] = pointsArray(points, false)
	}
	var origins []*origin
	var bytes int64
	for _, b := range s.tree {
		bytes += b.checkpoints.bytes
	}
	for _, b := range s.tree {
		at := slices.Index(origins, b.origin)
		if plan := b.origin.plan; at < 0 {
			at, origins = len(origins), append(origins, b.origin)
			m.Origins = append(m.Origins, storedOrigin{plan.Seed, plan.Values, listed(plan.Events), listed(plan.Phases), plan.Steps, nil})
			place(arrays, originPrefix(at, "initial"), b.origin.initial)
			if b.origin == s.origin {
				m.Origins[at].World = slices.Sorted(maps.Keys(b.origin.world))
			} else {
				place(arrays, originPrefix(at, "world"), b.origin.world)
			}
		}
		states := s.statesToStore(b, int((bytes+keep.CheckpointBytes-1)/keep.CheckpointBytes))
		stored := storedBranch{Branch: b.Branch, Origin: at, Spacing: b.checkpoints.spacing, Since: b.since, States: []int64{}}
		stored.Edits = listed(b.Edits)
		for _, c := range states {
			stored.States = append(stored.States, c.step)
		}
		m.Branches = append(m.Branches, stored)
		stack(arrays, stacks, b.ID, states)
		for name, points := range b.curves() {
			arrays[branchPrefix(b.ID, "curve")+name] = pointsArray(points, true)
		}
		for _, t := range b.traces {
			arrays[branchPrefix(b.ID, "open")+t.name] = sim.Doubles([]float64{float64(t.low), t.sum, float64(t.high)})
		}
	}
	text, err := json.MarshalIndent(m, "", " ")
	if err != nil {
		return err
	}
	return npz.Write(w, manifestName, text, arrays, stacks)
}

// wholeCurve returns a curve with a last point at the snapshot's step, if the branch
// ends there between two of the curve's own. It loads the twin only if it must measure.
func (s *Snapshot) wholeCurve(name string, now *Twin) ([]Point, error) {
	points := s.Curves[name]
	if s.Step != s.Reached || len(points) == 0 || points[len(points)-1].Step == s.Step {
		return points, nil
	}
	b := s.tree[slices.IndexFunc(s.tree, func(b *branch) bool { return b.ID == s.ID })]
	for _, open := range b.traces {
		if steps := s.Step - max(points[len(points)-1].Step, b.since); open.name == name && steps > 0 {
			return append(points, Point{Step: s.Step, Mean: open.sum / float64(steps)}), nil
		}
	}
	if err := now.Show(s); err != nil {
		return nil, err
	}
	return append(points, Point{Step: s.Step, Mean: now.Measure(name).Value}), nil
}

// statesToStore returns every nth checkpoint of a branch, with those that cannot
// be made again, those that prove it, its last state and its present one.
func (s *Snapshot) statesToStore(b *branch, nth int) []checkpoint {
	c := b.checkpoints
	first, last := c.upTo(c.root), c.upTo(b.Reached-1)-1
	c.saved = nil
	for i, saved := range b.checkpoints.saved {
		if i <= first || i >= last || (i+1)%max(1, nth) == 0 {
			c.saved = append(c.saved, saved)
		}
	}
	c.insert(c.tip)
	if b.ID == s.ID && !b.hasEventsAt(s.Step) {
		c.insert(checkpoint{s.Step, s.State})
	}
	return c.saved
}

// stack lays each array of some states end to end, beside a table of its shapes.
func stack(arrays sim.Arrays, stacks map[string][]sim.Array, id int, states []checkpoint) {
	if len(states) == 0 {
		return
	}
	for name, first := range states[0].state {
		var parts []sim.Array
		var shapes []float64
		for _, c := range states {
			parts = append(parts, c.state[name])
			for _, n := range c.state[name].Shape {
				shapes = append(shapes, float64(n))
			}
		}
		stacks[branchPrefix(id, "states")+name] = parts
		arrays[branchPrefix(id, "shapes")+name] = sim.Doubles(shapes, len(states), len(first.Shape))
	}
}

// pointsArray returns a row for each point: its step and mean, then if wanted its least and greatest.
func pointsArray(points []Point, ranges bool) sim.Array {
	columns := 2
	if ranges {
		columns = 4
	}
	data := make([]float64, 0, columns*len(points))
	for _, p := range points {
		data = append(data, []float64{float64(p.Step), p.Mean, p.Low, p.High}[:columns]...)
	}
	return sim.Doubles(data, len(points), columns)
}
