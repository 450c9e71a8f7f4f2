// Command gen writes the AVX2 kernel of the search for peaceable armies. Run it
// with "go generate" in that package. kernel.go says what each function does.
//
// It is a module of its own, so that users of nqsat do not depend on avo.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes   = 16
	halfRow = 16
	maxN    = 32
)

// The layout of a batch and of a split, in bytes.
const (
	vectorSize = 2 * lanes

	whiteWeights = 0
	blackWeights = whiteWeights + vectorSize
	limits       = blackWeights + vectorSize
	risings      = limits + vectorSize
	fallings     = risings + 2*maxN*vectorSize
	splits       = fallings + 2*maxN*vectorSize

	weightField = 0
	shareField  = vectorSize
	splitSize   = 2 * vectorSize
)

func main() {
	ConstraintExpr("!purego")
	setRow()
	sweep()
	Generate()
}

// A cursor points at a cell's split, and at the balances of its two diagonals.
type cursor struct{ split, up, down Mem }

// rowStart returns the cursor of the first cell of row r.
func rowStart(batch, n, r reg.Register) cursor {
	split, up, down := GP64(), GP64(), GP64()
	MOVQ(r, split)
	IMULQ(n, split)
	MOVQ(r, up)
	LEAQ(Mem{Base: n, Disp: -1}, down)
	SUBQ(r, down)
	at := func(index reg.Register, size, start int) Mem {
		IMUL3Q(U32(size), index, index)
		LEAQ(Mem{Base: batch, Index: index, Scale: 1, Disp: start}, index)
		return Mem{Base: index}
	}
	return cursor{at(split, splitSize, splits), at(up, vectorSize, risings), at(down, vectorSize, fallings)}
}

func (c cursor) advance() {
	ADDQ(U8(splitSize), c.split.Base)
	ADDQ(U8(vectorSize), c.up.Base)
	ADDQ(U8(vectorSize), c.down.Base)
}

func load(from Mem) reg.VecVirtual {
	v := YMM()
	VMOVDQU(from, v)
	return v
}

func zero() reg.VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}

// The signatures say byte for what a pointer points at. The true ones are in
// kernel_amd64.go, and go vet checks that the two agree.

func setRow() {
	TEXT("setRowAVX2", NOSPLIT, "func(b *byte, n, r int, row *byte)")
	batch, n := Load(Param("b"), GP64()), Load(Param("n"), GP64())
	r, row := Load(Param("r"), GP64()), Load(Param("row"), GP64())
	at := rowStart(batch, n, r)
	weights := []reg.VecVirtual{load(Mem{Base: batch, Disp: whiteWeights}), load(Mem{Base: batch, Disp: blackWeights})}

	Label("half_row")
	masks := []reg.VecVirtual{load(Mem{Base: row}), load(Mem{Base: row, Disp: vectorSize})}
	ADDQ(U8(2*vectorSize), row)
	inHalf := GP64()
	MOVQ(U32(halfRow), inHalf)

	Label("cell")
	weight := zero()
	for color, mask := range masks {
		present := YMM()
		VPSLLW(U8(15), mask, present)
		VPSRAW(U8(15), present, present)
		VPAND(weights[color], present, present)
		VPOR(present, weight, weight)
		VPSRLW(U8(1), mask, mask)
	}
	share, up, down := YMM(), YMM(), YMM()
	VPSRAW(U8(1), weight, share)
	VPSUBW(at.split.Offset(shareField), share, up)
	VPSUBW(at.split.Offset(weightField), weight, down)
	VPSUBW(up, down, down)
	VPADDW(at.up, up, up)
	VPADDW(at.down, down, down)
	VMOVDQU(weight, at.split.Offset(weightField))
	VMOVDQU(share, at.split.Offset(shareField))
	VMOVDQU(up, at.up)
	VMOVDQU(down, at.down)
	at.advance()
	DECQ(n)
	JZ(LabelRef("done"))
	DECQ(inHalf)
	JNZ(LabelRef("cell"))
	JMP(LabelRef("half_row"))

	Label("done")
	VZEROUPPER()
	RET()
}

func sweep() {
	TEXT("sweepAVX2", NOSPLIT, "func(b *byte, n int, rows, live uint32) uint32")
	batch, n, live := Load(Param("b"), GP64()), Load(Param("n"), GP64()), Load(Param("live"), GP32())
	none, isLive := zero(), maskOfLanes(live)

	rows, r, left := Load(Param("rows"), GP32()), GP64(), GP64()
	Label("row")
	TZCNTL(rows, r.As32())
	at := rowStart(batch, n, r)
	MOVQ(n, left)
	Label("cell")
	weight, share := load(at.split.Offset(weightField)), load(at.split.Offset(shareField))
	up, down := load(at.up), load(at.down)
	wanted, least, most, shift := YMM(), YMM(), YMM(), YMM()
	VPSUBW(up, down, wanted)
	VPSRAW(U8(1), wanted, wanted)
	VPAND(isLive, wanted, wanted)
	VPADDW(share, wanted, wanted)
	VPMINSW(none, weight, least)
	VPMAXSW(none, weight, most)
	VPMAXSW(least, wanted, wanted)
	VPMINSW(most, wanted, wanted)
	VPSUBW(share, wanted, shift)
	VPADDW(shift, up, up)
	VPSUBW(shift, down, down)
	VMOVDQU(wanted, at.split.Offset(shareField))
	VMOVDQU(up, at.up)
	VMOVDQU(down, at.down)
	at.advance()
	DECQ(left)
	JNZ(LabelRef("cell"))
	BLSRL(rows, rows)
	JNZ(LabelRef("row"))

	refuted := refutedLanes(batch, n)
	NOTL(refuted)
	ANDL(live, refuted)
	Store(refuted, ReturnIndex(0))
	VZEROUPPER()
	RET()
}

// maskOfLanes turns a bit for each lane into lanes of all ones or all zeros.
func maskOfLanes(bits reg.Register) reg.VecVirtual {
	table := GLOBL("laneBits", RODATA|NOPTR)
	for lane := range lanes {
		DATA(2*lane, U16(1<<lane))
	}
	mask := YMM()
	VMOVD(bits, mask.AsX())
	VPBROADCASTW(mask.AsX(), mask)
	VPAND(table, mask, mask)
	VPCMPEQW(table, mask, mask)
	return mask
}

// refutedLanes has a bit for each lane whose Σ |balance| is below its limit. The
// sum saturates, at a value that is below no limit.
func refutedLanes(batch, n reg.Register) reg.Register {
	sum, diagonal, left := zero(), GP64(), GP64()
	MOVQ(batch, diagonal)
	LEAQ(Mem{Base: n, Index: n, Scale: 1, Disp: -1}, left)
	Label("diagonal")
	up, down := YMM(), YMM()
	VPABSW(Mem{Base: diagonal, Disp: risings}, up)
	VPABSW(Mem{Base: diagonal, Disp: fallings}, down)
	VPADDSW(up, down, down)
	VPADDSW(down, sum, sum)
	ADDQ(U8(vectorSize), diagonal)
	DECQ(left)
	JNZ(LabelRef("diagonal"))

	below, upper, bits := load(Mem{Base: batch, Disp: limits}), XMM(), GP32()
	VPCMPGTW(sum, below, below)
	VEXTRACTI128(U8(1), below, upper)
	VPACKSSWB(upper, below.AsX(), upper)
	VPMOVMSKB(upper, bits)
	return bits
}
