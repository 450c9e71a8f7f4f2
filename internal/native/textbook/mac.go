package textbook

import (
	"context"
	"math/bits"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/step"
)

// MAC is [MRV] that maintains arc consistency, at the root and after each queen. A
// cell stays only while it has support in every other row: a cell that it does not attack.
func MAC(ctx context.Context, p board.Problem, visit Visitor) (nodes uint64, err error) {
	return csp{choose: (*csp).fewestCells, infer: (*csp).ac3}.solve(ctx, p, visit)
}

// ac3 is Mackworth's AC-3 (1977), on the free rows. Forward checking has already
// revised their arcs to the rows with queens.
func (c *csp) ac3(d domains) bool {
	c.arcs.clear()
	for other := range members(c.free) {
		c.arcs.addInto(other, c.free)
	}
	for row, other := range c.arcs.drain {
		if !c.revise(d, row, other) {
			continue
		}
		if d[row] == 0 {
			return false
		}
		c.arcs.addInto(row, c.free&^(1<<other)) // what the row has lost may have been support
	}
	return true
}

// revise rules out the cells of a row that have no support in the other, and reports whether there were any.
func (c *csp) revise(d domains, row, other int) bool {
	var lost uint64
	for col := range members(d[row]) {
		if d[other]&^attacked(col, other-row) == 0 {
			lost |= 1 << col
		}
	}
	if d[row] &^= lost; lost != 0 && c.tracer != nil {
		c.tracer.Show(step.Step{
			Kind: step.Revise, Depth: len(d) - bits.OnesCount64(c.free), Cells: cellsOf(row, lost), Row: other,
			IsDeadEnd: d[row] == 0, EmptyRow: row,
		})
	}
	return lost != 0
}

type arc struct{ row, other int }

// An arcQueue holds the arcs to revise, each at most once.
type arcQueue struct {
	arcs    []arc
	waiting [MaxN]uint64 // for each other row, the rows whose arc to it is in the queue
}

func (q *arcQueue) clear() { *q = arcQueue{arcs: q.arcs[:0]} }

// addInto adds the arcs from some rows to another.
func (q *arcQueue) addInto(other int, rows uint64) {
	for row := range members(rows &^ q.waiting[other] &^ (1 << other)) {
		q.arcs = append(q.arcs, arc{row, other})
	}
	q.waiting[other] |= rows
}

// drain yields the arcs in order, with those that are added meanwhile.
func (q *arcQueue) drain(yield func(row, other int) bool) {
	for i := 0; i < len(q.arcs); i++ { //nolint:intrange // the queue grows
		a := q.arcs[i]
		if q.waiting[a.other] &^= 1 << a.row; !yield(a.row, a.other) {
			return
		}
	}
}
