package csp

import (
	"errors"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// Max requires result to be the greatest of the integers, of which there must be at least one.
func (m *Model) Max(result Int, xs ...Int) {
	if len(xs) == 0 {
		m.fail(errors.New("there is no greatest or least of no integers"))
	}
	m.add(maximum{result, slices.Clone(xs)})
}

// Min requires result to be the least of the integers, of which there must be at least one.
func (m *Model) Min(result Int, xs ...Int) { m.Max(result.Times(-1), negated(xs)...) }

// Abs requires result = |x|.
func (m *Model) Abs(result, x Int) { m.add(absolute{maximum{result, []Int{x, x.Times(-1)}}}) }

type maximum struct {
	result Int
	xs     []Int
}

func (c maximum) ints() []Int { return append(slices.Clip(c.xs), c.result) }
func (maximum) repeats() int  { return 2 }

func (c maximum) narrow(s *store) {
	reach := s.span(c.xs[0])
	for _, x := range c.xs {
		s.confine(x, atMost(s.span(c.result).hi))
		reach = span{max(reach.lo, s.span(x).lo), max(reach.hi, s.span(x).hi)}
	}
	s.confine(c.result, reach)
	s.work += len(c.xs)
}

// encode puts the result at or above each integer, and at or below one of them.
func (c maximum) encode(e *encoder) {
	for _, x := range c.xs {
		e.relate(x, Le, c.result)
	}
	if e.encoding == Direct || slices.ContainsFunc(c.ints(), e.isWide) {
		reaches := e.formula.NewVars(len(c.xs))
		for i, x := range c.xs {
			e.when(reaches[i], func() { e.relate(x, Ge, c.result) })
		}
		e.require(reaches...)
		return
	}
	var clause []encode.Lit
	for v := range e.values(c.result) {
		clause = append(clause[:0], e.le(c.result, v-1))
		for _, x := range c.xs {
			clause = append(clause, -e.le(x, v-1))
		}
		e.require(clause...)
	}
}

// An absolute is the maximum of an integer and its negation.
type absolute struct{ maximum }

func (c absolute) narrow(s *store) {
	s.confine(c.result, nonNegative())
	c.maximum.narrow(s)
}

func (c absolute) encode(e *encoder) {
	c.maximum.encode(e)
	if x := c.xs[0]; e.encoding == Auto && e.size(x) <= widestSupported && !e.isWide(c.result) {
		t := table{columns: []Int{x, c.result}}
		for v := range e.values(x) {
			t.rows = append(t.rows, []int{v, abs(v)})
		}
		t.encode(e)
	}
}
