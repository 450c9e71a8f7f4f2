package search

import (
	"slices"

	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// The two axes, and the two directions of diagonals.
const (
	cols, rows      = 0, 1
	rising, falling = 0, 1
)

// A worker is one goroutine's search, with the memory that it reuses.
type worker struct {
	query
	meter *pool.Meter
	found func(class)

	task  task
	box   box
	nodes []node // the one at hand, after those that wait for their second choice

	// These belong to the shape at hand.
	needy     [2]uint64     // by colour, the rising diagonals with a cell to cover
	neighbors [2][64]uint64 // the falling diagonals that cross each of them in such a cell
	covers    [2][]cover
	layouts   [2][]layout // by axis
	spares    spares
	placer    placer
}

func newWorker(q query, meter *pool.Meter) *worker {
	w := &worker{query: q, meter: meter}
	w.placer.worker = w
	return w
}

// search calls found with each class that belongs to the task.
func (w *worker) search(t task, found func(class)) {
	w.task, w.found = t, found
	if t == (task{}) {
		w.searchCells()
		return
	}
	w.searchBox(w.searchCovers)
}

// report passes on the class of a set, but only once. The search meets those
// images of a set that have the same shape, or with no symmetry broken all of
// them. The least of these stands for the class.
func (w *worker) report(queens set) {
	images := queens.images()
	first := 0
	if w.task != (task{}) && w.uses(symmetryBound) {
		shape := queens.shape()
		first = slices.IndexFunc(images, func(image set) bool { return image.shape() == shape })
	}
	if slices.Equal(images[first], queens) {
		w.found(images)
	}
}
