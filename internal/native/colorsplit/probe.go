package colorsplit

// A key stands for two queens of a probe: it points to the vector of the
// placements that neither attacks. It counts in steps of 8 bytes, the largest
// that an x86 address can scale.
type key uint16

func keyOf(index int) key { return key(8 * index) }
func (k key) index() int  { return int(k / 8) }

// probes are the placements on some strips in the even columns.
type probes struct {
	strips []strip
	width  int // the number of cells in a strip
	keys   []key

	runs [classes][]run // dense, by the class of the slab that they meet, and by choice

	groups  []group  // sparse
	choices []uint16 // sparse: by probe
}

// reset makes room for so many probes, in the memory of the last ones.
func (p *probes) reset(strips []strip, width, count int) {
	p.strips, p.width, p.groups = strips, width, p.groups[:0]
	p.keys = resized(p.keys, count*p.keysPerProbe())
}

// keysPerProbe returns half the number of strips, rounded up, and at least 1.
func (p *probes) keysPerProbe() int { return max(1, (len(p.strips)+1)/2) }

// setKeys makes the placements the probes.
func (p *probes) setKeys(list []placement) {
	stride := p.keysPerProbe()
	for i := range list {
		keys, cells := p.keys[i*stride:][:stride], list[i].cells
		for pair := range keys {
			first, second := int(cells&15), int(cells>>4&15)
			keys[pair] = keyOf((pair*p.width+second)*p.width + first)
			cells >>= 8
		}
	}
}

// computePairs computes the vectors that the keys point to, for slab i. A missing
// strip acts as one with a single cell that attacks nothing.
func (j *joiner) computePairs(p *probes, t *table, i int) {
	s := t.slab(i)
	j.pairs = resized(j.pairs, p.keysPerProbe()*p.width*p.width)
	diagonals := func(i int) (rising, falling []vector) {
		if i >= len(p.strips) {
			return s.present(), s.present()
		}
		return s[p.strips[i].rising:][:p.width], s[p.strips[i].falling:][:p.width]
	}
	for pair := range p.keysPerProbe() {
		rising1, falling1 := diagonals(2*pair + 1)
		rising2, falling2 := diagonals(2 * pair)
		j.tuning.kernel.andPairs(j.pairs[pair*p.width*p.width:][:p.width*p.width], rising1, falling1, rising2, falling2)
	}
	if (i+1)*t.slabSize < len(t.vectors) { // a family's table has left the cache since its last unit
		j.tuning.kernel.prefetch(t.slab(i + 1))
	}
}
