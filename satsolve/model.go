package satsolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A Model lists the variables that are true, in ascending order.
type Model []encode.Lit

// Holds reports whether the literal is true in the model.
func (m Model) Holds(l encode.Lit) bool {
	_, isTrue := slices.BinarySearch(m, l.Var())
	return isTrue == (l > 0)
}

// Check returns nil if m is a model of f and of the assumptions, and otherwise
// says what it breaks. It reads the constraints as they were stated, so no fault
// of an encoding gets by. A Solver has already checked the models that it gives.
func (m Model) Check(f *encode.Formula, assumptions ...encode.Lit) error {
	if err := cmp.Or(f.Err(), checkOwn(f, "assume", assumptions)); err != nil {
		return err
	}
	isTrue := make(values, f.Vars()+1)
	if err := isTrue.set(m); err != nil {
		return err
	}
	if i := slices.IndexFunc(assumptions, isTrue.fails); i >= 0 {
		return fmt.Errorf("it breaks the assumption %d", assumptions[i])
	}
	for c := range f.Stated() {
		if err := isTrue.check(&c); err != nil {
			return err
		}
	}
	return nil
}

// Cost returns the value of f's objective in the model, or 0 if f has none.
func (m Model) Cost(f *encode.Formula) (cost int64) {
	objective, _ := f.Objective()
	for _, t := range objective {
		if m.Holds(t.Lit) {
			cost += t.Weight
		}
	}
	return cost
}

// literals returns the true literal of each variable.
func (m Model) literals(vars []encode.Lit) []encode.Lit {
	lits := slices.Clone(vars)
	for i, v := range vars {
		if !m.Holds(v) {
			lits[i] = -v
		}
	}
	return lits
}

// variables lists those of f.
func variables(f *encode.Formula) []encode.Lit {
	vars := make([]encode.Lit, f.Vars())
	for i := range vars {
		vars[i] = encode.Lit(i + 1)
	}
	return vars
}
