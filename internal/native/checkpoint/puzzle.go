package checkpoint

import (
	"context"
	"fmt"
	"math/big"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/tally"
)

// A Puzzle names a problem on an empty board, but for its side. The zero value stands for N-queens.
type Puzzle struct {
	Name string // one word in lower case
	Size int
}

func (z Puzzle) String() string {
	if z == (Puzzle{}) {
		return "n-queens"
	}
	return "puzzle " + z.Name
}

// A PuzzlePlan splits a puzzle's problem into units. For one problem and one ID, their
// number and their outcomes never change. Any stretch or stride of them after
// unit 0 is a fair sample of the work.
type PuzzlePlan struct {
	Puzzle
	N     int
	ID    string
	Units int

	Queens int                      // of a solution, which has a number from 0 for each
	Check  func(queens []int) error // the verifier
}

// Count is [Count] for a puzzle. It calls count from several goroutines at once.
func (p *PuzzlePlan) Count(
	ctx context.Context, count func(ctx context.Context, unit int) (uint64, error), o Options,
) (Report, error) {
	return p.job(counting, puzzleWork{plan: p, count: count}, o).run(ctx)
}

// Decide is [Decide] for a puzzle. It calls first from several goroutines at once,
// for a solution of a unit, or nil if it has none.
func (p *PuzzlePlan) Decide(
	ctx context.Context, first func(ctx context.Context, unit int) ([]int, error), o Options,
) (Report, error) {
	return p.job(deciding, puzzleWork{plan: p, first: first}, o).run(ctx)
}

func (p *PuzzlePlan) job(g goal, w puzzleWork, o Options) job {
	return job{Options: o, goal: g, problem: board.Problem{N: p.N}, puzzle: w}
}

// A puzzleWork is a [tally.Plan], and its own counter. The zero value stands for N-queens.
type puzzleWork struct {
	plan  *PuzzlePlan
	count func(context.Context, int) (uint64, error)
	first func(context.Context, int) ([]int, error)
}

func (w puzzleWork) name() Puzzle {
	if w.plan == nil {
		return Puzzle{}
	}
	return w.plan.Puzzle
}

func (w puzzleWork) ID() string                   { return w.plan.ID }
func (w puzzleWork) Units() int                   { return w.plan.Units }
func (w puzzleWork) Cost(int) uint64              { return 1 }
func (w puzzleWork) Shard(index, parts int) []int { return tally.Deal(w.plan.Units, index, parts) }
func (w puzzleWork) NewCounter() tally.Counter    { return w }

func (w puzzleWork) Count(ctx context.Context, unit int) (*big.Int, error) {
	count, err := w.count(ctx, unit)
	return new(big.Int).SetUint64(count), err
}

// inOrder hands out the units of a decision one after another.
func (w puzzleWork) inOrder(units []int) func(context.Context) (*task, error) {
	return func(ctx context.Context) (*task, error) {
		if len(units) == 0 {
			return nil, nil
		}
		unit := units[0]
		units = units[1:]
		search := func(ctx context.Context) ([]int, error) { return w.first(ctx, unit) }
		return &task{search: search, runs: []record{{first: unit, last: unit}}, isSample: unit > 0}, ctx.Err()
	}
}

// admit refuses the header of a file that splits the same problem in another way.
func (w puzzleWork) admit(h *header) error {
	switch {
	case h.planID != w.plan.ID:
		return h.unknownPlan()
	case h.planUnits != w.plan.Units:
		return h.wrongUnits(w.plan.Units)
	}
	h.puzzlePlan = w.plan
	return nil
}

func (h *header) unknownPlan() error {
	return fmt.Errorf("unknown way of splitting a %v, %q: a later release of nqsat may know it", h.goal, h.planID)
}

func (h *header) wrongUnits(units int) error {
	return fmt.Errorf("%w: it claims %d units, but plan %s has %d", errDamaged, h.planUnits, h.planID, units)
}
