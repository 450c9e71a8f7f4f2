package rules

import (
	"context"
	"math/big"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/native/checkpoint"
)

// A Plan splits the native search of one problem into units, for shards and checkpoints.
// For one problem and one ID, their number and their outcomes never change. The
// functions are called from several goroutines at once.
type Plan struct {
	ID    string
	Units int
	Find  func(ctx context.Context, unit int, nodes *uint64) (puzzle.Position, bool, error)
	Count func(ctx context.Context, unit int) (uint64, error) // nil unless [Native] can count
}

// RefuseSplit implements [kind.Splitter].
func (p problem) RefuseSplit(o kind.Options, option kind.Option) error {
	switch err := p.nativeRefusal(o.Goal); {
	case p.isOpen():
		return kind.Refuse("%v is for one number of queens, so it needs %v", option, kind.OptSize)
	case err != nil:
		return kind.Refuse("%v, and no other engine takes %v for this puzzle", err, option)
	case o.Engine.UsesSAT() || o.WantsSAT():
		return kind.Refuse("%v needs engine native for puzzle %s: engine sat, %v and %v split only n-queens",
			option, p.rules.Name, kind.OptEncoding, kind.OptSolver)
	case o.Unique && o.Goal == kind.Count:
		return p.noClasses()
	}
	return nil
}

func (p problem) noClasses() error {
	return kind.Refuse("the units of puzzle %s count all solutions, so %v needs a count without %v and %v",
		p.rules.Name, kind.OptUnique, kind.OptShard, kind.OptCheckpoint)
}

// Classes implements [kind.Splitter].
func (p problem) Classes(context.Context, *big.Int, int) (*big.Int, error) { return nil, p.noClasses() }

// Checkpointed returns the problem that a checkpoint names, and how it is split.
func (z Puzzle) Checkpointed(n, size int) (kind.Problem, *checkpoint.PuzzlePlan, error) {
	p := problem{z, puzzle.Description{N: n, Size: size}}
	made, err := z.New(p.Description)
	if err == nil {
		err = p.refusals().Refuse(kind.OptCheckpoint)
	}
	if err != nil {
		return nil, nil, err
	}
	_, recorded, err := p.plan()
	return made, recorded, err
}

// plan returns the native side's plan, and what a checkpoint needs to know of it.
func (p problem) plan() (Plan, *checkpoint.PuzzlePlan, error) {
	plan, err := p.rules.Native.Split(p.Description)
	return plan, &checkpoint.PuzzlePlan{
		Puzzle: checkpoint.Puzzle{Name: p.rules.Name, Size: p.Size}, N: p.N, ID: plan.ID, Units: plan.Units,
		Queens: p.Size * p.board().CellVars() / (p.N * p.N),
		Check:  func(queens []int) error { return p.Verifier()(p.Recorded(queens)) },
	}, err
}

// Recorded implements [kind.Splitter]. It undoes [puzzle.Position.Numbers].
func (p problem) Recorded(queens []int) kind.Answer {
	var b puzzle.Position
	for _, number := range queens {
		if cell := (board.Cell{Row: number / p.N, Col: number % p.N}); cell.Row < p.N {
			b.Queens = append(b.Queens, cell)
		} else {
			b.Black = append(b.Black, board.Cell{Row: cell.Row - p.N, Col: cell.Col})
		}
	}
	return p.answer(b)
}

// CountUnits implements [kind.Splitter].
func (p problem) CountUnits(ctx context.Context, o checkpoint.Options) (checkpoint.Report, error) {
	plan, recorded, err := p.plan()
	if err != nil {
		return checkpoint.Report{}, err
	}
	return recorded.Count(ctx, plan.Count, o)
}

// DecideUnits implements [kind.Splitter].
func (p problem) DecideUnits(
	ctx context.Context, _ kind.Setup, decide kind.Decider, o checkpoint.Options,
) (checkpoint.Report, error) {
	plan, recorded, err := p.plan()
	if err != nil {
		return checkpoint.Report{}, err
	}
	return recorded.Decide(ctx, func(ctx context.Context, unit int) ([]int, error) {
		part := p
		part.rules.Model.QuickN = 0 // SAT knows nothing of units, so it has no second opinion
		part.rules.Native.Find = func(
			ctx context.Context, _ puzzle.Description, o pool.Options,
		) (puzzle.Position, bool, error) {
			return plan.Find(ctx, unit, o.Nodes)
		}
		answer, err := decide(ctx, part)
		if answer == nil {
			return nil, err
		}
		return answer.Position().Numbers(p.N), err
	}, o)
}
