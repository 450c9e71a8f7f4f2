package encode

import (
	"bufio"
	"fmt"
)

func (c *CNF) writeDIMACS(w *bufio.Writer, project bool) {
	c.writeComments(w)
	if project {
		own := make([]Lit, c.formula.vars)
		for i := range own {
			own[i] = Lit(i + 1)
		}
		// The first is the model counting competition's; CryptoMiniSat 5.11 reads only the second.
		for _, header := range []string{"c p show ", "c ind "} {
			w.WriteString(header)
			writeLits(w, own)
		}
	}
	fmt.Fprintf(w, "p cnf %d %d\n", c.vars, c.clauses)
	c.writeClauses(w)
}

func (c *CNF) writeComments(w *bufio.Writer) {
	c.formula.writeLegend(w, "c")
	fmt.Fprintf(w, "c at-most-one encoding: %s", c.options.Encoding)
	if c.options.OneToOne {
		w.WriteString(", one-to-one")
	}
	w.WriteByte('\n')
}

func (c *CNF) writeClauses(w *bufio.Writer) {
	for clause := range c.Clauses() {
		if !writeLits(w, clause) {
			return
		}
	}
}
