package optimize

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/normal"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve/internal/cdcl"
)

type constraint = normal.Constraint[encode.Lit]

// An instance keeps the constraints as they were stated, to judge the searches by.
type instance struct {
	vars        int
	constraints []constraint
	terms       []encode.Term
}

// randomInstance mixes covering, packing, knapsack and equality constraints. Most are
// made to hold in one hidden assignment, so most instances have models.
func randomInstance(seed uint64, vars int, heaviest int64) instance {
	random := rand.New(rand.NewPCG(seed, uint64(vars)))
	in := instance{vars: vars}
	hidden, negated := random.Uint64(), random.Float64()/2
	someLits := func(n int) (lits []encode.Lit) {
		for _, i := range random.Perm(vars)[:min(n, vars)] {
			if lits = append(lits, encode.Lit(i+1)); random.Float64() < negated {
				lits[len(lits)-1] *= -1
			}
		}
		return lits
	}
	least, step := 1+random.Int64N(heaviest), 1+random.Int64N(3)
	for _, l := range someLits(vars - random.IntN(3)) {
		in.terms = append(in.terms, encode.Term{Weight: least - random.Int64N(least)/step*step, Lit: l})
	}
	kinds := 1 + random.IntN(5)
	for range vars/2 + random.IntN(2*vars) {
		c := constraint{Lits: someLits(2 + random.IntN(2)), Min: 1, Max: math.MaxInt64}
		switch kind := random.IntN(kinds); kind {
		case 1:
			c = constraint{Lits: someLits(2 + random.IntN(4)), Max: 1}
		case 2, 3, 4:
			c.Lits = someLits(3 + random.IntN(vars/2))
			for range c.Lits {
				c.Weights = append(c.Weights, 1+random.Int64N(30))
			}
			if c.Min = sumOf(c, hidden); kind == 4 && random.IntN(4) == 0 {
				c.Max = c.Min
			}
		}
		if sum := sumOf(c, hidden); c.Min <= sum && sum <= c.Max || random.IntN(8) == 0 {
			in.constraints = append(in.constraints, c)
		}
	}
	return in
}

func holdsIn(bits uint64, l encode.Lit) bool { return (bits>>(l.Var()-1)&1 == 1) == (l > 0) }

func sumOf(c constraint, bits uint64) (sum int64) {
	for i, l := range c.Lits {
		if holdsIn(bits, l) && c.Weights != nil {
			sum += c.Weights[i]
		} else if holdsIn(bits, l) {
			sum++
		}
	}
	return sum
}

// cost returns −1 for what is no model.
func (in instance) cost(bits uint64) (cost int64) {
	for _, c := range in.constraints {
		if sum := sumOf(c, bits); sum < c.Min || sum > c.Max {
			return -1
		}
	}
	for _, t := range in.terms {
		if holdsIn(bits, t.Lit) {
			cost += t.Weight
		}
	}
	return cost
}

func (in instance) bruteForce() int64 {
	least := int64(-1)
	for bits := range uint64(1) << in.vars {
		if cost := in.cost(bits); cost >= 0 && (least < 0 || cost < least) {
			least = cost
		}
	}
	return least
}

func (in instance) problem() Problem {
	p := Problem{Vars: in.vars, Terms: in.terms, Bounded: func(int64) {}}
	p.Improved = func([]encode.Lit) error { return nil }
	p.Parts = func(yield func(normal.Part[encode.Lit]) bool) {
		for _, c := range in.constraints {
			if !normal.Parts(c, yield) {
				return
			}
		}
	}
	p.Load = func(context.Context) (*cdcl.Solver, int, error) {
		s := cdcl.New(cdcl.Options{})
		for part := range p.Parts {
			s.AddAtLeast(part.AtLeast(new([]encode.Lit)))
		}
		return s, in.vars, nil
	}
	return p
}

// solve returns the least cost or −1, and checks each model and each bound on the way.
func (in instance) solve(t *testing.T, searches []search, threads int) int64 {
	t.Helper()
	p, lower, upper := in.problem(), int64(0), int64(-1)
	p.Threads = threads
	p.Improved = func(trueVars []encode.Lit) error {
		var bits uint64
		for _, v := range trueVars {
			bits |= 1 << (v - 1)
		}
		cost := in.cost(bits)
		if cost < lower || upper >= 0 && cost >= upper {
			t.Errorf("a model of cost %d came with the bounds at %d and %d", cost, lower, upper)
		}
		upper = cost
		return nil
	}
	p.Bounded = func(bound int64) {
		if bound <= lower {
			t.Errorf("the bound went from %d to %d", lower, bound)
		}
		lower = bound
	}
	if _, err := minimize(t.Context(), p, searches); err != nil || upper >= 0 && lower != upper {
		t.Errorf("it ended with the bounds at %d and %d, and %v", lower, upper, err)
	}
	return upper
}

// atOnce has no delays, which would leave a small problem to the first search.
var atOnce = []search{{run: searchCores}, {run: searchImproving}, {run: searchBranching}}

func TestEachSearchAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(600) {
		in := randomInstance(seed, 4+int(seed%9), []int64{1, 5, 1000, 1 << 44}[seed%4])
		want := in.bruteForce()
		for i := range atOnce {
			if got := in.solve(t, atOnce[i:i+1], 1); got != want {
				t.Fatalf("seed %d: search %d finds %d, want %d", seed, i, got, want)
			}
		}
	}
}

func TestWeightsMaySumToTheGreatestInt64(t *testing.T) {
	for seed := range uint64(100) {
		in := randomInstance(seed, 8, math.MaxInt64/8)
		rest := int64(math.MaxInt64)
		for _, term := range in.terms {
			rest -= term.Weight
		}
		in.terms[0].Weight += rest
		for i, searches := range [][]search{atOnce[:1], atOnce[1:2], atOnce} {
			if got, want := in.solve(t, searches, 1), in.bruteForce(); got != want {
				t.Fatalf("seed %d, case %d: got %d, want %d", seed, i, got, want)
			}
		}
	}
}

// These need trees, queues, strata and many turns. The searches share no reasoning.
func checkMiddlingInstances(t *testing.T, from, to uint64) {
	for seed := from; seed < to; seed++ {
		in := randomInstance(seed, 25+int(seed%23), []int64{1, 20, 10_000}[seed%3])
		want := in.solve(t, atOnce[1:2], 1)
		for i, searches := range [][]search{atOnce[:1], atOnce[2:], atOnce, atOnce} {
			if got := in.solve(t, searches, i); got != want {
				t.Fatalf("seed %d, case %d: got %d, want %d", seed, i, got, want)
			}
		}
	}
}

func TestTheSearchesAgreeOnMiddlingInstances(t *testing.T) { checkMiddlingInstances(t, 0, 40) }

func TestTheSearchesAgreeOnManyMiddlingInstances(t *testing.T) {
	testkit.Slow(t)
	checkMiddlingInstances(t, 40, 400)
}

// The relaxation says little about hitting triples, so the tree outgrows a dive.
func TestBranchAndBoundComesBackToQueuedNodes(t *testing.T) {
	for seed := range uint64(3) {
		random, in := rand.New(rand.NewPCG(seed, 0)), instance{vars: 30}
		for v := range encode.Lit(in.vars) {
			in.terms = append(in.terms, encode.Term{Weight: 100 + random.Int64N(10), Lit: v + 1})
		}
		for range 200 {
			c := constraint{Min: 1, Max: 3}
			for _, i := range random.Perm(in.vars)[:3] {
				c.Lits = append(c.Lits, encode.Lit(i+1))
			}
			in.constraints = append(in.constraints, c)
		}
		if got, want := in.solve(t, atOnce[2:], 1), in.solve(t, atOnce[1:2], 1); got != want {
			t.Errorf("seed %d: got %d, want %d", seed, got, want)
		}
	}
}

func TestCutsAndBoundsLoseNoModel(t *testing.T) {
	random, cuts := rand.New(rand.NewPCG(1, 0)), 0
	for seed := range uint64(300) {
		in := randomInstance(seed, 10, 50)
		p := in.problem()
		lp := newSimplex(newMatrix(&p))
		for range 3 {
			lp.solve(math.Inf(1), func() bool { return true })
			for _, c := range lp.cuts(func() bool { return true }) {
				lp.add(c.entries, c.degree)
				cuts++
			}
		}
		for i := range lp.multipliers { // a bound holds however wrong they are
			lp.multipliers[i].times *= 2 * random.Float64()
		}
		var g lagrangian
		g.combine(lp.matrix, lp.multipliers, true)
		for bits := range uint64(1) << in.vars {
			cost := in.cost(bits)
			breaks := func(r row) bool {
				for _, e := range r.entries {
					r.degree -= e.coefficient * int64(bits>>e.index&1)
				}
				return r.degree > 0
			}
			if cost >= 0 && (cost < g.bound() || slices.ContainsFunc(lp.rows, breaks)) {
				t.Fatalf("seed %d: the model %b, of cost %d, is cut off or below %d", seed, bits, cost, g.bound())
			}
		}
	}
	if cuts < 300 {
		t.Errorf("only %d cuts were tried", cuts)
	}
}

// To cover a cycle of five vertices takes 2½ of them in the relaxation, and 3 with a cut.
func TestTheRelaxationOfAnOddCycle(t *testing.T) {
	in := instance{vars: 5}
	for v := range encode.Lit(5) {
		in.terms = append(in.terms, encode.Term{Weight: 100, Lit: v + 1})
		in.constraints = append(in.constraints, constraint{Lits: []encode.Lit{v + 1, (v+1)%5 + 1}, Min: 1, Max: 2})
	}
	p := in.problem()
	lp, always := newSimplex(newMatrix(&p)), func() bool { return true }
	for _, want := range []int64{250, 300} {
		var g lagrangian
		if !lp.solve(math.Inf(1), always) || !g.combine(lp.matrix, lp.multipliers, true) || g.bound() != want {
			t.Errorf("the bound is %d, want %d", g.bound(), want)
		}
		for _, c := range lp.cuts(always) {
			lp.add(c.entries, c.degree)
		}
	}
}

func TestAnErrorOfTheCallerEndsEverySearch(t *testing.T) {
	for threads := range 4 {
		p, refused := randomInstance(1, 60, 1000).problem(), errors.New("refused")
		p.Threads, p.Improved = threads, func([]encode.Lit) error { return refused }
		if _, err := Minimize(t.Context(), p); !errors.Is(err, refused) {
			t.Errorf("%d threads: %v", threads, err)
		}
	}
}
