package own

import (
	"math"
	"slices"
	"strconv"

	"gainfield/sim"
	"gainfield/sim/backprop"
	"gainfield/sim/cases"
	"gainfield/sim/figure"
)

const mostTrials = 300_000

// Identity is Zipser's identity map, on the rows of a table or the patches of an image.
func Identity() *sim.Kind {
	return cases.Bound(sim.OneView, cases.Moons(), func(source *cases.Source) *sim.Kind {
		const mostHidden = 16
		hidden := min(mostHidden, max(1, len(source.First.Columns)/2))
		kind := layeredKind("data-identity", source, &source.First, hidden, (*subject).describeIdentity)
		// It nears PCA slowly and hardly overfits, so few rows get as many trials, unless they are very wide.
		const mostWork = 4e9
		affordable := int64(rounded(mostWork / float64(hidden*len(source.First.Columns))))
		kind.Headline, kind.Steps = "explained", max(source.Passes(100, mostTrials), min(affordable, mostTrials))
		return kind
	})
}

// Backprop learns a class or a number by back-propagation.
func Backprop() *sim.Kind {
	return cases.Bound(sim.AndTarget, cases.Rings(), func(source *cases.Source) *sim.Kind {
		const hidden = 32
		kind := layeredKind("data-backprop", source, &source.Second, hidden, (*subject).describeTarget)
		kind.Headline, kind.Steps = headline(source.Data), source.Passes(100, mostTrials)
		return kind
	})
}

// rounded keeps two digits of a default that is worked out, so that it can be read and typed.
func rounded(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64) // strconv's own digits
	return x
}

func layeredKind(name string, source *cases.Source, target *sim.View, hidden int, describe func(*subject, *sim.Catalog)) *sim.Kind {
	inputs := len(source.First.Columns)
	rate, share, outputs, decay := 0.01, 5/float64(inputs), "linear", 0.0
	if target.Classes != nil {
		rate, share, outputs = 0.3, min(1, 16/float64(inputs)), "logistic"
	}
	if inputs >= source.Learned() {
		decay = 0.001
	}
	settings := backprop.Settings(backprop.Defaults{
		Momentum: backprop.Default{Source: cases.Ours}, InitialRange: backprop.Default{Value: 1, Source: cases.Ours},
	})
	setting := func(name string) *sim.Setting {
		return &settings[slices.IndexFunc(settings, func(s sim.Setting) bool { return s.Name == name })]
	}
	fit := func(name string, value sim.Value, rule string) {
		s := setting(name)
		s.Default, s.Source, s.FromData = value, rule, true
	}
	fit("rate", sim.Number(rate), "Ours: 0.3 for a class, and 0.01 for numbers.")
	fit("hidden_share", sim.Number(rounded(share)), "Ours: 5 over the number of columns; for a class 16 over it, up to 1.")
	fit("weight_decay", sim.Number(decay), "Ours: off, but 0.001 with more columns than training rows.")
	fit("hidden", sim.Number(float64(hidden)), "Ours: 32; for the identity map, half the columns, up to 16.")
	fit("output_type", sim.Word(outputs), "Logistic for a class, and linear for numbers.")
	setting("initial_range").Meaning = "Weights start at random, within this over the root of the number of a unit's inputs."
	setting("input_noise").Source = "Off."

	return backprop.Kind(name, settings, func(sim.Values) (int, int) { return inputs, cases.Size(target) }, func(spec sim.Spec) (sim.Model, error) {
		split, err := source.Split(spec)
		if err != nil {
			return nil, err
		}
		return newLayered(spec, split, describe), nil
	})
}

// layered is a back-propagation network on some data.
type layered struct {
	*backprop.Learner
	split   *cases.Split
	pattern *backprop.Pattern
	catalog sim.Catalog
}

func newLayered(spec sim.Spec, split *cases.Split, describe func(*subject, *sim.Catalog)) *layered {
	l := &layered{Learner: backprop.NewLearner(spec, rows{split}), split: split}
	n := l.Net
	for j := range n.Hidden {
		narrow(n.Incoming(j), n.Inputs)
		narrow(n.Outgoing(j), n.Hidden)
	}
	clear(n.Outgoing(n.Hidden))

	l.pattern, l.catalog = n.NewPattern(), l.Learner.Describe()
	l.catalog.Work += 8 * int64(n.Inputs+n.Outputs) // for standardising
	l.catalog.Notes = split.Notes("weight_decay, and by stopping early")
	l.catalog.Figures = slices.DeleteFunc(l.catalog.Figures, func(f sim.Figure) bool { return f.Name == "trial" })
	for i, f := range l.catalog.Figures {
		l.catalog.Figures[i].Draw = func(at sim.Look) figure.Body { return cases.Arrange(f.Draw(at)) }
		if reading, ok := weightReadings[f.Name]; ok {
			l.catalog.Figures[i].Reading = reading
		}
	}
	describe(newSubject(l, split, &l.Version, spec.Seed), &l.catalog)
	l.catalog.Figures = append(l.catalog.Figures, cases.NotesFigure(l.catalog.Notes))
	return l
}

var weightReadings = map[string]string{
	"input-weights":  "Each hidden unit's weight from each standardised column: a positive one excites the unit, and a negative one inhibits it.",
	"output-weights": "What each hidden unit adds to each output when it is active.",
}

// narrow scales starting weights to the number of inputs of the unit that they lead to.
func narrow(weights []float32, fanIn int) {
	for i := range weights {
		weights[i] /= float32(math.Sqrt(float64(fanIn)))
	}
}

// Describe implements sim.Model.
func (l *layered) Describe() sim.Catalog { return l.catalog }

// World implements sim.Model.
func (l *layered) World() sim.Arrays { return l.split.World() }

func (l *layered) units() int { return l.Net.Hidden }

func (l *layered) activity() figure.Axis { return l.ActivityScale() }

func (l *layered) respond(x []float32) (hidden, outputs []float32) {
	copy(l.pattern.Input, x)
	return l.Net.Forward(l.pattern.Input)
}

// rows is the backprop.World of a split.
type rows struct{ *cases.Split }

func (r rows) Layout() backprop.Layout {
	sheet := func(name string, side *cases.Side) backprop.Sheet {
		like := side.Sheet(figure.Axis{})
		return backprop.Sheet{Name: name, Title: "the " + name + "s", Columns: like.Columns, Rows: like.Rows, X: like.X, Y: like.Y, Stretch: like.Stretch}
	}
	return backprop.Layout{Inputs: []backprop.Sheet{sheet("input", r.First)}, Output: sheet("output", r.Second)}
}

func (rows) Set(sim.Values) {}

func (r rows) Trial(dice *sim.Dice, p *backprop.Pattern) { r.fill(r.Pick(dice), p) }

func (r rows) Pose(probe sim.Values, p *backprop.Pattern) { r.fill(cases.Probed(probe), p) }

func (r rows) fill(row int32, p *backprop.Pattern) {
	if r.First.Case(p.Input, row); r.Second == r.First {
		copy(p.Target, p.Input)
	} else {
		r.Second.Case(p.Target, row)
	}
}

// Decode is for the learner's own diagram, which a subject's replaces.
func (rows) Decode([]float32) (string, []figure.Label) { return "", nil }
