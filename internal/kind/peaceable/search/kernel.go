package search

import "math/bits"

// A kernel does the arithmetic of a batch. All kernels give the same numbers.
type kernel struct {
	name string

	// setRow replaces the candidates of row r, and updates the balances.
	setRow func(b *batch, n, r int, row *rowCells)

	// sweep improves the splits of the given rows, at least one, in the live
	// lanes. It returns those of them that are not refuted.
	sweep func(b *batch, n int, rows, live uint32) uint32
}

func portableKernel() kernel { return kernel{"portable", setRowPortable, sweepPortable} }

func setRowPortable(b *batch, n, r int, row *rowCells) {
	splits, ups, downs := b.row(n, r)
	for c := range splits {
		cell, up, down := &splits[c], &ups[c], &downs[c]
		whites, blacks, bit := &row[c/halfRow][white], &row[c/halfRow][black], uint(c)%halfRow
		for lane := range lanes {
			weight := b.weights[white][lane]&-int16(whites[lane]>>bit&1) | b.weights[black][lane]&-int16(blacks[lane]>>bit&1)
			shift := weight>>1 - cell.share[lane]
			up[lane] += shift
			down[lane] += weight - cell.weight[lane] - shift
			cell.weight[lane], cell.share[lane] = weight, weight>>1
		}
	}
}

func sweepPortable(b *batch, n int, rows, live uint32) (left uint32) {
	for r := range members(rows) {
		splits, ups, downs := b.row(n, r)
		for c := range splits {
			splits[c].level(&ups[c], &downs[c], live)
		}
	}
	for lane := range members(live) {
		sum := 0
		for d := range 2*n - 1 {
			up, down := int(b.balances[rising][d][lane]), int(b.balances[falling][d][lane])
			sum += max(up, -up) + max(down, -down)
		}
		if sum >= int(b.limit[lane]) {
			left |= 1 << lane
		}
	}
	return left
}

// row returns the cells of a row, and the balances of their rising and falling diagonals.
func (b *batch) row(n, r int) (splits []split, ups, downs []vector) {
	return b.splits[r*n:][:n], b.balances[rising][r:][:n], b.balances[falling][n-1-r:][:n]
}

// level brings two balances as near each other as the cell's weight allows.
func (s *split) level(up, down *vector, live uint32) {
	for ; live != 0; live &= live - 1 {
		lane := bits.TrailingZeros32(live) & (lanes - 1)
		weight, share := int32(s.weight[lane]), int32(s.share[lane])
		least := weight & (weight >> 31)
		wanted := min(max(share+int32(down[lane]-up[lane])>>1, least), weight-least)
		s.share[lane] = int16(wanted)
		up[lane] += int16(wanted - share)
		down[lane] -= int16(wanted - share)
	}
}
