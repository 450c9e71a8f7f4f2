package native_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/generate"
	"github.com/nqsat/nqsat/internal/oeis"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/native"
)

func TestPublishedCounts(t *testing.T) {
	for _, method := range completeMethods {
		for n := 1; n <= 10; n++ {
			for _, unique := range []bool{false, true} {
				s, p := native.Solver{Method: method, Unique: unique}, board.Problem{N: n}
				want, _ := oeis.Count(n, unique)
				if got, err := s.Count(t.Context(), p); err != nil || got.Cmp(want) != 0 {
					t.Errorf("%+v, n = %d: counted %v, %v; want %v", s, n, got, err, want)
				}
				if got := len(list(t, s, p)); int64(got) != want.Int64() {
					t.Errorf("%+v, n = %d: listed %d, want %v", s, n, got, want)
				}
			}
		}
	}
}

func TestNauck(t *testing.T) {
	p, want := testkit.Nauck()
	for _, method := range completeMethods {
		if got := list(t, native.Solver{Method: method}, p); !testkit.SameSolutions(got, want) {
			t.Errorf("%q: got %v, want %v", method, got, want)
		}
	}
}

func TestAgreesWithTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(8).Draw(t, "problem")
		want := testkit.Solutions(p)
		for _, method := range completeMethods {
			s := native.Solver{Method: method, Seed: rapid.Uint64().Draw(t, "seed"), Threads: rapid.IntRange(0, 3).Draw(t, "threads")}
			if got := list(t, s, p); !testkit.SameSolutions(got, want) {
				t.Fatalf("%q listed %v, want %v", method, got, want)
			}
			if got, err := s.Count(t.Context(), p); err != nil || got.Int64() != int64(len(want)) {
				t.Fatalf("%q counted %v, %v; want %d", method, got, err, len(want))
			}
			first, ok, err := s.First(t.Context(), p)
			if err != nil || ok != (len(want) > 0) || ok && !contains(want, first) {
				t.Fatalf("%q found %v, %v, %v; want one of %v", method, first, ok, err, want)
			}
		}
	})
}

func TestOrderDependsOnTheSeedAlone(t *testing.T) {
	problems := []board.Problem{{N: 12}, {N: 24}, crowded(t, 100), generated(t, generate.Diagonals, 16, 6)}
	for _, p := range problems {
		want := listUpTo(t, native.Solver{Threads: 1}, p, 2000)
		for _, threads := range []int{2, 7} {
			if got := listUpTo(t, native.Solver{Threads: threads}, p, 2000); !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("n = %d: %d threads list in another order than one", p.N, threads)
			}
		}
		if got := listUpTo(t, native.Solver{Seed: 5}, p, 10); slices.EqualFunc(got, want[:10], slices.Equal) {
			t.Errorf("n = %d: the seed changes nothing", p.N)
		}
	}
}

func TestTraceShowsQueensUntilItHasHadEnough(t *testing.T) {
	var steps []string
	trace := func(c board.Cell, placed bool) bool {
		steps = append(steps, map[bool]string{true: "+", false: "-"}[placed]+c.String())
		return len(steps) < 4
	}
	all := list(t, native.Solver{Method: native.Backtrack, Trace: trace}, board.Problem{N: 4})
	if !slices.Equal(steps, []string{"+1,1", "+2,3", "-2,3", "+2,4"}) || len(all) != 2 {
		t.Errorf("%d solutions, by %v", len(all), steps)
	}
}
