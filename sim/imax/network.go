package imax

import (
	"slices"

	"gainfield/sim/vec"
)

// A phase says which units are being made to agree.
type phase int

const (
	outputPhase  phase = iota // the outputs of paired modules
	hiddenPhase               // their corresponding hidden units
	predictPhase              // each output and its prediction from the neighbours' (Fig. 3)
	competePhase              // the competing outputs of paired modules (Fig. 4)
	upperPhase                // a second layer of modules, on a first that no longer learns
	phaseCount
)

var phaseNames = [phaseCount]string{"outputs", "hidden", "interpolate", "compete", "upper"}

// An aim is what a network is asked to maximise.
type aim struct {
	phase    phase
	squared  bool // closeness in place of information, for all but hidden and competing units
	fairness float64
}

// A stage is the part of a network that one phase uses.
type stage struct {
	links   []link
	outputs int // how many of each module's it needs
	*comparison
}

// A network is a design's modules, bound to the cases of one ensemble. It holds
// no state: all its tables follow from the weights last given to it.
type network struct {
	*design
	circuits []*circuit
	members  []*module
	mixed    *table // the mixer's units
	present  *table
	stages   [phaseCount]stage
	scratch  []float32
}

// newNetwork takes each case's inputs end to end. It reads silenced, which has a
// number for each of the design's units, whenever it runs.
func newNetwork(d *design, phases []phase, inputs, silenced []float32, learns bool) *network {
	return networkOn(d, phases, d.lay(inputs), silenced, learns)
}

// networkOn is newNetwork for inputs that are laid out already, a table for each
// module. It only reads them, so networks can share them.
func networkOn(d *design, phases []phase, inputs []*table, silenced []float32, learns bool) *network {
	cases, competes := inputs[0].cases, slices.Contains(phases, competePhase)
	n := &network{
		design: d, present: newTable(1, cases, false), mixed: newTable(len(d.mixer.sources), cases, learns),
		scratch: vec.Make(blockCases),
	}
	for _, ones := range n.present.values {
		vec.Fill(ones, 1)
	}
	n.present.trim()
	for _, b := range d.banks {
		n.circuits = append(n.circuits, newCircuit(b, silenced))
	}
	for i, b := range d.modules {
		c := n.circuits[b]
		m := c.module(inputs[i], learns, learns && slices.Contains(phases, hiddenPhase))
		if competes {
			m.shares = newTable(c.outputs, cases, learns)
		}
		n.members = append(n.members, m)
	}
	for _, p := range phases {
		n.stages[p] = n.newStage(p, competes)
	}
	return n
}

// lay makes each module's table of inputs, from cases that are end to end.
func (d *design) lay(inputs []float32) []*table {
	stride := d.inputs()
	cases := len(inputs) / stride
	var tables []*table
	for _, bank := range d.modules {
		s := d.banks[bank].shape
		t := newTable(s.inputs, cases, false)
		for b := range t.values {
			first := b * blockCases
			for i := range s.inputs {
				row := t.rows(b, s.woven(i, s.inputs), 1)
				for c := range min(blockCases, cases-first) {
					row[c] = inputs[(first+c)*stride+i]
				}
			}
		}
		tables, inputs = append(tables, t), inputs[s.inputs:]
	}
	return tables
}

func (n *network) newStage(p phase, competes bool) stage {
	s, compared := stage{outputs: 1}, 1
	paired := func(first int, of func(*module) *table) {
		for _, pair := range n.pairs {
			s.links = append(s.links, link{{of(n.members[pair[0]]), first}, {of(n.members[pair[1]]), first}})
		}
	}
	switch p {
	case hiddenPhase:
		s.outputs = 0
		for unit := range n.banks[0].hiddenUnits() {
			paired(unit, func(m *module) *table { return m.hidden })
		}
	case outputPhase:
		if !competes { // outputs that will compete start as one
			s.outputs, compared = n.banks[0].outputs, n.banks[0].outputs
		}
		paired(0, func(m *module) *table { return m.output })
	case competePhase:
		s.outputs, compared = n.banks[0].outputs, n.banks[0].outputs
		paired(0, func(m *module) *table { return m.shares })
	case predictPhase:
		for unit, target := range n.mixer.targets {
			s.links = append(s.links, link{{n.mixed, unit}, {n.members[target].output, 0}})
		}
	case upperPhase:
		for unit := range n.mixed.units - 1 {
			s.links = append(s.links, link{{n.mixed, unit}, {n.mixed, unit + 1}})
		}
	}
	s.comparison = newComparison(compared)
	return s
}

// forward takes every case as far as a phase needs.
func (n *network) forward(p phase, weights []float64) {
	for _, c := range n.circuits {
		c.load(weights)
	}
	for _, m := range n.members {
		if m.forward(n.stages[p].outputs); p == competePhase {
			m.compete(n.scratch)
		}
	}
	if p == predictPhase || p == upperPhase {
		n.mix(weights)
	}
}

// evaluate returns the mean agreement over a phase's links and, unless gradient
// is nil, sets that to its derivative by the weights.
func (n *network) evaluate(a aim, weights, gradient []float64) (value float64) {
	n.forward(a.phase, weights)
	s := &n.stages[a.phase]
	if gradient != nil {
		n.clearErrors(a.phase)
	}
	together := 1
	if a.phase == competePhase {
		together = len(s.links) // one table of joint winners serves every pair
	}
	for first := 0; first < len(s.links); first += together {
		links := s.links[first:][:together]
		s.observe(links, n.present)
		value += s.measure(a)
		for _, l := range links {
			if gradient != nil {
				s.teach(l, n.present, 1/float64(len(s.links)))
			}
		}
	}
	if gradient != nil {
		n.backward(a.phase, weights, gradient)
	}
	return value / float64(len(s.links)/together)
}

func (c *comparison) measure(a aim) float64 {
	switch {
	case a.phase == competePhase:
		return c.sharedWinner(a.fairness)
	case a.squared && a.phase != hiddenPhase:
		return c.closeness()
	}
	return c.information()
}

func (n *network) clearErrors(p phase) {
	n.mixed.clearErrors()
	for _, m := range n.members {
		switch p {
		case hiddenPhase:
			m.hidden.clearErrors()
		case competePhase:
			m.shares.clearErrors()
		default:
			m.output.clearErrors()
		}
	}
}

func (n *network) backward(p phase, weights, gradient []float64) {
	clear(gradient)
	if p == predictPhase || p == upperPhase {
		n.mixBackward(weights, gradient)
	}
	if p == upperPhase {
		return
	}
	for _, m := range slices.Backward(n.members) {
		if p == competePhase {
			m.competeBackward(n.scratch)
		}
		m.backward(n.stages[p].outputs, gradient)
	}
}

// mix computes the mixer's units: the interpolating layer of Fig. 3, or an upper module.
func (n *network) mix(weights []float64) {
	for b, block := range n.mixed.values {
		clear(block)
		for unit, sources := range n.mixer.sources {
			for k, w := range n.mixer.weights.of(weights) {
				n.scratch[0] = float32(w)
				vec.Outer(n.mixed.rows(b, unit, 1), n.scratch[:1], n.members[sources[k]].output.rows(b, 0, 1))
			}
		}
	}
}

func (n *network) mixBackward(weights, gradient []float64) {
	for b := range n.mixed.values {
		for unit, sources := range n.mixer.sources {
			e := n.mixed.errorRow(b, unit)
			for k, w := range n.mixer.weights.of(weights) {
				source := n.members[sources[k]].output
				vec.WideDots(n.mixer.weights.of(gradient)[k:k+1], source.rows(b, 0, 1), e)
				n.scratch[0] = float32(w)
				vec.Outer(source.errorRow(b, 0), n.scratch[:1], e)
			}
		}
	}
}
