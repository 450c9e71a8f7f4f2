// Package notation reads problems and solutions in the forms that people and
// programs write, telling the form from the content, and writes problems in the
// forms of CSPLib. docs/notations.md is its manual.
//
// A fault in the text is a [textio.LineError].
package notation

import (
	"errors"
	"io"
	"iter"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// A notation is one way to write boards down.
type notation struct {
	// claims reports whether line, the next in the text, starts this notation.
	// The line is trimmed, and cut short if it is very long.
	claims func(r *reader, line []byte) bool
	// read consumes the notation and emits each board in it.
	read func(r *reader) error

	wholeFile  bool // it is a problem's data file, with nothing before or after
	afterLabel bool // it may follow a label such as "Solution 3:"
}

// notations is tried in order, and the first claim wins.
var notations = [...]notation{
	{claims: claimsParameters, read: readParameters, wholeFile: true},
	{claims: claimsFacts, read: readFacts, wholeFile: true},
	{claims: claimsFEN, read: readFEN, afterLabel: true},
	{claims: claimsSquares, read: readSquares, afterLabel: true},
	{claims: claimsGrid, read: readGrid},
	{claims: claimsBrackets, read: readBrackets, afterLabel: true},
	{claims: claimsList, read: readList, afterLabel: true},
}

// ReadProblem reads a text that holds one problem, and returns it valid. Its
// lists keep the order and the repeats of the text.
func ReadProblem(in io.Reader) (board.Problem, error) {
	var problem board.Problem
	firstLine := 0
	r := reader{wantProblem: true, found: func(line int, p board.Problem) error {
		if firstLine != 0 {
			return textio.Errorf(line, "a second board, after the one at line %d: a problem file holds one", firstLine)
		}
		if err := p.Validate(); err != nil {
			return &textio.LineError{Line: line, Err: err}
		}
		problem, firstLine = p, line
		return nil
	}}
	if err := r.readAll(in); err != nil {
		return board.Problem{}, err
	}
	if firstLine == 0 {
		return board.Problem{}, textio.Errorf(1, "no problem found: the text is empty, or holds no board")
	}
	return problem, nil
}

// A Placement is a board that claims to be a solution. Nothing about it is
// checked: it may lack queens, and they may be off the board.
type Placement struct {
	Line   int // where it starts, from 1
	N      int // its side as written, which may not be the one expected
	Queens []board.Cell
}

// ReadSolutions yields the boards of a text as it reads them, and stops after an
// error. The caller owns each. A text that is empty, or says in JSON that there
// is no solution, yields nothing.
//
// n is the expected side, or 0 if unknown. Only chess squares need it.
func ReadSolutions(in io.Reader, n int) iter.Seq2[Placement, error] {
	return func(yield func(Placement, error) bool) {
		r := reader{expectedSide: n, found: func(line int, p board.Problem) error {
			if !yield(Placement{Line: line, N: p.N, Queens: p.Queens}, nil) {
				return errStopped
			}
			return nil
		}}
		if err := r.readAll(in); err != nil && !errors.Is(err, errStopped) {
			yield(Placement{}, err)
		}
	}
}
