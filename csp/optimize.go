package csp

import (
	"cmp"
	"context"
	"slices"

	"github.com/nqsat/nqsat/satsolve"
)

// Optimize returns a solution of the least cost. If there is no solution, ok is false
// and err is nil. If the context ends, or the search fails otherwise, once a solution is
// known, it returns the best so far with ok true, together with the error.
//
// improved, if set, takes the place of the solver's Improved: it gets each solution that
// costs less than the last. The solver's Bounded gets each higher bound on the cost. The
// solver may be called many times, and its MaxConflicts is heeded between those calls.
func (m *Model) Optimize(
	ctx context.Context, solver satsolve.Solver, improved func(Solution),
) (best Solution, ok bool, err error) {
	e, err := m.prepare(ctx)
	if err != nil {
		return best, false, err
	}
	keep := func(s Solution) {
		if best, ok = s, true; improved != nil {
			improved(s)
		}
	}
	e.unfold()
	_, hasSoft := m.Formula.Objective()
	terms, constant := merge(e.objective)
	switch {
	case !e.refuted && !e.sumFits(e.objective, 0):
		err = e.err
	case len(terms) == 1 && !hasSoft && !e.refuted:
		d := descent{start: *e, solver: solver, cost: terms[0].Plus(constant), improved: keep}
		err = d.run(ctx)
	default:
		err = e.minimizeSum(solver, keep)
	}
	return best, ok, err
}

// minimizeSum leaves a sum to the optimiser for formulas, which finds cores among its terms.
func (e *encoder) minimizeSum(solver satsolve.Solver, improved func(Solution)) error {
	if err := e.build(fullBudget); err != nil {
		return err
	}
	e.stateObjective()
	ctx, stop := context.WithCancel(e.ctx)
	defer stop()
	var wrong error
	solver.Improved = func(model satsolve.Model, cost int64) {
		s, err := e.decode(model)
		if err == nil && s.Cost != cost {
			err = wrongCost(s)
		}
		if wrong = cmp.Or(wrong, err); wrong != nil {
			stop()
			return
		}
		improved(s)
	}
	_, _, err := e.timing(solver).Optimize(ctx, e.formula)
	return cmp.Or(wrong, err)
}

// A definition gives the value of a variable that has no literals.
type definition struct {
	id  int
	sum []Int
}

// unfold puts a sum in the objective in place of a variable that only names it, as in
// "cost = a + b + c". The equation becomes two bounds on the sum.
func (e *encoder) unfold() {
	if e.refuted {
		return
	}
	uses, _ := e.uses()
	for _, a := range e.model.atoms {
		uses[a.id]++
	}
	terms, constant := merge(e.objective)
	weights := map[int]int{}
	for _, x := range terms {
		weights[x.id] = x.scale
	}
	isName := func(x Int) bool {
		return weights[x.id] != 0 && uses[x.id] == 1 && abs(x.scale) == 1 && e.domains[x.id].values == nil
	}
	constraints := make([]stated, 0, len(e.constraints))
	for _, c := range e.constraints {
		l, isLinear := c.constraint.(*linear)
		if !isLinear || len(c.conditions) > 0 || l.relation != Eq || !slices.ContainsFunc(l.normal.terms, isName) {
			constraints = append(constraints, c)
			continue
		}
		name := l.normal.terms[slices.IndexFunc(l.normal.terms, isName)]
		d := definition{name.id, []Int{{offset: name.scale * l.normal.bound}}}
		for _, x := range l.normal.terms {
			if x != name {
				d.sum = append(d.sum, x.Times(-name.scale))
			}
		}
		for _, x := range append(slices.Clip(d.sum), Int{id: d.id, scale: -1}) {
			terms = append(terms, x.Times(weights[d.id]))
		}
		reach := e.domains[d.id].span
		constraints = append(constraints, bound(d.sum, Ge, reach.lo), bound(d.sum, Le, reach.hi))
		e.domains[d.id].hi, e.unfolded = reach.lo, append(e.unfolded, d)
	}
	terms, constant = merge(append(terms, Int{offset: constant}))
	e.constraints, e.objective = constraints, slices.Concat(terms, []Int{{offset: constant}})
}

func bound(sum []Int, r Relation, v int) stated {
	right := Int{offset: v}
	return stated{constraint: &linear{append(slices.Clip(sum), right), r, sumOf(sum, r, right)}}
}
