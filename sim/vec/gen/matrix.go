package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A matrix is walked a block of rows at a time, so that the rows share each
// load of the vector and their sums overlap.
type matrix struct {
	rows, columns Register
	starts        []Register // of each matrix argument; they move down with the blocks
}

func shaped(rows, columns Register, names ...string) matrix {
	size := GP64()
	MOVQ(rows, size)
	IMULQ(columns, size)
	m := matrix{rows: rows, columns: columns}
	for _, name := range names {
		m.starts = append(m.starts, atLeast(name, size))
	}
	return m
}

// blocks emits pass for blocks of the most rows while they last, then once for
// the rows left over. perRow points to one float for each row. In pass,
// rows[k][r] is the start of row r of the block in matrix k.
func (m matrix) blocks(most int, perRow Register, pass func(label string, rows [][]Register)) {
	for count := most; count > 0; count-- {
		label := fmt.Sprint("rows", count)
		Label(label)
		CMPQ(m.rows, U8(count))
		JL(LabelRef(fmt.Sprint("rows", count-1)))
		rows := make([][]Register, len(m.starts))
		for k, start := range m.starts {
			rows[k] = []Register{start}
			for r := 1; r < count; r++ {
				next := GP64()
				LEAQ(m.below(rows[k][r-1]), next)
				rows[k] = append(rows[k], next)
			}
		}
		pass(label+"_columns", rows)
		if count < most {
			JMP(LabelRef("rows0"))
			continue
		}
		for k, start := range m.starts {
			LEAQ(m.below(rows[k][count-1]), start)
		}
		ADDQ(U8(count*floatSize), perRow)
		SUBQ(U8(count), m.rows)
		JMP(LabelRef(label))
	}
	Label("rows0")
}

func (m matrix) below(row Register) Mem { return Mem{Base: row, Index: m.columns, Scale: floatSize} }

func coefficients(a Register, count int) []VecVirtual {
	c := make([]VecVirtual, count)
	for r := range c {
		c[r] = splat(Mem{Base: a, Disp: r * floatSize})
	}
	return c
}

func dots() {
	kernel("dots", "dotsTwin", "func(y, m, x []float32)", func() {
		m := shaped(length("y"), width("x"), "m")
		y, x := base("y"), base("x")
		m.blocks(6, y, func(label string, rows [][]Register) {
			sums := make([]VecVirtual, len(rows[0]))
			for r := range sums {
				sums[r] = zero()
			}
			across(label, m.columns, func(at func(Register) Mem) {
				v := load(at(x))
				for r, row := range rows[0] {
					VADDPS(apply(VMULPS, v, at(row)), sums[r], sums[r])
				}
			})
			for r, sum := range sums {
				VMOVSS(total(sum), Mem{Base: y, Disp: r * floatSize})
			}
		})
	})
}

func wideDots() {
	kernel("wideDots", "wideDotsTwin", "func(y []float64, m, x []float32)", func() {
		const doubleSize = 8
		m := shaped(length("y"), width("x"), "m")
		y, x := base("y"), base("x")
		widen := func(from Mem, half int) VecVirtual {
			v := YMM()
			VCVTPS2PD(from.Offset(half*lanes/2*floatSize), v)
			return v
		}
		m.blocks(4, y, func(label string, rows [][]Register) {
			sums := make([][2]VecVirtual, len(rows[0]))
			for r := range sums {
				sums[r] = [2]VecVirtual{zero(), zero()}
			}
			across(label, m.columns, func(at func(Register) Mem) {
				for half := range 2 {
					v := widen(at(x), half)
					for r, row := range rows[0] {
						VADDPD(apply(VMULPD, v, widen(at(row), half)), sums[r][half], sums[r][half])
					}
				}
			})
			for r, sum := range sums {
				s, t, u, result := apply(VADDPD, sum[0], sum[1]), XMM(), XMM(), Mem{Base: y, Disp: r * doubleSize}
				VEXTRACTF128(U8(1), s, t)
				VADDPD(t, s.AsX(), t)
				VUNPCKHPD(t, t, u)
				VADDSD(u, t, t)
				VADDSD(result, t, t)
				VMOVSD(t, result)
			}
			ADDQ(U8(len(sums)*(doubleSize-floatSize)), y) // blocks moves it on by only a float a row
		})
	})
}

func combine() {
	kernel("combine", "combineTwin", "func(y, from, a, m []float32)", func() {
		m := shaped(length("a"), width("y"), "m")
		TESTQ(m.rows, m.rows)
		JE(LabelRef("twin"))
		from, y, a := atLeast("from", m.columns), base("y"), base("a")
		m.blocks(6, a, func(label string, rows [][]Register) {
			c := coefficients(a, len(rows[0]))
			across(label, m.columns, func(at func(Register) Mem) {
				sum := load(at(from))
				for r, row := range rows[0] {
					VADDPS(apply(VMULPS, c[r], at(row)), sum, sum)
				}
				VMOVUPS(sum, at(y))
			})
			MOVQ(y, from)
		})
	})
}

func outer() {
	kernel("outer", "outerTwin", "func(m, a, x []float32)", func() {
		m := shaped(length("a"), width("x"), "m")
		a, x := base("a"), base("x")
		m.blocks(4, a, func(label string, rows [][]Register) {
			c := coefficients(a, len(rows[0]))
			across(label, m.columns, func(at func(Register) Mem) {
				v := load(at(x))
				sums := make([]VecVirtual, len(c))
				for r, row := range rows[0] {
					sums[r] = apply(VADDPS, apply(VMULPS, c[r], v), at(row))
				}
				for r, row := range rows[0] {
					VMOVUPS(sums[r], at(row))
				}
			})
		})
	})
}

func glide() {
	kernel("glide", "glideTwin", "func(m, v, a, x []float32, keep float32)", func() {
		m := shaped(length("a"), width("x"), "m", "v")
		a, x, keep := base("a"), base("x"), broadcast("keep")
		m.blocks(3, a, func(label string, rows [][]Register) {
			c := coefficients(a, len(rows[0]))
			across(label, m.columns, func(at func(Register) Mem) {
				in := load(at(x))
				for r := range c {
					row, speed := rows[0][r], rows[1][r]
					s := apply(VADDPS, apply(VMULPS, keep, at(speed)), apply(VMULPS, c[r], in))
					w := apply(VADDPS, s, at(row))
					VMOVUPS(s, at(speed))
					VMOVUPS(w, at(row))
				}
			})
		})
	})
}
