package count

import (
	"cmp"
	"errors"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A sum requires the weights of its true literals to reach its degree. It is
// propagated by its slack: the weight that may still become false. A literal
// that is heavier than the slack must be true (Chai and Kuehlmann, "A Fast
// Pseudo-Boolean Constraint Solver", DAC 2003).
type sum struct {
	lits    []lit // the heaviest first
	weights []int64
	degree  int64
	spare   int64 // the slack when nothing is assigned
}

// A term is the place of a literal in a sum.
type term struct {
	sum    int32
	weight int64
}

// addSum adds the sum, or clauses if a few of them say the same.
func (f *formula) addSum(stated statedSum, translate func(encode.Lit) lit, pairwiseUpTo int) error {
	n := len(stated.lits)
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(stated.weights[j], stated.weights[i]) })
	s := sum{lits: make([]lit, n), weights: make([]int64, n), degree: stated.degree, spare: -stated.degree}
	for to, from := range order {
		s.lits[to], s.weights[to] = translate(stated.lits[from]), stated.weights[from]
		s.spare += s.weights[to]
	}
	switch {
	case repeatsVariable(slices.Sorted(slices.Values(s.lits))):
		return errors.New("a sum names a variable twice")
	case s.spare < 0:
		f.addClause()
	case s.weights[n-1] == s.degree:
		f.addClause(s.lits...)
	case n <= pairwiseUpTo && s.weights[0] == 1 && s.spare == 1 && len(f.lits) < maxSize/10: // at most one is false
		for i, a := range s.lits {
			for _, b := range s.lits[:i] {
				f.addClause(a, b)
			}
		}
	default:
		f.sums = append(f.sums, s)
	}
	return nil
}

// force assigns the literals that sum i cannot do without, and returns false if it is violated.
func (e *engine) force(i int32) bool {
	s, slack := &e.sums[i], e.slack[i]
	if slack < 0 {
		e.conflict = e.explainSum(e.conflict[:0], s, s.spare, int32(len(e.trail)))
		return false
	}
	for k, w := range s.weights {
		if w <= slack {
			break
		}
		if e.value[s.lits[k]] == unassigned {
			e.assign(s.lits[k], reason{bySum, i})
		}
	}
	return true
}

// explainSum appends literals of s that became false before the given position
// of the trail, and that together weigh more than spare.
func (e *engine) explainSum(lits []lit, s *sum, spare int64, before int32) []lit {
	for k := 0; spare >= 0; k++ {
		if l := s.lits[k]; e.value[l] == no && e.vars[l.variable()].position < before {
			lits = append(lits, l)
			spare -= s.weights[k]
		}
	}
	return lits
}

// missing returns the weight that s still needs. It is satisfied at 0 or less.
func (e *engine) missing(s *sum) int64 {
	need := s.degree
	for k, l := range s.lits {
		if e.value[l] == yes {
			need -= s.weights[k]
		}
	}
	return need
}
