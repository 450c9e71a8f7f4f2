package satsolve_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
)

func checkOptimum(t *rapid.T, s satsolve.Solver) {
	table := newTruthTable(t)
	objective := table.drawTerms(t)
	table.Minimize(objective...)
	least, last, constraints := int64(math.MaxInt64), int64(math.MaxInt64), table.Len()
	for _, m := range table.models {
		least = min(least, sum(m, objective))
	}
	s.Improved = func(m satsolve.Model, cost int64) {
		if !table.has(m) || cost != sum(m, objective) || cost >= last {
			t.Fatalf("after cost %d came %v, at cost %d", last, m, cost)
		}
		last = cost
	}
	best, ok, err := s.Optimize(context.Background(), &table.Formula)
	if err != nil || ok != (len(table.models) > 0) || last != least || table.Len() != constraints {
		t.Fatalf("got %+v, %v, %v; want cost %d", best, ok, err, least)
	}
	if ok && (!best.Optimal || best.Cost != least || best.Bound != least || sum(best.Model, objective) != least || !table.has(best.Model)) {
		t.Fatalf("got %+v, want cost %d", best, least)
	}
}

func TestOptimaAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 5 {
			checkOptimum(t, drawSolver(t))
		}
	})
}

func TestOptimaOfAnExternalSolver(t *testing.T) {
	testkit.Slow(t)
	s := satsolve.Solver{Command: []string{testkit.Program(t, "minisat")}}
	rapid.Check(t, func(t *rapid.T) { checkOptimum(t, s) })
}

func TestModelsOfSumsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := newTruthTable(t)
		var got []satsolve.Model
		for m, err := range drawSolver(t).Models(context.Background(), &table.Formula) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, m)
		}
		slices.SortFunc(got, slices.Compare)
		if slices.SortFunc(table.models, slices.Compare); !slices.EqualFunc(got, table.models, slices.Equal) {
			t.Fatalf("got %v, want %v", got, table.models)
		}
	})
}

// Forty pigeons do not fit in 39 holes, but no SAT solver can show it in time.
func TestAStoppedOptimisationGivesItsBestModel(t *testing.T) {
	var f encode.Formula
	holes := make([][]encode.Lit, 39)
	for range 40 {
		homeless := f.NewVar()
		choices := []encode.Lit{homeless}
		for i := range holes {
			choices = append(choices, f.NewVar())
			holes[i] = append(holes[i], choices[i+1])
		}
		f.Clause(choices...)
		f.Minimize(encode.Term{Weight: 1, Lit: homeless})
	}
	for _, hole := range holes {
		f.AtMostOne(hole...)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	best, ok, err := satsolve.Solver{Improved: func(satsolve.Model, int64) { cancel() }}.Optimize(ctx, &f)
	if !ok || !errors.Is(err, context.Canceled) || best.Optimal || best.Cost < 1 || best.Bound != 0 {
		t.Errorf("got cost %d, bound %d, optimal %v, %v, %v", best.Cost, best.Bound, best.Optimal, ok, err)
	}
}

// gophersat keeps a bound in 30 bits.
func TestHugeWeightsAreExactOrRefused(t *testing.T) {
	var f encode.Formula
	var terms []encode.Term
	for i := range int64(6) {
		terms = append(terms, encode.Term{Weight: 1<<59 + 1<<i, Lit: f.NewVar()})
	}
	f.Linear(terms, 3<<59+12, math.MaxInt64)
	f.Minimize(terms...)
	if best, _, err := (satsolve.Solver{}).Optimize(t.Context(), &f); err != nil || best.Cost != 3<<59+13 {
		t.Errorf("got %+v, %v", best, err)
	}
	if _, _, err := (satsolve.Solver{Builtin: satsolve.Gophersat, Encoding: encode.PB}).Solve(t.Context(), &f); !errors.Is(err, board.ErrTooLarge) {
		t.Errorf("with encoding pb: %v", err)
	}
}

// These are too large for truth tables, and take many steps and reloads.
func TestKnapsacksAgreeWithDynamicProgramming(t *testing.T) {
	const items, capacity = 16, 350
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		var f encode.Formula
		var weights []encode.Term
		var most [capacity + 1]int64 // the best value for each capacity
		for range items {
			x, weight, value := f.NewVar(), 1+random.Int64N(100), 1+random.Int64N(100)
			weights = append(weights, encode.Term{Weight: weight, Lit: x})
			f.Minimize(encode.Term{Weight: -value, Lit: x})
			for room := int64(capacity); room >= weight; room-- {
				most[room] = max(most[room], most[room-weight]+value)
			}
		}
		f.Linear(weights, 0, capacity)
		for _, encoding := range append(encode.PBEncodings(), encode.Auto) {
			if best, _, err := (satsolve.Solver{PBEncoding: encoding}).Optimize(t.Context(), &f); err != nil || best.Cost != -most[capacity] {
				t.Errorf("seed %d, %s: cost %d, %v; want %d", seed, encoding, best.Cost, err, -most[capacity])
			}
		}
	}
}

func TestASolverThatContradictsItsBoundProvesNoOptimum(t *testing.T) {
	var f encode.Formula
	f.Minimize(encode.Term{Weight: 100, Lit: f.NewVar()})
	// It finds the cost 100, then denies a cheaper model, and then finds one.
	const script = `echo >> "$0"; case $(($(wc -l < "$0"))) in
		1) printf 's SATISFIABLE\nv 1 0\n'; exit 10;;
		2) echo 's UNSATISFIABLE'; exit 20;;
		*) printf 's SATISFIABLE\nv -1 0\n'; exit 10;;
	esac`
	s := satsolve.Solver{Command: []string{testkit.Program(t, "sh"), "-c", script, filepath.Join(t.TempDir(), "calls")}}
	if best, ok, err := s.Optimize(t.Context(), &f); ok || !errors.Is(err, satsolve.ErrWrongAnswer) {
		t.Errorf("got %+v, %v, %v", best, ok, err)
	}
}

// On a 32-bit build, gophersat's own sum of these weights would overflow.
func TestASumPast32BitsIsSatisfiable(t *testing.T) {
	var f encode.Formula
	var terms []encode.Term
	for i := range int64(11) {
		terms = append(terms, encode.Term{Weight: 300_000_001 + i*19_999_999, Lit: f.NewVar()})
	}
	f.Linear(terms, 1_000_000_000, math.MaxInt64)
	if _, ok, err := (satsolve.Solver{}).Solve(t.Context(), &f); !ok {
		t.Errorf("got no model, and %v", err)
	}
}
