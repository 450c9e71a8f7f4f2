package csp

import (
	"fmt"
	"math/bits"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

// Product requires result = x·y.
func (m *Model) Product(result, x, y Int) { m.add(operation{times, result, x, y}) }

// Div requires y ≠ 0 and result = x / y. As in Go, that rounds towards 0.
func (m *Model) Div(result, x, y Int) { m.add(operation{quotient, result, x, y}) }

// Mod requires y ≠ 0 and result = x % y. As in Go, that has the sign of x.
func (m *Model) Mod(result, x, y Int) { m.add(operation{remainder, result, x, y}) }

// Pow requires result = xʸ, where 0⁰ is 1. For y < 0 it requires x ≠ 0 and result = 1 / x⁻ʸ,
// rounded towards 0.
func (m *Model) Pow(result, x, y Int) { m.add(operation{power, result, x, y}) }

type operator uint8

const (
	times operator = iota
	quotient
	remainder
	power
)

const (
	largestTable = 2500 // an operation on so many pairs of values becomes a table
	mostCases    = 32   // a factor with so many values is taken value by value
	maxExponents = 1000
)

type operation struct {
	operator
	result, x, y Int
}

func (c operation) ints() []Int { return []Int{c.result, c.x, c.y} }
func (operation) repeats() int  { return 4 }

// apply returns a result that may not fit, and whether there is one.
func (o operator) apply(x, y int) (result int, isDefined bool) {
	switch {
	case o == times:
		return mul(x, y), true
	case o == power:
		return pow(x, y), x != 0 || y >= 0
	case y == 0:
		return 0, false
	case o == quotient:
		return x / y, true
	}
	return x % y, true
}

func pow(x, y int) int {
	if y < 0 && abs(x) > 1 {
		return 0
	}
	result := 1
	for range min(abs(y), bits.UintSize+abs(y)%2) { // any more factors change nothing
		result = mul(result, x)
	}
	return result
}

// reach returns a span that holds every result.
func (o operator) reach(x, y span) span {
	reach := span{-x.magnitude(), x.magnitude()}
	switch {
	case o == times:
		return x.times(y)
	case o == remainder && fits(y.magnitude()):
		most := max(y.magnitude()-1, 0)
		return x.hull(point(0)).meet(span{-most, most})
	case o == remainder:
		return x.hull(point(0))
	case o == power:
		most := max(1, pow(x.magnitude(), max(y.hi, 0)))
		reach = span{-most, most}
	case x.isBounded() && y.isBounded() && y.lo > 0:
		return span{min(x.lo/y.lo, x.lo/y.hi), max(x.hi/y.lo, x.hi/y.hi)}
	}
	if x.lo >= 0 && (o == power || y.lo >= 0) {
		reach.lo = 0
	}
	return reach
}

func (c operation) narrow(s *store) {
	s.confine(c.result, c.reach(s.span(c.x), s.span(c.y)))
	if c.operator == times && c.x == c.y {
		s.confine(c.result, nonNegative())
	}
}

func (c operation) encode(e *encoder) {
	small, large := min(e.size(c.x), e.size(c.y)), max(e.size(c.x), e.size(c.y))
	switch {
	case e.err != nil:
	case c.operator == times && small <= 2:
		c.multiply(e)
	case e.encoding != Log && (mul(small, large) <= largestTable || c.x == c.y && large <= largestTable):
		c.asTable(e).encode(e)
	case c.operator == times:
		c.multiply(e)
	case c.operator == power:
		c.raise(e)
	default:
		c.divide(e)
	}
}

func (c operation) asTable(e *encoder) table {
	t := table{columns: []Int{c.result, c.x, c.y}}
	isUnary := c.x == c.y || e.size(c.y) == 1
	if isUnary {
		t.columns = t.columns[:2]
	}
	for x := range e.values(c.x) {
		ys := c.y
		if c.x == c.y {
			ys = Int{offset: x}
		}
		for y := range e.values(ys) {
			if result, isDefined := c.apply(x, y); isDefined && fits(result) {
				t.rows = append(t.rows, []int{result, x, y}[:len(t.columns)])
			}
		}
	}
	return t
}

// multiply takes a small factor value by value, and otherwise does long multiplication.
func (c operation) multiply(e *encoder) {
	x, y := c.x, c.y
	if e.size(x) > e.size(y) {
		x, y = y, x
	}
	// Digits spell up to four times an integer's magnitude.
	if !fits(mul(16, mul(e.span(x).magnitude(), e.span(y).magnitude()))) {
		e.fail(tooLarge("a product" + e.model.naming(" with ", x, y)))
		return
	}
	byCases := func(x, y Int) {
		for v := range e.values(x) {
			e.when(e.eq(x, v), func() { e.relate(c.result, Eq, y.Times(v)) })
		}
	}
	if !e.isWide(x) && e.size(x) <= mostCases {
		if byCases(x, y); e.size(y) == 2 {
			byCases(y, x)
		}
		return
	}
	// With x = x₀ + X and y = y₀ + Y, the product is x₀·y + y₀·x − x₀·y₀ + X·Y.
	xs, x0 := e.digits(nil, x)
	ys, y0 := e.digits(nil, y)
	var terms []encode.Term
	for _, a := range xs {
		for _, b := range ys {
			terms = append(terms, encode.Term{Weight: a.Weight * b.Weight, Lit: e.and(a.Lit, b.Lit)})
		}
	}
	if s := sumOf([]Int{y.Times(x0), x.Times(y0).Plus(-x0 * y0)}, Eq, c.result); e.sumFits(s.terms, s.bound) {
		e.wholeSum(s, terms)
	}
}

// divide says that x = q·y + r, where r is less than y in size, and has the sign of x.
func (c operation) divide(e *encoder) {
	x, y := e.span(c.x), e.span(c.y)
	q, r := c.result, c.result
	if c.operator == quotient {
		r = e.newInt(domain{span: remainder.reach(x, y)})
	} else {
		q = e.newInt(domain{span: quotient.reach(x, y)})
	}
	multiple := q.Times(y.lo)
	if y.lo < y.hi {
		multiple = e.newInt(domain{span: x.hull(point(0))})
		operation{times, multiple, q, c.y}.encode(e)
	}
	e.linear([]Int{multiple, r}, Eq, c.x)
	for _, sign := range []int{1, -1} {
		e.require(e.le(c.x.Times(sign), -1), -e.le(r.Times(sign), -1))
		size := c.y.Times(sign)
		e.when(-e.le(size, -1), func() {
			e.relate(r, Lt, size)
			e.relate(r.Times(-1), Lt, size)
		})
	}
}

// raise takes the exponent value by value.
func (c operation) raise(e *encoder) {
	if size := e.size(c.y); size > maxExponents {
		e.fail(fmt.Errorf("an exponent%s, with %d values, is %w: the limit is %d",
			e.model.naming(", ", c.y), size, board.ErrTooLarge, maxExponents))
		return
	}
	for y := range e.values(c.y) {
		e.when(e.eq(c.y, y), func() { c.raiseTo(e, y) })
	}
}

func (c operation) raiseTo(e *encoder, y int) {
	most := e.span(c.result).magnitude()
	switch {
	case y < 0:
		isRounded := e.eq(c.result, 0)
		e.require(-e.le(c.x, -2), isRounded)
		e.require(-e.eq(c.x, -1), e.eq(c.result, pow(-1, y)))
		e.require(-e.eq(c.x, 0))
		e.require(-e.eq(c.x, 1), e.eq(c.result, 1))
		e.require(e.le(c.x, 1), isRounded)
	case y > 1 && pow(largestTable, y) > most: // so few bases have a power that is small enough
		t := table{columns: []Int{c.result, c.x}}
		for x := 0; pow(x, y) <= most; x++ {
			t.rows = append(t.rows, []int{pow(x, y), x}, []int{pow(-x, y), -x})
		}
		t.encode(e)
	case y == 0:
		e.require(e.eq(c.result, 1))
	default:
		product := c.x
		for range y - 1 {
			next := e.newInt(domain{span: e.span(product).times(e.span(c.x)).meet(span{-most, most})})
			operation{times, next, product, c.x}.encode(e)
			product = next
		}
		e.relate(c.result, Eq, product)
	}
}
