package satsolve

import (
	"context"
	"iter"
	"math"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/normal"
)

// A backend is a SAT solver whose constraints only grow. One that cannot work
// incrementally keeps them, and starts afresh at each solve.
type backend interface {
	// add takes the constraints of f, which has all the variables so far.
	add(ctx context.Context, f *encode.Formula) error
	// solve reports whether there is a model of the assumptions, and adds its
	// conflicts to the call's total.
	solve(ctx context.Context, assumptions []encode.Lit) (bool, error)
	// model is for after a solve that found one. It is not checked yet.
	model() Model
	// failed is for after a solve that found none. It returns some of the
	// assumptions that cannot hold together, and perhaps all.
	failed() []encode.Lit
}

func (c *call) newBackend() backend {
	switch {
	case len(c.Command) > 0:
		return c.newProgram()
	case c.uses(Gophersat):
		return c.newGophersat()
	case c.uses(DPLL):
		return c.newDPLL()
	}
	return &learner{call: c}
}

type part = normal.Part[encode.Lit]

// partsOf yields the constraints of f in normal form.
func partsOf(f *encode.Formula) iter.Seq[part] {
	return func(yield func(part) bool) {
		for c := range f.Stated() {
			if !normal.Parts(normal.Constraint[encode.Lit](c), yield) {
				return
			}
		}
	}
}

// growTo gives f so many variables.
func growTo(f *encode.Formula, vars int) {
	for f.Vars() < vars {
		f.NewVar()
	}
}

// restate adds to a formula the constraints of another, from its first-th on.
func restate(to, from *encode.Formula, first int) {
	growTo(to, from.Vars())
	for i := first; i < from.Len(); i++ {
		state(to, from.At(i))
	}
}

func state(f *encode.Formula, c encode.Constraint) {
	switch {
	case len(c.If) > 0:
		f.If(c.If[0], func() {
			c.If = c.If[1:]
			state(f, c)
		})
	case c.Weights == nil && c.Min == 1 && c.Max == math.MaxInt64:
		f.Clause(c.Lits...)
	default:
		terms := make([]encode.Term, len(c.Lits))
		for i, t := range (part{Lits: c.Lits, Weights: c.Weights}).Terms() {
			terms[i] = encode.Term(t)
		}
		f.Linear(terms, c.Min, c.Max)
	}
}

// literalsOf yields each literal that a constraint of f names.
func literalsOf(f *encode.Formula) iter.Seq[encode.Lit] {
	return func(yield func(encode.Lit) bool) {
		for c := range f.Stated() {
			for _, lits := range [...][]encode.Lit{c.If, c.Lits} {
				for _, l := range lits {
					if !yield(l) {
						return
					}
				}
			}
		}
	}
}
