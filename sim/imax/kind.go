package imax

import (
	"slices"
	"strings"

	"gainfield/sim"
)

// An experiment is one use of the method.
type experiment struct {
	name     string
	settings []sim.Setting
	phases   []phase // the last is the one that needs the whole network
	mixer    string  // the name of that layer, if it has one
	design   func(sim.Values) *design
	// describe adds the experiment's own measures and figures to the learner's.
	describe func(l *learner, v sim.Values, c *sim.Catalog)
	// begin, if not nil, prepares the weights for a phase.
	begin func(l *learner, v sim.Values, next phase)
}

func (e experiment) layers() []string {
	if e.mixer != "" {
		return []string{hiddenLayer, outputLayer, e.mixer}
	}
	return []string{hiddenLayer, outputLayer}
}

func (e experiment) kind() *sim.Kind {
	layers := e.layers()
	var names []string
	for _, p := range e.phases {
		names = append(names, phaseNames[p])
	}
	actions := sim.Lesions(sim.Anatomy{
		Units: func(v sim.Values) int { return e.design(v).units() }, Layers: layers,
		Weights: func(v sim.Values) map[string][]int {
			shapes := map[string][]int{}
			for _, p := range e.design(v).parts {
				shapes[p.name] = p.shape
			}
			return shapes
		},
	})
	return &sim.Kind{
		Name: e.name, Settings: byGroup(e.settings),
		Actions: append(actions, sim.Action{
			Name: sim.PhaseAction, Arg: strings.Join(names, "|"), Meaning: "Choose which units must agree from now on.",
			Check: func(_ sim.Values, arg string) error {
				_, err := findPhase(arg, e.phases)
				return err
			},
		}),
		Size: func(v sim.Values) (int64, error) { return e.design(v).bytes(v.Int("cases")), nil },
		New: func(spec sim.Spec) (sim.Model, error) {
			l, err := newLearner(spec, e.design(spec.Values), e.phases, layers)
			if err != nil {
				return nil, err
			}
			if e.begin != nil {
				l.begin = func(next phase) { e.begin(l, spec.Values, next) }
			}
			l.catalog = l.commonCatalog()
			e.describe(l, spec.Values, &l.catalog)
			return l, nil
		},
	}
}

// The headings of the settings, in order.
const (
	learningGroup = "Learning"
	scheduleGroup = "Schedule"
	networkGroup  = "Network"
	worldGroup    = "World"
)

func byGroup(settings []sim.Setting) []sim.Setting {
	groups := []string{learningGroup, scheduleGroup, networkGroup, worldGroup}
	return slices.SortedStableFunc(slices.Values(settings), func(a, b sim.Setting) int {
		return slices.Index(groups, a.Group) - slices.Index(groups, b.Group)
	})
}

const (
	squaredDifference = "squared"
	unrelated         = "unrelated"
	ours              = "Our choice; the paper gives none."
)

var methods = []string{polakRibiere, fletcherReeves, steepest}

// commonSettings declares what every experiment has, followed by its own.
func commonSettings(iterations, cases float64, own ...sim.Setting) []sim.Setting {
	return append([]sim.Setting{
		{
			Name: "objective", Group: learningGroup, Live: true, Choices: []string{"imax", squaredDifference}, Default: sim.Word("imax"),
			Meaning: "How outputs are made to agree: by I = ½ log V(a+b)/V(a−b), or by making their squared difference small.",
			Source:  "The paper's equation 1.",
		},
		{
			Name: "directions", Group: learningGroup, Live: true, Choices: methods, Default: sim.Word(polakRibiere),
			Meaning: "Where each line search heads: conjugate gradients by Polak and Ribière's formula or Fletcher and Reeves's, or straight uphill.",
			Source:  "The paper has conjugate gradients, and names no formula.",
		},
		{
			Name: "flat_enough", Group: learningGroup, Live: true, Min: 0.001, Max: 0.9, Default: sim.Number(0.1),
			Meaning: "A line search ends where the slope has fallen to this share of its first. Less is more exact, and takes more evaluations.",
			Source:  ours,
		},
		length("output_steps", iterations, "Conjugate-gradient iterations that make the outputs agree.",
			"Our choice. For depth the paper has 10, of about 25 evaluations each."),
		{
			Name: "cases", Group: worldGroup, Whole: true, Min: 10, Max: 5000, Default: sim.Number(cases),
			Meaning: "Training cases. Every step uses them all; 1,000 others are kept for testing.", Source: "The paper has 1,000 stereograms.",
		},
	}, own...)
}

// length declares the number of steps in a phase.
func length(name string, steps float64, meaning, source string) sim.Setting {
	return sim.Setting{Name: name, Group: scheduleGroup, Whole: true, Max: 10_000, Notch: 10, Default: sim.Number(steps), Meaning: meaning, Source: source}
}

func hiddenSetting(least, usual float64, meaning, source string) sim.Setting {
	return sim.Setting{Name: "hidden", Group: networkGroup, Whole: true, Min: least, Max: 24, Default: sim.Number(usual), Meaning: meaning, Source: source}
}

// pairing declares the control that takes away what modules have in common.
func pairing(meaning string) sim.Setting {
	return sim.Setting{
		Name: "pairing", Group: worldGroup, Choices: []string{"related", unrelated}, Default: sim.Word("related"),
		Meaning: meaning, Source: "Related is the paper's; unrelated is our control.",
	}
}

// handle declares the probe that changes the case shown.
func handle(name, meaning string, reach, notch float64) sim.Setting {
	return sim.Setting{Name: name, Meaning: meaning, Min: -reach, Max: reach, Notch: notch}
}
