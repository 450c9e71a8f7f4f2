// Package csp states problems over integer variables, with linear and global
// constraints, and solves them with any SAT solver.
//
// A [Model] keeps its constraints as they were stated. Each search first narrows the
// domains, then turns the model into an [encode.Formula], and checks every answer on
// the integers. docs/methods/integer-encodings.md tells how.
//
// Values, and the sums that a constraint forms, must stay within
// ±(2⁶⁰ − 1), or ±(2²⁸ − 1) where an int has 32 bits, and a product of two integers within a
// sixteenth of that. A model that could pass the limit is refused with [board.ErrTooLarge].
package csp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

// An Encoding is a way to stand for an integer by Boolean variables.
type Encoding string

// The encodings. The empty string also means Auto.
const (
	Auto   Encoding = "auto"   // picks for each variable and constraint; what it picks may change
	Direct Encoding = "direct" // a variable for each "x = v"
	Order  Encoding = "order"  // a variable for each "x ≤ v"
	Log    Encoding = "log"    // a variable for each binary digit
)

// Encodings lists the encodings, Auto first.
func Encodings() []Encoding { return []Encoding{Auto, Direct, Order, Log} }

// A Model is a conjunction of constraints on integers and literals. The zero value is
// empty. Solving a model is safe for concurrent use; adding to it is not. A mistake in
// stating it, such as an integer of another model, is the error of every search.
type Model struct {
	// Formula is the Boolean part, to which any constraint may be added. Its method If
	// makes the constraints on integers conditional too. It lacks what the integers
	// require: [Model.Encode] gives a formula of the whole.
	Formula encode.Formula

	Encoding Encoding

	variables   []variable
	atoms       []atom
	atomLits    map[condition]encode.Lit
	truth       encode.Lit // 0 until it is needed
	constraints []stated
	objective   []Int
	optimizes   bool
	err         error
}

type variable struct {
	name   string
	lo, hi int   // as they were given
	values []int // ascending; nil for all from lo to hi
}

// A constraint on integers has a file, but for its method holds, which is in check.go.
type constraint interface {
	ints() []Int
	// narrow takes values out that are in no solution. It need not take them all.
	narrow(*store)
	// encode does not count on anything that narrow did.
	encode(*encoder)
	holds(Solution) bool
}

// A stated constraint must hold if all its conditions do.
type stated struct {
	constraint
	conditions []encode.Lit
}

// Int returns a new integer from lo to hi. To leave a side open, give [math.MinInt]
// or [math.MaxInt]. A bound must then follow from the constraints, or the model is refused.
func (m *Model) Int(lo, hi int) Int {
	if lo <= hi && (lo > limit || hi < -limit) {
		m.fail(tooLarge(fmt.Sprintf("an integer from %d to %d", lo, hi)))
	}
	return m.newInt(variable{lo: lo, hi: hi})
}

// Ints returns n new integers, as [Model.Int] does.
func (m *Model) Ints(n, lo, hi int) []Int {
	xs := make([]Int, n)
	for i := range xs {
		xs[i] = m.Int(lo, hi)
	}
	return xs
}

// IntOf returns a new integer that has one of the values.
func (m *Model) IntOf(values ...int) Int {
	if len(values) == 0 {
		return m.Int(1, 0)
	}
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	return m.newInt(variable{lo: values[0], hi: values[len(values)-1], values: values})
}

// Const returns an integer that always has the value.
func (m *Model) Const(value int) Int { return Int{model: m, offset: clamp(value)} }

// Bool returns an integer that is 1 if the literal is true, and otherwise 0.
func (m *Model) Bool(l encode.Lit) Int {
	m.fail(m.checkLiteral(l))
	x := m.Int(0, 1)
	m.addAtom(atom{condition{x.id, true, 1}, l})
	return x
}

// Name names the variable behind an integer, for errors and for the names of its literals.
func (m *Model) Name(x Int, name string) {
	if m.owns(x) && x.scale != 0 {
		m.variables[x.id].name = name
	}
}

// Minimize adds integers to the objective, the sum that a best solution makes least.
// To maximize x, give x.Times(-1). An objective of the Formula counts too.
func (m *Model) Minimize(sum ...Int) {
	if m.owns(sum...) {
		m.objective, m.optimizes = append(m.objective, sum...), true
	}
}

func (m *Model) newInt(v variable) Int {
	m.variables = append(m.variables, v)
	return Int{model: m, id: len(m.variables) - 1, scale: 1}
}

func (m *Model) add(c constraint) { m.addIf(m.Formula.Conditions(), c) }

func (m *Model) addIf(conditions []encode.Lit, c constraint) {
	if m.owns(c.ints()...) {
		m.constraints = append(m.constraints, stated{c, conditions})
	}
}

func (m *Model) owns(xs ...Int) bool {
	for _, x := range xs {
		switch {
		case x.model != m:
			m.fail(errForeign)
		case !fits(x.scale) || !fits(x.offset):
			m.fail(tooLarge("a constant" + m.naming(" with ", x)))
		}
	}
	return m.err == nil
}

func (m *Model) checkLiteral(l encode.Lit) error {
	if v := int(l.Var()); v < 1 || v > m.Formula.Vars() {
		return fmt.Errorf("literal %d is not one of the formula's %d variables", l, m.Formula.Vars())
	}
	return nil
}

func (m *Model) fail(err error) { m.err = cmp.Or(m.err, err) }

func (m *Model) nameOf(id int) string {
	return cmp.Or(m.variables[id].name, fmt.Sprintf("integer number %d", id+1))
}

// naming returns the prefix and the name of the first of the model's variables among xs, if there is one.
func (m *Model) naming(prefix string, xs ...Int) string {
	for _, x := range xs {
		if x.scale != 0 && x.id < len(m.variables) {
			return prefix + m.nameOf(x.id)
		}
	}
	return ""
}

func tooLarge(what string) error {
	return fmt.Errorf("%s is %w: the limit is ±%d", what, board.ErrTooLarge, limit)
}
