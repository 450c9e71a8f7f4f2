package csp

import (
	"maps"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// AllDifferent requires the integers to have different values.
func (m *Model) AllDifferent(xs ...Int) { m.add(allDifferent(slices.Clone(xs))) }

type allDifferent []Int

func (c allDifferent) ints() []Int { return c }
func (allDifferent) narrow(*store) {}

// encode lets at most one integer take each value. If there are no more values than
// integers, each must be taken. A wide integer is compared with each of the others.
func (c allDifferent) encode(e *encoder) {
	takers, narrow := map[int][]encode.Lit{}, len(slices.DeleteFunc(slices.Clone(c), e.isWide))
	e.expectPairs(len(c) - narrow)
	for i, x := range c {
		if e.isStopped() {
			return
		}
		if !e.isWide(x) {
			for v := range e.values(x) {
				takers[v] = append(takers[v], e.eq(x, v))
			}
			continue
		}
		for j, y := range c {
			if j < i || !e.isWide(y) {
				e.relate(x, Ne, y)
			}
		}
	}
	if len(takers) < narrow {
		e.require()
		return
	}
	for _, v := range slices.Sorted(maps.Keys(takers)) {
		e.requireWhole(func() { e.formula.AtMostOne(takers[v]...) })
		if len(takers) == narrow {
			e.require(takers[v]...)
		}
	}
}
