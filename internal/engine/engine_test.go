package engine_test

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/testkit"
)

func solveQueens(p board.Problem, o kind.Options) (engine.Result, error) {
	return engine.Solve(context.Background(), engine.Request{Problem: catalog.OfBoard(p), Options: o})
}

func list(tb rapid.TB, p board.Problem, o kind.Options) (solutions []board.Solution) {
	tb.Helper()
	o.Goal = kind.All
	r, err := engine.Solve(context.Background(), engine.Request{Problem: catalog.OfBoard(p), Options: o, List: func(a kind.Answer) error {
		solutions = append(solutions, a.Solution)
		return nil
	}})
	if err != nil || r.Partial || r.Count.Int64() != int64(len(solutions)) {
		tb.Fatalf("%s: %+v, %v", o.Engine, r, err)
	}
	return solutions
}

func TestEveryListingEngineCountsAsPublished(t *testing.T) {
	for _, name := range kind.Engines() {
		for n := 1; n <= 10 && name.Can().Lists; n++ {
			for _, unique := range []bool{false, true} {
				want, _ := oeis.Count(n, unique)
				r, err := solveQueens(board.Problem{N: n}, kind.Options{Goal: kind.Count, Engine: name, Unique: unique})
				if err != nil || r.Count.Cmp(want) != 0 || !slices.Contains(r.CheckedBy, engine.OEIS) {
					t.Errorf("%s, n = %d, unique = %v: got %v, %v; want %v", name, n, unique, r.Count, err, want)
				}
			}
		}
	}
}

func TestEnginesAgreeOnRandomProblems(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(7).Draw(t, "problem")
		want := testkit.Solutions(p)
		classes := list(t, p, kind.Options{Unique: true})
		for _, name := range kind.Engines() {
			if name.Can().Lists && (!testkit.SameSolutions(list(t, p, kind.Options{Engine: name}), want) ||
				!testkit.SameSolutions(list(t, p, kind.Options{Engine: name, Unique: true}), classes)) {
				t.Fatalf("%s lists other solutions", name)
			}
			if name == "construct" && !p.IsPlain() {
				continue
			}
			r, err := solveQueens(p, kind.Options{Engine: name})
			if name == "local" && engine.FailureOf(err) == engine.Undecided {
				continue
			}
			if err != nil || r.Status != engine.StatusOf(len(want) > 0) || (r.Answer != nil) != (len(want) > 0) {
				t.Fatalf("%s: got %+v, %v with %d solutions", name, r, err, len(want))
			}
		}
	})
}
