package encode

import (
	"fmt"
	"strconv"
)

// writeWCNF writes the form that the MaxSAT Evaluation has used since 2022. Each
// term is a soft unit clause. The format has no negative weight and no header,
// so comments give a negative constant, and the size by which a cut shows.
func writeWCNF(w *fileWriter) {
	terms, constant := w.formula.mergedObjective()
	if constant > 0 && w.vars > 0 { // one of the two is always broken
		terms, constant = append(terms, term{Weight: constant, Lit: 1}, term{Weight: constant, Lit: -1}), 0
	}
	w.writeDescription()
	w.writeEncodings()
	w.comment(fmt.Sprint("nqsat wcnf ", w.vars, w.clauses+int64(len(terms))))
	if constant != 0 {
		w.comment(fmt.Sprint("nqsat offset ", constant))
	}
	w.writeHeader("")
	w.writeClauses("h ", nil)
	if w.Annotate && len(terms) > 0 {
		w.comment("objective")
	}
	for _, t := range terms {
		w.writeLits(strconv.FormatInt(t.Weight, 10)+" ", []Lit{-t.Lit})
	}
}
