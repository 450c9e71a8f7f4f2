package engine

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/testkit"
)

var bothSides = []Name{SAT, Native}

func emptyPuzzle(t *testing.T, name string, n, size int) Puzzle {
	t.Helper()
	z, err := NewPuzzle(name, puzzle.Description{N: n, Size: size})
	if err != nil {
		t.Fatal(err)
	}
	return z
}

func regionsPuzzle(t *testing.T, rows string) Puzzle {
	t.Helper()
	row, _ := catalog.Named("regions")
	p, err := row.Read(strings.NewReader(rows))
	if err != nil {
		t.Fatal(err)
	}
	return Puzzle{row, p}
}

func solvePuzzle(t *testing.T, z Puzzle, o Options) Result {
	t.Helper()
	r, err := Solve(t.Context(), Request{Problem: z, Options: o, List: func(Answer) error { return nil }})
	if err != nil {
		t.Fatalf("%s %+v, %+v: %v", z.Name, z.Problem, o, err)
	}
	return r
}

// A value that is not the published one is an error, so the label shows that they are equal.
func TestPuzzlesMeetThePublishedValues(t *testing.T) {
	for _, test := range []struct {
		name, sequence string
		options        Options
		quick, slow    int // the largest n
	}{
		{"domination", "A075458", Options{Engine: SAT}, 8, 11},
		{"domination", "A075458", Options{Engine: Native}, 13, 14},
		{"domination", "A002564", Options{Engine: SAT, Goal: Count}, 7, 7},
		{"domination", "A002564", Options{Engine: Native, Goal: All}, 10, 13},
		{"domination", "A002563", Options{Engine: SAT, Goal: Count, Unique: true}, 7, 9},
		{"domination", "A002563", Options{Engine: Native, Goal: Count, Unique: true}, 10, 13},
		{"peaceable", "A250000", Options{Engine: SAT}, 6, 8},
		{"peaceable", "A250000", Options{Engine: Native}, 10, 13},
	} {
		for n := 1; n <= test.slow; n++ {
			t.Run(fmt.Sprint(test.sequence, "/", test.options.Engine, "/", n), func(t *testing.T) {
				if n > test.quick {
					testkit.Slow(t)
				}
				test.options.NoCheck = true
				if r := solvePuzzle(t, emptyPuzzle(t, test.name, n, puzzle.AnySize), test.options); r.Sequence != test.sequence || !r.Optimal {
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

func TestPuzzlesOfEverySizeByBruteForce(t *testing.T) {
	const largestSize = 4
	for n := 1; n <= 4; n++ {
		dominating, classes, peaceable := map[int]int64{}, map[int]map[string]bool{}, map[int]bool{}
		for set := range uint32(1) << (n * n) {
			size := bits.OnesCount32(set)
			if size > largestSize {
				continue
			}
			free := n*n - bits.OnesCount32(attacked(n, set))
			if peaceable[size] = peaceable[size] || free >= size; free > 0 {
				continue
			}
			var b puzzle.Position
			for ; set != 0; set &= set - 1 {
				b.Queens = append(b.Queens, board.Cell{Row: bits.TrailingZeros32(set) / n, Col: bits.TrailingZeros32(set) % n})
			}
			if dominating[size]++; classes[size] == nil {
				classes[size] = map[string]bool{}
			}
			classes[size][classKey(n, b, puzzle.KeepOne)] = true
		}
		for size := range min(largestSize, n*n) + 1 {
			for _, side := range bothSides {
				solve := func(name string, o Options) Result {
					o.Engine, o.NoCheck = side, true
					return solvePuzzle(t, emptyPuzzle(t, name, n, size), o)
				}
				got := fmt.Sprint(solve("domination", Options{}).Status, solve("domination", Options{Goal: Count}).Count,
					solve("domination", Options{Goal: All, Unique: true}).Count, solve("peaceable", Options{}).Status)
				want := fmt.Sprint(StatusOf(dominating[size] > 0), dominating[size], len(classes[size]), StatusOf(peaceable[size]))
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
		r := solvePuzzle(t, regionsPuzzle(t, level.Rows), Options{Engine: SAT, Goal: Count, NoCheck: true})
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
			z, cell := regionsPuzzle(t, fiveRegions), []board.Cell{{Col: col}}
			z.Problem.Queens = cell
			given += solvePuzzle(t, z, Options{Engine: side, Goal: Count}).Count.Int64()
			if r := solvePuzzle(t, z, Options{Engine: side}); r.Status != Sat {
				t.Errorf("%s finds none with a queen in column %d", side, col+1)
			}
			z.Problem.Queens, z.Problem.Blocked = nil, cell
			blocked += solvePuzzle(t, z, Options{Engine: side, Goal: Count}).Count.Int64()
		}
		if given != 14 || blocked != 4*14 {
			t.Errorf("%s counts %d with givens, and %d with blocks", side, given, blocked)
		}
	}
}

func TestPuzzlesWithEveryEncodingAndAProof(t *testing.T) {
	options := []Options{{Engine: Native, Certify: true}, {Encoding: encode.PB}}
	for _, e := range encode.Encodings() {
		options = append(options, Options{Encoding: e, Certify: true})
	}
	for _, e := range encode.CardEncodings() {
		options = append(options, Options{CardEncoding: e, Certify: true})
	}
	impossible := regionsPuzzle(t, fiveRegions)
	impossible.Problem.Queens = []board.Cell{{Row: 0, Col: 1}, {Row: 1, Col: 3}, {Row: 3, Col: 4}, {Row: 4, Col: 0}}
	for _, o := range options {
		for want, z := range map[string]Puzzle{
			"sat 3": emptyPuzzle(t, "domination", 6, puzzle.AnySize), "sat 4": emptyPuzzle(t, "peaceable", 5, puzzle.AnySize), "unsat <nil>": impossible,
		} {
			r := solvePuzzle(t, z, o)
			if got := fmt.Sprint(r.Status, " ", r.Cost); got != want || slices.Contains(r.CheckedBy, ProofChecker) != o.Certify || r.Engine == Native != (o.Engine == Native) {
				t.Errorf("%s, %+v: got %+v", z.Name, o, r)
			}
		}
	}
}

func TestAFaultOnOneSideOfAPuzzleIsCaught(t *testing.T) {
	loseBoards := func(z *Puzzle) {
		formula := z.Model.Formula
		z.Model.Formula = func(p puzzle.Description, keep puzzle.Keep) *encode.Formula {
			f := formula(p, keep)
			for v := encode.Lit(1); v <= 12 && p.Size < 5; v++ {
				f.Clause(-v)
			}
			return f
		}
	}
	findNothing := func(z *Puzzle) {
		z.Native.Find = func(context.Context, puzzle.Description, pool.Options) (puzzle.Position, bool, error) {
			return puzzle.Position{}, false, nil
		}
	}
	for want, test := range map[string]struct {
		size    int
		options Options
		damage  func(*Puzzle)
	}{
		"sat: it found no solution, but the other side":    {3, Options{Engine: SAT}, loseBoards},
		"sat: its count is":                                {4, Options{Engine: SAT, Goal: Count}, loseBoards},
		"but OEIS A075458 has 3":                           {puzzle.AnySize, Options{Engine: SAT, NoCheck: true}, loseBoards},
		"native: it found no solution, but the other side": {3, Options{}, findNothing},
		"the search for a proof found one":                 {3, Options{Certify: true}, findNothing},
		"no queen attacks": {puzzle.AnySize, Options{}, func(z *Puzzle) {
			z.Native.Good = func(int) puzzle.Position { return puzzle.Position{} }
		}},
		"it repeats a board": {3, Options{Engine: SAT, Goal: Count, Unique: true}, func(z *Puzzle) {
			formula := z.Model.Formula
			z.Model.Formula = func(p puzzle.Description, _ puzzle.Keep) *encode.Formula { return formula(p, puzzle.KeepAll) }
		}},
	} {
		z := emptyPuzzle(t, "domination", 6, test.size)
		test.damage(&z)
		r, err := Solve(t.Context(), Request{Problem: z, Options: test.options})
		if !errors.Is(err, ErrWrongAnswer) || !strings.Contains(err.Error(), want) || r.Status != Unknown || r.Board != nil {
			t.Errorf("got %+v, %v; want %s", r, err, want)
		}
	}
}

func TestAStoppedOptimizationKeepsItsBestBoard(t *testing.T) {
	for _, name := range []string{"domination", "peaceable"} {
		for _, side := range bothSides {
			z := emptyPuzzle(t, name, 15, puzzle.AnySize)
			ctx, cancel := context.WithCancel(t.Context())
			r, err := Solve(ctx, Request{Problem: z, Options: Options{Engine: side}, Improved: func(Answer, *big.Int) { cancel() }})
			optimum, _ := z.Objective.Optima.At(15)
			if !errors.Is(err, context.Canceled) || r.Optimal || z.Verify(r.Answer) != nil || r.Cost.Int64() != int64(r.Board.Size()) ||
				(r.Cost.Int64()-int64(optimum))*(r.Bound.Int64()-int64(optimum)) > 0 {
				t.Errorf("%s, %s: got %+v, %v", name, side, r, err)
			}
		}
	}
}
