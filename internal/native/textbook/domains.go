package textbook

import (
	"context"
	"iter"
	"math/bits"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/step"
)

// N-queens as a constraint satisfaction problem has a variable for each row. Its
// domain is the set of columns where the row's queen may still stand, as a bitmask.
type domains []uint64

// A csp is a search on domains. Its methods differ only in these two functions.
type csp struct {
	// choose returns the next row, which has no queen yet.
	choose func(*csp, domains) int
	// infer, if set, shrinks the domains further, and reports false if one is empty.
	infer func(*csp, domains) bool

	ctx    context.Context
	visit  Visitor
	tracer step.Tracer

	queens board.Solution
	free   uint64    // the rows without a queen
	stack  []domains // by the number of queens placed
	arcs   arcQueue
	nodes  uint64
	err    error
}

// solve visits the solutions of the valid problem p, and returns the number of queens it placed.
func (c csp) solve(ctx context.Context, p board.Problem, visit Visitor) (nodes uint64, err error) {
	c.ctx, c.visit, c.tracer = ctx, visit, step.TracerOf(ctx)
	c.queens, c.free, c.stack = make(board.Solution, p.N), 1<<p.N-1, []domains{openCells(p)}
	for range p.N {
		c.stack = append(c.stack, make(domains, p.N))
	}
	if _, isEmpty := c.stack[0].emptyRow(); !isEmpty && (c.infer == nil || c.infer(&c, c.stack[0])) {
		c.extend(0)
	}
	return c.nodes, c.err
}

// extend places one more queen in every way, and reports whether to go on.
func (c *csp) extend(placed int) bool {
	if c.free == 0 {
		return c.visit(c.queens)
	}
	before, after := c.stack[placed], c.stack[placed+1]
	row := c.choose(c, before)
	c.free &^= 1 << row
	for left := before[row]; left != 0; left &= left - 1 {
		if c.nodes++; c.nodes%(pollEvery/MaxN) == 0 { // a node may revise every arc
			if c.err = c.ctx.Err(); c.err != nil {
				return false
			}
		}
		queen := board.Cell{Row: row, Col: bits.TrailingZeros64(left)}
		c.queens[row] = queen.Col
		copy(after, before)
		isPossible := c.checkForward(after, queen)
		if c.tracer != nil {
			c.tracer.Show(placeStep(placed, queen, before, after))
		}
		if isPossible && (c.infer == nil || c.infer(c, after)) && !c.extend(placed+1) {
			return false
		}
		if c.tracer != nil {
			c.tracer.Show(step.Step{Kind: step.TakeBack, Depth: placed, Cell: queen})
		}
	}
	c.free |= 1 << row
	return true
}

func placeStep(depth int, queen board.Cell, before, after domains) step.Step {
	s := step.Step{Kind: step.Place, Depth: depth, Cell: queen, Choices: bits.OnesCount64(before[queen.Row])}
	for row := range before {
		s.Cells = append(s.Cells, cellsOf(row, before[row]&^after[row])...)
	}
	s.EmptyRow, s.IsDeadEnd = after.emptyRow()
	return s
}

func (d domains) emptyRow() (row int, ok bool) {
	for row, cols := range d {
		if cols == 0 {
			return row, true
		}
	}
	return 0, false
}

// attacked returns the columns that a queen in one column attacks, so many rows up or down.
func attacked(col, rows int) uint64 {
	queen, distance := uint64(1)<<col, max(rows, -rows)
	return queen>>distance | queen | queen<<distance
}

// members yields the rows or columns of a bitmask, from the lowest.
func members(set uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(set)) {
			set &= set - 1
		}
	}
}

func cellsOf(row int, cols uint64) (cells []board.Cell) {
	for col := range members(cols) {
		cells = append(cells, board.Cell{Row: row, Col: col})
	}
	return cells
}
