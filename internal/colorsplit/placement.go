package colorsplit

import (
	"context"
	"math/bits"
	"slices"
)

// A placement is a peaceful queen on each of some strips of one quarter.
type placement struct {
	diagonals uint64 // those that its queens are on
	cells     uint64 // four bits for each strip: the place of its queen
	choice    uint16 // the index of its columns in the layer's list
	bin       uint16 // for sorting
}

// An enumerator lists placements, and keeps its memory from one list to the next.
type enumerator struct {
	ctx      context.Context
	strips   []strip
	choiceOf [1 << (MaxN / 2)]uint16 // by the columns of a placement: 1 + its choice, or 0
	found    []placement
}

// list returns the placements on the strips whose columns are among the choices,
// after the columns in flip have changed hands.
func (e *enumerator) list(ctx context.Context, strips []strip, choices []choice, flip set) ([]placement, error) {
	for i, c := range choices {
		e.choiceOf[c.lines^flip] = uint16(i + 1)
	}
	e.ctx, e.strips, e.found = ctx, strips, e.found[:0]
	e.extend(0, 0, 0, 0)
	for _, c := range choices {
		e.choiceOf[c.lines^flip] = 0
	}
	return e.found, ctx.Err()
}

// extend tries each way to add queens from the given strip on.
func (e *enumerator) extend(depth int, cols set, diagonals, cells uint64) {
	if depth == len(e.strips) {
		e.keep(cols, diagonals, cells)
		return
	}
	if len(e.strips)-depth > 5 {
		if e.ctx.Err() != nil {
			return
		}
		if len(e.found) > cap(e.found)/8*7 { // append grows by quarters, and leaves much garbage
			e.found = slices.Grow(e.found, cap(e.found))
		}
	}
	s := e.strips[depth]
	leftmost := uint64(1)<<(s.rising&63) | 1<<(s.falling&63)
	for free := s.open &^ (cols | set(diagonals>>(s.rising&63)|diagonals>>(s.falling&63))); free != 0; free &= free - 1 {
		i := bits.TrailingZeros16(uint16(free))
		cols, diagonals, cells := cols|1<<i, diagonals|leftmost<<i, cells|uint64(i)<<(4*depth&63)
		if depth+1 == len(e.strips) {
			e.keep(cols, diagonals, cells)
		} else {
			e.extend(depth+1, cols, diagonals, cells)
		}
	}
}

func (e *enumerator) keep(cols set, diagonals, cells uint64) {
	if choice := e.choiceOf[cols]; choice != 0 {
		e.found = append(e.found, placement{diagonals: diagonals, cells: cells, choice: choice - 1})
	}
}
