// Package backprop is a network with one hidden layer that learns by
// back-propagation, a pattern at a time (Rumelhart, Hinton & Williams 1986).
//
// Network is the learning rule. Learner makes a sim.Model of it, given a World
// that supplies the patterns.
//
// The package imports sim, sim/figure and sim/vec.
package backprop

import (
	"math"

	"gainfield/sim/vec"
)

// A Rule holds the constants of learning.
type Rule struct {
	Rate        float32 // η
	HiddenShare float32 // p: the hidden layer learns at p·η
	Momentum    float32 // μ
	Decay       float32 // λ
}

// A Network computes h = f(W1·x + b1) and y = g(W2·h + b2), and descends
// E = ½ Σ (t − y)².
//
// Both layers keep one row for each hidden unit, so that few hidden units still
// give long rows. A bias is a weight from a unit that is always 1: the column
// after the inputs in W1, and the row after the hidden units in W2. Rows are
// padded with weights of 0, which meet their padded targets and never learn.
type Network struct {
	Inputs, Hidden, Outputs int
	f, g                    Activation

	w1, w2 []float32
	v1, v2 []float32 // the last changes of w1 and w2, for momentum

	drive, h, y    []float32
	miss, back     []float32
	deltaO, deltaH []float32

	silenced                   []int
	frozenHidden, frozenOutput bool
}

// NewNetwork returns a network whose weights are all 0.
func NewNetwork(inputs, hidden, outputs int, f, g Activation) *Network {
	first, second := hidden*vec.Pad(inputs+1), (hidden+1)*vec.Pad(outputs)
	n := &Network{
		Inputs: inputs, Hidden: hidden, Outputs: outputs, f: f, g: g,
		w1: vec.Make(first), v1: vec.Make(first), w2: vec.Make(second), v2: vec.Make(second),
		drive: vec.Make(hidden + 1), h: vec.Make(hidden + 1), back: vec.Make(hidden + 1), deltaH: vec.Make(hidden + 1),
		y: vec.Make(outputs), miss: vec.Make(outputs), deltaO: vec.Make(outputs),
	}
	n.drive[hidden] = f.driveOfOne()
	return n
}

// Bytes returns the memory that a network of the given size holds.
func Bytes(inputs, hidden, outputs int) int64 {
	const weightAndVelocity = 2 * 4
	return weightAndVelocity * int64(hidden+1) * int64(vec.Pad(inputs+1)+vec.Pad(outputs))
}

// Incoming returns hidden unit j's weights from the inputs, then its bias.
// Writing to them changes the network.
func (n *Network) Incoming(j int) []float32 { return n.w1[j*vec.Pad(n.Inputs+1):][:n.Inputs+1] }

// Outgoing returns hidden unit j's weights to the outputs or, for j = Hidden,
// the outputs' biases. Writing to them changes the network.
func (n *Network) Outgoing(j int) []float32 { return n.w2[j*len(n.y):][:n.Outputs] }

// Encode returns the hidden activities for a Pattern's input. They last until
// the network is next used.
func (n *Network) Encode(x []float32) []float32 {
	vec.Dots(n.drive[:n.Hidden], n.w1, x)
	n.f.apply(n.h, n.drive)
	for _, j := range n.silenced {
		n.h[j] = 0
	}
	return n.h[:n.Hidden]
}

// Forward returns the hidden and the output activities for a Pattern's input.
// They last until the network is next used.
func (n *Network) Forward(x []float32) (h, y []float32) {
	h = n.Encode(x)
	vec.Combine(n.y, n.w2[n.Hidden*len(n.y):], h, n.w2)
	n.g.apply(n.y, n.y)
	return h, n.y[:n.Outputs]
}

// Error returns E for a pattern, and learns nothing.
func (n *Network) Error(p *Pattern) float32 {
	n.Forward(p.Input)
	return vec.Miss(n.miss, p.Target, n.y) / 2
}

// Learn takes one step on a pattern, and returns E from before the step.
func (n *Network) Learn(p *Pattern, r *Rule) float32 {
	e := n.Error(p)
	n.backward(r)
	if !n.frozenHidden {
		r.update(n.w1, n.v1, n.deltaH[:n.Hidden], p.Input)
	}
	if !n.frozenOutput {
		r.update(n.w2, n.v2, n.h[:n.Hidden+1], n.deltaO)
	}
	return e
}

// backward finds each unit's error signal, already scaled by its layer's rate:
//
//	δo = η·(t − y)·g′        δh = p·(W2ᵀ·δo)·f′
func (n *Network) backward(r *Rule) {
	n.g.slope(n.deltaO, n.miss, n.y, r.Rate)
	vec.Dots(n.back[:n.Hidden], n.w2, n.deltaO)
	n.f.slope(n.deltaH, n.back, n.h, r.HiddenShare)
	for _, j := range n.silenced {
		n.deltaH[j] = 0
	}
}

// update is the generalised delta rule for one layer, whose change is the outer
// product of a value for each row and a value for each column:
//
//	W ← (1 − ηλ)·W        V ← μ·V + δ·xᵀ        W ← W + V
func (r *Rule) update(w, v, rows, columns []float32) {
	if r.Decay != 0 {
		vec.Combine(w, w, []float32{-r.Rate * r.Decay}, w)
	}
	if r.Momentum == 0 {
		vec.Outer(w, rows, columns)
	} else {
		vec.Glide(w, v, rows, columns, r.Momentum)
	}
}

// settle zeroes velocities that have all but died. Left alone they would turn
// denormal, which makes every later step several times slower.
func (n *Network) settle() {
	const dead = 1e-15
	for _, v := range [][]float32{n.v1, n.v2} {
		for i, x := range v {
			if math.Float32bits(x)<<1 < math.Float32bits(dead)<<1 { // |x| < dead
				v[i] = 0
			}
		}
	}
}

// Clone returns a copy that shares nothing with n.
func (n *Network) Clone() *Network {
	c := NewNetwork(n.Inputs, n.Hidden, n.Outputs, n.f, n.g)
	copy(c.w1, n.w1)
	copy(c.w2, n.w2)
	copy(c.v1, n.v1)
	copy(c.v2, n.v2)
	c.silenced = append(c.silenced, n.silenced...)
	c.frozenHidden, c.frozenOutput = n.frozenHidden, n.frozenOutput
	return c
}

// A Pattern is an input and its target, padded for one network.
type Pattern struct{ Input, Target []float32 }

// NewPattern returns a pattern of zeros.
func (n *Network) NewPattern() *Pattern {
	p := &Pattern{vec.Make(n.Inputs + 1), vec.Make(n.Outputs)}
	n.Seal(p)
	return p
}

// Seal restores a pattern's padding, which vector kernels write over as they
// fill it: the bias's input of 1, and targets that the padded outputs meet.
func (n *Network) Seal(p *Pattern) {
	vec.Fill(p.Input[n.Inputs:], 0)
	p.Input[n.Inputs] = 1
	vec.Fill(p.Target[n.Outputs:], n.g.atRest())
}
