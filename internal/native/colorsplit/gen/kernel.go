package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (x extension) andPairs() {
	declare("andPairs"+x.name, "func(pairs, rising1, falling1, rising2, falling2 []byte)")
	pairs, rising1, falling1 := base("pairs"), base("rising1"), base("falling1")
	rising2, falling2, rowSize := base("rising2"), base("falling2"), length("rising2")
	IMUL3Q(U32(vectorSize), rowSize, rowSize)
	ADDQ(rowSize, rising2)
	ADDQ(rowSize, falling2)
	repeat("first", length("rising1"), func() {
		first := x.andInto(nil, Mem{Base: rising1}, Mem{Base: falling1})
		ADDQ(rowSize, pairs)
		loopToEnd("second", rowSize, vectorSize, func(at reg.Register) {
			second := x.andInto(nil, Mem{Base: rising2, Index: at, Scale: 1}, Mem{Base: falling2, Index: at, Scale: 1})
			for i, part := range second {
				x.and(first[i], part, part)
				x.move(part, Mem{Base: pairs, Index: at, Scale: 1, Disp: i * x.size})
			}
		})
		advance(vectorSize, rising1, falling1)
	})
	leave()
}

// prefetch serves both extensions.
func prefetch() {
	declare("prefetchSSE", "func(vectors []byte)")
	vectors := base("vectors")
	repeat("vector", length("vectors"), func() {
		PREFETCHT0(Mem{Base: vectors})
		advance(vectorSize, vectors)
	})
	RET()
}

func (x extension) countLanes() {
	declare("countLanes"+x.name, "func(counts *byte, pairs, keys []byte, keysPerProbe int, runs []byte)")
	counts, pairs, keys, runs := value("counts"), base("pairs"), base("keys"), base("runs")
	addBits := x.bitCounter()
	forEachKeyCount(func(keysPerProbe int) {
		repeat(fmt.Sprint("run_", keysPerProbe), length("runs"), func() {
			label := func(name string) string { return fmt.Sprint(name, "_", keysPerProbe) }
			probeSize, totals, left, end := keysPerProbe*keySize, x.zeros(laneRowSize), GP64(), GP64()
			MOVL(Mem{Base: runs, Disp: runStart}, end.As32())
			MOVL(Mem{Base: runs, Disp: runEnd}, left.As32())
			SUBQ(end, left)
			JZ(LabelRef(label("store")))
			IMUL3Q(U32(probeSize), end, end)
			IMUL3Q(U32(probeSize), left, left)
			ADDQ(keys, end)

			Label(label("stretch")) // of so few probes that no byte overflows
			sums, size := x.zeros(vectorSize), atMost(255/8*probeSize, left)
			ADDQ(size, end)
			loopToEnd(label("probe"), size, probeSize, func(at reg.Register) {
				for i, part := range x.survivors(pairs, Mem{Base: end, Index: at, Scale: 1}, keysPerProbe) {
					addBits(part, sums[i])
				}
			})
			for i, part := range sums {
				x.addWidened(part, totals[2*i:])
			}
			SUBQ(size, left)
			JNZ(LabelRef(label("stretch")))

			Label(label("store"))
			for i, total := range totals {
				x.move(total, Mem{Base: counts, Disp: i * x.size})
			}
			advance(laneRowSize, counts)
			advance(runSize, runs)
		})
	})
}

// filter takes 64 probes at a time. It first marks the hits among them in a
// register, and then computes the survivors of those again, to store them. In one
// pass, the address of each store would wait for the probe before, and hold up
// the loads of the probe after.
func (x extension) filter() {
	declare("filter"+x.name, "func(h *byte, pairs, keys []byte, keysPerProbe int, choices []byte)")
	h, pairs, keys, choices, left := value("h"), base("pairs"), base("keys"), base("choices"), length("choices")
	isZero, wordMask := x.zeroTests()
	forEachKeyCount(func(keysPerProbe int) {
		label := func(name string) string { return fmt.Sprint(name, "_", keysPerProbe) }
		Label(label("chunk"))
		probeSize, at, marks := keysPerProbe*keySize, atMost(64, left), GP64()
		IMUL3Q(U32(probeSize), at, at)
		MOVQ(I32(-1), marks)
		// The processor does not foresee loads that go backwards, so it is told of the next chunk.
		for line := range probeSize {
			PREFETCHT0(Mem{Base: keys, Disp: 64 * (probeSize + line)})
		}
		Label(label("probe")) // backwards, so that the first probe ends in the lowest bit
		isZero(x.survivors(pairs, Mem{Base: keys, Index: at, Scale: 1, Disp: -probeSize}, keysPerProbe))
		ADCQ(marks, marks)
		SUBQ(U8(probeSize), at)
		JNZ(LabelRef(label("probe")))
		NOTQ(marks)

		found := GP64()
		MOVQ(Mem{Base: h, Disp: hitsSize}, found)
		forEachBit(label("hit"), marks, func(probe reg.GPVirtual) {
			hit, offset := GP32(), GP64()
			MOVWLZX(Mem{Base: choices, Index: probe, Scale: choiceSize}, hit)
			IMUL3Q(U32(probeSize), probe, probe)
			survivors := x.survivors(pairs, Mem{Base: keys, Index: probe, Scale: 1}, keysPerProbe)
			IMUL3Q(U32(vectorSize), found, offset)
			for i, part := range survivors {
				x.move(part, Mem{Base: h, Index: offset, Scale: 1, Disp: i * x.size})
			}
			SHLL(U8(8), hit)
			ORL(found.As32(), hit)
			SHLL(U8(8), hit)
			ORL(wordMask(survivors), hit)
			MOVL(hit, Mem{Base: h, Index: found, Scale: hitSize, Disp: hitsList})
			INCQ(found)
		})
		MOVQ(found, Mem{Base: h, Disp: hitsSize})
		advance(64*probeSize, keys)
		advance(64*choiceSize, choices)
		SUBQ(U8(64), left)
		JG(LabelRef(label("chunk")))
	})
}

// survivors loads the AND of the vectors that the keys of a probe point to. Loads
// are the bottleneck, so it loads the keys four or two at a time.
func (x extension) survivors(pairs reg.Register, probe Mem, keysPerProbe int) []reg.VecVirtual {
	var parts []reg.VecVirtual
	for left := keysPerProbe; left > 0; {
		keys, count := GP64(), 1
		switch {
		case left >= 4:
			MOVQ(probe, keys)
			count = 4
		case left >= 2:
			MOVL(probe, keys.As32())
			count = 2
		default:
			MOVWLZX(probe, keys.As32())
		}
		for range count - 1 {
			key := GP64()
			MOVWLZX(keys.As16(), key.As32())
			SHRQ(U8(8*keySize), keys)
			parts = x.andInto(parts, Mem{Base: pairs, Index: key, Scale: keyScale})
		}
		parts = x.andInto(parts, Mem{Base: pairs, Index: keys, Scale: keyScale})
		probe, left = probe.Offset(count*keySize), left-count
	}
	return parts
}

// addWidened adds the bytes of a register to the 16-bit numbers in two.
func (x extension) addWidened(narrow reg.VecVirtual, to []reg.VecVirtual) {
	for i, half := range x.halves(narrow) {
		wide := x.register()
		VPMOVZXBW(half, wide)
		VPADDW(wide, to[i], to[i])
	}
}

func advance(bytes int, pointers ...reg.Register) {
	for _, p := range pointers {
		ADDQ(U32(bytes), p)
	}
}
