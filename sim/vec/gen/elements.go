package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These mirror twins.go; the package's tests hold the two equal.
const (
	reach   = 24
	rounder = 1.5*(1<<23) + 127
)

var constants = map[string]Mem{}

// constant returns a whole vector of value in read-only memory.
func constant(name string, value float32) Mem {
	if _, ok := constants[name]; !ok {
		constants[name] = GLOBL(name, RODATA|NOPTR)
		for i := range lanes {
			DATA(i*floatSize, U32(math.Float32bits(value)))
		}
	}
	return constants[name]
}

// held puts x second in each comparison, the operand that survives a NaN.
func held(x, low, high VecVirtual) VecVirtual { return apply(VMINPS, high, apply(VMAXPS, low, x)) }

// powers loads the constants of 2^z, and returns the code for it and for the
// clamped exponent z = scale·x.
func powers(name string, scale float32) (exponent func(Mem) VecVirtual, power func(VecVirtual) VecVirtual) {
	factor := load(constant(name, scale))
	low, high := load(constant("lowest", -reach)), load(constant("highest", reach))
	round := load(constant("rounder", rounder))
	p0, p1, p2 := constant("one", 1), load(constant("p1", .69314697)), constant("p2", .24022120)
	p3, p4, p5 := load(constant("p3", .05550713)), constant("p4", .00967554), load(constant("p5", .00132765))
	exponent = func(x Mem) VecVirtual { return held(apply(VMULPS, factor, x), low, high) }
	power = func(z VecVirtual) VecVirtual {
		biased := apply(VADDPS, z, round)
		f := apply(VSUBPS, z, apply(VSUBPS, biased, round))
		g := apply(VMULPS, f, f)
		line := func(a Mem, b VecVirtual) VecVirtual { return apply(VADDPS, apply(VMULPS, f, b), a) }
		p := apply(VADDPS, line(p2, p3), apply(VMULPS, g, line(p4, p5)))
		p = apply(VADDPS, line(p0, p1), apply(VMULPS, g, p))
		VPSLLD(U8(23), biased, biased)
		return apply(VMULPS, p, biased)
	}
	return exponent, power
}

func logistic() {
	kernel("logistic", "logisticTwin", "func(y, x []float32)", func() {
		n := width("y")
		x, y := atLeast("x", n), base("y")
		exponent, power := powers("minusLog2e", -math.Log2E)
		one := load(constant("one", 1))
		across("columns", n, func(at func(Register) Mem) {
			VMOVUPS(apply(VDIVPS, one, apply(VADDPS, power(exponent(at(x))), one)), at(y))
		})
	})
}

func exp() {
	kernel("exp", "expTwin", "func(y, x []float32)", func() {
		n := width("y")
		x, y := atLeast("x", n), base("y")
		exponent, power := powers("log2e", math.Log2E)
		lowest := constant("lowest", -reach)
		across("columns", n, func(at func(Register) Mem) {
			const differs = 4
			z, keep := exponent(at(x)), YMM()
			VCMPPS(U8(differs), lowest, z, keep)
			VMOVUPS(apply(VANDPS, power(z), keep), at(y))
		})
	})
}

func clampAll() {
	kernel("clampAll", "clampTwin", "func(y, x []float32, low, high float32)", func() {
		n := width("y")
		x, y := atLeast("x", n), base("y")
		low, high := broadcast("low"), broadcast("high")
		across("columns", n, func(at func(Register) Mem) {
			VMOVUPS(held(load(at(x)), low, high), at(y))
		})
	})
}

func slope() {
	kernel("slope", "slopeTwin", "func(d, e, y []float32, c float32)", func() {
		n := width("d")
		e, y, d := atLeast("e", n), atLeast("y", n), base("d")
		c, one := broadcast("c"), load(constant("one", 1))
		across("columns", n, func(at func(Register) Mem) {
			v := load(at(y))
			VMOVUPS(apply(VMULPS, apply(VMULPS, c, at(e)), apply(VMULPS, v, apply(VSUBPS, one, v))), at(d))
		})
	})
}

func miss() {
	kernel("miss", "missTwin", "func(e, t, y []float32) float32", func() {
		n := width("e")
		t, y, e := atLeast("t", n), atLeast("y", n), base("e")
		sum := zero()
		across("columns", n, func(at func(Register) Mem) {
			d := apply(VSUBPS, load(at(t)), at(y))
			VMOVUPS(d, at(e))
			VADDPS(apply(VMULPS, d, d), sum, sum)
		})
		result, err := ReturnIndex(0).Resolve()
		if err != nil {
			panic(err)
		}
		VMOVSS(total(sum), result.Addr)
	})
}
