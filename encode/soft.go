package encode

import (
	"slices"

	"github.com/nqsat/nqsat/internal/sat/normal"
)

// Soft adds a soft clause: a model in which none of the literals is true costs the
// weight more. That adds to whatever [Formula.Minimize] was given, and within
// [Formula.If] it applies only if the condition is true.
//
// A soft clause of other than one literal takes a new variable, as [Formula.Or]
// does. The other variables decide its value, so the number of models stays the same.
func (f *Formula) Soft(weight int64, lits ...Lit) {
	if len(f.conditions) > 0 {
		lits = append(normal.AppendNegated(nil, f.conditions), lits...)
	}
	var broken Lit
	if len(lits) == 1 {
		broken = -lits[0]
	} else {
		broken = -f.Or(lits...)
	}
	if f.Minimize(Term{weight, broken}); f.err == nil {
		f.soft = append(f.soft, Term{weight, broken})
	}
}

// SoftClauses returns a term of the objective for each call of [Formula.Soft], in
// order: the clause's weight, and a literal that is true exactly when the clause
// is broken. The slice must not be changed.
func (f *Formula) SoftClauses() []Term { return slices.Clip(f.soft) }
