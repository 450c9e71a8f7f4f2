package audit

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/native"
	"github.com/nqsat/nqsat/satsolve"
)

// All solutions are tried if there are no more than maxListed, with no more than
// maxListedCells cells between them. That takes in the empty boards up to n = 12.
const maxListed, maxListedCells = 15_000, 3_000_000

// findLost looks for a solution that is no model.
func (a *audit) findLost(ctx context.Context) error {
	l := lostSearch{audit: a, session: satsolve.Solver{}.NewSession(a.formula), solver: native.Solver{Threads: 1}}
	solutions, all, err := l.list(ctx)
	if err != nil {
		return err
	}
	if a.All = all; all {
		for _, s := range solutions {
			if err := l.try(ctx, s); err != nil || !a.Right() {
				return err
			}
		}
		return nil
	}
	if err := l.falsifyClauses(ctx); err != nil || !a.Right() || !a.Sampled {
		return err
	}
	return l.sample(ctx)
}

type lostSearch struct {
	*audit
	session *satsolve.Session
	solver  native.Solver
}

func (l *lostSearch) mostListed() int {
	return min(maxListed, maxListedCells/(l.problem.N*l.problem.N))
}

// list returns the solutions, unless they are too many.
func (l *lostSearch) list(ctx context.Context) (solutions []board.Solution, all bool, err error) {
	for s, err := range l.solver.All(ctx, l.problem) {
		if err != nil || len(solutions) == l.mostListed() {
			return nil, false, err
		}
		solutions = append(solutions, s)
	}
	return solutions, true, nil
}

// try notes s as lost unless the auxiliary variables can complete it to a model.
func (l *lostSearch) try(ctx context.Context, s board.Solution) error {
	if err := l.verifier.Solution(s); err != nil {
		return fmt.Errorf("%w: the native solver's board fails: %w", satsolve.ErrWrongAnswer, err)
	}
	cells := make([]encode.Lit, len(s)*len(s))
	for i := range cells {
		cells[i] = -encode.Lit(i + 1)
	}
	for row, col := range s {
		cells[row*len(s)+col] *= -1
	}
	_, isModel, err := l.session.Solve(ctx, cells...)
	if l.Tried++; !isModel && err == nil {
		l.Lost = s
	}
	return err
}

// tryWith tries a solution that has these queens and leaves these cells empty, if there is one.
func (l *lostSearch) tryWith(ctx context.Context, queens, empty []board.Cell) (board.Solution, error) {
	p := l.problem
	p.Queens, p.Blocked = slices.Concat(p.Queens, queens), slices.Concat(p.Blocked, empty)
	l.solver.Seed++
	s, ok, err := l.solver.First(ctx, p)
	if !ok {
		return nil, err
	}
	return s, l.try(ctx, s)
}

// falsifyClauses looks, for each clause over cells alone, for a solution that
// makes it false. That settles the matter unless there are other constraints.
func (l *lostSearch) falsifyClauses(ctx context.Context) error {
	for c := range l.formula.Stated() {
		queens, empty, ok := l.negation(c)
		if !ok {
			l.Sampled = true
		} else if len(queens) != 2 || !attacks(queens[0], queens[1]) {
			if _, err := l.tryWith(ctx, queens, empty); err != nil || !l.Right() {
				return err
			}
		}
	}
	return nil
}

// negation says what falsifies a clause over cells alone.
func (l *lostSearch) negation(c encode.Constraint) (queens, empty []board.Cell, ok bool) {
	for _, lit := range c.Lits {
		cell, isCell := l.cell(lit)
		switch {
		case !isCell:
			return nil, nil, false
		case lit < 0:
			queens = append(queens, cell)
		default:
			empty = append(empty, cell)
		}
	}
	return queens, empty, c.Min == 1 && c.Max == math.MaxInt64 && c.Weights == nil && c.If == nil
}

func attacks(a, b board.Cell) bool {
	down, across := a.Row-b.Row, a.Col-b.Col
	return down == 0 || across == 0 || down == across || down == -across
}

// sample tries random solutions until each cell that can hold a queen has held
// one, and a tenth as many have been tried as would be listed.
func (l *lostSearch) sample(ctx context.Context) error {
	n := l.problem.N
	covered := make([]bool, n*n)
	for i := range covered {
		if covered[i] {
			continue
		}
		s, err := l.tryWith(ctx, []board.Cell{{Row: i / n, Col: i % n}}, nil)
		if err != nil || !l.Right() {
			return err
		}
		for row, col := range s {
			covered[row*n+col] = true
		}
	}
	for range l.mostListed()/10 - l.Tried {
		if _, err := l.tryWith(ctx, nil, nil); err != nil || !l.Right() {
			return err
		}
	}
	return nil
}
