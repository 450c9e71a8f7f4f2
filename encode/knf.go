package encode

import (
	"fmt"

	"github.com/nqsat/nqsat/internal/sat/normal"
)

// isKlause reports whether KNF has a line "k BOUND LITERALS 0" for the part.
func isKlause(p part) bool {
	switch p.Shape {
	case normal.AtMostOne, normal.Cardinality:
		return len(p.Unless) == 0
	case normal.Clause, normal.Weighted:
	}
	return false
}

// writeKNF writes "at most k of m" as "at least m − k of their negations".
func writeKNF(w *fileWriter) {
	w.writeDescription()
	w.writeHeader(fmt.Sprintf("p knf %d %d\n", w.vars, w.clauses))
	var buffer []Lit
	w.writeClauses("", func(p part) {
		lits, _, degree := p.AtLeast(&buffer)
		w.writeLits(fmt.Sprintf("k %d ", degree), lits)
	})
}
