package encode

import (
	"bufio"
	"fmt"
	"strconv"
)

// writeOPB keeps to the strict format of the pseudo-Boolean competition: no
// "<=", no negated variable and no empty sum.
func (f *Formula) writeOPB(w *bufio.Writer) {
	vars := f.vars
	if len(f.constraints) > 0 {
		vars = max(vars, 1) // an empty clause needs a variable to be written with
	}
	fmt.Fprintf(w, "* #variable= %d #constraint= %d\n", vars, len(f.constraints))
	f.writeLegend(w, "*")
	for kind, lits := range f.Constraints() {
		if _, err := w.Write(appendOPB(w.AvailableBuffer(), kind, lits)); err != nil {
			return
		}
	}
}

func appendOPB(line []byte, kind Kind, lits []Lit) []byte {
	if len(lits) == 0 {
		return append(line, "+1 x1 >= 2 ;\n"...)
	}
	relation, sign := ">=", 1
	switch kind {
	case ExactlyOne:
		relation = "="
	case AtMostOne:
		sign = -1 // sum ≤ 1 is −sum ≥ −1
	}
	bound := sign
	for _, l := range lits {
		weight := sign
		if l < 0 { // "not x" is 1 − x, and the 1 moves to the right
			weight, bound = -sign, bound-sign
		}
		term := "+1 x"
		if weight < 0 {
			term = "-1 x"
		}
		line = append(strconv.AppendInt(append(line, term...), int64(l.Var()), 10), ' ')
	}
	return fmt.Appendf(line, "%s %d ;\n", relation, bound)
}
