package csp

import (
	"math/bits"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A sum over binary digits is added as on paper, column by column. Each carry is a small
// integer in the order encoding (Tanjo, Tamura and Banbara, "Azucar: A SAT-Based CSP Solver
// Using Compact Order Encoding", SAT 2012). A solver can learn about carries: over the
// digits alone, even x < y < x takes it time exponential in their number.

// tallestColumn is the most literals of one column. A sum with more stays whole.
const tallestColumn = 32

// carrySum encodes "at most" or "equal", unless some column is too tall.
func (e *encoder) carrySum(terms []encode.Term, r Relation, bound int64) (isEncoded bool) {
	var columns [63][]encode.Lit
	for _, t := range terms {
		if t.Weight < 0 {
			t, bound = encode.Term{Weight: -t.Weight, Lit: -t.Lit}, bound-t.Weight
		}
		for rest := uint64(t.Weight); rest > 0; rest &= rest - 1 {
			j := bits.TrailingZeros64(rest)
			if columns[j] = append(columns[j], t.Lit); len(columns[j]) > tallestColumn {
				return false
			}
		}
	}
	if bound < 0 {
		e.require()
		return true
	}
	width := bits.Len64(uint64(bound))
	for _, l := range slices.Concat(columns[width:]...) {
		e.require(-l)
	}
	outer := e.plan
	e.encoding, e.widest = Order, maxForced
	var carry Int
	for j, column := range columns[:width] {
		carry = e.addColumn(column, carry, r, int(bound>>j&1), j == width-1)
	}
	e.plan = outer
	return true
}

// addColumn requires that a column and its carry have the relation to the bound's digit
// and twice the next carry, which it returns. The last column has none.
func (e *encoder) addColumn(column []encode.Lit, carry Int, r Relation, digit int, isLast bool) (next Int) {
	terms := make([]Int, 0, len(column)+2)
	for _, l := range column {
		terms = append(terms, e.indicator(l))
	}
	terms = append(terms, carry)
	most := e.spanOfSum(terms).hi - digit
	if r == Le {
		most++
	}
	if !isLast {
		next = e.newInt(domain{span: span{0, max(most/2, 0)}})
	}
	if s := (sum{append(terms, next.Times(-2)), r, digit}); len(s.terms) <= 4 {
		e.orderSum(s)
	} else {
		e.split(s)
	}
	return next
}
