package dpll

import (
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/encode"
)

const vars = 6

var literals = rapid.Map(rapid.IntRange(0, 2*vars-1), func(i int) encode.Lit {
	return encode.Lit((i/2 + 1) * (1 - i%2*2))
})

// A row of the truth table has a bit for each variable.
type row uint

func (r row) has(l encode.Lit) bool { return (r>>(l.Var()-1)&1 == 1) == (l > 0) }

func (r row) meets(c constraint) bool {
	for i, l := range c.lits {
		if r.has(l) {
			c.degree -= c.weight(i)
		}
	}
	return c.degree <= 0
}

// Constraints come between the calls, in the middle of a search that a model or the budget has stopped.
func TestAgreesWithTheTruthTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var s Solver
		var assumptions []encode.Lit
		models := make([]row, 1<<vars)
		for i := range models {
			models[i] = row(i)
		}
		for range 20 {
			c := constraint{lits: rapid.SliceOfN(literals, 1, vars).Draw(t, "literals"), degree: 1}
			if rapid.Bool().Draw(t, "weighted") {
				c.weights = rapid.SliceOfN(rapid.Int64Range(1, 4), len(c.lits), len(c.lits)).Draw(t, "weights")
				c.degree = rapid.Int64Range(0, int64(len(c.lits))).Draw(t, "degree")
			}
			s.AddAtLeast(c.lits, c.weights, c.degree)
			models = slices.DeleteFunc(models, func(r row) bool { return !r.meets(c) })
			if rapid.IntRange(0, 3).Draw(t, "changes") == 3 {
				assumptions = rapid.SliceOfN(literals, 0, 3).Draw(t, "assumptions")
			}
			want := slices.DeleteFunc(slices.Clone(models), func(r row) bool {
				return !r.meets(constraint{lits: assumptions, degree: int64(len(assumptions))})
			})
			budget := rapid.SampledFrom([]uint64{math.MaxUint64, 0, 1}).Draw(t, "budget")
			ok, err := s.Solve(t.Context(), assumptions, budget)
			if errors.Is(err, ErrBudget) && budget <= 1 {
				continue
			}
			var model row
			for v := range encode.Lit(vars) {
				if s.IsTrue(v + 1) {
					model |= 1 << v
				}
			}
			if err != nil || ok != (len(want) > 0) || ok && !slices.Contains(want, model) {
				t.Fatalf("got %v, %v with %06b; want one of %06b", ok, err, model, want)
			}
		}
	})
}

// With no learning, n + 1 pigeons in n holes take n! conflicts, and twice as many branches less two.
func TestThePigeonsTree(t *testing.T) {
	const holes = 6
	var s Solver
	inHole := make([][]encode.Lit, holes)
	for pigeon := range holes + 1 {
		var somewhere []encode.Lit
		for hole := range holes {
			v := encode.Lit(pigeon*holes + hole + 1)
			somewhere, inHole[hole] = append(somewhere, v), append(inHole[hole], -v)
		}
		s.AddAtLeast(somewhere, nil, 1)
	}
	for _, absent := range inHole {
		s.AddAtLeast(absent, nil, holes)
	}
	ok, err := s.Solve(t.Context(), nil, math.MaxUint64)
	if ok || err != nil || s.Conflicts != 720 || s.Nodes != 2*720-2 {
		t.Errorf("got %v, %v after %d conflicts and %d nodes", ok, err, s.Conflicts, s.Nodes)
	}
}
