package hybrid_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/queens/hybrid"
	"github.com/nqsat/nqsat/satsolve"
	"github.com/nqsat/nqsat/verify"
)

func solve(t *testing.T, p board.Problem, seed uint64) board.Solution {
	t.Helper()
	solution, ok, err := hybrid.First(t.Context(), p, seed, 0, hybrid.Using(satsolve.Solver{Seed: seed}))
	if !ok {
		t.Fatalf("n = %d, seed %d: no solution, %v", p.N, seed, err)
	}
	v, err := verify.New(p)
	if err == nil {
		err = v.Solution(solution)
	}
	if err != nil {
		t.Fatalf("n = %d, seed %d: %v", p.N, seed, err)
	}
	return solution
}

// blockAllBut blocks a row but for the given columns.
func blockAllBut(p *board.Problem, row int, open ...int) {
	for col := range p.N {
		if !slices.Contains(open, col) {
			p.Blocked = append(p.Blocked, board.Cell{Row: row, Col: col})
		}
	}
}

func TestEmptyBoardsVaryWithTheSeed(t *testing.T) {
	for _, n := range []int{20, 80, 81, 200, 5000, 100_000} {
		p := board.Problem{N: n}
		if a, b, c := solve(t, p, 1), solve(t, p, 1), solve(t, p, 2); !slices.Equal(a, b) || slices.Equal(a, c) {
			t.Errorf("n = %d: the seed does not decide the solution", n)
		}
	}
}

func TestConstraintsAreKept(t *testing.T) {
	p := board.Problem{N: 5000}
	known := solve(t, p, 7)
	for row := 0; row < p.N; row += 5 {
		p.Queens = append(p.Queens, board.Cell{Row: row, Col: known[row]}, board.Cell{Row: row, Col: known[row]})
	}
	for _, row := range []int{1, 2501, 4999} {
		blockAllBut(&p, row, known[row])
	}
	for row := range p.N {
		if row != 12 {
			p.Blocked = append(p.Blocked, board.Cell{Row: row, Col: known[12]})
		}
	}
	p.Excluded = []board.Diagonal{{Index: 0}, {Rising: true, Index: 1}}
	solve(t, p, 0)
}

func TestNoSolutionIsSaidOnlyOfTheWholeProblem(t *testing.T) {
	p := board.Problem{N: 200}
	blockAllBut(&p, 3, 10)
	blockAllBut(&p, 4, 11)
	var givens []int
	_, ok, err := hybrid.First(t.Context(), p, 0, 0, func(ctx context.Context, rest board.Problem, _ uint64) (board.Solution, bool, error) {
		givens = append(givens, len(rest.Queens))
		return satsolve.Solver{}.First(ctx, rest)
	})
	if ok || err != nil || !slices.Equal(givens, []int{120, 40, 0}) {
		t.Errorf("got %v, %v after rounds with %v givens", ok, err, givens)
	}
}

func TestAProblemTooLargeToRefuteIsUndecided(t *testing.T) {
	_, ok, err := hybrid.First(t.Context(), board.Problem{N: 1000}, 0, 0, func(_ context.Context, rest board.Problem, _ uint64) (board.Solution, bool, error) {
		if len(rest.Queens) < 500 {
			return nil, false, board.ErrTooLarge
		}
		return nil, false, nil
	})
	if ok || !errors.Is(err, hybrid.ErrGaveUp) {
		t.Errorf("got %v, %v", ok, err)
	}
}

func TestAttackingGivensHaveNoSolutionAtAnySize(t *testing.T) {
	p := board.Problem{N: 50_000, Queens: []board.Cell{{Row: 1, Col: 1}, {Row: 9, Col: 9}}}
	if _, ok, err := hybrid.First(t.Context(), p, 0, 0, hybrid.Using(satsolve.Solver{})); ok || err != nil {
		t.Errorf("got %v, %v", ok, err)
	}
}

// Only the whole problem is worth any effort, since only its answer is final.
func TestAHardLeftoverIsDropped(t *testing.T) {
	rounds := 0
	_, ok, err := hybrid.First(t.Context(), board.Problem{N: 200}, 0, 0, func(ctx context.Context, rest board.Problem, maxConflicts uint64) (board.Solution, bool, error) {
		rounds++
		if maxConflicts > 0 {
			return nil, false, satsolve.ErrConflictLimit
		}
		return satsolve.Solver{}.First(ctx, rest)
	})
	if !ok || rounds != 3 {
		t.Errorf("got %v, %v after %d rounds", ok, err, rounds)
	}
}
