// Package textbook holds the methods that courses teach, kept plain and on one
// thread as references for comparisons and tests.
//
// Four of them make a ladder, on which each adds one idea to the last: backtrack.go,
// forward.go, mrv.go and mac.go. They show their steps to the context's tracer.
package textbook

import (
	"context"
	"math/bits"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/step"
)

// MaxN is the side of the largest board whose rows fit a bitmask.
const MaxN = 64

// pollEvery is the number of nodes between two looks at the context.
const pollEvery = 1 << 16

// A Visitor is shown each solution, which it must not keep, and returns false
// to stop the search.
type Visitor func(board.Solution) bool

// Backtrack places queens row by row, and visits the solutions of the valid
// problem p in ascending order. It returns the number of queens it placed.
func Backtrack(ctx context.Context, p board.Problem, visit Visitor) (nodes uint64, err error) {
	b := backtracker{
		ctx: ctx, open: openCells(p), queens: make(board.Solution, p.N), visit: visit, tracer: step.TracerOf(ctx),
	}
	b.extend(0, 0, 0, 0)
	return b.nodes, b.err
}

type backtracker struct {
	ctx    context.Context
	open   []uint64
	queens board.Solution
	visit  Visitor
	tracer step.Tracer
	nodes  uint64
	err    error
}

// extend fills the rows from row on, and reports whether to go on. The masks
// hold the columns of this row that are attacked from above. A diagonal attack
// moves one column a row, hence the shifts:
//
//	. Q . .   row 0
//	x x x .   row 1: rising has column 0, cols 1, falling 2
//	. x . x   row 2: rising has left the board, falling has column 3
func (b *backtracker) extend(row int, cols, rising, falling uint64) bool {
	for free := b.open[row] &^ (cols | rising | falling); free != 0; free &= free - 1 {
		if b.nodes++; b.nodes%pollEvery == 0 {
			if b.err = b.ctx.Err(); b.err != nil {
				return false
			}
		}
		queen := free & -free
		b.queens[row] = bits.TrailingZeros64(queen)
		b.trace(step.Place, row)
		if row+1 == len(b.open) {
			if !b.visit(b.queens) {
				return false
			}
		} else if !b.extend(row+1, cols|queen, (rising|queen)>>1, (falling|queen)<<1) {
			return false
		}
		b.trace(step.TakeBack, row)
	}
	return true
}

func (b *backtracker) trace(kind step.Kind, row int) {
	if b.tracer != nil {
		b.show(kind, row) // apart, so that the test for nil is inlined
	}
}

func (b *backtracker) show(kind step.Kind, row int) {
	s := step.Step{Kind: kind, Depth: row, Cell: board.Cell{Row: row, Col: b.queens[row]}}
	if next := row + 1; kind == step.Place && next < len(b.open) {
		free := b.open[next]
		for above, col := range b.queens[:next] {
			free &^= attacked(col, next-above)
		}
		s.IsDeadEnd, s.EmptyRow = free == 0, next
	}
	b.tracer.Show(s)
}

// openCells returns, for each row, the columns where the problem allows a queen.
func openCells(p board.Problem) []uint64 {
	open := make([]uint64, p.N)
	for row := range open {
		open[row] = 1<<p.N - 1
	}
	strike := func(row, col int) {
		if 0 <= col && col < p.N {
			open[row] &^= 1 << col
		}
	}
	for _, c := range p.Blocked {
		strike(c.Row, c.Col)
	}
	for row := range open {
		for _, d := range p.Excluded {
			if d.Rising {
				strike(row, d.Index-row)
			} else {
				strike(row, row+p.N-1-d.Index)
			}
		}
		for _, q := range p.Queens {
			if down := row - q.Row; down == 0 {
				open[row] &= 1 << q.Col
			} else {
				strike(row, q.Col-down)
				strike(row, q.Col)
				strike(row, q.Col+down)
			}
		}
	}
	return open
}
