package optimize

import (
	"math"
	"math/rand/v2"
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
	stride int // how many doublings the next step takes

	random *rand.Rand
	freed  float64 // the share of the cost's literals that a neighbourhood leaves open
}

func searchImproving(w *worker) {
	s := &improvingSearch{oracle: newOracle(w), random: rand.New(rand.NewPCG(1, 0)), freed: 0.1}
	if s.oracle == nil {
		return
	}
	s.addSum()
	var local uint64
	defer func() { logf("improve: work %d/%d local %d conflicts %d", s.work, s.solver.Work(), local, s.solver.Conflicts()) }()
	for s.running() {
		if best := s.known().best; best != s.from {
			s.beat(best)
		}
		if before := s.solver.Work(); kLNS > 0 && s.from != nil && s.stride == 0 && local < before/2 {
			s.searchNear()
			local += s.solver.Work() - before + uint64(len(s.cheap))
		} else {
			s.step()
		}
	}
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

// beat tightens the bound. The search starts from the model's values, but with the
// cost's literals first, and at their cheap values (Nadel, "Anytime Weighted MaxSAT
// with Improved Polarity Selection and Bit-Vector Optimization", FMCAD 2019).
func (s *improvingSearch) beat(best *model) {
	s.from = best
	s.saved.Require(s.total - best.cost + 1)
	values := make([]encode.Lit, s.Vars)
	for i := range values {
		if values[i] = encode.Lit(i + 1); !best.holds(values[i]) {
			values[i] *= -1
		}
	}
	switch kPin {
	case 0:
		s.solver.Prefer(values...)
	case 1:
		s.solver.Prefer(values...)
		s.solver.Pin(s.cheap...)
	case 2:
		s.solver.Pin(values...)
		s.solver.Pin(s.cheap...)
	case 3:
		s.solver.Pin(values...)
	case 4:
		s.solver.Prefer(values...)
		s.solver.Prefer(s.cheap...)
	}
	s.solver.Promote(s.cheap...)
}

// step asks for a cheaper model. While they come easily it asks for twice the gain
// each time, up to half of the gap, so a wide range of costs takes few steps.
func (s *improvingSearch) step() {
	for s.stride > 0 && (s.stride > len(s.guards) || 1<<s.stride > (s.from.cost-s.known().lower+1)/2) {
		s.stride--
	}
	switch s.solve(s.guards[max(0, s.stride-1):s.stride], stepConflicts) {
	case cdcl.Sat:
		s.stride++
	case cdcl.Unsat:
		s.raise(s.from.cost - 1<<s.stride + 1)
	case cdcl.Unknown:
		s.stride /= 2
	}
}

const stepConflicts = 1000

// searchNear is large neighbourhood search: most of what the best model does not pay
// for stays so. The rest grows if that is soon refuted, and shrinks if it is too hard.
func (s *improvingSearch) searchNear() {
	kept := slices.DeleteFunc(slices.Clone(s.cheap), func(l encode.Lit) bool {
		return !s.from.holds(l) || s.random.Float64() < s.freed
	})
	switch s.solve(kept, 100) {
	case cdcl.Sat:
		s.stride = 0
	case cdcl.Unsat:
		s.freed = min(1, s.freed*1.1)
	case cdcl.Unknown:
		s.freed /= 1.1
	}
}
