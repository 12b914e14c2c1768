package cases

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gainfield/sim"
)

// A Source deals out splits of some data.
type Source struct {
	*sim.Data
	splits sim.Shared[Split]
}

// A Split is the data as one run sees it: shuffled, parted into training and
// held-out rows, and scaled by the training rows alone. It never changes, and
// any goroutine may use it.
type Split struct {
	Data        *sim.Data
	ID          string // the same for two splits of a source only if they are alike
	Train, Test []int32
	First       *Side
	Second      *Side // for an identity map, First again
	world       sim.Arrays
	doubts      func() []string
}

// The arrays of a split's world.
const (
	trainArray   = "train_rows"
	testArray    = "test_rows"
	partnerArray = "partner_rows"
	meanSuffix   = "_mean"
	scaleSuffix  = "_scale"
)

var sideNames = [2]string{"first", "second"}

// heldOut returns how many rows a share is. It leaves at least two for training.
func heldOut(rows int, share float64) int {
	if share == 0 {
		return 0
	}
	return min(max(int(math.Round(share*float64(rows))), 1), rows-2)
}

// Split returns the split of a spec: its stored one, or else the one that its seed deals.
func (s *Source) Split(spec sim.Spec) (*Split, error) {
	world := spec.World
	if world == nil {
		world = s.deal(spec)
	}
	split, err := s.read(world)
	if err != nil {
		return nil, fmt.Errorf("the stored split does not fit the data: %w", err)
	}
	return s.splits.Get(split.ID, func() *Split { return split }), nil
}

func (s *Source) views() []*sim.View {
	if len(s.Second.Columns) == 0 {
		return []*sim.View{&s.First}
	}
	return []*sim.View{&s.First, &s.Second}
}

func (s *Source) deal(spec sim.Spec) sim.Arrays {
	shuffled := func(stream string) []float32 {
		rows := make([]float32, s.Rows)
		for i, row := range sim.NewDice(spec.Seed, stream).Perm(s.Rows) {
			rows[i] = float32(row)
		}
		return rows
	}
	order, learned := shuffled("rows"), s.Rows-heldOut(s.Rows, spec.Values.Float("holdout"))
	world := sim.Arrays{trainArray: sim.Singles(order[:learned]), testArray: sim.Singles(order[learned:])}
	var partners []float32
	if spec.Values["pairing"].Word == unrelated {
		partners = shuffled("partners")
		world[partnerArray] = sim.Singles(partners)
	}
	for i, view := range s.views() {
		training := make([]bool, s.Rows)
		for _, row := range order[:learned] {
			if i == 1 && partners != nil {
				row = partners[int(row)]
			}
			training[int(row)] = true
		}
		mean, scale := scaling(view, training)
		world[sideNames[i]+meanSuffix], world[sideNames[i]+scaleSuffix] = sim.Doubles(mean), sim.Doubles(scale)
	}
	return world
}

func (s *Source) read(world sim.Arrays) (_ *Split, problem error) {
	rows := func(name string, length int) []int32 {
		stored, err := world.Singles(name, length)
		if slices.ContainsFunc(stored, func(row float32) bool { return !(row >= 0 && row < float32(s.Rows)) }) {
			err = fmt.Errorf("the array %s names a row that is not there", name)
		}
		all := make([]int32, len(stored))
		for i, row := range stored {
			all[i] = int32(row)
		}
		problem = errors.Join(problem, err)
		return all
	}
	split := &Split{Data: s.Data, ID: world.Hash(), Train: rows(trainArray, sim.AnyLength), Test: rows(testArray, sim.AnyLength), world: world}
	split.doubts = sync.OnceValue(split.findDoubts)
	if len(split.Train) < 2 || len(split.Train)+len(split.Test) != s.Rows {
		problem = errors.Join(problem, errors.New("its rows do not add up"))
	}
	for i, view := range s.views() {
		mean, first := world.Doubles(sideNames[i]+meanSuffix, len(view.Columns))
		scale, second := world.Doubles(sideNames[i]+scaleSuffix, len(view.Columns))
		problem = errors.Join(problem, first, second)
		if split.Second = newSide(view, mean, scale, split.Train); i == 0 {
			split.First = split.Second
		} else if _, apart := world[partnerArray]; apart {
			split.Second.partners = rows(partnerArray, s.Rows)
		}
	}
	return split, problem
}

// World returns the split as a model's world.
func (s *Split) World() sim.Arrays { return s.world }

// Pick returns the row of the trial whose dice these are. The first pass takes
// each training row once, and later trials draw at random.
func (s *Split) Pick(dice *sim.Dice) int32 {
	if step := dice.Step(); step >= 1 && step <= int64(len(s.Train)) {
		return s.Train[step-1]
	}
	return s.Train[dice.IntN(len(s.Train))]
}

// ErrNoneHeldOut is why a measure of the held-out rows has no value.
var ErrNoneHeldOut = errors.New("no rows are held out")

// Judged returns the rows that figures show, and what they are called: the
// held-out ones, or failing those the training rows.
func (s *Split) Judged() (rows []int32, called string) {
	if len(s.Test) == 0 {
		return s.Train, "training rows"
	}
	return s.Test, "held-out rows"
}

// MostShown bounds the rows that a scatter plots, and that a curve is sampled on.
const MostShown = 1000

// Few returns the first MostShown of some shuffled rows.
func Few(rows []int32) []int32 { return rows[:min(len(rows), MostShown)] }

// RowProbe declares the handle that leafs through the rows.
func (s *Split) RowProbe() sim.Setting {
	return sim.Setting{Name: "row", Meaning: "Which of the rows used is shown.", Whole: true, Min: 1, Max: float64(s.Data.Rows), Notch: 1, Default: sim.Number(1)}
}

// Probed returns the row that the probe is on.
func Probed(probe sim.Values) int32 { return int32(probe.Int("row") - 1) }

// Place says where a row is in its file.
func (s *Split) Place(row int32) string {
	if s.First.Patches.Size() > 0 {
		return fmt.Sprint("patch ", row+1)
	}
	return fmt.Sprint("line ", s.Data.Lines[row])
}

// Called is Place, with whether the row is held out.
func (s *Split) Called(row int32) string {
	if slices.Contains(s.Test, row) {
		return s.Place(row) + ", held out"
	}
	return s.Place(row)
}
