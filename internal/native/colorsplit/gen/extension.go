package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An extension is what differs between the instruction sets.
type extension struct {
	name     string
	size     int // of a register, in bytes
	register func() reg.VecVirtual
	move     func(...Op)
	and, xor func(...Op)

	// bitCounter emits its constants, and returns the step that adds the ones in
	// each byte of a register to running sums.
	bitCounter func() func(bits, sums reg.VecVirtual)
	// zeroTests emits its constants, and returns two steps that use up a vector. One
	// sets the carry if it is zero. The other gives a bit for each word that is not.
	zeroTests func() (isZero func(parts []reg.VecVirtual), wordMask func(parts []reg.VecVirtual) reg.GPVirtual)
	// halves splits a register in two of half the size.
	halves func(reg.VecVirtual) [2]Op
}

func avx2() extension {
	return extension{
		name: "AVX2", size: 32, register: YMM,
		move:       func(o ...Op) { VMOVDQU(o[0], o[1]) },
		and:        func(o ...Op) { VPAND(o[0], o[1], o[2]) },
		xor:        func(o ...Op) { VPXOR(o[0], o[1], o[2]) },
		bitCounter: nibbleCounter,
		zeroTests:  compareWithZero,
		halves: func(v reg.VecVirtual) [2]Op {
			upper := XMM()
			VEXTRACTI128(U8(1), v, upper)
			return [2]Op{v.AsX(), upper}
		},
	}
}

func avx512() extension {
	return extension{
		name: "AVX512", size: 64, register: ZMM,
		move: VMOVDQU64, and: VPANDQ, xor: VPXORQ,
		bitCounter: func() func(bits, sums reg.VecVirtual) {
			return func(bits, sums reg.VecVirtual) {
				VPOPCNTB(bits, bits)
				VPADDB(bits, sums, sums)
			}
		},
		zeroTests: testIntoMask,
		halves: func(v reg.VecVirtual) [2]Op {
			upper := YMM()
			VEXTRACTI64X4(U8(1), v, upper)
			return [2]Op{v.AsY(), upper}
		},
	}
}

func compareWithZero() (isZero func([]reg.VecVirtual), wordMask func([]reg.VecVirtual) reg.GPVirtual) {
	zero := YMM()
	VPXOR(zero, zero, zero)
	isZero = func(parts []reg.VecVirtual) {
		VPOR(parts[1], parts[0], parts[0])
		VPTEST(parts[0], zero)
	}
	return isZero, func(parts []reg.VecVirtual) reg.GPVirtual {
		mask := GP32()
		for _, part := range parts {
			VPCMPEQQ(zero, part, part)
		}
		VPACKSSDW(parts[1], parts[0], parts[0]) // words 0 1 4 5 2 3 6 7
		VPERMQ(U8(0b11_01_10_00), parts[0], parts[0])
		VMOVMSKPS(parts[0], mask)
		XORL(U32(0xff), mask)
		return mask
	}
}

func testIntoMask() (isZero func([]reg.VecVirtual), wordMask func([]reg.VecVirtual) reg.GPVirtual) {
	wordMask = func(parts []reg.VecVirtual) reg.GPVirtual {
		flags, mask := K(), GP32()
		VPTESTMQ(parts[0], parts[0], flags)
		KMOVW(flags, mask)
		return mask
	}
	return func(parts []reg.VecVirtual) {
		zeros := K()
		VPTESTNMD(parts[0], parts[0], zeros)
		KORTESTW(zeros, zeros)
	}, wordMask
}

// nibbleCounter counts by looking each half of a byte up in a table.
func nibbleCounter() func(bits, sums reg.VecVirtual) {
	constants := GLOBL("nibbleConstants", RODATA|NOPTR)
	DATA(0, U64(0x0302020102010100)) // the number of ones in 0 to 7
	DATA(8, U64(0x0403030203020201)) // and in 8 to 15
	DATA(16, U64(0x0f))
	table, nibble := YMM(), YMM()
	VBROADCASTI128(constants, table)
	VPBROADCASTB(constants.Offset(16), nibble)

	return func(bits, sums reg.VecVirtual) {
		high := YMM()
		VPSRLW(U8(4), bits, high)
		for _, half := range []reg.VecVirtual{bits, high} {
			VPAND(nibble, half, half)
			VPSHUFB(half, table, half)
		}
		VPADDB(high, bits, bits)
		VPADDB(bits, sums, sums)
	}
}

// registers returns enough registers for so many bytes.
func (x extension) registers(bytes int) []reg.VecVirtual {
	list := make([]reg.VecVirtual, bytes/x.size)
	for i := range list {
		list[i] = x.register()
	}
	return list
}

// zeros is like registers, and clears them.
func (x extension) zeros(bytes int) []reg.VecVirtual {
	list := x.registers(bytes)
	for _, r := range list {
		x.xor(r, r, r)
	}
	return list
}

// andInto ANDs some vectors into the parts of one. Without parts, it loads the first.
func (x extension) andInto(parts []reg.VecVirtual, vectors ...Mem) []reg.VecVirtual {
	if parts == nil {
		parts = x.registers(vectorSize)
		for i, part := range parts {
			x.move(vectors[0].Offset(i*x.size), part)
		}
		vectors = vectors[1:]
	}
	for _, v := range vectors {
		for i, part := range parts {
			x.and(v.Offset(i*x.size), part, part)
		}
	}
	return parts
}
