package main

import (
	"fmt"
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

// A gang is some vectors that go through a formula in step. One vector's long
// chain of dependent instructions would leave most of the processor idle.
type gang []VecVirtual

func (g gang) each(step func(i int, v VecVirtual) VecVirtual) gang {
	next := make(gang, len(g))
	for i, v := range g {
		next[i] = step(i, v)
	}
	return next
}

func (g gang) with(op func(...Op), other gang) gang {
	return g.each(func(i int, v VecVirtual) VecVirtual { return apply(op, v, other[i]) })
}

func (g gang) by(op func(...Op), c Op) gang {
	return g.each(func(_ int, v VecVirtual) VecVirtual { return apply(op, v, c) })
}

// mapped emits y = formula(z), where z is scale·x held within ±reach.
func mapped(name string, scale float32, formula func(z gang) gang) {
	const largest = 3
	n := width("y")
	x, y := atLeast("x", n), base("y")
	for _, size := range []int{largest, 1} {
		label := fmt.Sprint("gangs", size)
		Label(label)
		CMPQ(n, U8(size*lanes))
		JL(LabelRef(label + "_end"))
		factor, low, high := load(constant(name, scale)), load(constant("lowest", -reach)), load(constant("highest", reach))
		z := make(gang, size).each(func(i int, _ VecVirtual) VecVirtual {
			return held(apply(VMULPS, factor, Mem{Base: x, Disp: i * lanes * floatSize}), low, high)
		})
		for i, v := range formula(z) {
			VMOVUPS(v, Mem{Base: y, Disp: i * lanes * floatSize})
		}
		ADDQ(U8(size*lanes*floatSize), x)
		ADDQ(U8(size*lanes*floatSize), y)
		SUBQ(U8(size*lanes), n)
		JMP(LabelRef(label))
		Label(label + "_end")
	}
}

// power emits 2^z.
func power(z gang) gang {
	round := load(constant("rounder", rounder))
	biased := z.by(VADDPS, round)
	f := z.with(VSUBPS, biased.by(VSUBPS, round))
	g := f.with(VMULPS, f)
	line := func(a, b Mem) gang { return f.by(VMULPS, b).by(VADDPS, a) }
	p := g.with(VMULPS, line(constant("p4", .00967554), constant("p5", .00132765)))
	p = g.with(VMULPS, line(constant("p2", .24022120), constant("p3", .05550713)).with(VADDPS, p))
	p = line(constant("one", 1), constant("p1", .69314697)).with(VADDPS, p)
	for _, v := range biased {
		VPSLLD(U8(23), v, v)
	}
	return p.with(VMULPS, biased)
}

func logistic() {
	kernel("logistic", "logisticTwin", "func(y, x []float32)", func() {
		mapped("minusLog2e", -math.Log2E, func(z gang) gang {
			p, one := power(z), load(constant("one", 1))
			return p.by(VADDPS, one).each(func(_ int, v VecVirtual) VecVirtual { return apply(VDIVPS, one, v) })
		})
	})
}

func exp() {
	kernel("exp", "expTwin", "func(y, x []float32)", func() {
		mapped("log2e", math.Log2E, func(z gang) gang {
			return z.each(func(_ int, v VecVirtual) VecVirtual {
				const differs = 4
				keep := YMM()
				VCMPPS(U8(differs), constant("lowest", -reach), v, keep)
				return apply(VANDPS, power(gang{v})[0], keep)
			})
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
