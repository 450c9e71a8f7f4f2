package encode

import (
	"iter"
	"math"
	"slices"
)

// A Constraint says that, if all the literals of If are true, the weights of
// the true literals of Lits have a sum from Min to Max. No sum of its weights
// overflows an int64.
type Constraint struct {
	If       []Lit
	Lits     []Lit
	Weights  []int64 // one for each of Lits, or nil if all are 1
	Min, Max int64   // an open side is math.MinInt64 or math.MaxInt64
}

// Stated yields the constraints as they were stated, which is what a model is
// checked against. Only clauses are tidied: a repeated literal goes, a condition
// joins the literals, and a gate is its clauses. A clause or an at-most-one that
// always holds may be left out. The slices must not be changed.
func (f *Formula) Stated() iter.Seq[Constraint] {
	return func(yield func(Constraint) bool) {
		for i := range f.constraints {
			if !yield(f.At(i)) {
				return
			}
		}
	}
}

// At returns the constraint that [Formula.Stated] yields in place i, from 0.
func (f *Formula) At(i int) Constraint {
	c := Constraint{Lits: f.litsOf(i), Min: 1, Max: 1}
	switch stored := f.constraints[i]; stored.kind {
	case kindClause:
		c.Max = math.MaxInt64
	case kindAtMostOne:
		c.Min = math.MinInt64
	case kindExactlyOne:
	case kindSum:
		s := f.sums[stored.sum]
		c.If, c.Weights, c.Min, c.Max = slices.Clip(s.conditions), s.weights, s.min, s.max
	}
	return c
}

func (f *Formula) litsOf(i int) []Lit {
	start, end := 0, f.constraints[i].end
	if i > 0 {
		start = f.constraints[i-1].end
	}
	return f.lits[start:end:end]
}
