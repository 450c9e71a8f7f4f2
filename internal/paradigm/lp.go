package paradigm

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/textio"
)

// The format's readers have floating-point numbers. GLPK takes a value within 1e-5 of an
// integer for that integer, and costs that differ by 1e-7 of their size for equal. Within
// the limit, neither comes to a whole unit.
var lp = language{
	comment: `\`, variable: "x%d", write: writeLP, written: limit{1 << 53, 1 << 53}, solved: limit{50_000, 5_000_000},
	invoke: callLP, read: readLP, exits: []int{0},
}

// writeLP has a variable that is always 1, since the format has no constant and no empty sum.
func writeLP(w *bufio.Writer, t text) {
	terms, constant := t.objective()
	fmt.Fprintf(w, "Minimize\n cost: %s%+d one\nSubject To\n one = 1\n", lpSum(terms), constant)
	for s := range t.sums() {
		// side gives each literal that lifts the constraint enough weight to meet the bound by itself.
		side := func(relation string, bound, lift int64) {
			terms := slices.Clone(s.Terms)
			for _, l := range s.Unless {
				terms = append(terms, term{Weight: lift, Lit: l})
			}
			bound -= unnegate(terms)
			fmt.Fprintf(w, " %s%s %d\n", cmp.Or(lpSum(terms), "0 one "), relation, bound)
		}
		switch {
		case s.Terms == nil:
			side(">=", 1, 1)
		case s.Min == s.Max && len(s.Unless) == 0:
			side("=", s.Min, 0)
		default:
			if s.Min > 0 {
				side(">=", s.Min, s.Min)
			}
			if s.Max < s.Total {
				side("<=", s.Max, s.Max-s.Total)
			}
		}
	}
	names := joined(kind.FirstVars(t.formula.Vars()), "", func(v encode.Lit) string { return fmt.Sprint("x", v) })
	fmt.Fprintf(w, "Binary\n one %s\nEnd\n", names)
}

// lpSum ends in a space, unless it is empty.
func lpSum(terms []term) string {
	if len(terms) == 0 {
		return ""
	}
	return joined(terms, "", func(t term) string { return fmt.Sprintf("%+d x%d", t.Weight, t.Lit) }) + " "
}

// callLP knows two programs. Any other gets the file, and prints what one of them would write.
func callLP(q question) invocation {
	family := q.solver.Family()
	args := func(input, result string) []string {
		switch family {
		case "cbc": // it acts on its arguments in order
			return slices.Concat([]string{input}, q.userArgs(), []string{"-solve", "-solution", result})
		case "glpsol":
			return slices.Concat(q.userArgs(), []string{"--lp", input, "--output", result})
		}
		return slices.Concat(q.userArgs(), []string{input})
	}
	return invocation{args: args, resultFile: family == "cbc" || family == "glpsol"}
}

// readLP reads a status, and then the variables with their values. CBC writes "Optimal -
// objective value 5" and "3 x7 1 0", and GLPK "Status: INTEGER OPTIMAL" and "4 x7 * 1 0 1".
func readLP(r io.Reader, said *statement) error {
	var solved bool
	var ones []string
	err := eachLine(io.MultiReader(r, strings.NewReader("\n")), func(line string) error {
		status, _, _ := strings.Cut(strings.ToLower(line), " - ")
		switch strings.TrimSpace(strings.TrimPrefix(status, "status:")) {
		case "optimal", "integer optimal":
			solved, said.complete = true, true
		case "feasible", "integer non-optimal", "optimal (within gap tolerance)",
			"stopped on time", "stopped on iterations":
			solved = true // without a solution, CBC goes on with "(no integer solution …"
		case "infeasible", "integer infeasible", "integer empty":
			said.none = true
		}
		fields := slices.DeleteFunc(strings.Fields(line), func(field string) bool { return field == "*" })
		i := slices.IndexFunc(fields, isLPVariable)
		if !solved || i < 0 {
			return nil
		}
		value, err := strconv.ParseFloat(strings.Join(fields[i+1:min(i+2, len(fields))], ""), 64)
		switch value = math.Round(value); {
		case err != nil || value != 0 && value != 1:
			return fmt.Errorf("it gives a variable a value that is neither 0 nor 1: %s", textio.Quote(line))
		case value == 1:
			ones = append(ones, fields[i])
		}
		return nil
	})
	if err != nil || !solved {
		return err
	}
	return said.add(strings.Join(ones, " "))
}

// isLPVariable reports whether a word is like x7 or q_2_5.
func isLPVariable(word string) bool {
	return len(word) > 1 && 'a' <= word[0] && word[0] <= 'z' && strings.Trim(word[1:], "0123456789_") == ""
}
