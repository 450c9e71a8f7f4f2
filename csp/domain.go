package csp

import (
	"iter"
	"slices"
)

// A domain is the values that a variable may have. It is empty if lo > hi.
type domain struct {
	span
	values []int // ascending; nil for the whole span
}

// domainOf takes ascending values.
func domainOf(values []int) domain {
	if len(values) == 0 {
		return domain{span: span{1, 0}}
	}
	d := domain{span: between(values[0], values[len(values)-1])}
	if !d.isBounded() || d.size() > len(values) {
		d.values = values
	}
	return d
}

func (d *domain) size() int {
	if d.values != nil {
		return len(d.values)
	}
	return d.hi - d.lo + 1
}

// at returns the value in place i, from 0.
func (d *domain) at(i int) int {
	if d.values != nil {
		return d.values[i]
	}
	return d.lo + i
}

// find returns the place of the greatest value that is at most v, or −1, and whether that is v.
func (d *domain) find(v int) (place int, found bool) {
	if d.values == nil {
		return max(min(v, d.hi)-d.lo, -1), d.lo <= v && v <= d.hi
	}
	if place, found = slices.BinarySearch(d.values, v); !found {
		place--
	}
	return place, found
}

func (d *domain) within(s span) domain {
	if d.values == nil {
		return domain{span: d.meet(s)}
	}
	first, last := 0, len(d.values)
	if fits(s.lo) {
		first, _ = slices.BinarySearch(d.values, s.lo)
	}
	if fits(s.hi) {
		last, _ = slices.BinarySearch(d.values, s.hi+1)
	}
	return domainOf(d.values[first:max(first, last)])
}

// A store has the domain of each variable.
type store struct {
	domains []domain
	refuted bool  // some domain would be empty
	changed []int // the variables that were narrowed of late
	work    int
}

func (s *store) span(x Int) span {
	if x.scale == 0 {
		return point(x.offset)
	}
	return s.domains[x.id].times(point(x.scale)).plus(point(x.offset))
}

func (s *store) spanOfSum(xs []Int) (sum span) {
	for _, x := range xs {
		sum = sum.plus(s.span(x))
	}
	return sum
}

func (s *store) size(x Int) int {
	if x.scale == 0 {
		return 1
	}
	return s.domains[x.id].size()
}

// values yields those of a bounded integer, in ascending order.
func (s *store) values(x Int) iter.Seq[int] {
	return func(yield func(int) bool) {
		var d domain
		if x.scale != 0 {
			d = s.domains[x.id]
		}
		for i, size := 0, d.size(); i < size; i++ {
			place := i
			if x.scale < 0 {
				place = size - 1 - i
			}
			if !yield(x.scale*d.at(place) + x.offset) {
				return
			}
		}
	}
}

// allows reports whether x may be v, which must fit.
func (s *store) allows(x Int, v int) bool {
	c, sign, holds := x.compare(true, v)
	if sign == 0 {
		return holds
	}
	d := &s.domains[x.id]
	_, found := d.find(c.value)
	return found || !fits(c.value) && !d.isBounded()
}

// confine narrows x to a span.
func (s *store) confine(x Int, to span) {
	if x.scale < 0 {
		x, to = x.Times(-1), to.negated()
	}
	if x.scale == 0 {
		s.refuted = s.refuted || x.offset < to.lo || x.offset > to.hi
		return
	}
	to = to.minus(point(x.offset))
	if fits(to.lo) {
		to.lo = ceilDiv(to.lo, x.scale)
	}
	if fits(to.hi) {
		to.hi = floorDiv(to.hi, x.scale)
	}
	s.set(x.id, s.domains[x.id].within(to))
}

// keep narrows x to some values that it allows.
func (s *store) keep(x Int, values []int) {
	if x.scale == 0 {
		s.refuted = s.refuted || len(values) == 0
		return
	}
	own := make([]int, len(values))
	for i, v := range values {
		own[i] = (v - x.offset) / x.scale
	}
	slices.Sort(own)
	s.set(x.id, domainOf(slices.Clone(slices.Compact(own))))
}

func (s *store) set(id int, d domain) {
	switch old := &s.domains[id]; {
	case d.lo > d.hi:
		s.refuted = true
	case d.span != old.span || d.size() < old.size():
		*old, s.changed = d, append(s.changed, id)
	}
}
