package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// tile mirrors products.go of package vec, whose callers also check every length.
const tile = 4

// tileRows returns the starts of a tile's rows, which are pitch floats apart.
func tileRows(first, pitch Register) []Register {
	rows := []Register{first}
	for r := 1; r < tile; r++ {
		next := GP64()
		LEAQ(Mem{Base: rows[r-1], Index: pitch, Scale: floatSize}, next)
		rows = append(rows, next)
	}
	return rows
}

func productTile() {
	kernel("productTile", "productTileTwin", "func(y, bias, a, m []float32, pitch, inner, width int)", func() {
		inner, left, stride := Load(Param("inner"), GP64()), Load(Param("width"), GP64()), Load(Param("width"), GP64())
		a, y, m := tileRows(base("a"), inner), base("y"), base("m")
		for _, vectors := range []int{2, 1} {
			label := fmt.Sprint("vectors", vectors)
			Label(label)
			CMPQ(left, U8(vectors*lanes))
			JL(LabelRef(label + "_end"))
			sums, bias := make([]gang, tile), base("bias")
			for r := range sums {
				sums[r] = make(gang, vectors).each(func(int, VecVirtual) VecVirtual { return splat(Mem{Base: bias, Disp: r * floatSize}) })
			}
			j, row := GP64(), GP64()
			XORQ(j, j)
			MOVQ(m, row)
			Label(label + "_inner")
			x := make(gang, vectors).each(func(i int, _ VecVirtual) VecVirtual { return load(Mem{Base: row, Disp: i * lanes * floatSize}) })
			for r, sum := range sums {
				for i, term := range x.by(VMULPS, splat(Mem{Base: a[r], Index: j, Scale: floatSize})) {
					VADDPS(term, sum[i], sum[i])
				}
			}
			LEAQ(Mem{Base: row, Index: stride, Scale: floatSize}, row)
			INCQ(j)
			CMPQ(j, inner)
			JL(LabelRef(label + "_inner"))
			pitch := Load(Param("pitch"), GP64())
			MOVQ(y, row)
			for _, sum := range sums {
				for i, v := range sum {
					VMOVUPS(v, Mem{Base: row, Disp: i * lanes * floatSize})
				}
				LEAQ(Mem{Base: row, Index: pitch, Scale: floatSize}, row)
			}
			ADDQ(U8(vectors*lanes*floatSize), y)
			ADDQ(U8(vectors*lanes*floatSize), m)
			SUBQ(U8(vectors*lanes), left)
			JMP(LabelRef(label))
			Label(label + "_end")
		}
	})
}

func crossTile() {
	kernel("crossTile", "crossTileTwin", "func(y, x, m []float32, count, width int)", func() {
		m := matrix{rows: Load(Param("count"), GP64()), columns: Load(Param("width"), GP64()), starts: []Register{base("m")}}
		x, y := tileRows(base("x"), m.columns), base("y")
		m.blocks(2, y, func(label string, rows [][]Register) {
			sums := make([]gang, tile)
			for r := range sums {
				sums[r] = make(gang, len(rows[0])).each(func(int, VecVirtual) VecVirtual { return zero() })
			}
			across(label, m.columns, func(at func(Register) Mem) {
				v := sums[0].each(func(j int, _ VecVirtual) VecVirtual { return load(at(rows[0][j])) })
				for r, sum := range sums {
					for j, term := range v.by(VMULPS, load(at(x[r]))) {
						VADDPS(term, sum[j], sum[j])
					}
				}
			})
			count, out := Load(Param("count"), GP64()), GP64()
			MOVQ(y, out)
			for _, sum := range sums {
				for j, s := range sum {
					VMOVSS(total(s), Mem{Base: out, Disp: j * floatSize})
				}
				LEAQ(Mem{Base: out, Index: count, Scale: floatSize}, out)
			}
		})
	})
}
