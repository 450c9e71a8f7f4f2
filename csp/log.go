package csp

import (
	"math"
	"math/bits"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// The log encoding has a variable for each binary digit of x less its least value (Iwama and
// Miyazaki, "SAT-Variable Complexity of Hard Combinatorial Problems", IFIP 1994). A sum is
// added with carries, or else left to package encode as one pseudo-Boolean constraint.

// bits returns the digits of a variable, lowest first.
func (e *encoder) bits(id int) []encode.Lit {
	c, d := &e.codes[id], e.domains[id]
	if c.bits == nil {
		c.bits = e.formula.NewVars(bits.Len(uint(d.hi - d.lo)))
	}
	return c.bits
}

// compareBits returns a circuit's output for a condition, whose value the digits can spell.
func (e *encoder) compareBits(c condition) encode.Lit {
	result, number := e.yes, c.value-e.domains[c.id].lo
	for j, bit := range e.bits(c.id) {
		switch {
		case number>>j&1 == 0:
			result = e.and(result, -bit)
		case c.equals:
			result = e.and(result, bit)
		default:
			result = -e.and(-result, bit)
		}
	}
	return result
}

// finishLog forbids the numbers that the digits can spell, and the domain lacks.
func (e *encoder) finishLog(id int) {
	d := e.domains[id]
	upTo := func(v int) encode.Lit { return e.compareBits(condition{id, false, v}) }
	e.clause(upTo(d.hi))
	for i := 1; i < len(d.values); i++ {
		if d.values[i-1]+1 < d.values[i] {
			e.clause(upTo(d.values[i-1]), -upTo(d.values[i]-1))
		}
	}
}

// joinLog ties any digits to the ladder: each run of values that agree on a digit sets it.
func (e *encoder) joinLog(id int) {
	d := e.domains[id]
	for j, bit := range e.codes[id].bits {
		digit := func(place int) int { return (d.at(place) - d.lo) >> j & 1 }
		for first, last := 0, 0; last < d.size(); last++ {
			if last == d.size()-1 || digit(last+1) != digit(last) {
				e.clause(e.rung(id, first-1), -e.rung(id, last), encode.Lit(2*digit(last)-1)*bit)
				first = last + 1
			}
		}
	}
}

// digits appends x as a sum over its binary digits, but for a constant, which it returns.
func (e *encoder) digits(terms []encode.Term, x Int) (_ []encode.Term, constant int) {
	for j, bit := range e.bits(x.id) {
		terms = append(terms, encode.Term{Weight: int64(x.scale) << j, Lit: bit})
	}
	return terms, x.scale*e.domains[x.id].lo + x.offset
}

// weighted appends x as a sum of literals, but for a constant, which it returns.
func (e *encoder) weighted(terms []encode.Term, x Int) (_ []encode.Term, constant int) {
	if e.isWide(x) || e.size(x) > longestLadder && e.encoding == Auto {
		return e.digits(terms, x)
	}
	return e.steps(terms, x), e.span(x).lo
}

// wholeSum encodes "at most" or "equal" over weighted literals, with some more terms. If
// those or wide variables are among them, it tries carries first.
func (e *encoder) wholeSum(s sum, terms []encode.Term) {
	wantsCarries := len(terms) > 0 || slices.ContainsFunc(s.terms, e.isWide)
	most := int64(s.bound)
	for _, x := range s.terms {
		var constant int
		terms, constant = e.weighted(terms, x)
		most -= int64(constant)
	}
	switch {
	case !wantsCarries:
	case e.budget == leanBudget, e.isOverBudget(): // a loose sum is met sooner without them
		e.isCut = true
	case e.carrySum(terms, s.relation, most):
		return
	}
	if e.wholeLits += len(terms); !e.hasRoomFor(0) {
		return
	}
	least := int64(math.MinInt64)
	if s.relation == Eq {
		least = most
	}
	e.requireWhole(func() { e.formula.Linear(terms, least, most) })
}
