package csp

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// The check reads the constraints as they were stated. It shares nothing with
// narrowing or with the encodings.

// A Solution gives a value to each integer and each literal that its model had.
type Solution struct {
	Cost int64 // the objective's value, or 0 if there is none

	values   []int
	trueVars satsolve.Model
}

// Value returns that of one of the model's integers.
func (s Solution) Value(x Int) int {
	if x.scale == 0 {
		return x.offset
	}
	return x.scale*s.values[x.id] + x.offset
}

// Holds reports whether a literal of the model's Formula is true.
func (s Solution) Holds(l encode.Lit) bool { return s.trueVars.Holds(l) }

func (s Solution) valuesOf(xs []Int) []int {
	values := make([]int, len(xs))
	for i, x := range xs {
		values[i] = s.Value(x)
	}
	return values
}

// check says what a solution breaks, if anything.
func (m *Model) check(s Solution) error {
	for id, v := range m.variables {
		value := s.values[id]
		_, isListed := slices.BinarySearch(v.values, value)
		if value < v.lo || value > v.hi || v.values != nil && !isListed {
			return fmt.Errorf("%s is %d, which is not in its domain", m.nameOf(id), value)
		}
	}
	for _, a := range m.atoms {
		if value := s.values[a.id]; s.Holds(a.lit) != (value == a.value || !a.equals && value < a.value) {
			return fmt.Errorf("%s is %d, and the literal for %s disagrees", m.nameOf(a.id), value, a.words("it"))
		}
	}
	fails := func(l encode.Lit) bool { return !s.Holds(l) }
	for i, c := range m.constraints {
		if !slices.ContainsFunc(c.conditions, fails) && !c.holds(s) {
			return fmt.Errorf("the values %v break constraint %d on the integers", s.valuesOf(c.ints()), i+1)
		}
	}
	return s.trueVars.Check(&m.Formula)
}

func (l *linear) holds(s Solution) bool {
	var left, term big.Int
	last := len(l.stated) - 1
	for _, x := range l.stated[:last] {
		left.Add(&left, term.SetInt64(int64(s.Value(x))))
	}
	switch order := left.Cmp(term.SetInt64(int64(s.Value(l.stated[last])))); {
	case order < 0:
		return l.relation == Lt || l.relation == Le || l.relation == Ne
	case order > 0:
		return l.relation == Gt || l.relation == Ge || l.relation == Ne
	}
	return l.relation == Eq || l.relation == Le || l.relation == Ge
}

func (c allDifferent) holds(s Solution) bool {
	values := s.valuesOf(c)
	slices.Sort(values)
	return len(slices.Compact(values)) == len(c)
}

func (t table) holds(s Solution) bool {
	values := s.valuesOf(t.columns)
	return slices.ContainsFunc(t.rows, func(row []int) bool { return slices.Equal(row, values) })
}

func (c element) holds(s Solution) bool {
	i := s.Value(c.index)
	return 0 <= i && i < len(c.array) && s.Value(c.array[i]) == s.Value(c.result)
}

func (c maximum) holds(s Solution) bool { return s.Value(c.result) == slices.Max(s.valuesOf(c.xs)) }

func (c operation) holds(s Solution) bool {
	x, y, result := big.NewInt(int64(s.Value(c.x))), big.NewInt(int64(s.Value(c.y))), new(big.Int)
	switch {
	case c.operator == times:
		result.Mul(x, y)
	case c.operator != power && y.Sign() == 0, c.operator == power && x.Sign() == 0 && y.Sign() < 0:
		return false
	case c.operator == quotient:
		result.Quo(x, y)
	case c.operator == remainder:
		result.Rem(x, y)
	case x.BitLen() <= 1:
		result.Exp(x, y.Abs(y), nil)
	case y.Int64() > 64:
		return false
	case y.Sign() >= 0:
		result.Exp(x, y, nil)
	}
	return result.IsInt64() && result.Int64() == int64(s.Value(c.result))
}

func (c noOverlap) holds(s Solution) bool {
	return cumulative{c, slices.Repeat([]Int{{offset: 1}}, len(c)), Int{offset: 1}}.holds(s)
}

// holds looks at the starts, since the demand rises only there.
func (c cumulative) holds(s Solution) bool {
	for j, starting := range c.tasks {
		time, free := s.Value(starting.Start), s.Value(c.capacity)
		for i, t := range c.tasks {
			if start := s.Value(t.Start); free >= 0 && start <= time && time < start+s.Value(t.Duration) {
				free -= s.Value(c.demands[i])
			}
		}
		if free < 0 || s.Value(starting.Duration) < 0 || s.Value(c.demands[j]) < 0 {
			return false
		}
	}
	return s.Value(c.capacity) >= 0
}
