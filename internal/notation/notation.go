// Package notation reads problems and solutions in the forms that people and
// programs write, telling the form from the content. docs/notations.md is its manual.
//
// One reader serves every puzzle, in three stages:
//
//  1. It splits the text into blocks, each with its line and label (split*.go).
//  2. It parses a block into a sketch, which has only what is written (parse*.go).
//  3. It interprets the sketch as a board of the puzzle (interpret*.go).
//
// The stages run a block at a time, so a text may hold any number of boards. reader.go
// has the loop and what passes between them, and words.go the small items that all share.
//
// Every line is read, or refused with a [textio.LineError], or passed over with a
// [textio.Note].
package notation

import (
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// RowFirst is the note for a board of pairs, where their order matters.
const RowFirst = "each pair is taken as a row and then a column"

// ReadProblem reads a text that holds one problem of N-queens, and returns it valid.
// Its lists keep the order and the repeats of the text.
func ReadProblem(in io.Reader, notes textio.Notes) (board.Problem, error) {
	r := reader{wantsProblem: true, notes: notes}
	f, err := r.readOne(in)
	if err == nil {
		err = r.checkHeadings(f)
	}
	if err != nil {
		return board.Problem{}, err
	}
	if f.syntax == pairs {
		notes.Say(f.line, RowFirst)
	}
	return f.Problem, nil
}

// Regions is a board that is divided into as many regions as it has rows.
type Regions struct {
	Problem board.Problem // N, and any queens and blocked cells that the file shows
	Of      []int         // the region of each cell, row by row, from 0
	Labels  []string      // of each region, as the file has it
}

// ReadRegions reads a text that holds one board, with the label of a region in each
// cell. The regions are numbered in the order of their labels.
func ReadRegions(in io.Reader, notes textio.Notes) (Regions, error) {
	r := reader{wantsProblem: true, wantsRegions: true, notes: notes}
	f, err := r.readOne(in)
	if f.label.line != 0 {
		notes.PassOver(f.label.line, []byte(f.label.text))
	}
	return f.Regions, err
}

// A Form says what a puzzle's solutions look like.
type Form uint8

// The forms.
const (
	OneInEachRow Form = iota
	AnyCells
	TwoArmies
)

// A Placement is a board that claims to be a solution. Nothing about it is
// checked: it may lack queens, and they may be off the board.
type Placement struct {
	Line          int          // where it starts, from 1
	Label         string       // what the text calls it, if anything
	N             int          // 0 if neither the text nor the caller tells the side
	Queens, Black []board.Cell // Queens are the white ones, if there are two armies
	Pairs         bool         // it was written as pairs: see [RowFirst]

	// Fault says why the board cannot be read. If it is set, only Line and Label are.
	Fault error
}

// errStopped ends the reading when the caller wants no more boards.
var errStopped = errors.New("stopped")

// ReadBoards yields the boards of a text as it reads them, and goes on past one that
// cannot be read. The caller owns each. An error comes last, and is about the text as
// a whole, such as that it holds no board.
//
// n is the expected side, or 0 if unknown. Only squares and pairs need it.
func ReadBoards(in io.Reader, form Form, n int, notes textio.Notes) iter.Seq2[Placement, error] {
	return func(yield func(Placement, error) bool) {
		r := reader{form: form, expectedSide: n, notes: notes}
		r.deliver = func(f *found) error {
			p := Placement{Line: f.line, Label: strings.Clone(f.label.name()), Fault: f.fault}
			if f.fault == nil {
				p.N, p.Queens, p.Black, p.Pairs = f.Problem.N, f.Problem.Queens, f.black, f.syntax == pairs
			}
			if !yield(p, nil) {
				return errStopped
			}
			return nil
		}
		if err := r.readAll(in); err != nil && !errors.Is(err, errStopped) {
			yield(Placement{}, err)
		}
	}
}

// readOne returns the only board of a text, which is valid.
func (r *reader) readOne(in io.Reader) (found, error) {
	var only found
	r.deliver = func(f *found) error {
		switch {
		case f.fault != nil:
			return f.fault
		case only.line != 0:
			return textio.Errorf(f.line, "a second board, after the one at line %d: a problem file holds one",
				only.line)
		}
		if err := f.Problem.Validate(); err != nil {
			return &textio.LineError{Line: f.line, Err: err}
		}
		only = *f
		return nil
	}
	if err := r.readAll(in); err != nil {
		return found{}, err
	}
	return only, nil
}
