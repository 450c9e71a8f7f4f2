package csp

import (
	"fmt"

	"github.com/nqsat/nqsat/encode"
)

// An Int is an integer of a [Model]: a variable, times a constant and plus a constant.
type Int struct {
	model         *Model
	id            int // of the variable, unless scale is 0
	scale, offset int
}

// Plus returns x + k. It takes no new variable.
func (x Int) Plus(k int) Int {
	x.offset = add(x.offset, k)
	return x
}

// Times returns k·x. It takes no new variable.
func (x Int) Times(k int) Int {
	x.scale, x.offset = mul(x.scale, k), mul(x.offset, k)
	return x
}

// Eq returns a literal of the model's Formula that is true exactly when x = v.
func (x Int) Eq(v int) encode.Lit { return x.model.literal(x, true, v) }

// Le returns a literal of the model's Formula that is true exactly when x ≤ v.
func (x Int) Le(v int) encode.Lit { return x.model.literal(x, false, v) }

// A condition says that a variable equals a value, or else that it is at most that.
type condition struct {
	id     int
	equals bool
	value  int
}

// An atom ties a literal of the model's Formula to a condition.
type atom struct {
	condition
	lit encode.Lit
}

// compare returns "x = v" or "x ≤ v" as a condition on the variable, and the sign −1 if
// it is the negation of that. If the variable has no say, sign is 0, and holds tells.
func (x Int) compare(equals bool, v int) (c condition, sign encode.Lit, holds bool) {
	switch v -= x.offset; {
	case x.scale == 0:
		return c, 0, v == 0 || !equals && v > 0
	case x.scale == 1:
		return condition{x.id, equals, v}, 1, false
	case equals && v%x.scale != 0:
		return c, 0, false
	case equals || x.scale > 0:
		return condition{x.id, equals, floorDiv(v, x.scale)}, 1, false
	}
	return condition{x.id, false, ceilDiv(v, x.scale) - 1}, -1, false
}

func (m *Model) literal(x Int, equals bool, v int) encode.Lit {
	if !fits(v) {
		m.fail(tooLarge(fmt.Sprintf("the value %d%s", v, m.naming(" for ", x))))
	}
	if !m.owns(x) {
		return m.constant(false)
	}
	c, sign, holds := x.compare(equals, v)
	if sign == 0 {
		return m.constant(holds)
	}
	l, exists := m.atomLits[c]
	if !exists {
		l = m.Formula.NewVar()
		m.addAtom(atom{c, l})
		if name := m.variables[c.id].name; name != "" {
			m.Formula.Name(l, c.words(name))
		}
	}
	return sign * l
}

func (c condition) words(name string) string {
	if c.equals {
		return fmt.Sprintf("%s = %d", name, c.value)
	}
	return fmt.Sprintf("%s <= %d", name, c.value)
}

func (m *Model) addAtom(a atom) {
	if m.atomLits == nil {
		m.atomLits = map[condition]encode.Lit{}
	}
	m.atoms, m.atomLits[a.condition] = append(m.atoms, a), a.lit
}

func (m *Model) constant(value bool) encode.Lit {
	if m.truth == 0 {
		m.truth = m.Formula.True()
	}
	if value {
		return m.truth
	}
	return -m.truth
}
