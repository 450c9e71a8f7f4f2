package satsolve_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// checkCounts compares a count, a weighted count and a list with brute force.
func checkCounts(t *rapid.T, s satsolve.Solver, table *truthTable) {
	ctx := context.Background()
	var vars []encode.Lit
	if rapid.Bool().Draw(t, "projected") {
		vars = table.drawLits(t, 6)
	}
	counts := func(v encode.Lit) bool { return vars == nil || slices.Contains(vars, v) || slices.Contains(vars, -v) }
	key := func(m satsolve.Model) string {
		return fmt.Sprint(slices.DeleteFunc(slices.Clone(m), func(v encode.Lit) bool { return !counts(v) }))
	}
	for _, l := range table.drawLits(t, 3) {
		numerator := rapid.Int64Range(-3, 9).Draw(t, "numerator")
		table.Weigh(l, big.NewRat(numerator, rapid.Int64Range(1, 7).Draw(t, "denominator")))
	}
	unseen, weight, weights := map[string]bool{}, new(big.Rat), table.Weights()
	for _, m := range table.models {
		if product := big.NewRat(1, 1); !unseen[key(m)] {
			for l, w := range weights {
				if counts(l) && m.Holds(l) {
					product.Mul(product, w)
				}
			}
			unseen[key(m)] = true
			weight.Add(weight, product)
		}
	}
	if n, err := s.CountModels(ctx, &table.Formula, vars); err != nil || n.Int64() != int64(len(unseen)) {
		t.Fatalf("by %v: counted %v, %v; want %d", vars, n, err, len(unseen))
	}
	sum, ok, err := s.WeighModels(ctx, &table.Formula, vars)
	if err != nil || sum.Cmp(weight) != 0 || ok != (len(unseen) > 0) {
		t.Fatalf("by %v: weighed %v, %v, %v; want %v", vars, sum, ok, err, weight)
	}
	models := s.Projected(ctx, &table.Formula, vars)
	if vars == nil {
		models = s.Models(ctx, &table.Formula)
	}
	for m, err := range models {
		if err != nil || !table.has(m) || !unseen[key(m)] {
			t.Fatalf("by %v: listed %v, %v", vars, m, err)
		}
		delete(unseen, key(m))
	}
	if len(unseen) > 0 {
		t.Fatalf("by %v: %v were not listed", vars, unseen)
	}
}

func TestCountsAndListsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := newTruthTable(t)
		table.addCosts(t)
		checkCounts(t, drawSolver(t), table)
	})
}

func TestVariablesInNoConstraintCostNothing(t *testing.T) {
	file, err := encode.Read(strings.NewReader("p cnf 10000000 1\n-7 10000000 0\n"), "")
	if err != nil {
		t.Fatal(err)
	}
	if m, ok, err := (satsolve.Solver{}).Solve(t.Context(), file.Formula); !ok || len(m) > 2 {
		t.Errorf("got %d true variables, %v, %v", len(m), ok, err)
	}
	want := new(big.Int).Lsh(big.NewInt(3), 10_000_000-2)
	if n, err := (satsolve.Solver{}).CountModels(t.Context(), file.Formula, nil); err != nil || n.Cmp(want) != 0 {
		t.Errorf("the count is wrong, or %v", err)
	}
}

func TestACountThatIsStoppedIsAnError(t *testing.T) {
	b, err := encode.Queens(board.Problem{N: 20})
	if err != nil {
		t.Fatal(err)
	}
	var stats satsolve.Stats
	s := satsolve.Solver{MaxConflicts: 200, Report: func(s satsolve.Stats) { stats = s }}
	n, err := s.CountModels(t.Context(), &b.Formula, nil)
	if n != nil || !errors.Is(err, satsolve.ErrConflictLimit) || stats.Conflicts < 200 {
		t.Errorf("got %v, %v after %d conflicts", n, err, stats.Conflicts)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s = satsolve.Solver{Progress: func(float64) { cancel() }}
	if n, err := s.CountModels(ctx, &b.Formula, nil); n != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", n, err)
	}
}
