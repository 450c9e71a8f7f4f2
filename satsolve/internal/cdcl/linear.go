package cdcl

import (
	"cmp"
	"errors"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

var errProofOfClauses = errors.New("a proof needs a formula of clauses alone, all added before the search")

// AddAtLeast requires the weights of the true literals to reach the degree. The
// variables are distinct, and the weights are positive, with a sum that fits in
// an int64. Nil weights are all 1.
func (s *Solver) AddAtLeast(lits []encode.Lit, weights []int64, degree int64) {
	if degree <= 0 {
		return
	}
	needed := degree // of the literals, if all weigh the same
	if len(weights) > 0 {
		weight := min(weights[0], degree) // more than the degree counts for no more
		if slices.ContainsFunc(weights, func(w int64) bool { return min(w, degree) != weight }) {
			s.newSum(lits, weights, degree).Require(degree)
			return
		}
		needed = (degree-1)/weight + 1
	}
	switch n := int64(len(lits)); needed {
	case 1:
		s.AddClause(lits)
	case n - 1:
		s.refuseProof()
		negations := make([]lit, n)
		for i, l := range lits {
			negations[i] = s.frozen(-l)
		}
		s.addGroup(negations)
	default:
		s.newSum(lits, nil, 1).Require(needed)
	}
}

// NewSum returns the sum of the weights of the true literals, which are as for
// [Solver.AddAtLeast]. It requires nothing yet.
func (s *Solver) NewSum(lits []encode.Lit, weights []int64) *Sum {
	return s.newSum(lits, weights, 1<<63-1)
}

func (s *Solver) newSum(lits []encode.Lit, weights []int64, heaviest int64) *Sum {
	s.refuseProof()
	s.sums.terms += len(lits)
	if !s.fits(wordsPerTerm * s.sums.terms) {
		lits = nil
	}
	terms := make([]encode.Term, len(lits))
	for i, l := range lits {
		if terms[i] = (encode.Term{Weight: 1, Lit: l}); weights != nil {
			terms[i].Weight = min(weights[i], heaviest)
		}
	}
	slices.SortStableFunc(terms, func(a, b encode.Term) int { return cmp.Compare(b.Weight, a.Weight) })
	n := len(terms)
	sum := &Sum{solver: s, lits: make([]lit, n), weights: make([]int64, n+1), index: -1}
	for i, t := range terms {
		sum.lits[i], sum.weights[i] = s.frozen(t.Lit), t.Weight
		sum.capacity += t.Weight
	}
	sum.slack, sum.plain = sum.capacity, sum.capacity == int64(n)
	return sum
}

// Require makes the sum at least the degree, from now on. To raise a degree is
// cheaper than to add the constraint again.
func (c *Sum) Require(degree int64) {
	if degree > c.wanted {
		c.wanted = degree
		c.solver.sums.pending = append(c.solver.sums.pending, c)
	}
}

func (s *Solver) refuseProof() {
	if s.proof != nil {
		s.breakDown(errProofOfClauses)
	}
}

// attachSums puts the new groups, sums and degrees to work.
func (s *Solver) attachSums() {
	if s.groups.attached < len(s.groups.all) {
		s.backtrack(0)
		s.attachGroups()
	}
	for _, c := range s.sums.pending {
		s.backtrack(0)
		if c.index < 0 {
			s.attachSum(c)
		}
		raise := c.wanted - c.degree
		if c.degree = c.wanted; raise > c.slack || s.refuted {
			s.refute(0)
			break
		}
		c.capacity, c.slack = c.capacity-raise, c.slack-raise
		if s.tracer.report == nil {
			c.forgetRoot()
		}
		s.implyHeavy(c)
	}
	s.sums.pending = s.sums.pending[:0]
}

func (s *Solver) attachSum(c *Sum) {
	c.index, s.sums.all = int32(len(s.sums.all)), append(s.sums.all, c)
	s.sums.of = extended(s.sums.of, len(s.values))
	for i, l := range c.lits {
		t := term{c, c.weights[i], int32(i)}
		s.sums.of[l] = append(s.sums.of[l], t)
		if s.values[l] == isFalse && int(s.info[l.variable()].place) < s.sums.counted {
			t.count(l)
		}
	}
}
