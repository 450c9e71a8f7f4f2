package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/textio"
)

// A judge checks boards against the rules of one problem, and not whether they are
// optimal. If no side is given, each board is judged at its own.
type judge struct {
	spec   catalog.Spec
	fixedN int // 0 if no side is given
	traits kind.Traits
	verify func(kind.Answer) error
}

// newJudge takes nil if neither a file nor a side is given.
func newJudge(spec catalog.Spec, problem kind.Problem) (j *judge, err error) {
	j = &judge{spec: spec}
	if problem == nil {
		j.traits, err = spec.AnySide()
		return j, err
	}
	if j.use(problem); j.traits.IsFromFile() {
		return nil, errors.New("--problem takes a board's problem, not a formula")
	}
	j.fixedN = j.traits.N
	return j, nil
}

func (j *judge) use(p kind.Problem) { j.traits, j.verify = p.Traits(), p.Verifier() }

// verdicts reads the boards of one file, and yields a verdict on each. An error comes
// last, and is about the whole file. A board repeats only one of the same file, since
// two people may well hand in the same solution.
func (j *judge) verdicts(in io.Reader, notes textio.Notes) iter.Seq2[verdict, error] {
	return func(yield func(verdict, error) bool) {
		seen, saidOrder := map[kind.Key]int{}, false
		for placement, err := range notation.ReadBoards(in, j.traits.Form, j.fixedN, notes) {
			v := verdict{line: placement.Line, label: placement.Label}
			if err == nil && placement.Fault == nil && placement.N == 0 {
				err = textio.Errorf(placement.Line, "a list of cells does not tell the side of the board: give -n N")
			}
			if err == nil {
				v.outcome, v.fault = j.check(placement, seen)
			}
			if placement.Pairs && !j.traits.Plain && !saidOrder {
				notes.Say(placement.Line, notation.RowFirst)
				saidOrder = true
			}
			if !yield(v, err) {
				return
			}
		}
	}
}

func (j *judge) check(placement notation.Placement, lineOf map[kind.Key]int) (outcome, error) {
	if placement.Fault != nil {
		return unreadable, placement.Fault
	}
	if j.fixedN == 0 && (placement.N != j.traits.N || j.verify == nil) {
		j.spec.N = placement.N
		p, err := j.spec.Alone()
		if err != nil {
			return unreadable, &textio.LineError{Line: placement.Line, Err: err}
		}
		j.use(p)
	}
	if placement.N != j.traits.N {
		return invalid, fmt.Errorf("its side is %d, not %d", placement.N, j.traits.N)
	}
	answer := j.traits.BoardOf(placement.Queens, placement.Black)
	if err := j.verify(answer); err != nil {
		return invalid, err
	}
	key := j.traits.Key(answer, nil)
	if line, isRepeat := lineOf[key]; isRepeat {
		return repeated, fmt.Errorf("it repeats the board at line %d", line)
	}
	lineOf[key] = placement.Line
	return valid, nil
}
