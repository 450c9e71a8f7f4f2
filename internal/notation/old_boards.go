package notation

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

func newPlacement(line, n int) Placement { return Placement{Line: line, N: n} }

// ReadBoards yields the boards of a text as it reads them, and stops after an error.
// n is the expected side, or 0 if unknown.
func ReadBoards(in io.Reader, form Form, n int, notes textio.Notes) iter.Seq2[Placement, error] {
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

func read(in io.Reader, form Form, n int, notes textio.Notes, emit func(Placement) error) error {
	decoded, err := textio.Text(in)
	if err != nil {
		return err
	}
	text := bufio.NewReader(decoded)
	head, _ := text.Peek(text.Size()) // a failed read fails again below
	head = bytes.TrimSpace(head)
	switch {
	case form != OneInEachRow && bytes.HasPrefix(head, []byte("{")):
		return readJSON(text, form, n, emit)
	case form == TwoArmies, form == AnyCells && hasLine(head, isCellList),
		form == OneInEachRow && hasLine(head, isRegionRow):
		return readLines(text, form, n, emit)
	}
	for p, err := range ReadSolutions(text, n, notes) {
		if err == nil {
			err = emit(p)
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
