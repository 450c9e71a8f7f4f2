package search

import "math/bits"

// The diagonals of a dominating set include a minimal vertex cover of the
// shape's graph (see flow.go). Diagonals of different colours never cross in a
// cell, so the graph has two halves, and its covers are pairs of their covers.
// A queen has both diagonals in one half. So each half takes as many queens as
// its cover has diagonals of the commoner direction.

// A cover is a set of diagonals of a box.
type cover struct {
	diagonals [2]uint64 // by direction
	queens    int       // the fewest that could stand on them all
	moments   moments
}

// halves holds the rising diagonals of each colour.
var halves = [2]uint64{0x5555555555555555, 0xaaaaaaaaaaaaaaaa}

// searchCovers finds the dominating sets whose empty lines are exactly a shape's.
func (w *worker) searchCovers(shape *node) {
	w.needy = 0
	for s := range w.box.last[cols] + w.box.last[rows] + 1 {
		if w.neighbors[s] = shape.flow.neighbors(&w.box, s); w.neighbors[s] != 0 {
			w.needy |= 1 << s
		}
	}
	taken := (w.matching(w.needy&halves[1], 0) + 1) / 2 // by the other half, at least
	for color, half := range halves {
		limit := w.k
		if w.uses(colorBound) {
			limit -= taken
		}
		w.covers[color] = w.covers[color][:0]
		w.listCovers(&w.covers[color], w.needy&half, 0, 0, limit)
		if len(w.covers[color]) == 0 {
			return
		}
		taken = w.k
		for i := range w.covers[color] {
			taken = min(taken, w.covers[color][i].queens)
		}
	}

	for axis := range w.layouts {
		w.listLayouts(axis, shape.empty[axis])
	}
	for i := range w.covers[0] {
		for j := range w.covers[1] {
			a, b := &w.covers[0][i], &w.covers[1][j]
			if a.queens+b.queens > w.k && w.uses(colorBound) {
				continue
			}
			if !w.meter.Step(1) {
				return
			}
			w.searchLayouts([2]uint64{a.diagonals[rising] | b.diagonals[rising], a.diagonals[falling] | b.diagonals[falling]},
				a.moments.plus(b.moments))
		}
	}
}

// listCovers appends the minimal covers that extend the chosen diagonals, with
// at most limit of each direction. An undecided rising diagonal is either
// chosen, or all its neighbours are.
func (w *worker) listCovers(list *[]cover, undecided, chosenRising, chosenFalling uint64, limit int) {
	risings, fallings := bits.OnesCount64(chosenRising), bits.OnesCount64(chosenFalling)
	if max(risings, fallings) > limit || !w.meter.Step(1) {
		return
	}
	for s := range members(chosenRising) {
		if w.neighbors[s]&^chosenFalling == 0 {
			return // not minimal
		}
	}
	branch, degree := 0, 0
	for s := range members(undecided) {
		if d := bits.OnesCount64(w.neighbors[s] &^ chosenFalling); d == 0 {
			undecided &^= 1 << s
		} else if d > degree {
			branch, degree = s, d
		}
	}
	if undecided == 0 {
		diagonals := [2]uint64{chosenRising, chosenFalling}
		*list = append(*list, cover{diagonals, max(risings, fallings), w.box.moments(diagonals)})
		return
	}
	if risings+fallings+w.matching(undecided, chosenFalling) > 2*limit {
		return
	}
	undecided &^= 1 << branch
	w.listCovers(list, undecided, chosenRising|1<<branch, chosenFalling, limit)
	w.listCovers(list, undecided, chosenRising, chosenFalling|w.neighbors[branch], limit)
}

// fallingNeeded returns the falling diagonals that complete a cover.
func (w *worker) fallingNeeded(risings uint64) (fallings uint64) {
	for s := range members(w.needy &^ risings) {
		fallings |= w.neighbors[s]
	}
	return fallings
}

// matching returns the size of a greedy matching between the given rising
// diagonals and the falling ones not yet used. Each of its edges takes one more diagonal.
func (w *worker) matching(risings, used uint64) (size int) {
	if !w.uses(matchingBound) {
		return 0
	}
	before := bits.OnesCount64(used)
	for s := range members(risings) {
		free := w.neighbors[s] &^ used
		used |= free & -free
	}
	return bits.OnesCount64(used) - before
}
