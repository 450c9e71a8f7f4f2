package colorsplit

import (
	"context"
	"math/bits"
	"slices"
)

// The sparse join is for a colour with many queens, where few pairs are
// peaceful. Slabs are packed full, whatever the columns, and each bit that
// survives a probe adds the weight of its deal to a sum.
//
// Probes and table are both sorted by which of the longest diagonals they use.
// If all of a slab and all of a group of probes use the same diagonal, the two
// need not meet. Most do not.

// isSparse reports whether the colour with more queens takes the sparse join: where
// that is the faster, and where the dense join could overflow.
func isSparse(n, queens int) bool { return 2*queens >= n+4 || queens > mostDenseQueens }

// isSparseSooner is isSparse for a kernel that counts bits slowly.
func isSparseSooner(n, queens int) bool { return isSparse(n, queens) || queens > 10 && 2*queens >= n+2 }

// A group is successive probes that agree on the longest diagonals.
type group struct {
	start, end int
	shared     uint64 // the diagonals that all of them use
}

// sortByDiagonals sorts the placements into bins that are about a slab in size.
func (j *joiner) sortByDiagonals(sorted, list []placement, c colour) (bounds []int) {
	count := bits.Len(uint(len(list) / vectorBits))
	longest := j.grid.longest(c, count)
	for i := range list {
		// In the order of the Gray code, neighbouring bins differ in one diagonal only.
		bin := longest.used(list[i].diagonals)
		bin ^= bin >> 1
		bin ^= bin >> 2
		bin ^= bin >> 4
		list[i].bin = bin ^ bin>>8
	}
	return j.sorter.sort(sorted, list, 1<<count)
}

func sharedDiagonals(list []placement) uint64 {
	shared := ^uint64(0)
	for i := range list {
		shared &= list[i].diagonals
	}
	return shared
}

func copyChoices(choices []uint16, list []placement) {
	for i := range list {
		choices[i] = list[i].choice
	}
}

func (j *joiner) layOutSparseProbes(p *probes, found []placement, choices int, c colour) {
	for i := range found {
		found[i].bin = found[i].choice
	}
	byChoice := j.sorter.room(len(found))
	j.sorter.sort(byChoice, found, choices)
	bounds := j.sortByDiagonals(found, byChoice, c)
	for bin, end := range bounds[1:] {
		if start := bounds[bin]; start < end {
			p.groups = append(p.groups, group{start, end, sharedDiagonals(found[start:end])})
		}
	}
	p.setKeys(found)
	p.choices = resized(p.choices, len(found))
	copyChoices(p.choices, found)
}

func (j *joiner) layOutSparseTable(t *table, batch []placement, c colour) {
	found := j.sorter.room(len(batch))
	j.sortByDiagonals(found, batch, c)
	t.vectors = slices.Grow(t.vectors, (len(found)/vectorBits+1)*t.slabSize)
	for list := range slices.Chunk(found, vectorBits) {
		for slot := range list {
			j.draft.put(slot, list[slot].diagonals)
		}
		t.add(&j.draft)
		t.shared = append(t.shared, sharedDiagonals(list))
	}
	t.choices = resized(t.choices, len(t.shared)*vectorBits)
	copyChoices(t.choices, found)
}

// joinSparse returns the sum of the weights in m of all peaceful pairs. Each choice
// of the table has a row in m: only a plain board of even side cuts the odd columns
// short, and there the majority is black, whose table is the family's own.
func (j *joiner) joinSparse(ctx context.Context, m *matrix, p *probes, t *table) (sum uint64, err error) {
	// The probes of a group are in order of choice, and m takes only the first choices.
	j.ends = j.ends[:0]
	for _, g := range p.groups {
		taken, _ := slices.BinarySearch(p.choices[g.start:g.end], uint16(m.evenCols))
		j.ends = append(j.ends, g.start+taken)
	}
	k, h, stride := &j.tuning.kernel, j.hits, p.keysPerProbe()
	for i, shared := range t.shared {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		j.computePairs(p, t, i)
		slots := (*[vectorBits]uint16)(t.choices[i*vectorBits:])
		for n, g := range p.groups {
			if g.shared&shared != 0 {
				continue
			}
			for start := g.start; start < j.ends[n]; {
				end := min(start+maxHits-h.size, j.ends[n])
				k.filter(h, j.pairs, p.keys[start*stride:end*stride], stride, p.choices[start:end])
				if h.size > maxHits/2 {
					sum += k.sumSurvivors(h, m.blocks, m.width, slots)
				}
				start = end
			}
		}
		sum += k.sumSurvivors(h, m.blocks, m.width, slots)
	}
	return sum, nil
}
