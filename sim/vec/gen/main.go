// Command gen writes the AVX2 kernels of package vec. It is a module of its own
// so that gainfield does not depend on avo. Run it with `go generate ./sim/vec`.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	lanes     = 8
	floatSize = 4
)

func main() {
	ConstraintExpr("!purego")
	dots()
	wideDots()
	combine()
	productTile()
	crossTile()
	outer()
	glide()
	miss()
	slope()
	clampAll()
	logistic()
	exp()
	Generate()
}

// kernel emits a function whose body may leave for the plain twin by jumping to
// the label "twin", as long as it has changed nothing.
func kernel(name, twin, signature string, body func()) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
	CMPB(NewDataAddr(Symbol{Name: "·hasAVX2"}, 0), Imm(0))
	JE(LabelRef("twin"))
	body()
	VZEROUPPER()
	RET()
	Label("twin")
	Instruction(&ir.Instruction{
		Opcode: "JMP", Operands: []Op{NewDataAddr(Symbol{Name: "·" + twin}, 0)}, IsTerminal: true,
	})
}

func base(name string) Register   { return Load(Param(name).Base(), GP64()) }
func length(name string) Register { return Load(Param(name).Len(), GP64()) }

// width loads the length of a slice that must be a whole number of lanes.
func width(name string) Register {
	n := length(name)
	TESTQ(U32(lanes-1), n)
	JNE(LabelRef("twin"))
	return n
}

// atLeast returns the base of a slice that must hold n floats.
func atLeast(name string, n Register) Register {
	CMPQ(length(name), n)
	JL(LabelRef("twin"))
	return base(name)
}

// broadcast reads a float argument straight into every lane. Going through a
// scalar register would emit a legacy SSE move, which stalls AVX code.
func broadcast(name string) VecVirtual {
	argument, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return splat(argument.Addr)
}

func splat(from Op) VecVirtual {
	v := YMM()
	VBROADCASTSS(from, v)
	return v
}

func zero() VecVirtual {
	v := YMM()
	VXORPS(v, v, v)
	return v
}

func load(from Mem) VecVirtual {
	v := YMM()
	VMOVUPS(from, v)
	return v
}

// apply returns op(a, b) in a new register; b may be in memory.
func apply(op func(...Op), a VecVirtual, b Op) VecVirtual {
	v := YMM()
	op(b, a, v)
	return v
}

// across emits a loop over n floats, one vector a turn. at(p) addresses the
// turn's vector of the row that starts at p.
func across(label string, n Register, turn func(at func(Register) Mem)) {
	i := GP64()
	XORQ(i, i)
	TESTQ(n, n)
	JE(LabelRef(label + "_end"))
	Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []Op{U8(32)}})
	Label(label)
	turn(func(p Register) Mem { return Mem{Base: p, Index: i, Scale: floatSize} })
	ADDQ(U8(lanes), i)
	CMPQ(i, n)
	JL(LabelRef(label))
	Label(label + "_end")
}

// total adds the lanes of s as ((0+4)+(2+6)) + ((1+5)+(3+7)).
func total(s VecVirtual) Register {
	t, u := XMM(), XMM()
	VEXTRACTF128(U8(1), s, t)
	VADDPS(t, s.AsX(), t)
	VMOVHLPS(t, t, u)
	VADDPS(u, t, t)
	VMOVSHDUP(t, u)
	VADDSS(u, t, t)
	return t
}
