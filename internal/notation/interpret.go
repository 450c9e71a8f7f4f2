package notation

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

// interpret gives a sketch its meaning in the puzzle, and holds it to the stated side.
func (r *reader) interpret(s *sketch) (err error) {
	switch {
	case r.wantsRegions && s.syntax != grid:
		err = textio.Errorf(s.line, "this is no board of regions: give a row for each row, with a label for each cell")
	case r.wantsRegions:
		err = r.interpretRegions(s)
	case s.syntax == grid:
		err = r.interpretMarks(s)
	case s.syntax == columns:
		err = r.interpretColumns(s)
	case s.syntax == pairs, s.syntax == squares:
		err = r.interpretCells(s)
	}
	for _, side := range [...]located{r.side, r.nextSide} {
		if err == nil && side.line != 0 && side.value != s.Problem.N {
			err = textio.Errorf(s.line, "the board's side is %d, but line %d says n = %d",
				s.Problem.N, side.line, side.value)
		}
	}
	return err
}

// sideOr returns the side that the text states for the next board, or else n.
func (r *reader) sideOr(n int) int {
	if side := cmp.Or(r.side, r.nextSide); side.line != 0 {
		return side.value
	}
	return n
}

// plainHeading matches a heading that says no more than that queens follow. Its few words
// never choose between meanings: they only spare a board the doubt that any other raises.
var plainHeading = scan.NewPattern(`^\PL*((n|q|\dx\d|queen|given|puzzle|board|solution)s?(\PL+|$))*$`)

// checkHeadings refuses a problem whose meaning a title or a label could change: one
// that does not show its queens as Q, unless its own label says that they are queens.
func (r *reader) checkHeadings(f found) error {
	isPlain := plainHeading.Matches(f.label.text)
	doubtful := f.label
	if isPlain {
		doubtful = r.remark
	}
	// A number at the end of a label counts the boards. Any other may be a side, as in "10 queens:".
	hasNumber := strings.ContainsAny(strings.TrimRight(f.label.name(), digitRunes+".)"), digitRunes)
	switch saysQueens := isPlain && strings.ContainsFunc(f.label.text, unicode.IsLetter); {
	case f.doubt != "" && doubtful.line != 0 && !saysQueens:
		return doubtful.fault("may mean that " + f.doubt + `: write "Queens:" before the board if they are queens, ` +
			"or draw it with Q for a queen and # for a blocked cell; if this is only a title, put % before it")
	case f.onChessboard && hasNumber && numberIn(f.label.text) != chessSide:
		return f.label.fault(`may give the side of the board: give that on a line of its own, as in "n = 10"`)
	case !isPlain:
		r.notes.PassOver(f.label.line, []byte(f.label.text))
	}
	if f.onChessboard && (r.firstPassed.line != 0 || !isPlain || strings.ContainsAny(f.label.text, digitRunes)) {
		r.notes.Say(f.line, `chess squares are taken on the 8×8 board, unless a line such as "n = 10" gives the side`)
	}
	return nil
}

// isOtherView reports whether two boards are one, first listed and then drawn or the
// other way round.
func isOtherView(a, b *found) bool {
	if a.Problem.N != b.Problem.N || (a.syntax >= fen) == (b.syntax >= fen) ||
		len(a.Problem.Blocked)+len(b.Problem.Blocked)+len(b.Problem.Excluded) > 0 {
		return false
	}
	inOrder := func(cells []board.Cell) []board.Cell {
		return slices.SortedFunc(slices.Values(cells), func(a, b board.Cell) int {
			return cmp.Or(a.Row-b.Row, a.Col-b.Col)
		})
	}
	return slices.Equal(inOrder(a.Problem.Queens), inOrder(b.Problem.Queens)) &&
		slices.Equal(inOrder(a.black), inOrder(b.black))
}
