package backprop

import (
	"errors"

	"gainfield/sim"
)

// A layer's four arrays, as they are saved: without padding, and with a row for
// each unit of the layer.
type layers struct{ hiddenWeights, hiddenBias, outputWeights, outputBias []float32 }

// pair visits each saved number beside its place in the padded matrices m1 and m2.
func (n *Network) pair(s layers, m1, m2 []float32, visit func(saved, padded []float32)) {
	in, out := len(m1)/n.Hidden, len(n.y)
	for j := range n.Hidden {
		visit(s.hiddenWeights[j*n.Inputs:][:n.Inputs], m1[j*in:][:n.Inputs])
		visit(s.hiddenBias[j:j+1], m1[j*in+n.Inputs:][:1])
		for k := range n.Outputs {
			visit(s.outputWeights[k*n.Hidden+j:][:1], m2[j*out+k:][:1])
		}
	}
	visit(s.outputBias, m2[n.Hidden*out:][:n.Outputs])
}

// Save implements sim.Model.
func (l *Learner) Save() sim.Arrays {
	n, state := l.Net, sim.Arrays{}
	save := func(suffix string, m1, m2 []float32) {
		s := layers{
			make([]float32, n.Hidden*n.Inputs), make([]float32, n.Hidden),
			make([]float32, n.Outputs*n.Hidden), make([]float32, n.Outputs),
		}
		n.pair(s, m1, m2, func(saved, padded []float32) { copy(saved, padded) })
		state["hidden_weights"+suffix] = sim.Singles(s.hiddenWeights, n.Hidden, n.Inputs)
		state["hidden_bias"+suffix] = sim.Singles(s.hiddenBias)
		state["output_weights"+suffix] = sim.Singles(s.outputWeights, n.Outputs, n.Hidden)
		state["output_bias"+suffix] = sim.Singles(s.outputBias)
	}
	save("", n.w1, n.w2)
	save("_velocity", n.v1, n.v2)
	silenced := make([]float32, n.Hidden)
	for _, j := range n.silenced {
		silenced[j] = 1
	}
	state[sim.SilencedArray] = sim.Singles(silenced)
	state[sim.FrozenArray] = sim.Singles([]float32{sim.Flag[float32](n.frozenHidden), sim.Flag[float32](n.frozenOutput)})
	return state
}

// Load implements sim.Model.
func (l *Learner) Load(state sim.Arrays) error {
	n := l.Net
	var problem error
	take := func(name string, shape ...int) []float32 {
		data, err := state.Singles(name, shape...)
		problem = errors.Join(problem, err)
		return data
	}
	read := func(suffix string) layers {
		return layers{
			take("hidden_weights"+suffix, n.Hidden, n.Inputs), take("hidden_bias"+suffix, n.Hidden),
			take("output_weights"+suffix, n.Outputs, n.Hidden), take("output_bias"+suffix, n.Outputs),
		}
	}
	weights, velocities := read(""), read("_velocity")
	silenced, frozen := take(sim.SilencedArray, n.Hidden), take(sim.FrozenArray, 2)
	if problem != nil {
		return problem
	}
	l.Version++
	for _, m := range [][]float32{n.w1, n.w2, n.v1, n.v2} {
		clear(m) // a diverged run leaves NaN even in the padding
	}
	restore := func(saved, padded []float32) { copy(padded, saved) }
	n.pair(weights, n.w1, n.w2, restore)
	n.pair(velocities, n.v1, n.v2, restore)
	n.silenced = nil
	for j, on := range silenced {
		if on != 0 {
			n.silenced = append(n.silenced, j)
		}
	}
	n.frozenHidden, n.frozenOutput = frozen[0] != 0, frozen[1] != 0
	return nil
}
