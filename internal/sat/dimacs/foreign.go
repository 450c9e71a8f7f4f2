package dimacs

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A foreign format holds a formula, but is not read. It is known so that it can be refused by its name.
type foreign struct {
	format  string   // as Detect calls it
	header  string   // the word after "p", if it has its own
	endings []string // of a file's name
	line    string   // a regular expression for a line that gives it away, in lower case with single spaces
	refusal string
}

var foreigners = []foreign{
	{"icnf", "inccnf", []string{".icnf"}, "",
		"iCNF is written but not read, since its cubes are several questions: use the dimacs format"},
	{"gcnf", "gcnf", []string{".gcnf"}, "",
		`group CNF is not read: for a verdict, take out each "{GROUP}" and write the header "p cnf VARIABLES CLAUSES"`},
	{"cnf+", "cnf+", []string{".cnfp"}, "", "MiniCard's CNF+ is not read: state its constraints in OPB or KNF"},
	{"xor", "xnf", []string{".xnf"}, "", "XOR lines are not read: encode them as clauses"},
	{"qdimacs", "", []string{".qdimacs", ".dqdimacs"}, "", "QDIMACS is not read: its quantifiers need a QBF solver"},
	{"qcir", "", []string{".qcir"}, `#qcir`, "QCIR is not read: its quantifiers need a QBF solver"},
	{"cachet", "", nil, "",
		`weights on "w" lines, as Cachet has them, are not read: write "c p weight LITERAL WEIGHT 0"`},
	{"wbo", "", []string{".wbo"}, `soft:.*;`, "soft constraints (WBO) are not read: state their costs in an objective"},
	{"smtlib", "", []string{".smt2", ".smt"},
		`\( ?(set-(logic|info|option)|declare-(fun|const|sort)|define-fun|assert|benchmark)\b`,
		"SMT-LIB is not read: it needs an SMT solver"},
	{"aiger", "", []string{".aag", ".aig"}, `a[ai]g( \d+){5}`, "AIGER is not read: convert the circuit to DIMACS CNF"},
	// The ending .lp is also that of answer set programs, which may hold a board.
	{"lp", "", nil, `(subject to|s\.t\.|(minimi|maximi)[sz]e( \w+ ?:.*)?)$`,
		"the LP format is not read, since its variables need not be Boolean: state a 0-1 program in OPB"},
	{"mps", "", []string{".mps"}, `(rows [nlge] \S+|endata)$`,
		"the MPS format is not read, since its variables need not be Boolean: state a 0-1 program in OPB"},
}

// Refusal returns the error for a format that is known but not read, and nil for any other.
func Refusal(format string) error {
	if f := findForeign(func(f foreign) bool { return f.format == format }); f.format != "" {
		return unread(f.refusal)
	}
	return nil
}

func findForeign(matches func(foreign) bool) foreign {
	if i := slices.IndexFunc(foreigners, matches); i >= 0 {
		return foreigners[i]
	}
	return foreign{}
}

type unread string

func (u unread) Error() string { return string(u) }
func (unread) Unwrap() error   { return errors.ErrUnsupported }

// openedBy names the foreign format in which this word opens a line among clauses, if there is one.
func openedBy(word []byte) string {
	_, isNumber := Number(word[1:])
	switch {
	case Is(word[:1], "x") && (len(word) == 1 || isNumber):
		return "xor"
	case Is(word, "a"), Is(word, "e"):
		return "qdimacs"
	case Is(word, "w"):
		return "cachet"
	case word[0] == '{':
		return "gcnf"
	}
	return ""
}

// foreignLine names the foreign format that a line in lower case gives away, if there is one.
func foreignLine(line string) string {
	const starts = "#(aemrs" // of the expressions, which cost more than reading a board does
	if !strings.Contains(starts, line[:1]) {
		return ""
	}
	for i, pattern := range foreignPatterns() {
		if pattern != nil && pattern.MatchString(line) {
			return foreigners[i].format
		}
	}
	return ""
}

var foreignPatterns = sync.OnceValue(func() []*regexp.Regexp {
	patterns := make([]*regexp.Regexp, len(foreigners))
	for i, f := range foreigners {
		if f.line != "" {
			patterns[i] = regexp.MustCompile("^" + f.line)
		}
	}
	return patterns
})
