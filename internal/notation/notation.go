// Package notation reads problems and solutions in the forms that people and
// programs write, telling the form from the content. docs/notations.md is its
// manual. Data files are left to package datafile.
//
// Every line is read, or refused with a [textio.LineError], or passed over with a
// [textio.Note].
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
	// matches reports whether line, the next in the text, starts this notation.
	// The line is trimmed, and cut short if it is very long.
	matches func(r *reader, line []byte) bool
	// read consumes the notation and emits each board in it.
	read func(r *reader) error

	afterLabel bool // it may follow a label such as "Solution 3:" on its line
}

// notations is tried in order, and the first claim wins.
var notations = [...]notation{
	{matches: matchesCells, read: readCells, afterLabel: true},
	{matches: matchesData, read: readData},
	{matches: matchesFEN, read: readFEN, afterLabel: true},
	{matches: matchesSquares, read: readSquares, afterLabel: true},
	{matches: matchesGrid, read: readGrid},
	{matches: matchesBrackets, read: readBrackets, afterLabel: true},
	{matches: matchesList, read: readList, afterLabel: true},
}

// RowFirst is the note for a board of pairs, where their order matters.
const RowFirst = "each pair is taken as a row and then a column"

// ReadProblem reads a text that holds one problem, and returns it valid. Its lists
// keep the order and the repeats of the text.
func ReadProblem(in io.Reader, notes textio.Notes) (board.Problem, error) {
	var first found
	r := reader{wantProblem: true, notes: notes, deliver: func(f found) error {
		switch {
		case f.fault != nil:
			return f.fault
		case first.line != 0:
			return textio.Errorf(f.line, "a second board, after the one at line %d: a problem file holds one", first.line)
		}
		if err := f.Validate(); err != nil {
			return &textio.LineError{Line: f.line, Err: err}
		}
		if f.form == pairs {
			notes.Say(f.line, RowFirst)
		}
		first = f
		return nil
	}}
	if err := r.readAll(in); err != nil {
		return board.Problem{}, err
	}
	return first.Problem, nil
}

// A Placement is a board that claims to be a solution. Nothing about it is
// checked: it may lack queens, and they may be off the board.
type Placement struct {
	Line   int    // where it starts, from 1
	Label  string // what the text calls it, if anything
	N      int    // its side as written, which may not be the one expected
	Queens []board.Cell
	Black  []board.Cell
	Pairs  bool // it was written as pairs: see [RowFirst]

	// Fault says why the board cannot be read. If it is set, only Line and Label are.
	Fault error
}

// ReadSolutions yields the boards of a text as it reads them, and goes on past one
// that cannot be read. The caller owns each. An error comes last, and is about the
// text as a whole, such as that it holds no board.
//
// n is the expected side, or 0 if unknown. Only squares and pairs need it.
func ReadSolutions(in io.Reader, n int, notes textio.Notes) iter.Seq2[Placement, error] {
	return func(yield func(Placement, error) bool) {
		r := reader{expectedSide: n, notes: notes, deliver: func(f found) error {
			if !yield(Placement{Line: f.line, Label: f.label.name(), N: f.N, Queens: f.Queens, Pairs: f.form == pairs, Fault: f.fault}, nil) {
				return fatal{errStopped}
			}
			return nil
		}}
		if err := r.readAll(in); err != nil && !errors.Is(err, errStopped) {
			yield(Placement{}, err)
		}
	}
}

// A Form says what a puzzle's boards look like.
type Form uint8

// The forms.
const (
	OneInEachRow Form = iota
	AnyCells
	TwoArmies
)

// Regions is a board that is divided into as many regions as it has rows.
type Regions struct {
	Problem board.Problem // N, and any queens and blocked cells that the file shows
	Of      []int         // the region of each cell, row by row, from 0
	Labels  []string      // of each region, as the file has it
}
