package colorsplit

// A slab holds up to 512 placements, bit-sliced: vector d has a bit
// for each placement that leaves diagonal d empty. The last vector has a bit for
// each placement that is there at all.
type slab []vector

func (s slab) present() []vector { return s[len(s)-1:] }

// A draft is a slab before it is transposed. Placement 64w+i is word w of vector i,
// and has a bit for each diagonal that it leaves empty.
type draft [64]vector

func (d *draft) put(slot int, diagonals uint64) { d[slot&63][slot>>6&7] = ^diagonals }

// transpose makes the first so many vectors a slab.
//
// The draft is eight matrices of 64 × 64 bits. Each round swaps the upper right
// and lower left quarters of ever smaller squares:
//
//	a b    a c
//	c d    b d
func (d *draft) transpose(size int) {
	mask := uint64(1)<<32 - 1
	for half := uint(32); half > 0; half, mask = half/2, mask^mask<<(half/2) {
		for i := uint(0); i < 64 && i&^(2*half-1) < uint(size); i = (i + half + 1) &^ half {
			upper, lower := &d[i], &d[(i+half)&63]
			for w := range upper {
				swap := (upper[w]>>(half&63) ^ lower[w]) & mask
				upper[w] ^= swap << (half & 63)
				lower[w] ^= swap
			}
		}
	}
}

// A table is the placements on some strips in the odd columns, as slabs.
type table struct {
	slabSize int
	vectors  []vector

	classes []class  // dense, by slab
	least   []uint16 // dense, by slab: its first choice
	shared  []uint64 // sparse, by slab: the diagonals that all its placements use
	choices []uint16 // dense, by lane; sparse, by placement
}

// reset empties the table for a board of side n, and keeps its memory.
func (t *table) reset(n int) {
	t.slabSize, t.vectors = 2*n+1, t.vectors[:0]
	t.classes, t.least, t.shared, t.choices = t.classes[:0], t.least[:0], t.shared[:0], t.choices[:0]
}

// add appends a slab, and clears its draft.
func (t *table) add(d *draft) {
	d.transpose(t.slabSize)
	t.vectors = append(t.vectors, d[:t.slabSize]...)
	clear(d[:])
}

func (t *table) slab(i int) slab { return t.vectors[i*t.slabSize:][:t.slabSize] }
