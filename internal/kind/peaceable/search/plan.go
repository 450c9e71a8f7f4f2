package search

import (
	"context"
	"iter"
	"math/bits"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
)

// PlanID names the way that a [Plan] splits the search. Checkpoints rest on it. Bounds
// and the order of the search may change freely. But the units, the colourings that
// their tasks hold, and those that [good] tries, may change only under a new name,
// with this plan kept beside it.
const PlanID = "colorings-1"

// A Plan splits the search into units. Unit 0 is the quick look with which [Find]
// begins. Each of the others is a family with the colours of its last few columns decided.
type Plan struct {
	query
	families []family
	decided  int // columns
}

// NewPlan splits the search for two armies of k queens on the board of side n.
func NewPlan(n, k int) (*Plan, error) {
	q := query{n: n, k: k}
	if err := q.validate(); err != nil {
		return nil, err
	}
	// Twelve open columns have enough colourings to keep the lanes full.
	return &Plan{q, q.families(), min(max(n-12, n/3), 14)}, nil
}

// Units returns their number.
func (p *Plan) Units() int { return 1 + len(p.families)<<p.decided }

func (p *Plan) tasksOfUnit(unit int) iter.Seq[task] {
	i := pool.Scatter(unit-1, p.Units()-1)
	f, open := p.families[i>>p.decided], p.n-p.decided
	prefix := uint32(i) & below(p.decided) << open
	ones := min(f.cols, p.n-f.cols) - bits.OnesCount32(prefix)
	if ones < 0 || ones > open {
		return func(func(task) bool) {}
	}
	return p.tasksOf(f, prefix|below(ones), prefix|below(open))
}

// Find returns the armies of one unit, if it has any. It adds to the nodes, if given.
func (p *Plan) Find(ctx context.Context, unit int, nodes *uint64) (white, black []board.Cell, found bool, err error) {
	if unit == 0 {
		return p.result(good(ctx, p.n, p.k, nodes))
	}
	var first position
	err = pool.Alone(ctx, nodes, func(meter *pool.Meter) {
		w := newWorker(p.query, meter)
		for t := range p.tasksOfUnit(unit) {
			w.searchColorings(t)
			if w.searchStack(1); w.found != nil {
				first = *w.found
			}
			if !w.step(0) {
				return
			}
		}
	})
	return p.result(first, err)
}
