package notation

import (
	"strings"

	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/sat/solverout"
	"github.com/nqsat/nqsat/internal/textio"
)

// refuseForeign names an archive, a formula or a SAT solver's output, by the
// first line that is no comment of theirs. It consumes nothing.
func (r *reader) refuseForeign() error {
	for line := range strings.SplitSeq(r.Ahead(), "\n") {
		line = scan.Trim(line)
		switch first, rest := cutField(strings.ToLower(scan.Head(line, scan.Window))); {
		case textio.IsBinary([]byte(line)):
			return r.Errorf("%w", textio.ErrBinary)
		case solverout.IsFormulaHeader([]byte(line)), first == "c" && strings.HasPrefix(rest, "nqsat format"):
			return r.Errorf("this is a formula (DIMACS or OPB), not a board: give it to a SAT solver, " +
				"and its output to nqsat decode")
		case first == "s" && rest == "unsatisfiable":
			return r.Errorf("this is a SAT solver's output, and it reports that there is no solution (unsatisfiable)")
		case first == "s" && (rest == "satisfiable" || rest == "unknown"), first == "v" && strings.Contains(rest, " -"):
			return r.Errorf("this is a SAT solver's output, not a board or a problem: read it with nqsat decode")
		case line != "" && !scan.StartsComment(line) && first != "c" && first != "*":
			return nil
		}
	}
	return nil
}

// "Unsat:" is one of clingo's times.
var noSolution = scan.NewPattern(`unsat([^:]|$)|no solution|^(false\.|no|inconsistent)$`)

// noteVerdict remembers text that says there is no solution, which explains a
// file without boards.
func (r *reader) noteVerdict(text string) {
	if r.noSolution == 0 && r.delivered == 0 && noSolution.Matches(text) {
		r.noSolution = r.Line
	}
}

// noBoardError says what a text without a board is.
func (r *reader) noBoardError() error {
	switch {
	case r.noSolution != 0:
		return textio.Errorf(r.noSolution, "the file reports that there is no solution (unsatisfiable), "+
			"and holds no board")
	case r.side.line != 0 && !r.wantsProblem:
		return notSolutionError(r.side.line)
	case r.side.line != 0 && !r.wantsRegions:
		return textio.Errorf(r.side.line, "nothing follows n = %d, so the file may be cut off: for an empty board, "+
			"end that line with ;", r.side.value)
	case r.firstPassed.line != 0:
		return textio.Errorf(r.firstPassed.line, "no board found: %s is in no notation that nqsat reads",
			textio.Quote(r.firstPassed.text))
	}
	return textio.Errorf(1, "there is no board in it")
}

func notSolutionError(line int) error {
	return fatal{textio.Errorf(line, "this is a problem, not a solution")}
}
