package paradigm

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
)

const aspVariable = "x(%d)"

// Past 32 bits, clingo's integers wrap around without a word.
var asp = language{
	comment: "%", variable: aspVariable, write: writeASP, written: in32Bits, solved: in32Bits,
	lists: true, projects: true, invoke: callClingo, read: readClingo, exits: []int{0, 10, 20, 30},
}

// writeASP chooses the variables freely, and forbids each way to break a constraint.
func writeASP(w *bufio.Writer, t text) {
	fmt.Fprintf(w, "{ x(1..%d) }.\n\n", t.formula.Vars())
	for s := range t.sums() {
		var body []string
		if len(s.Unless) > 0 {
			body = append(body, joined(s.Unless, ",", func(l encode.Lit) string { return literal(aspVariable, -l) }))
		}
		if s.Terms != nil {
			body = append(body, "not "+aspSum(s))
		}
		if body == nil {
			body = []string{"#true"}
		}
		fmt.Fprintf(w, ":- %s.\n", strings.Join(body, ", "))
	}
	if terms, constant := t.objective(); t.optimizes {
		fmt.Fprintf(w, "\n#minimize { %s }.\n", joined(append(terms, term{Weight: constant}), ";", aspTerm))
	}
	w.WriteString("\n#show x/1.\n")
	switch {
	case t.projection == nil:
	case len(t.projection) == 0: // with no atom to project on, clingo would take the shown ones
		w.WriteString("{ never }. :- never.\n#project never. % with clingo --project\n")
	default:
		fmt.Fprintf(w, "#project x(%s). %% with clingo --project\n", ranges(t.projection, ";"))
	}
}

// aspSum spells a sum between its bounds.
func aspSum(s sum) string {
	text := "#sum { " + joined(s.Terms, ";", aspTerm) + " }"
	if s.Total == int64(len(s.Terms)) {
		text = "{ " + joined(s.Terms, ";", func(t term) string { return literal(aspVariable, t.Lit) }) + " }"
	}
	if s.Min > 0 {
		text = fmt.Sprint(s.Min, " <= ", text)
	}
	if s.Max < s.Total {
		text = fmt.Sprint(text, " <= ", s.Max)
	}
	return text
}

// aspTerm names the variable beside the weight, since equal terms would count once. Literal 0 is a constant.
func aspTerm(t term) string {
	if t.Lit == 0 {
		return fmt.Sprintf("%d,0", t.Weight)
	}
	return fmt.Sprintf("%d,%d : %s", t.Weight, t.Lit.Var(), literal(aspVariable, t.Lit))
}

func callClingo(q question) invocation {
	ours := []string{"--stats"}
	if q.goal == kind.All {
		ours = append(ours, "--models=0", "--project")
	}
	if q.seed != 0 {
		ours = append(ours, fmt.Sprint("--seed=", q.seed%math.MaxInt32), "--sign-def=rnd")
	}
	ours = slices.DeleteFunc(ours, func(option string) bool { // clingo refuses one that is given twice
		name, _, _ := strings.Cut(option, "=")
		return slices.ContainsFunc(q.userArgs(), func(arg string) bool { return strings.HasPrefix(arg, name) })
	})
	args := func(input, _ string) []string { return slices.Concat(ours, q.userArgs(), []string{input}) }
	return invocation{args: args, seeded: q.seed != 0}
}

func readClingo(r io.Reader, said *statement) error {
	var atomsFollow bool
	return eachLine(r, func(line string) error {
		name, value, _ := strings.Cut(line, ":")
		value, _, _ = strings.Cut(strings.TrimSpace(value), " ")
		if atomsFollow {
			atomsFollow = false
			return said.add(line)
		}
		switch strings.TrimSpace(name) {
		case "Answer":
			atomsFollow = true
		case "UNSATISFIABLE":
			said.none = true
		case "OPTIMUM FOUND":
			said.complete = true
		case "Models": // "5+" if there may be more
			said.complete = said.complete || value == strconv.Itoa(said.solutions)
		case "Conflicts":
			said.conflicts, _ = strconv.ParseUint(value, 10, 64) // 0 stands for unknown
		}
		return nil
	})
}
