package colorsplit

// A slab holds up to 512 placements, turned on their side: vector d has a bit
// for each placement that leaves diagonal d empty. The last vector has a bit for
// each placement that is there at all.
type slab []vector

func (s slab) present() []vector { return s[len(s)-1:] }

// A draft is a slab before it is turned. Placement 64w+i is word w of vector i,
// and has a bit for each diagonal that it leaves empty.
type draft [64]vector

func (d *draft) put(slot int, diagonals uint64) { d[slot&63][slot>>6&7] = ^diagonals }

// turnInto fills s, and clears the draft.
//
// It transposes eight matrices of 64 × 64 bits. Each round swaps the upper right
// and lower left quarters of ever smaller squares:
//
//	a b    a c
//	c d    b d
func (d *draft) turnInto(s slab) {
	mask := uint64(1)<<32 - 1
	for half := uint(32); half > 0; half, mask = half/2, mask^mask<<(half/2) {
		for i := uint(0); i < 64 && i&^(2*half-1) < uint(len(s)); i = (i + half + 1) &^ half {
			upper, lower := &d[i], &d[(i+half)&63]
			for w := range upper {
				swap := (upper[w]>>(half&63) ^ lower[w]) & mask
				upper[w] ^= swap << (half & 63)
				lower[w] ^= swap
			}
		}
	}
	copy(s, d[:])
	clear(d[:])
}

// A table is the placements on some strips in the odd columns, as slabs.
type table struct {
	slabSize int
	vectors  []vector
	blockOf  []int // by slab: its lanes are the choices from lanes × this on
}

func (t *table) slab(i int) slab { return t.vectors[i*t.slabSize:][:t.slabSize] }
