package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These mirror package vec, whose tests hold the two equal.
const (
	reach   = 24
	rounder = 1.5*(1<<23) + 127
)

// gangSize is as many vectors as power has registers for.
const gangSize = 3

// exponent returns scale·x, held within ±reach.
func exponent(x gang, scale float32) gang {
	return held(x.by(VMULPS, constant(scale)), constant(-reach), constant(reach))
}

// split returns z − k and 2^k, where k is the whole number nearest z.
func split(z gang) (f, scale gang) {
	round := constant(rounder)
	scale = z.by(VADDPS, round)
	f = z.with(VSUBPS, scale.by(VSUBPS, round))
	for _, v := range scale {
		VPSLLD(U8(23), v, v)
	}
	return f, scale
}

// power returns scale·2^f.
func power(f, scale gang) gang {
	g := f.with(VMULPS, f)
	line := func(a, b float32) gang { return f.by(VMULPS, constant(b)).by(VADDPS, constant(a)) }
	p := g.with(VMULPS, line(.00967554, .00132765))
	p = g.with(VMULPS, line(.24022120, .05550713).with(VADDPS, p))
	return line(1, .69314697).with(VADDPS, p).with(VMULPS, scale)
}

func logisticOf(x gang) gang {
	p, one := power(split(exponent(x, -math.Log2E))), constant(1)
	return p.by(VADDPS, one).from(VDIVPS, one)
}

func expOf(x gang) gang {
	const differs = 4
	z := exponent(x, math.Log2E)
	f, scale := split(z)
	lowest := constant(-reach)
	for i, v := range scale { // at the floor it becomes 0
		if wide() {
			above := K()
			VCMPPS(U8(differs), lowest, z[i], above)
			VMOVAPS_Z(v, above, v)
		} else {
			VCMPPS(U8(differs), lowest, z[i], z[i])
			VANDPS(z[i], v, v)
		}
	}
	return power(f, scale)
}

// mapped emits the kernel y = formula(x).
func mapped(name string, formula func(gang) gang) {
	kernel(name, name+"Twin", "func(y, x []float32)", func() {
		n := width("y")
		x, y := atLeast("x", n), base("y")
		strips(n, gangSize, func(vectors int) { formula(loaded(x, vectors)).store(y) }, x, y)
	})
}

func logistic() { mapped("logistic", logisticOf) }
func exp()      { mapped("exp", expOf) }

func gaussians() {
	kernel("gaussians", "gaussiansTwin", "func(y, also, m []float32, a, b, c float32)", func() {
		n, size := width("y"), GP64()
		LEAQ(Mem{Base: n, Index: n, Scale: 2}, size)
		rows := rowsFrom(atLeast("m", size), n, 3)
		y, also := base("y"), atLeast("also", n)
		strips(n, gangSize, func(vectors int) {
			term := func(factor string, row Register) gang {
				c := broadcast(factor)
				return gangOf(vectors, func(i int) VecVirtual { return apply(VMULPS, c, nth(row, i)) })
			}
			sum := loaded(rows[0], vectors).with(VADDPS, term("a", rows[1])).with(VADDPS, term("b", rows[2]))
			result := expOf(sum.by(VADDPS, broadcast("c")))
			result.store(y)
			result.store(also)
		}, append(rows, y, also)...)
	})
}
