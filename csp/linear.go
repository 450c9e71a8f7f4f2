package csp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A Relation compares two integers.
type Relation string

// The relations.
const (
	Eq Relation = "="
	Ne Relation = "!="
	Le Relation = "<="
	Lt Relation = "<"
	Ge Relation = ">="
	Gt Relation = ">"
)

var opposites = map[Relation]Relation{Eq: Ne, Ne: Eq, Le: Gt, Gt: Le, Lt: Ge, Ge: Lt}

// Linear requires the sum of some integers to have a relation to another. For
// 3x + y ≤ z, write m.Linear([]csp.Int{x.Times(3), y}, csp.Le, z).
func (m *Model) Linear(sum []Int, r Relation, right Int) { m.add(m.newLinear(sum, r, right)) }

// Reified returns a literal that is true exactly when [Model.Linear] would hold. It is
// not affected by the Formula's If.
func (m *Model) Reified(sum []Int, r Relation, right Int) encode.Lit {
	l := m.newLinear(sum, r, right)
	if s := l.normal; len(s.terms) <= 1 {
		x := append(s.terms, m.Const(0))[0]
		if s.relation == Ne {
			return -m.literal(x, true, s.bound)
		}
		return m.literal(x, s.relation == Eq, s.bound)
	}
	holds := m.Formula.NewVar()
	m.addIf([]encode.Lit{holds}, l)
	m.addIf([]encode.Lit{-holds}, m.newLinear(sum, opposites[r], right))
	return holds
}

type linear struct {
	stated   []Int // the sum, and then the right side
	relation Relation
	normal   sum
}

func (m *Model) newLinear(left []Int, r Relation, right Int) *linear {
	l := &linear{stated: append(slices.Clip(left), right), relation: r}
	if opposites[r] == "" {
		m.fail(fmt.Errorf("unknown relation %q", r))
	}
	if m.owns(l.stated...) {
		if l.normal = sumOf(left, r, right); !fits(l.normal.bound) {
			m.fail(tooLarge("the constant of a sum" + m.naming(" with ", l.stated...)))
		}
		m.owns(l.normal.terms...)
	}
	return l
}

func (l *linear) ints() []Int       { return l.stated }
func (l *linear) narrow(s *store)   { l.normal.narrow(s) }
func (l *linear) encode(e *encoder) { e.sum(l.normal) }

// A sum is a linear constraint in normal form. Its terms are multiples of distinct
// variables, and its relation to the bound is Le, Eq or Ne.
type sum struct {
	terms    []Int
	relation Relation
	bound    int
}

func sumOf(left []Int, r Relation, right Int) sum {
	terms, constant := merge(append(slices.Clip(left), right.Times(-1)))
	switch r {
	case Lt:
		return sum{terms, Le, add(-constant, -1)}
	case Ge:
		return sum{negated(terms), Le, constant}
	case Gt:
		return sum{negated(terms), Le, add(constant, -1)}
	}
	return sum{terms, r, -constant}
}

// merge returns a sum as multiples of distinct variables, in their order, and a constant.
func merge(xs []Int) (terms []Int, constant int) {
	terms = make([]Int, 0, len(xs))
	places := map[int]int{}
	for _, x := range xs {
		if constant, x.offset = add(constant, x.offset), 0; x.scale == 0 {
			continue
		}
		if i, isRepeated := places[x.id]; isRepeated {
			terms[i].scale = add(terms[i].scale, x.scale)
		} else {
			places[x.id], terms = len(terms), append(terms, x)
		}
	}
	return slices.DeleteFunc(terms, func(x Int) bool { return x.scale == 0 }), constant
}

func negated(xs []Int) []Int {
	negations := make([]Int, len(xs))
	for i, x := range xs {
		negations[i] = x.Times(-1)
	}
	return negations
}

// narrow confines each term to what the others leave.
func (c sum) narrow(s *store) {
	if c.relation == Ne {
		return
	}
	room := point(c.bound)
	if c.relation == Le {
		room = atMost(c.bound)
	}
	after := append(make([]span, 0, 8), span{}) // the sum of the last i terms
	for i, x := range slices.Backward(c.terms) {
		after = append(after, after[len(c.terms)-1-i].plus(s.span(x)))
	}
	for i, x := range c.terms {
		s.confine(x, room.minus(after[len(c.terms)-1-i]))
		room = room.minus(s.span(x))
	}
	s.work += len(c.terms)
}

// linear requires a relation between two sides, as [Model.Linear] does.
func (e *encoder) linear(left []Int, r Relation, right Int) { e.sum(sumOf(left, r, right)) }

func (e *encoder) relate(x Int, r Relation, y Int) { e.linear([]Int{x}, r, y) }

// sum picks the encoding of a linear constraint.
func (e *encoder) sum(s sum) {
	s, isOpen := e.simplify(s)
	if !isOpen {
		return
	}
	n, largest := len(s.terms), e.largestLast(s.terms)
	switch {
	case n == 1 && s.relation == Ne:
		e.require(-e.eq(largest, s.bound))
	case n == 1:
		e.require(e.compare(largest, s.relation == Eq, s.bound))
	case s.relation == Ne && !e.isWide(largest) && (n == 2 || n == 3 && e.splitCost(s) <= alwaysSplit):
		e.directSum(s)
	case s.relation == Ne:
		isLess := e.formula.NewVar()
		e.when(isLess, func() { e.sum(sum{s.terms, Le, s.bound - 1}) })
		e.when(-isLess, func() { e.sum(sum{negated(s.terms), Le, -s.bound - 1}) })
	case n > 3 && e.size(largest) == 2, e.isWide(largest):
		e.wholeSum(s, nil)
	case n == 2 && e.encoding == Auto, e.size(largest) == 2, e.affords(e.splitCost(s)):
		e.split(s)
	case e.err == nil:
		e.wholeSum(s, nil)
	}
}

// largestLast sorts terms by their numbers of values, and returns the last.
func (e *encoder) largestLast(terms []Int) Int {
	slices.SortStableFunc(terms, func(x, y Int) int { return cmp.Compare(e.size(x), e.size(y)) })
	return terms[len(terms)-1]
}

// simplify takes out fixed terms and any common factor. If the domains decide the
// constraint, it deals with that. The terms that it returns are a copy.
func (e *encoder) simplify(s sum) (_ sum, isOpen bool) {
	if e.err != nil || !e.sumFits(s.terms, s.bound) {
		return s, false
	}
	terms, factor := make([]Int, 0, len(s.terms)), 0
	for _, x := range s.terms {
		if e.size(x) == 1 {
			s.bound -= e.span(x).lo
		} else {
			terms, factor = append(terms, x), gcd(factor, x.scale)
		}
	}
	reach, factor := e.spanOfSum(terms), max(factor, 1)
	canEqual := reach.lo <= s.bound && s.bound <= reach.hi && s.bound%factor == 0
	switch {
	case s.relation == Le && reach.hi <= s.bound, s.relation == Ne && !canEqual:
		return s, false
	case s.relation == Le && reach.lo > s.bound, s.relation == Eq && !canEqual, s.relation == Ne && len(terms) == 0:
		e.require()
		return s, false
	}
	for i := range terms {
		terms[i].scale /= factor
	}
	return sum{terms, s.relation, floorDiv(s.bound, factor)}, len(terms) > 0
}

// sumFits refuses the model if some of the terms and the constant could add up past the limit.
func (e *encoder) sumFits(terms []Int, constant int) bool {
	magnitude := abs(constant)
	for _, x := range terms {
		magnitude = add(magnitude, e.span(x).magnitude())
	}
	if !fits(magnitude) {
		e.fail(tooLarge("a sum" + e.model.naming(" with ", terms...)))
	}
	return fits(magnitude)
}
