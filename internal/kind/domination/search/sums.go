package search

import (
	"math"
	"math/bits"
)

// A queen at (x, y) stands on the diagonals s = x+y and d = x−y. Summed over
// all queens, however they pair their lines,
//
//	Σs = Σx + Σy,   Σd = Σx − Σy,   Σs² + Σd² = 2Σx² + 2Σy²,
//
// and as many s are odd as d. A layout fixes the right-hand sides, and a cover
// most terms on the left. The other terms are the spare diagonals, which cover
// nothing new. The equations determine up to three of them, and mostly have no
// solution. So few covers get as far as placing a queen.

// moments sums up some diagonals.
type moments struct {
	count, sum [2]int // by direction
	squares    int
}

func (m moments) plus(o moments) moments {
	return moments{
		[2]int{m.count[rising] + o.count[rising], m.count[falling] + o.count[falling]},
		[2]int{m.sum[rising] + o.sum[rising], m.sum[falling] + o.sum[falling]},
		m.squares + o.squares,
	}
}

func (b *box) moments(color int, diagonals [2]uint64) (m moments) {
	for direction, origin := range [2]int{0, b.last[rows]} {
		m.count[direction] = bits.OnesCount64(diagonals[direction])
		for bit := range members(diagonals[direction]) {
			v := b.diagonal(color, direction, bit) - origin
			m.sum[direction] += v
			m.squares += v * v
		}
	}
	return m
}

// searchLayouts tries a cover in every layout.
func (w *worker) searchLayouts(covers [2]*cover, m moments) {
	sp := &w.spares
	sp.covers, sp.count = covers, [2]int{w.k - m.count[rising], w.k - m.count[falling]}
	if min(sp.count[rising], sp.count[falling]) < 0 {
		return
	}
	// The last two spares of the later direction come from a formula.
	sp.later = rising
	if sp.count[falling] > sp.count[rising] {
		sp.later = falling
	}
	first := 1 - sp.later
	hasNoSpares, sign := sp.count[first] == 0 && w.uses(sumsBound), [2]int{rising: 1, falling: -1}[first]
	for i := 0; i < len(w.layouts[cols]) && w.meter.Step(0); i++ {
		for j := range w.layouts[rows] {
			x, y := &w.layouts[cols][i], &w.layouts[rows][j]
			if hasNoSpares && x.sum+sign*y.sum != m.sum[first] {
				continue // the commonest failure, caught early
			}
			sum := [2]int{x.sum + y.sum - m.sum[rising], x.sum - y.sum - m.sum[falling]}
			squares := 2*(x.squares+y.squares) - m.squares
			sp.layouts, sp.sum = [2]*layout{x, y}, sum
			sp.least = [2]int{-x.offset - y.offset, y.offset - x.offset - (w.n - 1)}
			w.searchSpares(first, sp.count[first], sp.least[first], sum[first], squares)
		}
	}
}

// spares is the state of the search for the spare diagonals of a cover.
type spares struct {
	covers     [2]*cover // by colour
	layouts    [2]*layout
	later      int          // the direction that is chosen second
	count, sum [2]int       // of the spares, by direction
	least      [2]int       // s and d of the board's first diagonals
	values     [2][MaxN]int // the spares chosen
}

// searchSpares chooses left more spares of one direction, in rising order and
// none below from, so that they add up to sum. Their squares and those of the
// spares still to follow must add up to squares.
func (w *worker) searchSpares(direction, left, from, sum, squares int) {
	sp := &w.spares
	greatest := sp.least[direction] + 2*w.n - 2
	last := greatest
	if w.uses(sumsBound) {
		from, last = sp.narrow(direction, left, from, greatest, sum, squares)
		if from > last {
			return
		}
	}
	switch {
	case left > 0:
		for v := from; v <= last && w.meter.Step(1); v++ {
			sp.values[direction][left-1] = v
			w.searchSpares(direction, left-1, v, sum-v, squares-v*v)
		}
	case direction != sp.later:
		w.searchSpares(sp.later, sp.count[sp.later], sp.least[sp.later], sp.sum[sp.later], squares)
	default:
		w.placeQueens()
	}
}

// narrow returns the range in which the sums allow the next spare. With none
// left to choose, the range only tells, by being empty, that the sums fail.
func (sp *spares) narrow(direction, left, from, greatest, sum, squares int) (first, last int) {
	final := direction == sp.later
	if count := sp.count[sp.later]; !final && count > 0 {
		// Numbers of a given sum have the least squares when they are equal.
		squares -= sp.sum[sp.later] * sp.sum[sp.later] / count
	}
	// The variance of the spares, times left². In the first direction, this only bounds it.
	variance := left*squares - sum*sum
	switch {
	case variance < 0 || squares < 0 || final && left == 0 && squares != 0 || final && left == 1 && variance != 0:
		return 1, 0
	case left == 0:
		return 0, 0
	case left == 1:
		return max(from, sum), min(greatest, sum)
	case final && left == 2:
		gap := int(math.Sqrt(float64(variance)))
		if gap*gap != variance {
			return 1, 0
		}
		return max(from, (sum-gap)/2), min(greatest, (sum-gap)/2)
	}
	// The least of them is at most their mean, and by Samuelson's inequality not far below it.
	reach := int(math.Sqrt(float64(variance * (left - 1))))
	return max(from, sum-(left-1)*greatest, (sum-reach)/left), min(greatest, sum/left)
}

// placeQueens hands the lines, all known by now, to the placer.
func (w *worker) placeQueens() {
	sp := &w.spares
	risings := [2]uint64{sp.covers[0].diagonals[rising], sp.covers[1].diagonals[rising]}
	dark := sp.covers[1].moments.count
	for direction, count := range sp.count {
		for _, v := range sp.values[direction][:count] {
			if dark[direction] += v & 1; direction == rising && v >= 0 {
				risings[v&1] |= 1 << (v / 2)
			}
		}
	}
	if dark[rising] != dark[falling] && w.uses(sumsBound) {
		return
	}
	// The diagonals may include several minimal covers. They count for the one
	// with the fewest falling diagonals.
	for color, c := range sp.covers {
		if w.fallingNeeded(color, risings[color]) != c.diagonals[falling] {
			return
		}
	}
	p := &w.placer
	p.cols, p.rows, p.diagonals = sp.layouts[cols].queens, sp.layouts[rows].queens, [2]diagonals{}
	for direction, origin := range [2]int{0, w.box.last[rows]} {
		for color, c := range sp.covers {
			for bit := range members(c.diagonals[direction]) {
				p.diagonals[direction].add(w.box.diagonal(color, direction, bit) - origin - sp.least[direction])
			}
		}
		for _, v := range sp.values[direction][:sp.count[direction]] {
			p.diagonals[direction].add(v - sp.least[direction])
		}
	}
	p.search()
}
