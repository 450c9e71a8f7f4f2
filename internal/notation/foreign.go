package notation

import (
	"bytes"

	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/sat/solverout"
	"github.com/nqsat/nqsat/internal/textio"
)

// refuseForeign names an archive, a formula or a SAT solver's output, by the
// first line that is no comment of theirs. It consumes nothing.
func (r *reader) refuseForeign() error {
	for line := range bytes.Lines(r.Ahead()) {
		line = scan.Trim(bytes.TrimSuffix(line, []byte("\n")))
		first, rest := cutField(line)
		switch {
		case textio.IsBinary(line):
			return r.Errorf("%w", textio.ErrBinary)
		case solverout.IsFormulaHeader(line), scan.IsOneOf(first, "c") && bytes.HasPrefix(rest, []byte("nqsat format")):
			return r.Errorf("this is a formula (DIMACS or OPB), not a board: give it to a SAT solver, " +
				"and its output to nqsat decode")
		case scan.IsOneOf(first, "s") && scan.IsOneOf(rest, "unsatisfiable"):
			return r.Errorf("this is a SAT solver's output, and it reports that there is no solution (unsatisfiable)")
		case scan.IsOneOf(first, "s") && scan.IsOneOf(rest, "satisfiable", "unknown"),
			scan.IsOneOf(first, "v") && bytes.Contains(rest, []byte(" -")):
			return r.Errorf("this is a SAT solver's output, not a board or a problem: read it with nqsat decode")
		case len(line) > 0 && !scan.StartsComment(line) && !scan.IsOneOf(first, "c", "*"):
			return nil
		}
	}
	return nil
}

// noteVerdict remembers text that says there is no solution, which explains a
// file without boards.
func (r *reader) noteVerdict(text []byte) {
	if r.noSolutionLine == 0 && r.delivered == 0 && saysNone(text) {
		r.noSolutionLine = r.Line
	}
}

// "Unsat:" is one of clingo's times.
var saysNone = pattern(`unsat([^:]|$)|no solution|^(false\.|no|inconsistent)$`).Match

// noBoardError says what a text without a board is.
func (r *reader) noBoardError() error {
	switch {
	case r.noSolutionLine != 0:
		return textio.Errorf(r.noSolutionLine, "the file reports that there is no solution (unsatisfiable), "+
			"and holds no board")
	case r.side.Line != 0 && !r.wantsProblem:
		return notSolutionError(r.side.Line)
	case r.side.Line != 0 && !r.wantsRegions:
		return textio.Errorf(r.side.Line, "nothing follows n = %d, so the file may be cut off: for an empty board, "+
			"end that line with ;", r.side.Value)
	case r.firstPassed.line != 0:
		return textio.Errorf(r.firstPassed.line, "no board found: %s is in no notation that nqsat reads",
			textio.Quote(r.firstPassed.text))
	}
	return textio.Errorf(1, "there is no board in it")
}

func notSolutionError(line int) error {
	return fatal{textio.Errorf(line, "this is a problem, not a solution")}
}
