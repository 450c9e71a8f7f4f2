package search

import (
	"iter"
	"math/bits"
)

// A task pairs some colourings of the columns, one for each lane, with the
// colourings of the rows. A colouring is the mask of its white lines.
type task struct {
	cols      []uint32 // with equally many white lines
	whiteRows int
	lastRows  uint32 // the greatest colouring of the rows that is needed
}

// masks yields the masks of n bits with as many set as first has, from it up to last.
// If mirrored, it leaves out those whose mirror image is less.
func masks(n int, first, last uint32, mirrored bool) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for m := uint64(first); m <= uint64(last); {
			if mask := uint32(m); (!mirrored || mask <= bits.Reverse32(mask)>>(32-n)) && !yield(mask) {
				return
			}
			// Carry the lowest run of ones up by one place, and drop the rest of it to the bottom.
			carried := m + m&-m
			m = carried | (carried^m)>>(bits.TrailingZeros64(m)+2)
		}
	}
}

// A family is the colourings with given numbers of white rows and columns.
type family struct{ rows, cols int }

// families lists those that leave enough candidates.
//
// The board's symmetries and the swap of colours make a group of 16. By the swap,
// at most half the rows are white. By transposing, the columns are split at
// least as evenly. Where both are split in half, the swap would save a little
// more, and is left unused.
func (q query) families() (list []family) {
	for rows := 1; rows < q.n; rows++ {
		for cols := 1; cols < q.n; cols++ {
			count := candidates(q.n, rows, cols)
			if min(count[white], count[black]) >= q.k && (rows <= min(cols, q.n-cols) || !q.uses(symmetryBound)) {
				list = append(list, family{rows, cols})
			}
		}
	}
	return list
}

// tasks yields at least one colouring of each class. The two reflections act on
// the rows and on the columns alone, so each is taken only in its lesser
// direction. Where transposing keeps the family, the rows are at most the columns.
func (q query) tasks() iter.Seq2[task, float64] {
	return func(yield func(task, float64) bool) {
		families, total := q.families(), 0.0
		for _, f := range families {
			total += q.work(f)
		}
		for _, f := range families {
			share := q.work(f) / total / (binomial(q.n, f.cols) / 2)
			for t := range q.tasksOf(f, below(min(f.cols, q.n-f.cols)), below(q.n)) {
				if !yield(t, share*float64(len(t.cols))) {
					return
				}
			}
		}
	}
}

// tasksOf yields the tasks of a family whose masks of columns are from first to last.
// The masks are those of the rarer colour, so that they compare with the rows'.
func (q query) tasksOf(f family, first, last uint32) iter.Seq[task] {
	return func(yield func(task) bool) {
		var flip uint32
		if 2*f.cols > q.n {
			flip = below(q.n)
		}
		t := task{whiteRows: f.rows, lastRows: below(q.n)}
		for mask := range masks(q.n, first, last, q.uses(symmetryBound)) {
			t.cols = append(t.cols, mask^flip)
			if q.isTransposable(f) {
				t.lastRows = mask
			}
			if len(t.cols) == lanes {
				if !yield(t) {
					return
				}
				t.cols = nil
			}
		}
		if len(t.cols) > 0 {
			yield(t)
		}
	}
}

// rowsOf yields a task's colourings of the rows.
func (q query) rowsOf(t task) iter.Seq[uint32] {
	return masks(q.n, below(t.whiteRows), t.lastRows, q.uses(symmetryBound))
}

func (q query) isTransposable(f family) bool {
	return q.uses(symmetryBound) && (f.rows == f.cols || f.rows == q.n-f.cols)
}

// work returns a number in proportion to the colourings of a family that are searched.
func (q query) work(f family) float64 {
	all := binomial(q.n, f.rows) * binomial(q.n, f.cols)
	if q.isTransposable(f) {
		return all / 2
	}
	return all
}

func binomial(n, k int) float64 {
	b := 1.0
	for i := range k {
		b = b * float64(n-i) / float64(i+1)
	}
	return b
}

// searchColorings bounds the colourings of a task, and pushes the survivors.
//
// One colouring of the rows mostly differs from the last in three or four
// places. The other rows keep their split, and one sweep of the changed rows
// nearly always refutes every lane.
func (w *worker) searchColorings(t task) {
	b := w.forColorings
	var byColor [2]rowCells // what a row of each colour holds
	for lane, cols := range t.cols {
		byColor[white].set(lane, cols, 0)
		byColor[black].set(lane, 0, below(w.n)&^cols)
		b.weigh(lane, candidates(w.n, t.whiteRows, bits.OnesCount32(cols)))
	}
	var previous uint32 // no colouring of a task is all black
	for rows := range w.rowsOf(t) {
		if !w.step(len(t.cols)) {
			return
		}
		changed := rows ^ previous
		if previous == 0 {
			changed = below(w.n)
		}
		previous = rows
		for r := range members(changed) {
			b.setRow(r, &byColor[^rows>>r&1])
		}
		for lane := range members(b.survivors(changed, below(len(t.cols)))) {
			w.push(newPosition(w.n, rows, t.cols[lane]))
		}
		w.searchStack(lanes)
	}
}
