package optimize

import (
	"cmp"
	"math"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve/internal/cdcl"
)

// A coreSearch is OLL (Morgado, Dodaro and Marques-Silva, "Core-Guided MaxSAT with
// Soft Cardinality Constraints", CP 2014). It assumes that nothing is paid. One
// literal of each core must be, so the least weight in the core moves to the lower
// bound, and a totalizer charges that weight for each further one. Throughout, a
// model costs at least the bound plus the weights of its false soft literals.
type coreSearch struct {
	*oracle
	bound   int64
	softs   []*soft
	byLit   map[encode.Lit]*soft
	pending []core // found, but not relaxed yet

	refining uint64 // the solver's work on making them smaller, and exhausting them
}

// A soft literal costs its weight if it is false.
type soft struct {
	lit    encode.Lit
	weight int64
	listed bool

	counter *totalizer // if set, the literal says that fewer than limit of its inputs are true
	limit   int
}

type core struct {
	softs  []*soft
	weight int64
}

const otherOrders, conflictsToShrink, conflictsToExhaust = 4, 300, 1000

func searchCores(w *worker) {
	c := &coreSearch{oracle: newOracle(w), byLit: map[encode.Lit]*soft{}}
	if c.oracle == nil {
		return
	}
	c.solver.Prefer(c.cheap...)
	c.solver.Promote(c.cheap...)
	for c.running() && c.known().best == nil {
		c.solve(nil, conflictsPerTurn)
	}
	if !c.running() {
		return
	}
	for _, t := range heaviestFirst(c.Terms) {
		c.charge(-t.Lit, t.Weight)
	}
	c.relaxCliques()
	var assumptions []encode.Lit
	for least := c.nextStratum(math.MaxInt64); c.running(); {
		assumptions = c.assume(assumptions[:0], least)
		switch status := c.solve(assumptions, math.MaxUint64); {
		case status == cdcl.Unknown: // the run has ended
		case status == cdcl.Unsat:
			c.pay(c.shrink(c.smallCore(assumptions)))
		case len(c.pending) > 0:
			// Cores wait until no more can be found without them, which keeps them small
			// (Berg and Järvisalo, "Weight-Aware Core Extraction", CP 2017).
			c.relaxPending()
		default:
			least = c.nextStratum(least - 1)
		}
	}
}

// charge adds to the weight of a soft literal.
func (c *coreSearch) charge(l encode.Lit, weight int64) *soft {
	s := c.byLit[l]
	if s == nil {
		s = &soft{lit: l}
		c.byLit[l] = s
	}
	if s.weight += weight; !s.listed {
		s.listed, c.softs = true, append(c.softs, s)
	}
	return s
}

// nextStratum returns the least weight to assume next: over half of the greatest
// that is at most limit. Heavy literals go first, since their cores raise the bound most.
func (c *coreSearch) nextStratum(limit int64) int64 {
	var greatest int64
	for _, s := range c.softs {
		if s.weight <= limit {
			greatest = max(greatest, s.weight)
		}
	}
	return greatest/2 + 1
}

// assume appends the soft literals of at least some weight. It hardens those that no
// model cheaper than the best can pay for.
func (c *coreSearch) assume(assumptions []encode.Lit, least int64) []encode.Lit {
	gap := c.known().best.cost - c.bound
	c.softs = slices.DeleteFunc(c.softs, func(s *soft) bool {
		if s.weight >= gap {
			c.clause(s.lit)
			s.weight = 0
		}
		if s.weight >= least {
			assumptions = append(assumptions, s.lit)
		}
		s.listed = s.weight > 0
		return !s.listed
	})
	return assumptions
}

// mayRefine keeps that work in proportion. Each try may find a whole model, which on a
// large formula takes far longer than to find a core.
func (c *coreSearch) mayRefine() bool {
	return c.running() && c.refining <= c.solver.Work()/4*3+250_000
}

// refutes is a short try, on that account.
func (c *coreSearch) refutes(assumptions []encode.Lit, conflicts uint64) bool {
	before := c.solver.Work()
	status := c.solve(assumptions, conflicts)
	c.refining += c.solver.Work() - before
	return status == cdcl.Unsat
}

// smallCore returns the smallest of the solver's last core and a few more, which other
// orders of the assumptions give. Small cores make small totalizers, and easy proofs later.
func (c *coreSearch) smallCore(assumptions []encode.Lit) []encode.Lit {
	smallest := c.solver.Failed()
	for i := 0; i < otherOrders && len(smallest) > 2 && c.mayRefine(); i++ {
		c.random.Shuffle(len(assumptions), func(i, j int) {
			assumptions[i], assumptions[j] = assumptions[j], assumptions[i]
		})
		if !c.refutes(assumptions, conflictsToShrink) {
			break
		}
		if other := c.solver.Failed(); len(other) < len(smallest) {
			smallest = other
		}
	}
	return smallest
}

// shrink tries to do without each literal of a core, the lightest first.
func (c *coreSearch) shrink(failed []encode.Lit) []encode.Lit {
	slices.SortStableFunc(failed, func(a, b encode.Lit) int {
		return cmp.Compare(c.byLit[b].weight, c.byLit[a].weight)
	})
	var needed []encode.Lit
	for len(failed) > 0 && len(needed)+len(failed) > 1 && c.mayRefine() {
		last := failed[len(failed)-1]
		if failed = failed[:len(failed)-1]; !c.refutes(slices.Concat(needed, failed), conflictsToShrink) {
			needed = append(needed, last)
			continue
		}
		stays := map[encode.Lit]bool{}
		for _, l := range c.solver.Failed() {
			stays[l] = true
		}
		goes := func(l encode.Lit) bool { return !stays[l] }
		needed, failed = slices.DeleteFunc(needed, goes), slices.DeleteFunc(failed, goes)
	}
	return append(failed, needed...)
}

// pay moves the least weight of a core to the bound.
func (c *coreSearch) pay(lits []encode.Lit) {
	found := core{weight: math.MaxInt64}
	for _, l := range lits {
		s := c.byLit[l]
		found.softs, found.weight = append(found.softs, s), min(found.weight, s.weight)
	}
	for _, s := range found.softs {
		s.weight -= found.weight
	}
	c.pending = append(c.pending, found)
	c.lift(found.weight)
}

// lift raises the bound. It stops at the best cost, so it cannot overflow.
func (c *coreSearch) lift(weight int64) {
	c.bound += min(weight, c.known().best.cost-c.bound)
	c.prove(c.bound)
}

func (c *coreSearch) relaxPending() {
	for _, found := range c.pending {
		var paid []encode.Lit
		for _, s := range found.softs {
			if paid = append(paid, -s.lit); s.counter != nil {
				c.chargeFrom(s.counter, s.limit+1, found.weight)
			}
		}
		c.clause(paid...)
		counter := newTotalizer(paid)
		c.chargeFrom(counter, c.exhaust(counter, found.weight), found.weight)
	}
	c.pending = nil
}

// exhaust pays for as many more inputs as are quickly shown to be true, and returns
// the first count that may be avoided (Ignatiev, Morgado and Marques-Silva, "RC2", 2019).
func (c *coreSearch) exhaust(counter *totalizer, weight int64) int {
	count := 2
	for ; count <= counter.inputs && c.mayRefine(); count++ {
		output := counter.atLeast(c.oracle, count)
		if !c.refutes([]encode.Lit{-output}, conflictsToExhaust) {
			break
		}
		c.clause(output)
		c.lift(weight)
	}
	return count
}

// chargeFrom makes it cost the weight to reach a count. The next count is charged
// for only once this one is in a core.
func (c *coreSearch) chargeFrom(counter *totalizer, count int, weight int64) {
	if count <= counter.inputs {
		s := c.charge(-counter.atLeast(c.oracle, count), weight)
		s.counter, s.limit = counter, count
	}
}
