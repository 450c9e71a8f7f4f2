package colorsplit

import (
	"math/bits"
	"slices"
)

// The loops over the eight words of a vector are written out, so that the words
// stay in registers.

func portableKernel() kernel {
	return kernel{
		name: "portable", countsSlowly: true, prefetch: func([]vector) {},
		andPairs: andPairsPortable, countLanes: countLanesPortable, filter: filterPortable,
		addLanes: addLanesPortable, sumSurvivors: sumSurvivorsPortable, scale: scalePortable, dotProduct: dotProductPortable,
	}
}

// andPairsPortable fills pairs, row by row, with the AND of rising1[i], falling1[i],
// rising2[j] and falling2[j] for all i and j.
func andPairsPortable(pairs, rising1, falling1, rising2, falling2 []vector) {
	var first, second vector
	for j := range rising2 {
		second.setAnd(&rising2[j], &falling2[j])
		for i := range rising1 {
			first.setAnd(&rising1[i], &falling1[i])
			pairs[i*len(rising2)+j].setAnd(&first, &second)
		}
	}
}

func (v *vector) setAnd(x, y *vector) {
	v[0], v[1], v[2], v[3] = x[0]&y[0], x[1]&y[1], x[2]&y[2], x[3]&y[3]
	v[4], v[5], v[6], v[7] = x[4]&y[4], x[5]&y[5], x[6]&y[6], x[7]&y[7]
}

// survivors returns the words of the vector of placements that a probe does not
// attack.
func survivors(pairs []vector, probe []key) (a, b, c, d, e, f, g, h uint64) {
	v := &pairs[probe[0].index()]
	a, b, c, d, e, f, g, h = v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]
	for _, k := range probe[1:] {
		v = &pairs[k.index()]
		a, b, c, d, e, f, g, h = a&v[0], b&v[1], c&v[2], d&v[3], e&v[4], f&v[5], g&v[6], h&v[7]
	}
	return a, b, c, d, e, f, g, h
}

// countLanesPortable sets counts[i] to the survivors of run i in each lane.
func countLanesPortable(counts *laneCounts, pairs []vector, keys []key, keysPerProbe int, runs []run) {
	// A probe adds at most 8 to a byte, so the bytes are emptied after this many.
	const mostProbes = 255 / laneBits
	for i, r := range runs {
		clear(counts[i][:])
		for start := int(r.start); start < int(r.end); start += mostProbes {
			var perByte vector
			for probe := start; probe < min(start+mostProbes, int(r.end)); probe++ {
				a, b, c, d, e, f, g, h := survivors(pairs, keys[probe*keysPerProbe:][:keysPerProbe])
				perByte[0] += onesPerByte(a)
				perByte[1] += onesPerByte(b)
				perByte[2] += onesPerByte(c)
				perByte[3] += onesPerByte(d)
				perByte[4] += onesPerByte(e)
				perByte[5] += onesPerByte(f)
				perByte[6] += onesPerByte(g)
				perByte[7] += onesPerByte(h)
			}
			for w, word := range &perByte {
				c := (*[8]uint16)(counts[i][8*w:])
				c[0], c[1] = c[0]+uint16(uint8(word)), c[1]+uint16(uint8(word>>8))
				c[2], c[3] = c[2]+uint16(uint8(word>>16)), c[3]+uint16(uint8(word>>24))
				c[4], c[5] = c[4]+uint16(uint8(word>>32)), c[5]+uint16(uint8(word>>40))
				c[6], c[7] = c[6]+uint16(uint8(word>>48)), c[7]+uint16(word>>56)
			}
		}
	}
}

// addLanesPortable adds the counts of each lane to the block at its offset. Several
// lanes may have the same. The number of offsets is a multiple of 8.
func addLanesPortable(blocks []block, offsets []uint32, counts *laneCounts) {
	for lane, offset := range offsets {
		b := &blocks[offset]
		for i := 0; i < blockSize; i += 4 {
			b[i] += uint32(counts[i][lane])
			b[i+1] += uint32(counts[i+1][lane])
			b[i+2] += uint32(counts[i+2][lane])
			b[i+3] += uint32(counts[i+3][lane])
		}
	}
}

// onesPerByte replaces each byte by the number of its ones.
func onesPerByte(x uint64) uint64 {
	x -= x >> 1 & 0x5555555555555555
	x = x&0x3333333333333333 + x>>2&0x3333333333333333
	return (x + x>>4) & 0x0f0f0f0f0f0f0f0f
}

// filterPortable appends the probes that leave any survivors to the hits, which
// have room for all of them.
func filterPortable(found *hits, pairs []vector, keys []key, keysPerProbe int, choices []uint16) {
	for _, choice := range choices {
		a, b, c, d, e, f, g, h := survivors(pairs, keys[:keysPerProbe])
		keys = keys[keysPerProbe:]
		if a|b|c|d|e|f|g|h == 0 {
			continue
		}
		x, v := hit(choice)<<16|hit(found.size)<<8, &found.survivors[found.size]
		*v = vector{a, b, c, d, e, f, g, h}
		for w, word := range v {
			x |= hit(oneIf(word != 0)) << w
		}
		found.list[found.size] = x
		found.size++
	}
}

// sumSurvivorsPortable empties the hits, and returns the sum of the weights of
// their survivors. The choices give the row of a weight, and the hit its column.
//
// It takes one survivor of every hit, round after round. Loops over words and
// bits would be simpler, but the processor cannot guess when they end.
func sumSurvivorsPortable(h *hits, weights []block, width int, choices *[vectorBits]uint16) (sum uint64) {
	for h.size > 0 {
		left := 0
		for _, x := range h.list[:h.size] {
			w := bits.TrailingZeros32(uint32(x)|1<<7) & 7
			word := &h.survivors[uint8(x>>8)][w]
			choice := choices[w<<6|bits.TrailingZeros64(*word|1<<63)&63]
			sum += uint64(weights[int(choice)*width+int(x>>16/blockSize)][x>>16%blockSize])
			*word &= *word - 1
			x &= x - hit(oneIf(*word == 0))
			h.list[left] = x
			left += oneIf(uint8(x) != 0)
		}
		h.size = left
	}
	return sum
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// scalePortable multiplies some rows of a matrix, counter by counter, by a row of factors.
func scalePortable(rows, factors []block) {
	for row := range slices.Chunk(rows, len(factors)) {
		for i := range row {
			for j, factor := range &factors[i] {
				row[i][j] *= factor
			}
		}
	}
}

// dotProductPortable returns the sum of the products of the counters of a and b.
func dotProductPortable(a, b []block) (sum uint64) {
	for i := range a {
		for j, factor := range &b[i] {
			sum += uint64(a[i][j]) * uint64(factor)
		}
	}
	return sum
}
