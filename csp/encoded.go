package csp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// Encode returns the whole model as a formula, to write or to solve, and a function that
// turns the formula's models into checked solutions. The model must not be added to while
// that is in use.
//
// The variables of the model's Formula keep their numbers, and the literals of named
// integers have names. The formula is projected as in [Model.All], so a model counter
// finds the number of solutions. The same model always gives the same formula.
func (m *Model) Encode(
	ctx context.Context, xs ...Int,
) (f *encode.Formula, decode func(satsolve.Model) (Solution, error), err error) {
	e, projection, err := m.projected(ctx, xs)
	if err != nil {
		return nil, nil, err
	}
	if e.formula.Project(projection...); m.optimizes {
		e.stateObjective()
	}
	for id, v := range m.variables {
		if v.name != "" && !e.refuted {
			e.nameLiterals(id, v.name)
		}
	}
	return e.formula, e.decode, cmp.Or(e.err, e.formula.Err())
}

func (m *Model) encoded(ctx context.Context) (*encoder, error) {
	e, err := m.prepare(ctx)
	if err != nil {
		return nil, err
	}
	return e, e.build(fullBudget)
}

// projected also returns literals that tell the values of xs apart, or with none all solutions.
func (m *Model) projected(ctx context.Context, xs []Int) (*encoder, []encode.Lit, error) {
	if slices.ContainsFunc(xs, func(x Int) bool { return x.model != m }) {
		return nil, nil, errForeign
	}
	e, err := m.encoded(ctx)
	if err != nil {
		return nil, nil, err
	}
	lits := []encode.Lit{e.yes}
	if len(xs) == 0 {
		for v := range m.Formula.Vars() {
			lits = append(lits, encode.Lit(v+1))
		}
		for id := range m.variables {
			lits = append(lits, e.codes[id].whole()...)
		}
	}
	for _, x := range xs {
		if x.scale != 0 {
			lits = append(lits, e.codes[x.id].whole()...)
		}
	}
	for i, l := range lits {
		lits[i] = l.Var()
	}
	slices.Sort(lits)
	return e, slices.Compact(lits), nil
}

// whole returns literals that decide the value of a finished variable.
func (c code) whole() []encode.Lit {
	switch {
	case c.le != nil:
		return c.le
	case c.eq != nil:
		return c.eq
	}
	return c.bits
}

func (e *encoder) nameLiterals(id int, name string) {
	c, d := e.codes[id], e.domains[id]
	say := func(lits []encode.Lit, meaning func(i int) string) {
		for i, l := range lits {
			if l.Var() > e.yes { // the model's own have their names
				e.formula.Name(l, meaning(i))
			}
		}
	}
	say(c.eq, func(i int) string { return condition{id, true, d.at(i)}.words(name) })
	say(c.le, func(i int) string { return condition{id, false, d.at(i)}.words(name) })
	say(c.bits, func(i int) string { return fmt.Sprintf("bit %d of %s %+d", i, name, -d.lo) })
}

// stateObjective gives a finished formula the objective, over the literals that it has.
func (e *encoder) stateObjective() {
	if e.refuted || !e.sumFits(e.objective, 0) {
		e.formula.Minimize()
		return
	}
	var terms []encode.Term
	total := 0
	for _, x := range e.objective {
		constant := e.span(x).lo
		switch {
		case e.size(x) == 1:
		case e.codes[x.id].le != nil:
			terms = e.steps(terms, x)
		default:
			terms, constant = e.digits(terms, x)
		}
		total += constant
	}
	if total != 0 {
		terms = append(terms, encode.Term{Weight: int64(total), Lit: e.yes})
	}
	e.formula.Minimize(terms...)
}

// decode returns the solution for a model of the formula, once it has passed its check.
func (e *encoder) decode(model satsolve.Model) (Solution, error) {
	if e.refuted {
		return Solution{}, fmt.Errorf("%w: the formula has no model", satsolve.ErrWrongAnswer)
	}
	m := e.model
	own, _ := slices.BinarySearch(model, e.yes)
	s := Solution{values: make([]int, len(m.variables)), trueVars: slices.Clone(model[:own])}
	for id := range s.values {
		s.values[id] = e.valueOf(id, model)
	}
	for _, d := range e.unfolded {
		s.values[d.id] = 0
		for _, x := range d.sum {
			s.values[d.id] += s.Value(x)
		}
	}
	if err := m.check(s); err != nil {
		return Solution{}, fmt.Errorf("%w: %w", satsolve.ErrWrongAnswer, err)
	}
	s.Cost = s.trueVars.Cost(&m.Formula)
	for _, x := range m.objective {
		s.Cost += int64(s.Value(x))
	}
	return s, nil
}

func (e *encoder) valueOf(id int, model satsolve.Model) int {
	c, d := e.codes[id], &e.domains[id]
	if c.le != nil || c.eq != nil {
		if place := slices.IndexFunc(c.whole(), model.Holds); place >= 0 {
			return d.at(place)
		}
		return d.hi
	}
	value := d.lo
	for j, bit := range c.bits {
		if model.Holds(bit) {
			value += 1 << j
		}
	}
	return value
}

var errForeign = errors.New("an integer was used that is not one of the model's")
