package encode

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/nqsat/nqsat/internal/sat/normal"
)

// writeWCNF writes the form that the MaxSAT Evaluation has used since 2022. Each
// term is a soft unit clause. The format has no negative weight and no header,
// so comments give a negative constant, and the size by which a cut shows.
func writeWCNF(w *fileWriter) {
	terms, constant := w.formula.mergedObjective()
	if constant > 0 && w.vars > 0 { // one of the two is always broken
		terms, constant = append(terms, term{Weight: constant, Lit: 1}, term{Weight: constant, Lit: -1}), 0
	}
	clauses, last := w.clauses+int64(len(terms)), Lit(w.vars)
	mayBeUnseen := last > 0 && int(last) == w.formula.vars && !w.formula.surelyNames(last, terms)
	if mayBeUnseen {
		clauses++
	}
	w.writeDescription()
	w.writeEncodings()
	w.comment(fmt.Sprint("nqsat wcnf ", w.vars, clauses))
	if constant != 0 {
		w.comment(fmt.Sprint("nqsat offset ", constant))
	}
	w.writeHeader("")
	w.writeClauses("h ", nil)
	if mayBeUnseen { // a reader takes the highest variable for their number
		w.writeLits("h ", []Lit{last, -last})
	}
	if w.Annotate && len(terms) > 0 {
		w.comment("objective")
	}
	for _, t := range terms {
		w.writeLits(strconv.FormatInt(t.Weight, 10)+" ", []Lit{-t.Lit})
	}
}

// surelyNames reports whether a variable occurs in the objective, or in the clauses of
// any encoding. That of a weighted sum may leave out a literal that never matters.
func (f *Formula) surelyNames(v Lit, objective []term) bool {
	for _, p := range f.parts() {
		if p.Shape != normal.Weighted && (slices.Contains(p.Lits, v) || slices.Contains(p.Lits, -v)) {
			return true
		}
	}
	return slices.ContainsFunc(objective, func(t term) bool { return t.Lit.Var() == v })
}
