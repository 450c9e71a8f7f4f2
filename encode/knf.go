package encode

import (
	"bufio"
	"fmt"
)

// writeKNF writes "at most one of m" as "at least m−1 of their negations".
func (f *Formula) writeKNF(w *bufio.Writer) {
	lines := len(f.constraints)
	for kind := range f.Constraints() {
		if kind == ExactlyOne {
			lines++
		}
	}
	f.writeLegend(w, "c")
	fmt.Fprintf(w, "p knf %d %d\n", f.vars, lines)
	var negated []Lit
	for kind, lits := range f.Constraints() {
		if kind != AtMostOne && !writeLits(w, lits) {
			return
		}
		if kind == AtLeastOne {
			continue
		}
		negated = negated[:0]
		for _, l := range lits {
			negated = append(negated, -l)
		}
		fmt.Fprintf(w, "k %d ", len(lits)-1)
		if !writeLits(w, negated) {
			return
		}
	}
}
