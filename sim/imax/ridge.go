package imax

import "gonum.org/v1/gonum/floats"

// evaluate is a network's, with the ridge. For modules whose output weights are A
// and B, λ(AAᵀ + BBᵀ) is added to both covariances of equation 1, as if each
// feature had noise of variance λ. So I is bounded however few the cases are, and
//
//	dI/dA gains λ·(C₊⁻¹ − C₋⁻¹)·A
func (l *learner) evaluate(n *network, weights, gradient []float64) float64 {
	c, ridge := n.stages[l.phase].comparison, l.rule.ridge
	if clear(c.ridge); ridge == 0 || l.rule.squared {
		return n.evaluate(l.aim(), weights, gradient)
	}
	eachPair := func(visit func(at int, w part, i, j int)) {
		for b := range l.banks {
			for at := range c.ridge {
				visit(at, l.banks[b].outputWeights, at/c.k, at%c.k)
			}
		}
	}
	eachPair(func(at int, w part, i, j int) {
		c.ridge[at] += float64(ridge * floats.Dot(w.row(weights, i), w.row(weights, j)))
	})
	value := n.evaluate(l.aim(), weights, gradient)
	if gradient != nil {
		eachPair(func(at int, w part, i, j int) {
			along(w.row(gradient, i), w.row(gradient, i), ridge*(c.plus[at]-c.minus[at]), w.row(weights, j))
		})
	}
	return value
}
