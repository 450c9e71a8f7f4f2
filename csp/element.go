package csp

import "slices"

// Element requires result = array[index]. The index counts from 0, and must be within the array.
func (m *Model) Element(result Int, array []Int, index Int) {
	m.add(element{result, index, slices.Clone(array)})
}

type element struct {
	result, index Int
	array         []Int
}

func (c element) ints() []Int { return append(slices.Clip(c.array), c.result, c.index) }
func (element) repeats() int  { return 4 }

// asTable returns the same constraint, if the array is constant.
func (c element) asTable(s *store) (t table, isConstant bool) {
	if slices.ContainsFunc(c.array, func(x Int) bool { return s.size(x) > 1 || !s.span(x).isBounded() }) {
		return t, false
	}
	t.columns = []Int{c.index, c.result}
	for i, x := range c.array {
		if s.allows(c.index, i) {
			t.rows = append(t.rows, []int{i, s.span(x).lo})
		}
	}
	return t, true
}

func (c element) narrow(s *store) {
	s.work += len(c.array)
	if t, isConstant := c.asTable(s); isConstant {
		t.narrow(s)
		return
	}
	var places []int
	reach := span{limit, -limit}
	for i, x := range c.array {
		if shared := s.span(x).meet(s.span(c.result)); s.allows(c.index, i) && shared.lo <= shared.hi {
			places, reach = append(places, i), reach.hull(shared)
		}
	}
	s.keep(c.index, places)
	s.confine(c.result, reach)
}

func (c element) encode(e *encoder) {
	if t, isConstant := c.asTable(&e.store); isConstant {
		t.encode(e)
		return
	}
	e.require(-e.le(c.index, -1))
	e.require(e.le(c.index, len(c.array)-1))
	for i, x := range c.array {
		e.when(e.eq(c.index, i), func() { e.relate(c.result, Eq, x) })
	}
}
