package csp

import "slices"

// A sum of n terms with d values each has dⁿ⁻¹ clauses. So a long one is split into a
// balanced tree of sums of three, with an auxiliary integer at each node. Over Booleans
// that is the totalizer.

// widestSupported is the most values for which Auto gives an equation the direct encoding too.
const widestSupported = 300

// split encodes "at most" or "equal" over narrow terms, of which the largest is last.
func (e *encoder) split(s sum) {
	others, largest := s.terms[:len(s.terms)-1], s.terms[len(s.terms)-1]
	room := point(s.bound).minus(e.span(largest))
	switch {
	case e.encoding == Direct && s.relation == Le:
		e.shortSum([]Int{e.partial(others, Eq, atMost(room.hi)), largest}, s)
	case len(others) > 2:
		left, right := e.halves(others, s.relation, room)
		e.shortSum([]Int{left, right, largest}, s)
	default:
		e.shortSum(s.terms, s)
		// Such an equation shifts a value, or numbers the cells of a grid. Bounds say little there.
		isOneToOne := e.splitCost(s) <= 2*e.size(largest) && e.size(largest) > 2
		if e.encoding == Auto && s.relation == Eq && isOneToOne && e.size(largest) <= widestSupported {
			e.directSum(s)
		}
	}
}

// shortSum encodes s with other terms.
func (e *encoder) shortSum(terms []Int, s sum) {
	if s.terms = terms; e.encoding == Direct {
		e.directSum(s)
	} else {
		e.orderSum(s)
	}
}

func (e *encoder) halves(terms []Int, r Relation, room span) (left, right Int) {
	first, second := terms[:len(terms)/2], terms[len(terms)/2:]
	return e.partial(first, r, room.minus(e.spanOfSum(second))), e.partial(second, r, room.minus(e.spanOfSum(first)))
}

// partial returns an integer to which the sum of the terms has the relation. The rest
// of the constraint allows nothing above the room. Below it, an equation allows
// nothing, and an inequality does not tell the values apart.
func (e *encoder) partial(terms []Int, r Relation, room span) Int {
	if len(terms) == 1 {
		return terms[0]
	}
	left, right := e.halves(terms, r, room)
	if e.isStopped() {
		return Int{}
	}
	isSum := map[int]bool{}
	var values []int
	for a := range e.values(left) {
		for b := range e.values(right) {
			if !isSum[a+b] {
				isSum[a+b], values = true, append(values, a+b)
			}
		}
	}
	slices.Sort(values)
	d := domainOf(values)
	if r == Le {
		place, _ := d.find(room.lo)
		room.lo = d.at(max(place, 0))
	}
	node := e.newInt(d.within(room))
	e.shortSum([]Int{left, right, node.Times(-1)}, sum{relation: r})
	return node
}

// splitCost estimates the clauses of a sum whose largest term is last.
func (e *encoder) splitCost(s sum) int {
	reach, last := e.spanOfSum(s.terms), len(s.terms)-1
	useful := min(s.bound-reach.lo, reach.hi-s.bound) + 2
	if e.encoding == Direct {
		useful = s.bound - reach.lo + 2
	}
	size, clauses := e.treeCost(s.terms[:last], useful)
	if e.encoding == Direct && s.relation == Le {
		size = mul(size, e.size(s.terms[last]))
	}
	return add(size, clauses)
}

// treeCost estimates the values of a partial sum, and the clauses below it.
func (e *encoder) treeCost(terms []Int, useful int) (size, clauses int) {
	if len(terms) == 1 {
		return e.size(terms[0]), 0
	}
	left, leftClauses := e.treeCost(terms[:len(terms)/2], useful)
	right, rightClauses := e.treeCost(terms[len(terms)/2:], useful)
	pairs, reach := mul(left, right), e.spanOfSum(terms)
	return min(pairs, reach.hi-reach.lo+1, useful), add(pairs, add(leftClauses, rightClauses))
}
