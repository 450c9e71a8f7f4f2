package engine

import (
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/testkit"
)

// A liar claims a list of solutions, whatever the problem.
type liar struct{ claims []board.Solution }

func (l liar) First(context.Context, board.Problem) (board.Solution, bool, error) {
	if len(l.claims) == 0 {
		return nil, false, nil
	}
	return l.claims[0], true, nil
}

func (l liar) All(context.Context, board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		for _, s := range l.claims {
			if !yield(s, nil) {
				return
			}
		}
	}
}

func (l liar) Count(context.Context, board.Problem) (*big.Int, error) {
	return big.NewInt(int64(len(l.claims))), nil
}

func lyingRun(t *testing.T, p board.Problem, o Options, claims ...board.Solution) *run {
	t.Helper()
	r, err := newRun(p, o, false)
	if err != nil {
		t.Fatal(err)
	}
	r.solver = liar{claims}
	return r
}

func TestLiesAreCaught(t *testing.T) {
	p, truth := testkit.Nauck()
	ignoresGivens := board.Solution{0, 4, 7, 5, 2, 6, 1, 3}
	for name, claims := range map[string][]board.Solution{
		"none":           nil,
		"attacking":      {{0, 1, 2, 3, 4, 5, 6, 7}},
		"short":          {truth[0][:7]},
		"ignores givens": {ignoresGivens},
	} {
		if s, err := lyingRun(t, p, Options{}, claims...).first(t.Context()); s != nil || !errors.Is(err, ErrWrongAnswer) {
			t.Errorf("first, %s: got %v, %v", name, s, err)
		}
	}
	for name, claims := range map[string][]board.Solution{
		"none":                nil,
		"one missing":         {truth[0]},
		"one repeated":        {truth[0], truth[1], truth[0]},
		"right count, repeat": {truth[0], truth[0]},
		"one extra":           {truth[0], truth[1], ignoresGivens},
	} {
		r := lyingRun(t, p, Options{}, claims...)
		if count, err := r.count(t.Context()); count != nil || !errors.Is(err, ErrWrongAnswer) || len(r.summary.CheckedBy) > 0 {
			t.Errorf("count, %s: got %v, %v, checked by %v", name, count, err, r.summary.CheckedBy)
		}
	}
	if _, err := lyingRun(t, p, Options{}, truth...).count(t.Context()); err != nil {
		t.Errorf("the truth was rejected: %v", err)
	}
}

func TestNoCheckSkipsTheBacktrackerButNotTheVerifier(t *testing.T) {
	p, o := board.Problem{N: 4}, Options{NoCheck: true}
	r := lyingRun(t, p, o)
	if _, err := r.first(t.Context()); err != nil || len(r.summary.CheckedBy) > 0 {
		t.Errorf("got %v, checked by %v", err, r.summary.CheckedBy)
	}
	if _, err := lyingRun(t, p, o, board.Solution{0, 1, 2, 3}).first(t.Context()); !errors.Is(err, ErrWrongAnswer) {
		t.Errorf("got %v", err)
	}
}

func TestANativeCountMustBeThePublishedOne(t *testing.T) {
	if _, err := lyingRun(t, board.Problem{N: 4}, Options{Engine: Native}).count(t.Context()); !errors.Is(err, ErrWrongAnswer) {
		t.Errorf("got %v", err)
	}
}

func TestAnUnfinishedCheckIsUnconfirmed(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	r := lyingRun(t, board.Problem{N: 8}, Options{})
	r.summary.checked(Backtracker) // as after the solutions of a list
	if _, err := r.first(ctx); err != nil || !r.summary.Unconfirmed || slices.Contains(r.summary.CheckedBy, Backtracker) {
		t.Errorf("got %v and %+v", err, r.summary)
	}
}
