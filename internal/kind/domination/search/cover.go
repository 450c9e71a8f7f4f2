package search

import "math/bits"

// The diagonals of a dominating set include a minimal vertex cover of the
// shape's graph (see flow.go). The graph has a half for each colour, and its
// covers are pairs of their covers.
// A queen has both diagonals in one half. So each half takes as many queens as
// its cover has diagonals of the commoner direction.

// A cover is a set of diagonals of one colour.
type cover struct {
	diagonals [2]uint64 // by direction
	queens    int       // the fewest that could stand on them all
	moments   moments
}

// searchCovers finds the dominating sets whose empty lines are exactly a shape's.
func (w *worker) searchCovers(shape *node) {
	g := shape.graph(&w.box)
	for color := range w.needy {
		w.needy[color] = 0
		for s := range (w.box.diagonals() + 1 - color) / 2 {
			if w.neighbors[color][s] = g.neighbors(color, rising, s); w.neighbors[color][s] != 0 {
				w.needy[color] |= 1 << s
			}
		}
	}
	taken := (shape.flows[1].balance + 3) / 4 // by the other half, at least
	for color := range w.covers {
		limit := w.k
		if w.uses(colorBound) {
			limit -= taken
		}
		w.covers[color] = w.covers[color][:0]
		w.listCovers(color, w.needy[color], 0, 0, limit)
		if len(w.covers[color]) == 0 {
			return
		}
		taken = w.k
		for i := range w.covers[color] {
			taken = min(taken, w.covers[color][i].queens)
		}
	}
	w.listLayouts(cols, shape.empty[cols], func() { w.listLayouts(rows, shape.empty[rows], w.searchPairs) })
}

// searchPairs tries each cover of one colour with each of the other.
func (w *worker) searchPairs() {
	for i := range w.covers[0] {
		for j := range w.covers[1] {
			a, b := &w.covers[0][i], &w.covers[1][j]
			if a.queens+b.queens > w.k && w.uses(colorBound) {
				continue
			}
			if !w.meter.Step(1) {
				return
			}
			w.searchLayouts([2]*cover{a, b}, a.moments.plus(b.moments))
		}
	}
}

// listCovers appends the minimal covers that extend the chosen diagonals, with
// at most limit of each direction. An undecided rising diagonal is either
// chosen, or all its neighbours are.
func (w *worker) listCovers(color int, undecided, chosenRising, chosenFalling uint64, limit int) {
	risings, fallings := bits.OnesCount64(chosenRising), bits.OnesCount64(chosenFalling)
	if max(risings, fallings) > limit || !w.meter.Step(1) {
		return
	}
	neighbors := &w.neighbors[color]
	for m := chosenRising; m != 0; m &= m - 1 {
		if neighbors[lowest(m)&63]&^chosenFalling == 0 {
			return // not minimal
		}
	}
	branch, degree := 0, 0
	for m := undecided; m != 0; m &= m - 1 {
		s := lowest(m) & 63
		if d := bits.OnesCount64(neighbors[s] &^ chosenFalling); d == 0 {
			undecided &^= 1 << s
		} else if d > degree {
			branch, degree = s, d
		}
	}
	if undecided == 0 {
		diagonals := [2]uint64{chosenRising, chosenFalling}
		found := cover{diagonals, max(risings, fallings), w.box.moments(color, diagonals)}
		w.covers[color] = append(w.covers[color], found)
		return
	}
	if risings+fallings+w.matching(neighbors, undecided, chosenFalling) > 2*limit {
		return
	}
	undecided &^= 1 << branch
	w.listCovers(color, undecided, chosenRising|1<<branch, chosenFalling, limit)
	w.listCovers(color, undecided, chosenRising, chosenFalling|neighbors[branch], limit)
}

// fallingNeeded returns the falling diagonals that complete a cover.
func (w *worker) fallingNeeded(color int, risings uint64) (fallings uint64) {
	for s := range members(w.needy[color] &^ risings) {
		fallings |= w.neighbors[color][s]
	}
	return fallings
}

// matching returns the size of a greedy matching between the given rising
// diagonals and the falling ones not yet used. Each of its edges takes one more diagonal.
func (w *worker) matching(neighbors *[64]uint64, risings, used uint64) (size int) {
	if !w.uses(matchingBound) {
		return 0
	}
	before := bits.OnesCount64(used)
	for ; risings != 0; risings &= risings - 1 {
		free := neighbors[lowest(risings)&63] &^ used
		used |= free & -free
	}
	return bits.OnesCount64(used) - before
}
