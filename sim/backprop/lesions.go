package backprop

import (
	"fmt"
	"slices"

	"gainfield/sim"
	"gainfield/sim/figure"
)

// Kind declares a model that is a Learner in some world. size returns the
// numbers of inputs and outputs that the world has for the given values.
func Kind(name string, settings []sim.Setting, size func(sim.Values) (inputs, outputs int), build func(sim.Spec) (sim.Model, error)) *sim.Kind {
	return &sim.Kind{
		Name: name, Settings: settings, New: build,
		Size: func(v sim.Values) (int64, error) {
			inputs, outputs := size(v)
			return Bytes(inputs, v.Int("hidden"), outputs), nil
		},
		Actions: sim.Lesions(sim.Anatomy{
			Units:  func(v sim.Values) int { return v.Int("hidden") },
			Layers: []string{"hidden", "output"},
			Weights: func(v sim.Values) map[string][]int {
				inputs, outputs := size(v)
				hidden := v.Int("hidden")
				return map[string][]int{
					"hidden_weights": {hidden, inputs}, "hidden_bias": {hidden},
					"output_weights": {outputs, hidden}, "output_bias": {outputs},
				}
			},
		}),
	}
}

// Do implements sim.Model.
func (l *Learner) Do(step int64, action, arg string) error {
	l.Version++
	n := l.Net
	switch action {
	case sim.Silence, sim.Heal:
		j, err := sim.ParseUnit(arg, n.Hidden)
		if err != nil {
			return err
		}
		n.silenced = slices.DeleteFunc(n.silenced, func(k int) bool { return k == j })
		if action == sim.Silence {
			n.silenced = append(n.silenced, j)
		}
	case sim.Freeze, sim.Thaw:
		frozen, velocity := &n.frozenOutput, n.v2
		if arg == "hidden" {
			frozen, velocity = &n.frozenHidden, n.v1
		}
		if *frozen = action == sim.Freeze; *frozen {
			clear(velocity)
		}
	case sim.Shake:
		deviation, err := sim.ParseShake(arg)
		if err != nil {
			return err
		}
		dice := sim.NewDice(l.seed, "shake").At(step)
		n.eachWeight(func(w *float32) { *w += float32(deviation * dice.NormFloat64()) })
	case sim.Weight:
		return sim.EditWeight(l, arg)
	default:
		return fmt.Errorf("the network has no action %q", action)
	}
	return nil
}

// Label names hidden unit j in a figure.
func (l *Learner) Label(j int) string {
	return figure.UnitLabel(j+1, slices.Contains(l.Net.silenced, j))
}
