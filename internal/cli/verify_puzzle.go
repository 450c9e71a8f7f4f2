package cli

import (
	"fmt"
	"io"
	"iter"

	"github.com/nqsat/nqsat/internal/cli/source"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/boards"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/textio"
)

// A puzzleJudge checks boards against the rules of a puzzle, and not whether they
// are optimal. If no side is given, each board is judged at its own.
type puzzleJudge struct {
	engine.Puzzle
	fixedN int // 0 if no side is given
}

func newPuzzleJudge(spec source.Spec, problem engine.Problem) (_ judge, err error) {
	fixedN := 0
	if problem != nil {
		fixedN = problem.Side()
	} else {
		spec.N = puzzle.MaxN // to refuse at once what no side would mend
		if problem, err = spec.Alone(); err != nil {
			return nil, err
		}
	}
	return puzzleJudge{problem.(engine.Puzzle), fixedN}.verdicts, nil
}

func (j puzzleJudge) verdicts(in io.Reader, notes textio.Notes) iter.Seq2[verdict, error] {
	return func(yield func(verdict, error) bool) {
		seen, saidOrder := newSolutionSet(), false
		for placement, err := range boards.Read(in, j.Form, j.fixedN, notes) {
			v := verdict{line: placement.Line, label: placement.Label}
			if err == nil && placement.Fault == nil && placement.N == 0 {
				err = textio.Errorf(placement.Line, "a list of cells does not tell the side of the board: give -n N")
			}
			if err == nil {
				v.outcome, v.fault = j.check(placement, seen)
			}
			if placement.Pairs && j.Problem.Regions != nil && !saidOrder {
				notes.Say(placement.Line, notation.RowFirst)
				saidOrder = true
			}
			if !yield(v, err) {
				return
			}
		}
	}
}

func (j puzzleJudge) check(placement boards.Placement, seen *solutionSet) (outcome, error) {
	p, b := j.Problem, placement.Board()
	switch p.N = placement.N; {
	case placement.Fault != nil:
		return unreadable, placement.Fault
	case j.fixedN != 0 && p.N != j.fixedN:
		return invalid, fmt.Errorf("its side is %d, not %d", p.N, j.fixedN)
	}
	if err := j.Validate(p); err != nil {
		return unreadable, err
	}
	if err := j.Puzzle.Puzzle.Verify(p, b); err != nil {
		return invalid, err
	}
	if line, isRepeat := seen.add(append(b.Numbers(p.N), p.N), placement.Line); isRepeat {
		return repeated, fmt.Errorf("it repeats the board at line %d", line)
	}
	return valid, nil
}
