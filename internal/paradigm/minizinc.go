package paradigm

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
)

const mznVariable = "x[%d]"

// MiniZinc has integers of 64 bits, but Gecode, its usual solver, has 32.
var miniZinc = language{
	comment: "%", variable: mznVariable, write: writeMiniZinc, written: anyWeights, solved: in32Bits,
	lists: true, invoke: callMiniZinc, read: readMiniZinc, exits: []int{0},
}

// writeMiniZinc prints the true variables of the projection. MiniZinc drops a solution that prints as another did.
func writeMiniZinc(w *bufio.Writer, t text) {
	fmt.Fprintf(w, "array[1..%d] of var bool: x;\n\n", t.formula.Vars())
	for s := range t.sums() {
		var ways []string // in which the constraint can hold
		if len(s.Unless) > 0 {
			lits := joined(s.Unless, ",", func(l encode.Lit) string { return literal(mznVariable, l) })
			ways = append(ways, "exists(["+lits+"])")
		}
		switch {
		case s.Terms == nil && ways == nil:
			ways = []string{"false"}
		case s.Terms == nil:
		case s.Min == s.Max:
			ways = append(ways, fmt.Sprintf("%s = %d", mznSum(s.Terms), s.Min))
		case s.Min == 0:
			ways = append(ways, fmt.Sprintf("%s <= %d", mznSum(s.Terms), s.Max))
		case s.Max == s.Total:
			ways = append(ways, fmt.Sprintf("%s >= %d", mznSum(s.Terms), s.Min))
		default:
			ways = append(ways, fmt.Sprintf("%s in %d..%d", mznSum(s.Terms), s.Min, s.Max))
		}
		fmt.Fprintf(w, "constraint %s;\n", strings.Join(ways, ` \/ `))
	}
	if terms, constant := t.objective(); t.optimizes {
		fmt.Fprintf(w, "\nvar int: cost = %d + %s;\nsolve minimize cost;\n", constant, mznSum(terms))
	} else {
		w.WriteString("\nsolve satisfy;\n")
	}
	shown := "index_set(x)"
	if t.projection != nil {
		shown = "(" + ranges(t.projection, ") union (") + ")"
	}
	fmt.Fprintf(w, "set of int: shown = %s;\n%s\n", shown, `output ["\([v | v in shown where fix(x[v])])\n"];`)
}

func mznSum(terms []term) string {
	if len(terms) == 0 {
		return "0"
	}
	return "sum([" + joined(terms, ",", func(t term) string {
		switch {
		case t.Weight == 1:
			return literal(mznVariable, t.Lit)
		case t.Lit < 0:
			return fmt.Sprintf("%d * (not x[%d])", t.Weight, -t.Lit)
		}
		return fmt.Sprintf("%d * x[%d]", t.Weight, t.Lit)
	}) + "])"
}

func callMiniZinc(q question) invocation {
	ours := []string{"--statistics"}
	if q.goal != kind.First { // with an objective, these are the better and better ones
		ours = append(ours, "--all-solutions")
	}
	args := func(input, _ string) []string { return slices.Concat(ours, q.userArgs(), []string{input}) }
	return invocation{args: args}
}

func readMiniZinc(r io.Reader, said *statement) error {
	var list string
	return eachLine(r, func(line string) error {
		failures, isCount := strings.CutPrefix(line, "%%%mzn-stat: failures=")
		switch {
		case isCount:
			said.conflicts, _ = strconv.ParseUint(failures, 10, 64) // 0 stands for unknown
		case strings.HasPrefix(line, "["):
			list = line
		case line == "----------" && list == "":
			return errors.New("its solution is not the list that the model prints")
		case line == "----------":
			defer func() { list = "" }()
			return said.add(list)
		case line == "==========":
			said.complete = true
		case line == "=====UNSATISFIABLE=====":
			said.none = true
		}
		return nil
	})
}
