package rules

import (
	"context"
	"fmt"
	"iter"
	"math/big"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/refusal"
	"github.com/nqsat/nqsat/satsolve"
)

// nativeRefusal says why the native side cannot meet a goal, if it cannot.
func (p problem) nativeRefusal(goal kind.Goal) error {
	switch limit := p.rules.Native.MaxN; {
	case p.N > limit:
		return p.tooLarge(kind.Native, limit)
	case goal.NeedsAll() && p.rules.Native.All == nil:
		return refusal.Unsupported("engine native cannot list or count the boards of puzzle %s", p.rules.Name)
	}
	return nil
}

func (p problem) tooLarge(e kind.Engine, limit int) error {
	return fmt.Errorf("n = %d is %w for puzzle %s with engine %s: the limit is %d", p.N, board.ErrTooLarge,
		p.rules.Name, e, limit)
}

func (p problem) Attempts(s kind.Setup) []kind.Attempt {
	if p.nativeRefusal(s.Goal) != nil {
		return []kind.Attempt{{Engine: kind.SAT}}
	}
	return []kind.Attempt{{Engine: kind.Native}}
}

// quickConflicts is the budget of SAT's opinion. It is the slower side by far.
const quickConflicts = 5000

func (p problem) SecondOpinion(s kind.Setup) (kind.Attempt, bool) {
	if s.Attempt.Engine.UsesSAT() {
		return kind.Attempt{Engine: kind.Native}, p.nativeRefusal(s.Goal) == nil
	}
	quick := kind.Attempt{Engine: kind.SAT, Solver: kind.SATSolver{Builtin: satsolve.CDCL},
		MaxConflicts: quickConflicts}
	return quick, p.N <= p.rules.Model.QuickN
}

func (p problem) Solver(s kind.Setup) (kind.Solver, error) {
	fitsSAT := p.N <= p.rules.Model.MaxN
	if s.Attempt.Engine.UsesSAT() {
		if !fitsSAT {
			return nil, p.tooLarge(kind.SAT, p.rules.Model.MaxN)
		}
		return satSolver{p, s.SAT(kind.PlainNumbering(p.N))}, nil
	}
	if err := p.nativeRefusal(s.Goal); err != nil {
		if fitsSAT {
			err = fmt.Errorf("%w; use engine %s", err, kind.SAT)
		}
		return nil, err
	}
	solver := nativeSolver{p, puzzle.KeepAll,
		pool.Options{Threads: s.Threads, Progress: s.Progress, Nodes: &s.Work.Nodes}}
	if s.Unique {
		solver.keep = puzzle.KeepOne
	}
	return solver, nil
}

func (p problem) answer(b puzzle.Position) kind.Answer { return p.board().BoardOf(b.Queens, b.Black) }

func (p problem) start(b puzzle.Position) (first kind.Answer, bound int64) {
	return p.answer(b), int64(p.rules.Objective.Bound(p.N))
}

type nativeSolver struct {
	problem
	keep    puzzle.Keep
	options pool.Options
}

func (s nativeSolver) Start() (kind.Answer, int64) { return s.start(s.rules.Native.Good(s.N)) }

func (s nativeSolver) First(ctx context.Context) (*kind.Answer, error) {
	b, found, err := s.rules.Native.Find(ctx, s.Description, s.options)
	if !found {
		return nil, err
	}
	return new(s.answer(b)), err
}

func (s nativeSolver) All(ctx context.Context) iter.Seq2[kind.Answer, error] {
	return func(yield func(kind.Answer, error) bool) {
		more := true
		err := s.rules.Native.All(ctx, s.Description, s.keep, s.options, func(b puzzle.Position) bool {
			more = yield(s.answer(b), nil)
			return more
		})
		if more && err != nil {
			yield(kind.Answer{}, err)
		}
	}
}

func (s nativeSolver) Count(ctx context.Context) (*big.Int, error) {
	count, err := s.rules.Native.Count(ctx, s.Description, s.keep, s.options)
	return new(big.Int).SetUint64(count), err
}

// A satSolver is no Optimizer, since a model can say more once it knows the size.
// Nor is it a Counter, so that each board is checked.
type satSolver struct {
	problem
	solver satsolve.Solver
}

func (s satSolver) Start() (kind.Answer, int64) { return s.start(s.rules.Objective.Trivial(s.N)) }

func (s satSolver) First(ctx context.Context) (*kind.Answer, error) {
	m, err := s.Model(ctx, kind.ModelOptions{Reduced: true})
	if err != nil {
		return nil, err
	}
	model, found, err := s.solver.Solve(ctx, m.Formula)
	if !found {
		return nil, err
	}
	return new(m.Decode(model)), err
}

func (s satSolver) All(ctx context.Context) iter.Seq2[kind.Answer, error] {
	return func(yield func(kind.Answer, error) bool) {
		m, err := s.Model(ctx, kind.ModelOptions{Unique: s.solver.Unique})
		if err != nil {
			yield(kind.Answer{}, err)
			return
		}
		for model, err := range s.solver.Projected(ctx, m.Formula, kind.FirstVars(s.board().CellVars())) {
			if !yield(m.Read(model), err) {
				return
			}
		}
	}
}
