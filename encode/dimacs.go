package encode

import "fmt"

func writeDIMACS(w *fileWriter) {
	w.writeDescription()
	w.writeEncodings()
	w.writeHeader(fmt.Sprintf("p cnf %d %d\n", w.vars, w.clauses))
	w.writeClauses("", nil)
}
