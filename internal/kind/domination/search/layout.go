package search

import "math/bits"

// A layout puts a box on the board along one axis, and says how many queens
// each column (or row) has.
type layout struct {
	sum, squares int // of the queens' coordinates in the box
	offset       int // of the box on the board
	queens       lines
}

// layoutsAtOnce bounds the memory for a shape with many doubled lines.
const layoutsAtOnce = 1024

// listLayouts lists the layouts that leave exactly the given lines of the box empty.
// It calls use for each batch of them.
func (w *worker) listLayouts(axis int, empty uint64, use func()) {
	w.layouts[axis] = w.layouts[axis][:0]
	for offset := range w.n - w.box.last[axis] {
		l := layout{offset: offset}
		occupied := below(w.n) &^ (empty << offset)
		for at := range members(occupied) {
			l.add(at)
		}
		w.doubleUp(axis, &l, occupied, w.k-bits.OnesCount64(occupied), use)
	}
	use()
}

func (l *layout) add(at int) {
	l.queens.add(at)
	l.sum += at - l.offset
	l.squares += (at - l.offset) * (at - l.offset)
}

func (l *layout) remove(at int) {
	l.queens.remove(at)
	l.sum -= at - l.offset
	l.squares -= (at - l.offset) * (at - l.offset)
}

// doubleUp lists the ways to put further queens on occupied lines.
func (w *worker) doubleUp(axis int, l *layout, occupied uint64, queens int, use func()) {
	if queens == 0 {
		if len(w.layouts[axis]) == layoutsAtOnce {
			use()
			w.layouts[axis] = w.layouts[axis][:0]
		}
		w.layouts[axis] = append(w.layouts[axis], *l)
		return
	}
	for ; occupied != 0 && w.meter.Step(0); occupied &= occupied - 1 {
		at := lowest(occupied)
		l.add(at)
		w.doubleUp(axis, l, occupied, queens-1, use)
		l.remove(at)
	}
}
