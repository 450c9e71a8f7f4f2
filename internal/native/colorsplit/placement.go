package colorsplit

import (
	"context"
	"math/bits"
	"slices"
)

// A quarter is one colour's cells in the rows of one parity, once the rows are
// dealt out.
type quarter struct {
	colour  colour
	sparse  bool // how the colour is joined
	strips  []strip
	choices []choice // of white's columns
	flip    set      // turns a choice into the columns of this colour
}

// A placement is a peaceful queen on each strip of a quarter.
type placement struct {
	diagonals uint64 // those that its queens are on
	cells     uint64 // four bits for each strip: the place of its queen
	choice    uint16 // the index of its columns in the quarter's choices
	bin       uint16 // for sorting
}

// batchSize bounds the memory of a thread, and its work between two looks at the
// context. Up to n = 24 a quarter is one batch, and at n = 28 it may be thirty.
const batchSize = 1 << 20

// An enumerator lists placements, and keeps its memory from one list to the next.
type enumerator struct {
	choiceOf [1 << (MaxN / 2)]uint16 // by the columns of a placement: 1 + its choice, or 0
	batch    []placement

	ctx    context.Context
	strips []strip
	size   int
	visit  func([]placement) error
	err    error
}

// inBatches shows visit the placements of a quarter, about size at a time and
// at least once. It may reorder a batch, but not keep it.
func (e *enumerator) inBatches(ctx context.Context, q *quarter, size int, visit func([]placement) error) error {
	for i, c := range q.choices {
		e.choiceOf[c.lines^q.flip] = uint16(i + 1)
	}
	e.ctx, e.strips, e.size, e.visit, e.err = ctx, q.strips, size, visit, nil
	e.extend(0, 0, 0, 0)
	e.flush()
	for _, c := range q.choices {
		e.choiceOf[c.lines^q.flip] = 0
	}
	return e.err
}

// extend tries each way to add queens from the given strip on.
func (e *enumerator) extend(depth int, cols set, diagonals, cells uint64) {
	switch left := len(e.strips) - depth; {
	case left == 0: // of a quarter with fewer than two
		if choice := e.choiceOf[cols]; choice != 0 {
			e.batch = append(e.batch, placement{diagonals: diagonals, cells: cells, choice: choice - 1})
		}
		return
	case left == 2:
		e.finish(depth, cols, diagonals, cells)
		return
	case left > 5 && e.stopped():
		return
	}
	s := e.strips[depth]
	for free := s.free(cols, diagonals); free != 0; free &= free - 1 {
		i := bits.TrailingZeros16(uint16(free))
		cols, diagonals, cells := cols|1<<i, diagonals|s.leftmost()<<i, cells|uint64(i)<<(4*depth&63)
		e.extend(depth+1, cols, diagonals, cells)
	}
}

// finish is extend for the last two strips, where nearly all the work is. It writes
// each placement, and only then decides whether to keep it, which takes no branch.
func (e *enumerator) finish(depth int, cols set, diagonals, cells uint64) {
	const most = MaxN / 2 * MaxN / 2
	size := len(e.batch)
	if size+most > cap(e.batch) { // append would grow by quarters, and leave much garbage
		e.batch = slices.Grow(e.batch, min(size, e.size-size)+most)
	}
	batch, s, last := e.batch[:size+most], e.strips[depth], e.strips[depth+1]
	for free := s.free(cols, diagonals); free != 0; free &= free - 1 {
		i := bits.TrailingZeros16(uint16(free))
		cols, diagonals, cells := cols|1<<i, diagonals|s.leftmost()<<i, cells|uint64(i)<<(4*depth&63)
		for free := last.free(cols, diagonals); free != 0; free &= free - 1 {
			i := bits.TrailingZeros16(uint16(free))
			choice := e.choiceOf[cols|1<<i]
			diagonals, cells := diagonals|last.leftmost()<<i, cells|uint64(i)<<((4*depth+4)&63)
			batch[size] = placement{diagonals: diagonals, cells: cells, choice: choice - 1}
			size += oneIf(choice != 0)
		}
	}
	if e.batch = batch[:size]; size >= e.size {
		e.flush()
	}
}

// leftmost returns the diagonals of the first cell.
func (s strip) leftmost() uint64 { return 1<<(s.rising&63) | 1<<(s.falling&63) }

// free returns the open cells that are on none of these lines.
func (s strip) free(cols set, diagonals uint64) set {
	return s.open &^ (cols | set(diagonals>>(s.rising&63)|diagonals>>(s.falling&63)))
}

func (e *enumerator) flush() {
	if !e.stopped() {
		e.err = e.visit(e.batch)
	}
	e.batch = e.batch[:0]
}

func (e *enumerator) stopped() bool {
	if e.err == nil {
		e.err = e.ctx.Err()
	}
	return e.err != nil
}
