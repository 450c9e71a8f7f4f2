package dimacs

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nqsat/nqsat/internal/textio"
)

// HeadSize is how much of a text [Detect] wants.
const HeadSize = 64 << 10

// Detect tells a formula from other text, by the head of the text or else by the
// ending of its file's name. It returns the likely format, as package encode names
// it, or "" if this is no formula. A format that is not read has a [Refusal].
func Detect(name string, head []byte) string {
	base, _ := textio.TrimCompression(name)
	ending := strings.ToLower(filepath.Ext(base))
	sure, likely := detectText(head)
	if sure == "opb" && !bytes.Contains(head, []byte("#variable")) && (ending == ".lp" || patterns().lp.Match(head)) {
		return "lp" // lp_solve's format has OPB's syntax, over real numbers
	}
	return cmp.Or(sure, formatOfEnding(ending), likely)
}

func formatOfEnding(ending string) string {
	switch ending {
	case ".cnf", ".dimacs":
		return "dimacs"
	case ".knf", ".opb", ".wcnf":
		return ending[1:]
	}
	return findForeign(func(f foreign) bool { return slices.Contains(f.endings, ending) }).format
}

// detectText returns the format of the first line that shows one. Failing that, it
// returns what the lines as a whole suggest.
func detectText(head []byte) (sure, likely string) {
	isCut := len(head) >= HeadSize
	lines := strings.FieldsFunc(string(bytes.ToLower(head)), func(r rune) bool { return r == '\n' || r == '\r' })
	var seen survey
	for i, line := range lines {
		if line[0] == '[' { // a data file has thousands of these, and no formula has any
			seen.others++
			continue
		}
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if format := formatOfLine(words, seen.previous); format != "" {
			return format, ""
		}
		seen.add(words, isCut && i == len(lines)-1)
	}
	return "", seen.likely(isCut)
}

func formatOfLine(words, previous []string) string {
	switch first := words[0]; {
	case first[0] == '*':
		if len(words) > 1 && strings.HasPrefix(words[1], "#variable") || strings.HasPrefix(first, "*#variable") {
			return "opb"
		}
		return ""
	case first == "c":
		if len(words) > 2 && words[1] == "nqsat" && words[2] == "wcnf" {
			return "wcnf"
		}
		return ""
	case first == "p" && len(words) > 1 && formatOfHeader(words[1], words[2:]) != "":
		return formatOfHeader(words[1], words[2:])
	case first == "h" && isClause(words[1:]):
		return "wcnf"
	case slices.Equal(previous, []string{"rows"}): // MPS is known by two lines
		words = append(previous, words...)
	}
	line := strings.Join(words, " ")
	if format := foreignLine(line); format != "" || !isOPBLine(line) {
		return format
	}
	return "opb"
}

func formatOfHeader(dialect string, counts []string) string {
	if format := findForeign(func(f foreign) bool { return f.header == dialect }).format; format != "" {
		return format
	}
	if dialect == "knf" || dialect == "wcnf" {
		return dialect
	}
	// The reader names any other kind, such as "p edge 5 7".
	if dialect == "cnf" || len(dialect) > 2 && !isInteger(dialect) && len(counts) > 0 && isInteger(counts[0]) {
		return "dimacs"
	}
	return ""
}

// isOPBLine reports whether a line in lower case starts an objective or a constraint.
// It must not take the "n = 8;" of a problem's file.
func isOPBLine(line string) bool {
	return strings.ContainsAny(line, ";:x+") && patterns().opb.MatchString(line)
}

var patterns = sync.OnceValue(func() (p struct{ opb, lp *regexp.Regexp }) {
	const (
		label    = `(@\S+ |[^ :]+ ?: ?)?`
		name     = `~?[\pL_][^ ;<=>]*`
		weighted = `\d+[ *]+` + name
		bound    = ` ?[+-]? ?\d[\d.]* ?;`
	)
	p.opb = regexp.MustCompile(`^(` + strings.Join([]string{
		`(min|max) ?:.*(;|\+|x\d)`,
		label + `[+-]? ?\d+[ *]+~?x\d`,
		label + `([+-] ?` + weighted + ` ?){2}`,
		label + `[-+~\d\pL_][^;=]*[<>]=` + bound,
		label + `([-+~]|` + weighted + `|` + name + ` ?[+-]|x\d+ ?)[^;=]*=` + bound,
	}, "|") + `)`)
	p.lp = regexp.MustCompile(`(?im)^\s*(/\*|(int|bin|sec|free) +[a-z_].*;)`)
	return p
})

// A survey sums up lines of which none shows a format.
type survey struct {
	previous        []string
	marker          byte // of the last comment
	isExport        bool
	clauses, others int
	negated         bool // a clause has a negative number
	likeNoBoard     bool // a clause has a number that no list of columns has
}

// add takes the words of a line, which may be cut.
func (s *survey) add(words []string, isCut bool) {
	s.previous = words
	switch first := words[0]; {
	case strings.ContainsAny(first[:1], `c*;\`):
		s.marker = first[0]
		s.isExport = s.isExport || len(words) > 2 && words[1] == "nqsat" && words[2] == "format"
	case isClause(words):
		s.clauses++
		for _, word := range words {
			s.negated = s.negated || word[0] == '-'
			s.likeNoBoard = s.likeNoBoard || word[0] == '-' && word != "-1" || strings.Contains(word, ".")
		}
	case !isCut || s.marker == 0 && s.clauses == 0:
		s.others++
	}
}

func (s *survey) likely(isCut bool) string {
	switch {
	case s.isExport:
		return "dimacs"
	case s.others > 0:
	case s.clauses == 0 && isCut: // the comments go on
		return map[byte]string{'c': "dimacs", '*': "opb", ';': "smtlib", '\\': "lp"}[s.marker]
	case s.likeNoBoard, s.clauses > 1 && (isCut || s.negated || s.marker == 'c'):
		return "dimacs" // or soft clauses, if the reader comes to a hard one
	}
	return ""
}

// isClause reports whether the words are numbers, of which only the last is 0.
func isClause(words []string) bool {
	return len(words) > 0 && slices.Index(words, "0") == len(words)-1 &&
		!slices.ContainsFunc(words, func(word string) bool { return !isInteger(strings.TrimSuffix(word, ".0")) })
}

func isInteger(word string) bool {
	digits := strings.TrimPrefix(word, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}
