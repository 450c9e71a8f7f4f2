// Package boards reads the boards that claim to solve a puzzle. It knows the
// forms that only the puzzles have, and leaves the rest to package notation.
package boards

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/textio"
)

// A Placement is a board as it was written. Nothing about it is checked.
type Placement struct {
	notation.Placement // its N is 0 if neither the text nor the caller tells
	Black              []board.Cell
}

func newPlacement(line, n int) Placement {
	return Placement{Placement: notation.Placement{Line: line, N: n}}
}

// Board returns the queens.
func (p Placement) Board() puzzle.Position { return puzzle.Position{Queens: p.Queens, Black: p.Black} }

// errStopped ends the reading when the caller has had enough.
var errStopped = errors.New("stopped")

// Read yields the boards of a text as it reads them, and stops after an error.
// n is the expected side, or 0 if unknown.
func Read(in io.Reader, form puzzle.Form, n int, notes textio.Notes) iter.Seq2[Placement, error] {
	return func(yield func(Placement, error) bool) {
		found := false
		err := read(in, form, n, notes, func(p Placement) error {
			if found = true; !yield(p, nil) {
				return errStopped
			}
			return nil
		})
		if err == nil && !found {
			err = errors.New("there is no board in it")
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Placement{}, err)
		}
	}
}

func read(in io.Reader, form puzzle.Form, n int, notes textio.Notes, emit func(Placement) error) error {
	decoded, err := textio.Text(in)
	if err != nil {
		return err
	}
	text := bufio.NewReader(decoded)
	head, _ := text.Peek(text.Size()) // a failed read fails again below
	head = bytes.TrimSpace(head)
	switch {
	case form != puzzle.OneInEachRow && bytes.HasPrefix(head, []byte("{")):
		return readJSON(text, form, n, emit)
	case form == puzzle.TwoArmies, form == puzzle.AnyCells && hasLine(head, isCellList),
		form == puzzle.OneInEachRow && hasLine(head, isRegionRow):
		return readLines(text, form, n, emit)
	}
	for p, err := range notation.ReadSolutions(text, n, notes) {
		if err == nil {
			err = emit(Placement{Placement: p})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func hasLine(text []byte, matches func(string) bool) bool {
	for line := range strings.FieldsFuncSeq(string(text), func(c rune) bool { return c == '\n' || c == '\r' }) {
		if matches(line) {
			return true
		}
	}
	return false
}
