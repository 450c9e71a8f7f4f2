package satsolve_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
)

// A course is what Optimize tells on its way.
type course struct {
	models        []satsolve.Model
	costs, bounds []int64
}

func (c *course) follow(s *satsolve.Solver) {
	s.Improved = func(m satsolve.Model, cost int64) { c.models, c.costs = append(c.models, m), append(c.costs, cost) }
	s.Bounded = func(bound int64) { c.bounds = append(c.bounds, bound) }
}

// check compares an optimum, and the way to it, with brute force.
func (c *course) check(
	t *rapid.T, table *truthTable, assumptions []encode.Lit, best satsolve.Best, ok bool, err error,
) {
	least := int64(math.MaxInt64)
	for _, m := range table.models {
		if cost, _ := table.cost(m); holdsAll(m, assumptions) {
			least = min(least, cost)
		}
	}
	if err != nil || ok != table.allows(assumptions) || ok != (len(c.models) > 0) {
		t.Fatalf("got %+v, %v, %v; want cost %d", best, ok, err, least)
	}
	for i, m := range c.models {
		cost, _ := table.cost(m)
		if !table.has(m) || !holdsAll(m, assumptions) || cost != c.costs[i] || i > 0 && cost >= c.costs[i-1] {
			t.Fatalf("the models %v came at the costs %v", c.models, c.costs)
		}
	}
	for i, bound := range c.bounds {
		if i > 0 && bound <= c.bounds[i-1] || ok && i == len(c.bounds)-1 && bound != least {
			t.Fatalf("the bounds were %v, for the cost %d", c.bounds, least)
		}
	}
	_, broken := table.cost(best.Model)
	if ok && (!best.Optimal || best.Cost != least || best.Bound != least ||
		!slices.Equal(best.Model, c.models[len(c.models)-1]) || !slices.Equal(best.Broken, broken)) {
		t.Fatalf("got %+v, want cost %d, with %v broken", best, least, broken)
	}
	*c = course{}
}

func checkOptimum(t *rapid.T, s satsolve.Solver) {
	table := newTruthTable(t)
	table.addCosts(t)
	var c course
	c.follow(&s)
	constraints := table.Len()
	best, ok, err := s.Optimize(context.Background(), &table.Formula)
	if c.check(t, table, nil, best, ok, err); table.Len() != constraints {
		t.Fatal("the formula has changed")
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
	for _, builtin := range builtins {
		best, _, err := satsolve.Solver{Builtin: builtin}.Optimize(t.Context(), &f)
		if err != nil || best.Cost != 3<<59+13 {
			t.Errorf("%s: got %+v, %v", builtin, best, err)
		}
	}
	whole := satsolve.Solver{Builtin: satsolve.Gophersat, Encoding: encode.PB}
	if _, _, err := whole.Solve(t.Context(), &f); !errors.Is(err, board.ErrTooLarge) {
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
		for i, encoding := range append(encode.PBEncodings(), encode.Auto, encode.Auto) {
			s := satsolve.Solver{PBEncoding: encoding, Builtin: builtins[(i+int(seed))%2]}
			if best, _, err := s.Optimize(t.Context(), &f); err != nil || best.Cost != -most[capacity] {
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
	if _, ok, err := (satsolve.Solver{Builtin: satsolve.Gophersat}).Solve(t.Context(), &f); !ok {
		t.Errorf("got no model, and %v", err)
	}
}

// hardMaxSAT has far more soft clauses than can hold.
func hardMaxSAT() *encode.Formula {
	f, random := new(encode.Formula), rand.New(rand.NewPCG(1, 0))
	for range 100 {
		f.NewVar()
	}
	lit := func() encode.Lit { return encode.Lit((1 + random.IntN(100)) * (1 - 2*random.IntN(2))) }
	for range 1000 {
		f.Soft(1+random.Int64N(9), lit(), lit())
	}
	return f
}

func TestBothBoundsMoveAndOneThreadRepeatsItself(t *testing.T) {
	var courses [2]course
	for i := range courses {
		var stats satsolve.Stats
		s, c := satsolve.Solver{MaxConflicts: 3000, Report: func(s satsolve.Stats) { stats = s }}, &courses[i]
		c.follow(&s)
		best, ok, err := s.Optimize(t.Context(), hardMaxSAT())
		if !ok || !errors.Is(err, satsolve.ErrConflictLimit) || stats.Conflicts < 3000 || stats.Conflicts > 3020 {
			t.Fatalf("got %v, %v after %d conflicts", ok, err, stats.Conflicts)
		}
		if len(c.costs) < 2 || len(c.bounds) < 2 || best.Optimal ||
			best.Cost != c.costs[len(c.costs)-1] || best.Bound != c.bounds[len(c.bounds)-1] {
			t.Errorf("got %d to %d, after the costs %v and the bounds %v", best.Bound, best.Cost, c.costs, c.bounds)
		}
	}
	if !reflect.DeepEqual(courses[0], courses[1]) {
		t.Errorf("the costs were %v, and then %v", courses[0].costs, courses[1].costs)
	}
}

func TestADeadlineEndsEveryThread(t *testing.T) {
	before := runtime.NumGoroutine()
	for threads := range 4 {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		best, _, err := satsolve.Solver{Threads: threads}.Optimize(ctx, hardMaxSAT())
		if cancel(); best.Optimal || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%d threads: got %d to %d, and %v", threads, best.Bound, best.Cost, err)
		}
	}
	waitForGoroutines(t, before)
}

// An integer is a sum of literals "more than k", or of bits. The steps are counted, not timed.
func TestAWideRangeOfCostsTakesFewModels(t *testing.T) {
	const least = 0x5a5a5a5a5a5a5a5
	var order, binary encode.Formula
	for v := encode.Lit(1); v <= 5000; v++ {
		if order.Minimize(encode.Term{Weight: 1, Lit: order.NewVar()}); v > 1 {
			order.Clause(-v, v-1)
		}
	}
	order.Clause(3000, order.NewVar())
	order.Clause(4000, -encode.Lit(order.Vars()))
	var bits []encode.Term
	for i := range 62 {
		bits = append(bits, encode.Term{Weight: 1 << i, Lit: binary.NewVar()})
	}
	binary.Minimize(bits...)
	binary.Linear(bits, least, math.MaxInt64)
	for f, want := range map[*encode.Formula]int64{&order: 3000, &binary: least} {
		var c course
		s := satsolve.Solver{MaxConflicts: 10_000}
		c.follow(&s)
		session := s.NewSession(f)
		session.Prefer(encode.Lit(f.Vars()), encode.Lit(f.Vars()-1)) // a dear first model
		if best, _, err := session.Optimize(t.Context()); err != nil || best.Cost != want || len(c.costs) > 100 {
			t.Errorf("got cost %d after %d models, and %v; want %d", best.Cost, len(c.costs), err, want)
		}
	}
}
