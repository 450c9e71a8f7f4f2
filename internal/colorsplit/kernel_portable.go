package colorsplit

func portableKernel() kernel {
	return kernel{name: "portable", cross: crossPortable, count: countPortable, sift: siftPortable, drain: drainPortable}
}

// crossPortable fills pairs, row by row, with the AND of rising1[i], falling1[i],
// rising2[j] and falling2[j] for all i and j.
func crossPortable(pairs, rising1, falling1, rising2, falling2 []vector) {
	for i := range rising1 {
		first := rising1[i]
		first.and(&falling1[i])
		for j := range rising2 {
			pair := &pairs[i*len(rising2)+j]
			*pair = first
			pair.and(&rising2[j])
			pair.and(&falling2[j])
		}
	}
}

func (v *vector) and(w *vector) {
	v[0] &= w[0]
	v[1] &= w[1]
	v[2] &= w[2]
	v[3] &= w[3]
	v[4] &= w[4]
	v[5] &= w[5]
	v[6] &= w[6]
	v[7] &= w[7]
}

// survivors sets v to the placements that a probe does not attack.
func (v *vector) survivors(pairs []vector, probe []key) {
	*v = pairs[probe[0].index()]
	for _, k := range probe[1:] {
		v.and(&pairs[k.index()])
	}
}

// countPortable adds the survivors of each run of probes, lane by lane, to the
// counters of the run.
func countPortable(counts []counters, pairs []vector, keys []key, keysPerProbe int, runs []run) {
	for _, r := range runs {
		var v, perByte vector
		for range r.probes {
			v.survivors(pairs, keys[:keysPerProbe])
			keys = keys[keysPerProbe:]
			for w := range v {
				perByte[w] += bitsPerByte(v[w])
			}
		}
		c := &counts[r.choice]
		for w, word := range &perByte {
			perLane := word&0x00ff00ff00ff00ff + word>>8&0x00ff00ff00ff00ff
			c[4*w] += uint32(uint16(perLane))
			c[4*w+1] += uint32(uint16(perLane >> 16))
			c[4*w+2] += uint32(uint16(perLane >> 32))
			c[4*w+3] += uint32(perLane >> 48)
		}
	}
}

// bitsPerByte replaces each byte by the number of its ones.
func bitsPerByte(x uint64) uint64 {
	x -= x >> 1 & 0x5555555555555555
	x = x&0x3333333333333333 + x>>2&0x3333333333333333
	return (x + x>>4) & 0x0f0f0f0f0f0f0f0f
}

// siftPortable lists the probes that leave any survivors, and those survivors,
// and returns their number. Both lists have room for all probes.
func siftPortable(vectors []vector, hits []hit, pairs []vector, keys []key, keysPerProbe int, choices []uint16) (found int) {
	for _, choice := range choices {
		v := &vectors[found]
		v.survivors(pairs, keys[:keysPerProbe])
		keys = keys[keysPerProbe:]
		var words uint8
		for w := range v {
			words |= oneIf(v[w] != 0) << w
		}
		hits[found] = hit{choice: choice, words: words}
		found += int(oneIf(words != 0))
	}
	return found
}

// drainPortable sets sums to the sum of white[i] × black[i], lane by lane, and
// clears both.
func drainPortable(sums *[lanes]uint64, white, black []counters) {
	clear(sums[:])
	for i := range white {
		w, b := &white[i], &black[i]
		for lane := range sums {
			sums[lane] += uint64(w[lane]) * uint64(b[lane])
		}
	}
	clear(white)
	clear(black)
}
