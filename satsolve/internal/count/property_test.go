package count

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit/formulas"
)

// An assignment of a small sample is a set of bits, with bit v for variable v.
func isTrue(l encode.Lit, model uint32) bool { return (model>>l.Var()&1 == 1) == (l > 0) }

func (s sample) holds(model uint32) bool {
	for _, r := range s.rows {
		need := r.degree
		for i, l := range r.lits {
			if isTrue(l, model) {
				need -= r.weight(i)
			}
		}
		if need > 0 {
			return false
		}
	}
	return true
}

// A truth is what trying every assignment finds.
type truth struct {
	shown  uint32 // the projection
	models map[uint32]bool
	weight *big.Rat
}

func (s sample) bruteForce() truth {
	t := truth{models: map[uint32]bool{}, weight: new(big.Rat)}
	if s.projection == nil {
		t.shown = 2<<s.vars - 2
	}
	for _, l := range s.projection {
		t.shown |= 1 << l.Var()
	}
	for model := uint32(0); model < 2<<s.vars; model += 2 {
		if s.holds(model) {
			t.models[model&t.shown] = true
		}
	}
	weights := s.rationals()
	for model := range t.models {
		above, below := big.NewInt(1), big.NewInt(1)
		for l, w := range weights {
			if isTrue(l.Var(), t.shown) && isTrue(l, model) {
				above.Mul(above, w.Num())
				below.Mul(below, w.Denom())
			}
		}
		t.weight.Add(t.weight, new(big.Rat).SetFrac(above, below))
	}
	return t
}

// disagreement holds Count, Weigh and List against brute force.
func (s sample) disagreement(ctx context.Context, search *Search) error {
	p, want := s.problem(), s.bruteForce()
	if n, err := search.Count(ctx, p); err != nil || n.Cmp(big.NewInt(int64(len(want.models)))) != 0 {
		return fmt.Errorf("Count gives %v, %v; want %d", n, fmt.Sprint(err), len(want.models))
	}
	sum, satisfiable, err := search.Weigh(ctx, p, s.rationals())
	if err != nil || sum.Cmp(want.weight) != 0 || satisfiable != (len(want.models) > 0) {
		return fmt.Errorf("Weigh gives %v, %v, %v; want %v", sum, satisfiable, fmt.Sprint(err), want.weight)
	}
	var wrong error
	left := maps.Clone(want.models)
	err = search.List(ctx, p, func(trueVars []encode.Lit) bool {
		var model uint32
		for _, v := range trueVars {
			model |= 1 << v
		}
		if !slices.IsSorted(trueVars) || !s.holds(model) || !left[model&want.shown] {
			wrong = fmt.Errorf("List gives %v, which is unsorted, no model, or not new", trueVars)
		}
		delete(left, model&want.shown)
		return wrong == nil
	})
	if wrong == nil && (err != nil || len(left) > 0) {
		return fmt.Errorf("List misses %d models: %v", len(left), fmt.Sprint(err))
	}
	return wrong
}

// shrink drops constraints for as long as the sample still fails.
func (s sample) shrink(fails func(sample) bool) sample {
	for i := len(s.rows) - 1; i >= 0; i-- {
		smaller := s
		if smaller.rows = slices.Delete(slices.Clone(s.rows), i, i+1); fails(smaller) {
			return smaller.shrink(fails)
		}
	}
	return s
}

func TestAgainstBruteForce(t *testing.T) {
	seeds := 1500
	if os.Getenv("NQSAT_SLOW_TESTS") != "" {
		seeds *= 2
	}
	var used usage
	for seed := range seeds {
		r := newSource(seed)
		s, search := r.sample(seed%14, 1+3.5*r.Float64()), r.tuned()
		search.used = used
		if s.disagreement(t.Context(), search) != nil {
			s = s.shrink(func(s sample) bool { return s.disagreement(t.Context(), search) != nil })
			t.Fatalf("seed %d: %v\n%#v\n%+v, cache %d", seed, s.disagreement(t.Context(), search), s,
				*search.tuning, search.CacheBytes)
		}
		used = search.used
	}
	t.Logf("%+v", used)
	for field, runs := range reflect.ValueOf(used).Fields() {
		if runs.Int() == 0 {
			t.Errorf("no formula led to any %s", field.Name)
		}
	}
}

// Formulas that are too large for brute force have the conflicts and the splits that
// tiny ones lack. The lister, which neither splits nor caches, checks the counter on them.
func TestCounterAgainstLister(t *testing.T) {
	for seed := range 200 {
		r := newSource(seed)
		s := r.sample(25+r.IntN(30), 3.3+r.Float64())
		want, p := int64(0), s.problem()
		plain := &Search{tuning: &tuning{reduceEvery: 100, restartEvery: 4, modeLength: 1000}}
		if err := plain.List(t.Context(), p, func([]encode.Lit) bool { want++; return want < 3000 }); err != nil {
			t.Fatal(err)
		}
		if want < 3000 {
			t.Run(fmt.Sprint(seed), func(t *testing.T) { wantCount(t, r.tuned(), p, big.NewInt(want)) })
		}
	}
}

// Under d, the component of p, q and r has no model, so any clause with ¬d may be learnt. This
// one takes a model from the component of a and b, whose count must not be reused under ¬d.
func TestCountsBesideAFailedComponentAreDropped(t *testing.T) {
	const d, link, a, b, p, q, r = 1, 2, 3, 4, 5, 6, 7
	s := sample{vars: 7, rows: []row{clause(d, link), clause(-d, link), clause(link, a), clause(a, b)}}
	for signs := range encode.Lit(8) {
		s.rows = append(s.rows, clause(-d, p*(signs&1*2-1), q*(signs&2-1), r*(signs&4/2-1)))
	}
	f, err := new(Search).compile(t.Context(), s.problem())
	if err != nil {
		t.Fatal(err)
	}
	e := newEngine(t.Context(), new(Search), f)
	e.attach([]lit{positive(d - 1).not(), positive(a - 1).not(), positive(b - 1).not()}, 3)
	if n, err := newCounter(e).run(); err != nil || n.Int64() != 3*8 || e.search.used.drops == 0 {
		t.Errorf("got %v, %v after %+v; want 24", n, err, e.search.used)
	}
}

func TestNormalForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, models := formulas.Draw(t)
		search := newSource(rapid.Int().Draw(t, "tuning")).tuned()
		if n, err := search.Count(t.Context(), problemOf(f, nil)); err != nil || n.Int64() != int64(len(models)) {
			t.Fatalf("got %v, %v; want %d", n, err, len(models))
		}
	})
}
