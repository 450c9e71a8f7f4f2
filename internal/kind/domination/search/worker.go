package search

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// The two axes, and the two directions of diagonals.
const (
	cols, rows      = 0, 1
	rising, falling = 0, 1
)

// maxSurplus is how far k may pass n/2 in the search by lines. Beyond it, the
// layouts of one shape could fill the memory.
const maxSurplus = 6

// A task is a box with its first few lines decided. The zero task stands for
// the plain search of the whole board.
type task struct {
	span    [2]int // of the box, on each axis
	decided int    // how many lines
	empty   uint32 // bit i says whether line i of the box's order is empty
}

// tasks splits the search. They are shuffled, so that their number measures progress.
func (q query) tasks() iter.Seq2[task, float64] {
	var list []task
	switch {
	case q.k == 0 || q.k > q.n*q.n:
	case q.n-q.k < 2, q.k > q.n/2+maxSurplus: // there may be no box, or it tells little
		list = []task{{}}
	default:
		for width := q.n - q.k; width <= q.n; width++ {
			for height := q.n - q.k; height <= q.n; height++ {
				list = q.appendTasks(list, width, height)
			}
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return func(yield func(task, float64) bool) {
		for _, t := range list {
			if !yield(t, 1/float64(len(list))) {
				return
			}
		}
	}
}

func (q query) appendTasks(list []task, width, height int) []task {
	if height > width && q.uses(symmetryBound) {
		return list
	}
	decided := min(q.k/2, 8, width+height-4)
	if q.alternate {
		if width*height%2 == 0 || (min(width, height)+1)/2 < q.n-q.k {
			return list
		}
		decided = 0
	}
	for empty := range uint32(1) << decided {
		list = append(list, task{[2]int{width, height}, decided, empty})
	}
	return list
}

// A worker is one goroutine's search, with the memory that it reuses.
type worker struct {
	query
	meter *pool.Meter
	found func(class)

	task  task
	box   box
	nodes [2 * MaxN]node // by depth

	// These belong to the shape at hand.
	needy     uint64     // the rising diagonals with a cell to cover
	neighbors [64]uint64 // the falling diagonals that cross each of them in such a cell
	covers    [2][]cover // by colour
	layouts   [2][]layout
	spares    spares
}

func newWorker(q query, meter *pool.Meter) *worker { return &worker{query: q, meter: meter} }

// search calls found with each class that belongs to the task.
func (w *worker) search(t task, found func(class)) {
	w.task, w.found = t, found
	if t == (task{}) {
		w.searchCells(set{}, wholeBoard(w.n), wholeBoard(w.n), w.k)
		return
	}
	w.searchBox()
}

// report passes on the class of a set, but only once. The search meets those
// images of a set that have the same shape, or with no symmetry broken all of
// them. The least of these stands for the class.
func (w *worker) report(queens *set) {
	images := queens.images(w.n)
	first := 0
	if w.task != (task{}) && w.uses(symmetryBound) {
		shape := queens.shape(w.n)
		first = slices.IndexFunc(images, func(image set) bool { return image.shape(w.n) == shape })
	}
	if images[first] == *queens {
		w.found(images)
	}
}
