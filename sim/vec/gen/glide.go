package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A reading says when a sweep takes the dot product of each row that it changes.
type reading int

const (
	never  reading = iota
	before         // with x
	after          // with next
)

func glide() {
	kernel("glide", "glideTwin", "func(m, v, a, x []float32, keep float32)", func() { sweeps(never) })
}

func dotsGlide() {
	kernel("dotsGlide", "dotsGlideTwin", "func(y, m, v, a, x []float32, keep float32)", func() { sweeps(before) })
}

func glideDots() {
	kernel("glideDots", "glideDotsTwin", "func(y, m, v, a, x, next []float32, keep float32)", func() { sweeps(after) })
}

// sweeps emits one sweep for a call without velocities, and one for a call with them.
func sweeps(when reading) {
	moving, done := label("moving"), label("done")
	CMPQ(length("v"), U8(0))
	JNE(LabelRef(moving))
	sweep(when, shaped(length("a"), width("x"), "m"), nil)
	JMP(LabelRef(done))
	Label(moving)
	sweep(when, shaped(length("a"), width("x"), "m", "v"), broadcast("keep"))
	Label(done)
}

func sweep(when reading, m *matrix, keep VecVirtual) {
	const weights, velocities = 0, 1
	a, x := base("a"), base("x")
	var y mosaic
	var next Register
	if when != never {
		CMPQ(padded("y"), m.rows)
		JL(LabelRef("twin"))
		y = newMosaic(base("y"))
	}
	if when == after {
		next = atLeast("next", m.columns)
	}
	m.blocks(4, func(count int) {
		c := coefficients(a, count)
		var s *sums
		if when != never {
			s = newSums(count)
		}
		m.across(func(at func(Register) Mem) {
			in := load(at(x))
			probe := in
			if when == after {
				probe = load(at(next))
			}
			for r := range count {
				change := apply(VMULPS, c[r], in)
				if keep != nil {
					change = apply(VADDPS, apply(VMULPS, keep, m.cell(velocities, r)), change)
				}
				old := load(m.cell(weights, r))
				w := apply(VADDPS, change, old)
				if keep != nil {
					VMOVUPS(change, m.cell(velocities, r))
				}
				VMOVUPS(w, m.cell(weights, r))
				switch when {
				case before:
					s.add(r, apply(VMULPS, probe, old))
				case after:
					s.add(r, apply(VMULPS, probe, w))
				}
			}
		})
		if when != never {
			y.put(s)
		}
	}, a)
}
