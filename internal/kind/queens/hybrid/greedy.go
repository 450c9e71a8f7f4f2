package hybrid

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/bitset"
)

const (
	// mostTries is how many columns a row tries before it is left to the solver.
	mostTries = 1000

	rowsBetweenChecks = 1024
)

// A placement is a board that fills up with queens, none attacking another.
type placement struct {
	n                           int
	queens                      []board.Cell
	missing                     int
	rows, cols, rising, falling bitset.Set // the lines that are taken
	blocked                     map[board.Cell]bool
}

// placeGreedily returns p with more given queens, so that about left are
// missing. It adds none if p's own queens break the rules.
func placeGreedily(
	ctx context.Context, p board.Problem, left int, random *rand.Rand,
) (rest board.Problem, added int, err error) {
	b, consistent := newPlacement(p)
	if !consistent {
		return p, 0, nil
	}
	given := len(b.queens)
	b.fillTightLines(left, random)
	if err := b.fillRows(ctx, left, random); err != nil {
		return p, 0, err
	}
	p.Queens = b.queens
	return p, len(b.queens) - given, nil
}

func newPlacement(p board.Problem) (b *placement, consistent bool) {
	b = &placement{
		n: p.N, missing: p.N, queens: make([]board.Cell, 0, p.N), blocked: make(map[board.Cell]bool, len(p.Blocked)),
		rows: bitset.New(p.N), cols: bitset.New(p.N), rising: bitset.New(2 * p.N), falling: bitset.New(2 * p.N),
	}
	for _, c := range p.Blocked {
		b.blocked[c] = true
	}
	for _, d := range p.Excluded {
		if d.Rising {
			b.rising.Add(d.Index)
		} else {
			b.falling.Add(d.Index)
		}
	}
	for _, q := range slices.Compact(slices.SortedFunc(slices.Values(p.Queens), compareCells)) {
		if !b.tryAnywhere(q) {
			return nil, false
		}
	}
	return b, true
}

func compareCells(a, b board.Cell) int {
	return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
}

// tryAnywhere places a queen on c if she may stand there.
func (b *placement) tryAnywhere(c board.Cell) bool {
	return !b.rows.Has(c.Row) && !b.cols.Has(c.Col) && b.try(c)
}

// try is tryAnywhere for a cell whose row and column are free.
func (b *placement) try(c board.Cell) bool {
	rising, falling := c.Row+c.Col, c.Row-c.Col+b.n-1
	if b.rising.Has(rising) || b.falling.Has(falling) || len(b.blocked) > 0 && b.blocked[c] {
		return false
	}
	b.rows.Add(c.Row)
	b.cols.Add(c.Col)
	b.rising.Add(rising)
	b.falling.Add(falling)
	b.queens = append(b.queens, c)
	b.missing--
	return true
}

// A line is a row or a column.
type line struct{ isColumn, index int }

// fillTightLines serves the rows and columns that are mostly blocked first,
// the tightest before the others, while their few cells are still free.
func (b *placement) fillTightLines(left int, random *rand.Rand) {
	blockedOn := map[line]int{}
	for c := range b.blocked {
		blockedOn[line{0, c.Row}]++
		blockedOn[line{1, c.Col}]++
	}
	var tight []line
	for l, count := range blockedOn {
		if 2*count > b.n {
			tight = append(tight, l)
		}
	}
	slices.SortFunc(tight, func(x, y line) int {
		return cmp.Or(blockedOn[y]-blockedOn[x], x.isColumn-y.isColumn, x.index-y.index)
	})
	for _, l := range tight {
		start := random.IntN(b.n)
		for step := 0; step < b.n && b.missing > left; step++ {
			c := board.Cell{Row: l.index, Col: (start + step) % b.n}
			if l.isColumn == 1 {
				c.Row, c.Col = c.Col, c.Row
			}
			if b.tryAnywhere(c) {
				break
			}
		}
	}
}

// fillRows gives each row a random free column that fits. On an empty board
// that takes about three tries a row. The rows go from the top down, because
// those at the edge, which are left, cross the least crowded diagonals.
func (b *placement) fillRows(ctx context.Context, left int, random *rand.Rand) error {
	free := make([]int32, 0, b.missing)
	for col := range b.n {
		if !b.cols.Has(col) {
			free = append(free, int32(col))
		}
	}
	// One shuffle, read round and round, spares each try a miss of the cache.
	random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	next := 0
	for row := 0; row < b.n && b.missing > left; row++ {
		if row%rowsBetweenChecks == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		for tries := min(mostTries, len(free)); tries > 0 && !b.rows.Has(row); tries-- {
			if next++; next >= len(free) {
				next = 0
			}
			if b.try(board.Cell{Row: row, Col: int(free[next])}) {
				free[next] = free[len(free)-1]
				free = free[:len(free)-1]
			}
		}
	}
	return nil
}
