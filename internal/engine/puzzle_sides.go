package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/native/symmetry"
	"github.com/nqsat/nqsat/satsolve"
)

// A puzzleSide is what SAT and the native solver both offer for a puzzle.
type puzzleSide interface {
	find(context.Context, puzzle.Description) (puzzle.Position, bool, error)
	all(ctx context.Context, p puzzle.Description, keep puzzle.Keep, visit func(puzzle.Position) bool) error
	count(context.Context, puzzle.Description, puzzle.Keep) (uint64, error)
}

// sideOf returns the side of a run's engine, unless the board is too large for it.
func (z Puzzle) sideOf(r *run) (puzzleSide, error) {
	var side puzzleSide = nativeSide{z.Native, pool.Options{Threads: r.Threads, Progress: r.Progress, Nodes: &r.result.Nodes}}
	limit := z.Native.MaxN
	if r.engine.usesSAT {
		side, limit = satSide{z.Puzzle, r.puzzleSolver(z.Problem.N)}, z.Model.MaxN
	}
	n := z.Problem.N
	if n <= limit {
		return side, nil
	}
	err := fmt.Errorf("n = %d is %w for puzzle %s with engine %s: the limit is %d", n, board.ErrTooLarge, z.Name, r.engine.name, limit)
	if n <= z.Model.MaxN {
		err = useEngine(err, SAT)
	}
	return nil, err
}

// puzzleSolver traces in cells, whose variables come first in every model, as in that of n-queens.
func (r *run) puzzleSolver(n int) satsolve.Solver {
	s := r.satSolver()
	if trace := s.Trace; trace != nil {
		cells, _ := encode.Queens(board.Problem{N: n}) // without it, the trace has numbers
		s.Trace = func(clause []encode.Lit, _ *encode.Board) bool { return trace(clause, cells) }
	}
	return s
}

// SAT is the slower side by far, so it confirms only what it can within these budgets.
const (
	quickConflicts = 5000
	quickCount     = 50
)

// askOtherSide cross-checks a verdict that the verifier cannot judge.
func (r puzzleRun) askOtherSide(ctx context.Context, p puzzle.Description, confirm func(context.Context, puzzleSide) error) error {
	by, other := Backtracker, puzzleSide(nativeSide{r.row.Native, pool.Options{Threads: r.Threads}})
	if !r.engine.usesSAT {
		if p.N > r.row.Model.QuickN || r.wantsProof() {
			return nil
		}
		by, other = SATSolver, satSide{r.row, satsolve.Solver{MaxConflicts: quickConflicts}}
	}
	err := r.crossCheck(ctx, by, func(ctx context.Context) error { return confirm(ctx, other) })
	if by == SATSolver { // to run out of a budget casts no doubt
		if r.result.Unconfirmed = false; errors.Is(err, satsolve.ErrConflictLimit) {
			return nil
		}
	}
	return err
}

type nativeSide struct {
	catalog.Native
	options pool.Options
}

func (s nativeSide) find(ctx context.Context, p puzzle.Description) (puzzle.Position, bool, error) {
	return s.Find(ctx, p, s.options)
}

func (s nativeSide) all(ctx context.Context, p puzzle.Description, keep puzzle.Keep, visit func(puzzle.Position) bool) error {
	return s.All(ctx, p, keep, s.options, visit)
}

func (s nativeSide) count(ctx context.Context, p puzzle.Description, keep puzzle.Keep) (uint64, error) {
	return s.Count(ctx, p, keep, s.options)
}

// A satSide makes a formula for each size, since a model can say more once it
// knows the size, and any solver can then take it.
type satSide struct {
	row    catalog.Puzzle
	solver satsolve.Solver
}

func (s satSide) find(ctx context.Context, p puzzle.Description) (puzzle.Position, bool, error) {
	f, err := s.row.Formula(p, puzzle.KeepAny)
	if err != nil {
		return puzzle.Position{}, false, err
	}
	model, found, err := s.solver.Solve(ctx, f)
	return catalog.Decode(s.row, p, model), found, err
}

func (s satSide) all(ctx context.Context, p puzzle.Description, keep puzzle.Keep, visit func(puzzle.Position) bool) error {
	f, err := s.row.Formula(p, keep)
	if err != nil {
		return err
	}
	for session := s.solver.NewSession(f); ; {
		model, found, err := session.Solve(ctx)
		if !found || !visit(catalog.Decode(s.row, p, model)) {
			return err
		}
		// All boards have as many queens, so any other lacks one of these.
		var blocking []encode.Lit
		for _, v := range model {
			if int(v) <= s.row.CellVars(p.N) {
				blocking = append(blocking, -v)
			}
		}
		f.Clause(blocking...)
	}
}

func (s satSide) count(ctx context.Context, p puzzle.Description, keep puzzle.Keep) (count uint64, err error) {
	err = s.all(ctx, p, keep, func(puzzle.Position) bool {
		count++
		return true
	})
	return count, err
}

// classKey is the same for two boards if they are equal, or if one of each class
// is kept and they are images of each other.
func classKey(n int, b puzzle.Position, keep puzzle.Keep) string {
	least := b.Numbers(n)
	for m := symmetry.Transpose; keep == puzzle.KeepOne && m <= symmetry.AntiTranspose; m++ {
		move := func(cells []board.Cell) (moved []board.Cell) {
			for _, c := range cells {
				moved = append(moved, m.Cell(n, c))
			}
			return moved
		}
		if image := (puzzle.Position{Queens: move(b.Queens), Black: move(b.Black)}).Numbers(n); slices.Compare(image, least) < 0 {
			least = image
		}
	}
	return fmt.Sprint(least)
}
