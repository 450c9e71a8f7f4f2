package encode

import (
	"cmp"
	"iter"
	"slices"

	"github.com/nqsat/nqsat/internal/sat/normal"
)

type (
	part = normal.Part[Lit]
	term = normal.Term[Lit]
)

// parts yields the constraints in normal form, each part with the index of its constraint.
func (f *Formula) parts() iter.Seq2[int, part] {
	return func(yield func(int, part) bool) {
		for i := range f.constraints {
			if !f.partsOf(i, func(p part) bool { return yield(i, p) }) {
				return
			}
		}
	}
}

func (f *Formula) partsOf(i int, yield func(part) bool) bool {
	if k := f.constraints[i].kind; k != kindSum {
		return normal.Group(f.litsOf(i), k != kindAtMostOne, k != kindClause, yield)
	}
	return normal.Parts(normal.Constraint[Lit](f.At(i)), yield)
}

// mergedObjective returns the objective as a constant and positive weights.
func (f *Formula) mergedObjective() (terms []term, constant int64) {
	terms = make([]term, len(f.objective.terms))
	for i, t := range f.objective.terms {
		terms[i] = term(t)
	}
	return normal.Merge(terms)
}

// heaviestFirst sorts the terms. Equal weights keep their order.
func heaviestFirst(terms []term) []term {
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(b.Weight, a.Weight) })
	return terms
}
