package gophersat

import (
	"math"
	"slices"

	"github.com/crillab/gophersat/solver"

	"github.com/nqsat/nqsat/encode"
)

// Fits reports whether gophersat can hold a weighted sum. It keeps the degree in 30
// bits, and adds up the weights, with one more of the degree, in an int.
func Fits(weights []int64, degree int64) bool {
	room := math.MaxInt - degree
	for _, w := range weights {
		if room -= w; room < 0 {
			return false
		}
	}
	return degree < 1<<30
}

// constraints are those that gophersat has yet to be given. Each is over distinct
// variables, and implies nothing until some variable is assigned.
type constraints struct {
	pending []*solver.Clause
	unsat   bool

	// Small clauses are cut from blocks, which saves two allocations for each.
	freeLits    []solver.Lit
	freeClauses []solver.Clause
}

// Expect makes room for so many more constraints.
func (s *Solver) Expect(constraints int) { s.pending = slices.Grow(s.pending, constraints) }

// AddClause requires one of the literals, over distinct variables, to be true.
func (s *Solver) AddClause(clause []encode.Lit) {
	switch len(clause) {
	case 0:
		s.unsat = true
	case 1:
		s.add(*solver.NewClause([]solver.Lit{s.lit(clause[0]), trueLit.Negation()}))
	default:
		s.add(*solver.NewClause(s.translate(clause)))
	}
}

// AddAtLeast requires the weights of the true literals to add up to the degree or
// more. The variables are distinct, and 0 < weight ≤ degree, and the sum [Fits]. Nil
// weights are all 1.
func (s *Solver) AddAtLeast(lits []encode.Lit, weights []int64, degree int) {
	switch {
	case degree == 1:
		s.AddClause(lits)
	case weights == nil && degree < len(lits):
		s.add(*solver.NewCardClause(s.translate(lits), degree))
	default:
		// It may imply a literal from the start, so the true literal has to wake it.
		narrow := slices.Repeat([]int{1}, len(lits)+1)
		for i, w := range weights {
			narrow[i] = int(w)
		}
		narrow[len(lits)] = degree
		s.add(*solver.NewPBClause(append(s.translate(lits), trueLit.Negation()), narrow, degree))
	}
}

func (c *constraints) add(clause solver.Clause) {
	stored := &cut(&c.freeClauses, 1)[0]
	*stored = clause
	c.pending = append(c.pending, stored)
}

func (s *Solver) translate(lits []encode.Lit) []solver.Lit {
	renamed := cut(&s.freeLits, len(lits))
	for i, l := range lits {
		renamed[i] = s.lit(l)
	}
	return renamed
}

// cut takes n elements from a block, which it renews when it runs out.
func cut[T any](block *[]T, n int) []T {
	const blockSize = 256
	if n > blockSize/8 {
		return make([]T, n)
	}
	if n > len(*block) {
		*block = make([]T, blockSize)
	}
	taken := (*block)[:n:n]
	*block = (*block)[n:]
	return taken
}
