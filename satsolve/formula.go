package satsolve

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// Solve returns a model of f, whatever its cost. If there is none, ok is false
// and err is nil.
func (s Solver) Solve(ctx context.Context, f *encode.Formula) (m Model, ok bool, err error) {
	c := &call{Solver: s}
	defer c.report()
	return c.newSearch(f).checked(ctx)
}

// Models yields each model of f, as it stands now. An error ends the sequence.
func (s Solver) Models(ctx context.Context, f *encode.Formula) iter.Seq2[Model, error] {
	return s.models(ctx, f.Clone(), nil)
}

// Projected is like Models, but yields only one of the models that agree on the
// listed variables. So with none listed, or nil, it yields at most one model.
func (s Solver) Projected(ctx context.Context, f *encode.Formula, vars []encode.Lit) iter.Seq2[Model, error] {
	return s.models(ctx, f.Clone(), append([]encode.Lit{}, vars...))
}

func (s Solver) models(ctx context.Context, f *encode.Formula, vars []encode.Lit) iter.Seq2[Model, error] {
	return func(yield func(Model, error) bool) {
		c := &call{Solver: s}
		defer c.report()
		vars, err := c.projection(f, vars)
		if err == nil {
			err = c.list(ctx, f, vars, func(m Model) bool { return yield(append(Model(nil), m...), nil) })
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// projection checks a request to list or count, and returns its variables in
// ascending order. Nil, which means all, stays nil.
func (c *call) projection(f *encode.Formula, lits []encode.Lit) ([]encode.Lit, error) {
	if err := cmp.Or(c.checkForMany(), f.Err(), checkOwn(f, "project on", lits)); err != nil || lits == nil {
		return nil, err
	}
	vars := make([]encode.Lit, len(lits))
	for i, l := range lits {
		vars[i] = l.Var()
	}
	slices.Sort(vars)
	return slices.Compact(vars), nil
}

// list yields a checked model for each way to set the variables of a projection,
// until yield returns false. It must not keep or change the model.
func (c *call) list(ctx context.Context, f *encode.Formula, vars []encode.Lit, yield func(Model) bool) error {
	if c.listsDirectly() {
		var wrong error
		checker := newChecker(f)
		err := c.listDirectly(ctx, f, vars, func(m Model) bool {
			wrong = c.blame(checker.check(m))
			return wrong == nil && yield(m)
		})
		return cmp.Or(wrong, err)
	}
	if vars == nil {
		vars = variables(f)
	}
	for s := c.newSearch(f); ; {
		m, ok, err := s.checked(ctx)
		if !ok {
			return err
		}
		if err := s.exclude(ctx, m.literals(vars)); err != nil || !yield(m) {
			return err
		}
	}
}
