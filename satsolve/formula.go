package satsolve

import (
	"context"
	"iter"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/refusal"
)

var errProofOfMany = refusal.Unsupported("a proof is for a single verdict, not for a list, a count, an optimum or a session")

// Solve returns a model of f, whatever its cost. If there is none, ok is false
// and err is nil.
func (s Solver) Solve(ctx context.Context, f *encode.Formula) (m Model, ok bool, err error) {
	c := &call{Solver: s}
	defer c.report()
	return c.newSearch(f, nil).checked(ctx)
}

// Models yields each model of f, as it stands now. An error ends the sequence.
func (s Solver) Models(ctx context.Context, f *encode.Formula) iter.Seq2[Model, error] {
	return s.Projected(ctx, f, variables(f))
}

// Projected is like Models, but yields only one of the models that agree on the
// listed variables.
func (s Solver) Projected(ctx context.Context, f *encode.Formula, vars []encode.Lit) iter.Seq2[Model, error] {
	f, vars = f.Clone(), slices.Clone(vars)
	refused := checkOwn(f, "project on", vars)
	if s.Proof != nil {
		refused = errProofOfMany
	}
	for i, l := range vars {
		vars[i] = l.Var()
	}
	slices.Sort(vars)
	vars = slices.Compact(vars)
	return func(yield func(Model, error) bool) {
		c := &call{Solver: s}
		defer c.report()
		if refused != nil {
			yield(nil, refused)
		} else if _, err := c.models(ctx, f, vars, nil, yield); err != nil {
			yield(nil, err)
		}
	}
}

// models yields the models of f other than the known ones, and reports whether
// the caller wants more. Blocking clauses slow the solver as they pile up, so once
// they outweigh the formula it is split on a variable, and each half starts afresh.
func (c *call) models(ctx context.Context, f *encode.Formula, vars []encode.Lit, known []Model, yield func(Model, error) bool) (more bool, err error) {
	s := c.newSearch(f, nil)
	if err := s.update(ctx); err != nil {
		return false, err
	}
	for _, m := range known {
		if err := s.exclude(ctx, m.literals(vars)); err != nil {
			return false, err
		}
	}
	for len(known) < solutionsPerFormula || !s.outgrown() {
		m, ok, err := s.checked(ctx)
		if !ok {
			return err == nil, err
		}
		if err := s.exclude(ctx, m.literals(vars)); err != nil || !yield(slices.Clone(m), nil) {
			return false, err
		}
		known = append(known, m)
	}
	v := splittingVariable(f, vars, known)
	for _, l := range []encode.Lit{v, -v} {
		half := f.Clone()
		half.Clause(l)
		inHalf := slices.DeleteFunc(slices.Clone(known), func(m Model) bool { return !m.Holds(l) })
		if more, err := c.models(ctx, half, vars, inHalf, yield); !more {
			return false, err
		}
	}
	return true, nil
}

// splittingVariable returns the one of vars that divides the models most evenly.
func splittingVariable(f *encode.Formula, vars []encode.Lit, models []Model) encode.Lit {
	trueIn := make([]int, f.Vars()+1)
	for _, m := range models {
		for _, v := range m {
			trueIn[v]++
		}
	}
	smallerHalf := func(v encode.Lit) int { return min(trueIn[v], len(models)-trueIn[v]) }
	return slices.MaxFunc(vars, func(a, b encode.Lit) int { return smallerHalf(a) - smallerHalf(b) })
}
