package optimize

import (
	"math"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve/internal/cdcl"
)

// An improvingSearch asks for a model that is cheaper than the best, until there is
// none. The bound on the cost is one sum that is propagated whole, and only tightens.
type improvingSearch struct {
	*oracle
	saved *cdcl.Sum // the weight that is not paid
	total int64     // of that sum
	from  *model    // the one to beat

	// To assume the ith guard asks for a model that is cheaper by 2^(i+1), and not by 1.
	guards []encode.Lit
	stride int // the next step asks for a gain of 2^stride

	greedy   bool   // see aim
	patience uint64 // the conflicts of a step

	freed  float64 // the share of the cost's literals that a neighbourhood leaves open
	nearby uint64  // the work in neighbourhoods
}

const firstPatience, conflictsNearby = 100, 100

func searchImproving(w *worker) {
	s := &improvingSearch{oracle: newOracle(w), greedy: true, freed: 0.1}
	if s.oracle == nil || !s.findAnyModel() {
		return
	}
	s.addSum()
	for beaten := uint64(0); s.running(); {
		if best := s.known().best; best != s.from {
			s.from, s.patience, beaten = best, firstPatience, s.solver.Work()
			s.saved.Require(s.total - best.cost + 1)
			s.aim()
		}
		// The longer the best model stands, the likelier it is that only a proof is left.
		work, share := s.solver.Work(), uint64(2)
		if s.handicap = 1; work > 2*beaten+100*s.size+1e7 {
			s.handicap, share = 2, 4
		}
		if s.stride == 0 && s.nearby < work/share {
			s.searchNearby()
		} else {
			s.step()
		}
	}
}

// findAnyModel starts with everything paid for, since the core-guided search has
// tried the opposite for a while if there is no model yet.
func (s *improvingSearch) findAnyModel() bool {
	if s.known().best == nil {
		for _, t := range s.Terms {
			s.solver.Prefer(t.Lit)
		}
	}
	for s.running() && s.known().best == nil {
		s.solve(nil, conflictsPerTurn)
	}
	return s.running()
}

// addSum gives each guard a weight that counts as paid while it is true.
func (s *improvingSearch) addSum() {
	var lits []encode.Lit
	var weights []int64
	add := func(l encode.Lit, weight int64) {
		lits, weights, s.total = append(lits, l), append(weights, weight), s.total+weight
	}
	for _, t := range s.Terms {
		add(-t.Lit, t.Weight)
	}
	for most, weight := s.total/2, int64(1); weight < most && weight <= math.MaxInt64-s.total; weight += weight + 1 {
		guard := s.newVar()
		add(-guard, weight)
		s.guards = append(s.guards, guard)
		s.solver.Pin(-guard)
	}
	s.saved = s.solver.NewSum(lits, weights)
}

// aim makes each decision follow the best model. A greedy search first decides the
// cost's literals, at their cheap values (Nadel, "Anytime Weighted MaxSAT with Improved
// Polarity Selection and Bit-Vector Optimization", FMCAD 2019). That gains more at a
// time, but in a schedule, say, it asks for the optimum at once. So the two take turns.
func (s *improvingSearch) aim() {
	values := make([]encode.Lit, s.Vars)
	for i := range values {
		if values[i] = encode.Lit(i + 1); !s.from.holds(values[i]) {
			values[i] *= -1
		}
	}
	s.solver.Pin(values...)
	if s.greedy {
		s.solver.Pin(s.cheap...)
		s.solver.Promote(s.cheap...)
	}
}

// step asks for a cheaper model. While they come easily it asks for twice the gain
// each time, up to half of the gap, so a wide range of costs takes few steps.
func (s *improvingSearch) step() {
	for s.stride > 0 && (s.stride > len(s.guards) || 1<<(s.stride-1) > (s.from.cost-s.known().lower)/4) {
		s.stride--
	}
	switch s.solve(s.guards[max(0, s.stride-1):s.stride], s.patience) {
	case cdcl.Sat:
		s.stride++
	case cdcl.Unsat:
		s.raise(s.from.cost - 1<<s.stride + 1)
	case cdcl.Unknown:
		if s.stride == 0 {
			s.patience, s.greedy = s.patience+s.patience/2, !s.greedy
			s.aim()
		}
		s.stride /= 2
	}
}

// searchNearby is large neighbourhood search: most of what the best model does not pay
// for stays so. The rest grows if that is soon refuted, and shrinks if it is too hard.
func (s *improvingSearch) searchNearby() {
	before := s.solver.Work()
	kept := slices.DeleteFunc(slices.Clone(s.cheap), func(l encode.Lit) bool {
		return !s.from.holds(l) || s.random.Float64() < s.freed
	})
	switch s.solve(kept, conflictsNearby) {
	case cdcl.Unsat:
		s.freed = min(1, s.freed*1.1)
	case cdcl.Unknown:
		s.freed = max(1e-4, s.freed/1.1)
	}
	s.nearby += s.solver.Work() - before + uint64(len(s.cheap))
}
