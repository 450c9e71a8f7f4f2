package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/testkit"
)

var bothSides = []kind.Engine{kind.SAT, kind.Native}

const anySize = -1

func emptyPuzzle(t *testing.T, name string, n, size int) kind.Problem {
	if size == anySize {
		return problemOf(t, catalog.Spec{Puzzle: name, N: n}, "")
	}
	return problemOf(t, catalog.Spec{Puzzle: name, N: n, Size: &size}, "")
}

func regionsPuzzle(t *testing.T, rows string, queens, blocked []board.Cell) kind.Problem {
	return problemOf(t, catalog.Spec{Puzzle: "regions", Queens: queens, Blocked: blocked}, rows)
}

func solvePuzzle(t *testing.T, p kind.Problem, o kind.Options) engine.Result {
	t.Helper()
	r, err := engine.Solve(t.Context(), engine.Request{Problem: p, Options: o, List: func(kind.Answer) error { return nil }})
	if err != nil {
		t.Fatalf("%s, %+v: %v", p.Traits().Name, o, err)
	}
	return r
}

// A value that is not the published one is an error, so the label shows that they are equal.
func TestPuzzlesMeetThePublishedValues(t *testing.T) {
	for _, test := range []struct {
		name, sequence string
		options        kind.Options
		quick, slow    int // the largest n
	}{
		{"domination", "A075458", kind.Options{Engine: kind.SAT}, 8, 11},
		{"domination", "A075458", kind.Options{Engine: kind.Native}, 13, 14},
		{"domination", "A002564", kind.Options{Engine: kind.SAT, Goal: kind.Count}, 7, 7},
		{"domination", "A002564", kind.Options{Engine: kind.Native, Goal: kind.All}, 10, 13},
		{"domination", "A002563", kind.Options{Engine: kind.SAT, Goal: kind.Count, Unique: true}, 7, 9},
		{"domination", "A002563", kind.Options{Engine: kind.Native, Goal: kind.Count, Unique: true}, 10, 13},
		{"peaceable", "A250000", kind.Options{Engine: kind.SAT}, 6, 8},
		{"peaceable", "A250000", kind.Options{Engine: kind.Native}, 10, 13},
	} {
		for n := 1; n <= test.slow; n++ {
			t.Run(fmt.Sprint(test.sequence, "/", test.options.Engine, "/", n), func(t *testing.T) {
				if n > test.quick {
					testkit.Slow(t)
				}
				test.options.NoCheck = true
				if r := solvePuzzle(t, emptyPuzzle(t, test.name, n, anySize), test.options); r.Sequence != test.sequence || !r.Optimal {
					t.Errorf("got %+v", r)
				}
			})
		}
	}
}

// attacked returns the cells that a queen on one of the given cells sees, hers included.
func attacked(n int, queens uint32) (seen uint32) {
	for ; queens != 0; queens &= queens - 1 {
		q := bits.TrailingZeros32(queens)
		for c := range n * n {
			if rows, cols := c/n-q/n, c%n-q%n; rows == 0 || cols == 0 || rows == cols || rows == -cols {
				seen |= 1 << c
			}
		}
	}
	return seen
}

// The shared suite takes the verifiers' word. Here the rules are stated once more.
func TestPuzzlesOfEverySizeByBruteForce(t *testing.T) {
	const largestSize = 4
	for n := 1; n <= 4; n++ {
		var dominating, peaceable [largestSize + 1]int64
		for set := range uint32(1) << (n * n) {
			if size := bits.OnesCount32(set); size <= largestSize {
				free := int64(n*n - bits.OnesCount32(attacked(n, set)))
				peaceable[size] += new(big.Int).Binomial(free, int64(size)).Int64()
				if free == 0 {
					dominating[size]++
				}
			}
		}
		for size := range min(largestSize, n*n) + 1 {
			for _, side := range bothSides {
				solve := func(name string, o kind.Options) engine.Result {
					return solvePuzzle(t, emptyPuzzle(t, name, n, size), o)
				}
				first, count := kind.Options{Engine: side, NoCheck: true}, kind.Options{Engine: side, NoCheck: true, Goal: kind.Count}
				got := fmt.Sprint(solve("domination", first).Status, solve("domination", count).Count,
					solve("peaceable", first).Status, solve("peaceable", kind.Options{Goal: kind.Count}).Count)
				want := fmt.Sprint(engine.StatusOf(dominating[size] > 0), dominating[size], engine.StatusOf(peaceable[size] > 0), peaceable[size])
				if got != want {
					t.Errorf("n = %d, size %d, %s: got %s, want %s", n, size, side, got, want)
				}
			}
		}
	}
}

func TestSATCountsThePublishedRegions(t *testing.T) {
	for _, level := range testkit.Levels(t) {
		if level.Solutions > 20 {
			continue
		}
		r := solvePuzzle(t, regionsPuzzle(t, level.Rows, nil, nil), kind.Options{Engine: kind.SAT, Goal: kind.Count, NoCheck: true})
		if r.Count.Uint64() != level.Solutions {
			t.Errorf("level %s: got %v, want %d", level.Name, r.Count, level.Solutions)
		}
	}
}

// fiveRegions has a region for each row, and so 14 solutions (OEIS A002464).
const fiveRegions = "AAAAA/BBBBB/CCCCC/DDDDD/EEEEE"

func TestGivensOnASymmetricBoardLoseNoSolution(t *testing.T) {
	for _, side := range bothSides {
		var given, blocked int64
		for col := range 5 {
			cell := []board.Cell{{Col: col}}
			z := regionsPuzzle(t, fiveRegions, cell, nil)
			given += solvePuzzle(t, z, kind.Options{Engine: side, Goal: kind.Count}).Count.Int64()
			if r := solvePuzzle(t, z, kind.Options{Engine: side}); r.Status != engine.Sat {
				t.Errorf("%s finds none with a queen in column %d", side, col+1)
			}
			z = regionsPuzzle(t, fiveRegions, nil, cell)
			blocked += solvePuzzle(t, z, kind.Options{Engine: side, Goal: kind.Count}).Count.Int64()
		}
		if given != 14 || blocked != 4*14 {
			t.Errorf("%s counts %d with givens, and %d with blocks", side, given, blocked)
		}
	}
}

func TestPuzzlesWithEveryEncodingAndAProof(t *testing.T) {
	options := []kind.Options{{Engine: kind.Native, Certify: true}, {Encoding: encode.PB}}
	for _, e := range encode.Encodings() {
		options = append(options, kind.Options{Encoding: e, Certify: true})
	}
	for _, e := range encode.CardEncodings() {
		options = append(options, kind.Options{CardEncoding: e, Certify: true})
	}
	impossible := regionsPuzzle(t, fiveRegions, []board.Cell{{Row: 0, Col: 1}, {Row: 1, Col: 3}, {Row: 3, Col: 4}, {Row: 4, Col: 0}}, nil)
	for _, o := range options {
		for want, z := range map[string]kind.Problem{
			"sat 3": emptyPuzzle(t, "domination", 6, anySize), "sat 4": emptyPuzzle(t, "peaceable", 5, anySize), "unsat <nil>": impossible,
		} {
			r := solvePuzzle(t, z, o)
			if got := fmt.Sprint(r.Status, " ", r.Cost); got != want || slices.Contains(r.CheckedBy, engine.ProofChecker) != o.Certify || r.Engine == kind.Native != (o.Engine == kind.Native) {
				t.Errorf("%s, %+v: got %+v", z.Traits().Name, o, r)
			}
		}
	}
}

func TestAStoppedOptimizationKeepsItsBestBoard(t *testing.T) {
	for _, name := range []string{"domination", "peaceable"} {
		for _, side := range bothSides {
			p := emptyPuzzle(t, name, 15, anySize)
			ctx, cancel := context.WithCancel(t.Context())
			r, err := engine.Solve(ctx, engine.Request{Problem: p, Options: kind.Options{Engine: side}, Bounds: func(cost, _ *big.Int) {
				if cost != nil {
					cancel()
				}
			}})
			optimum := p.Traits().Published.Optimum.Number
			if !errors.Is(err, context.Canceled) || r.Optimal || p.Verifier()(*r.Answer) != nil || r.Cost.Int64() != int64(len(r.Answer.Queens)) ||
				r.Cost.Cmp(optimum)*r.Bound.Cmp(optimum) > 0 {
				t.Errorf("%s, %s: got %+v, %v", name, side, r, err)
			}
			cancel()
		}
	}
}

func TestRegionsAreExplained(t *testing.T) {
	needed := []board.Cell{{Row: 0, Col: 1}, {Row: 1, Col: 2}}
	p := regionsPuzzle(t, fiveRegions, append(needed, board.Cell{Row: 4, Col: 4}), []board.Cell{{Row: 3}})
	r, err := engine.Explain(t.Context(), engine.Request{Problem: p, Progress: func(float64) {}})
	if err != nil || !slices.Equal(r.Reason.Queens, needed) || len(r.Reason.Blocked) > 0 {
		t.Errorf("got %+v, %v", r.Reason, err)
	}
}
