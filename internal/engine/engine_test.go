package engine_test

import (
	"context"
	"io"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/testkit"
)

func list(tb rapid.TB, p board.Problem, o engine.Options) (solutions []board.Solution) {
	tb.Helper()
	whole, _, err := engine.All(context.Background(), p, o, func(s board.Solution) bool {
		solutions = append(solutions, s)
		return true
	})
	if !whole || err != nil {
		tb.Fatalf("%s: %v", o.Engine, err)
	}
	return solutions
}

func TestEveryListingEngineCountsAsPublished(t *testing.T) {
	for _, name := range engine.Names() {
		for n := 1; n <= 10 && name.Lists(); n++ {
			for _, unique := range []bool{false, true} {
				want, _ := oeis.Count(n, unique)
				got, summary, err := engine.Count(t.Context(), board.Problem{N: n}, engine.Options{Engine: name, Unique: unique})
				if err != nil || got.Cmp(want) != 0 || !slices.Contains(summary.CheckedBy, engine.OEIS) {
					t.Errorf("%s, n = %d, unique = %v: got %v, %v; want %v", name, n, unique, got, err, want)
				}
			}
		}
	}
}

func TestEnginesAgreeOnRandomProblems(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(7).Draw(t, "problem")
		want := testkit.Solutions(p)
		classes := list(t, p, engine.Options{Unique: true})
		for _, name := range engine.Names() {
			if name.Lists() && (!testkit.SameSolutions(list(t, p, engine.Options{Engine: name}), want) ||
				!testkit.SameSolutions(list(t, p, engine.Options{Engine: name, Unique: true}), classes)) {
				t.Fatalf("%s lists other solutions", name)
			}
			if name == "construct" && !p.IsPlain() {
				continue
			}
			solution, _, err := engine.First(context.Background(), p, engine.Options{Engine: name})
			if name == "local" && engine.IsUndecided(err) {
				continue
			}
			if err != nil || (solution != nil) != (len(want) > 0) {
				t.Fatalf("%s: got %v, %v with %d solutions", name, solution, err, len(want))
			}
		}
	})
}

func TestWhatAutoChooses(t *testing.T) {
	for _, c := range []struct {
		n        int
		options  engine.Options
		engine   engine.Name
		encoding encode.Encoding
	}{
		{8, engine.Options{}, engine.SAT, encode.Pairwise},
		{32, engine.Options{}, engine.SAT, encode.Product},
		{33, engine.Options{}, engine.SAT, encode.PB},
		{33, engine.Options{Proof: io.Discard}, engine.SAT, encode.Product},
		{301, engine.Options{Encoding: encode.PB}, engine.SAT, encode.PB},
		{301, engine.Options{}, engine.Hybrid, encode.PB},
	} {
		_, s, err := engine.First(t.Context(), board.Problem{N: c.n}, c.options)
		if err != nil || s.Engine != c.engine || s.Encoding != c.encoding ||
			!slices.Equal(s.CheckedBy, []engine.Checker{engine.Verifier, engine.Backtracker}) {
			t.Errorf("n = %d, %+v: got %+v, %v", c.n, c.options, s, err)
		}
	}
	if _, s, err := engine.Count(t.Context(), board.Problem{N: 8}, engine.Options{}); err != nil || s.Engine != engine.Native {
		t.Errorf("counting: got %+v, %v", s, err)
	}
}

func TestRepeatedGivensCountOnce(t *testing.T) {
	p := board.Problem{N: 4000, Queens: make([]board.Cell, 3800)}
	if name := engine.Chosen(p, engine.Options{}, false); name != engine.Hybrid {
		t.Errorf("auto picks %s", name)
	}
}

func TestAutoLeavesATightLargeBoardToTheNativeEngine(t *testing.T) {
	p := board.Problem{N: 5000}
	for col := range p.N {
		p.Blocked = append(p.Blocked, board.Cell{Row: 7, Col: col})
	}
	if solution, summary, err := engine.First(t.Context(), p, engine.Options{}); solution != nil || err != nil || summary.Engine != engine.Native {
		t.Errorf("got %v from engine %s", err, summary.Engine)
	}
}
