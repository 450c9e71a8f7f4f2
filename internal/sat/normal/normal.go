// Package normal brings a linear constraint into the normal form from which the
// encodings and the solvers start.
package normal

import "slices"

// A Constraint has the fields of encode.Constraint, which converts to it.
type Constraint[L Lit] struct {
	If       []L
	Lits     []L
	Weights  []int64
	Min, Max int64
}

// A Shape says which family of encodings a part needs.
type Shape uint8

// The shapes.
const (
	Clause      Shape = iota // at least one of the literals
	AtMostOne                // of two or more
	Cardinality              // at most Bound of them, with 1 < Bound < len(Lits) − 1
	Weighted                 // the weights, each from 1 to Bound, sum to at most Bound
)

// A Part is a constraint, or one side of it. It names no variable twice.
type Part[L Lit] struct {
	Shape   Shape
	Lower   bool // whether it comes from the constraint's lower bound
	Lits    []L
	Weights []int64 // only for Weighted
	Bound   int64
	Unless  []L // a true one lifts the part; a clause has them among its literals
}

// Parts yields the simplest parts that say what c says, and reports whether the
// caller wants more. A part may share the slices of c.
func Parts[L Lit](c Constraint[L], yield func(Part[L]) bool) bool {
	size := int64(len(c.Lits))
	if c.If == nil && c.Weights == nil && c.Min <= 1 && (c.Max == 1 || c.Max >= size) && ascends(c.Lits) {
		return Group(c.Lits, c.Min == 1, c.Max < size, yield)
	}
	s := SumOf(c)
	side := func(lower bool, terms []Term[L], bound int64) bool {
		return splitAtMost(terms, bound, s.Unless, func(p Part[L]) bool {
			p.Lower = lower
			return yield(p)
		})
	}
	return (s.Min == 0 || side(true, negated(s.Terms), s.Total-s.Min)) && side(false, s.Terms, s.Max)
}

// Group is Parts for "at least one" and "at most one" of distinct variables.
func Group[L Lit](lits []L, atLeastOne, atMostOne bool, yield func(Part[L]) bool) bool {
	return (!atLeastOne || yield(Part[L]{Shape: Clause, Lower: true, Lits: lits})) &&
		(!atMostOne || yield(Part[L]{Shape: AtMostOne, Lits: lits, Bound: 1}))
}

// splitAtMost yields the simplest parts that say Σ terms ≤ bound.
func splitAtMost[L Lit](terms []Term[L], bound int64, unless []L, yield func(Part[L]) bool) bool {
	clause := func(lits ...L) bool { return yield(Part[L]{Shape: Clause, Lits: slices.Concat(unless, lits)}) }
	if bound < 0 {
		return clause()
	}
	p := Part[L]{Lits: make([]L, 0, len(terms)), Weights: make([]int64, 0, len(terms)), Unless: unless}
	for _, t := range terms {
		if t.Weight <= bound {
			p.Lits, p.Weights = append(p.Lits, t.Lit), append(p.Weights, t.Weight)
		} else if !clause(-t.Lit) {
			return false
		}
	}
	// The false literals must weigh at least excess. So no weight need be more
	// than that, and a common factor can go.
	excess, factor := p.Total()-bound, int64(0)
	if excess <= 0 {
		return true
	}
	for i, w := range p.Weights {
		p.Weights[i] = min(w, excess)
		factor = gcd(factor, p.Weights[i])
	}
	for i := range p.Weights {
		p.Weights[i] /= factor
	}
	excess = (excess-1)/factor + 1
	switch p.Bound = p.Total() - excess; {
	case excess == 1:
		return clause(AppendNegated(nil, p.Lits)...)
	case p.Total() > int64(len(p.Lits)):
		p.Shape = Weighted
	case p.Bound == 1:
		p.Shape, p.Weights = AtMostOne, nil
	default:
		p.Shape, p.Weights = Cardinality, nil
	}
	return yield(p)
}

// AtLeast returns the part as pseudo-Boolean solvers take it: the weights of the
// true literals add up to the degree or more. Nil weights are all 1. The literals
// may be kept in the buffer, and must not be changed.
func (p Part[L]) AtLeast(buffer *[]L) (lits []L, weights []int64, degree int64) {
	if p.Shape == Clause {
		return p.Lits, nil, 1
	}
	*buffer = append(AppendNegated((*buffer)[:0], p.Lits), p.Unless...)
	weights, degree = p.Weights, p.Total()-p.Bound
	if len(p.Unless) > 0 { // each of them weighs enough by itself
		_, weights = Split(p.Terms())
		weights = append(weights, slices.Repeat([]int64{degree}, len(p.Unless))...)
	}
	return *buffer, weights, degree
}

// Terms returns the literals with their weights.
func (p Part[L]) Terms() []Term[L] {
	terms := make([]Term[L], len(p.Lits))
	for i, l := range p.Lits {
		terms[i] = Term[L]{1, l}
		if p.Weights != nil {
			terms[i].Weight = p.Weights[i]
		}
	}
	return terms
}

// Total returns the sum of the weights.
func (p Part[L]) Total() (total int64) {
	if p.Weights == nil {
		return int64(len(p.Lits))
	}
	for _, w := range p.Weights {
		total += w
	}
	return total
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
