package notation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

const (
	chessSide = 8
	maxFiles  = 26
)

// interpretColumns puts a queen in the listed column of each row.
//
// The list counts from 0 if it holds 0 and not n. One that holds both or neither is
// wrong from either base, so the choice only shapes the verifier's message.
func (r *reader) interpretColumns(s *sketch) error {
	n, base := len(s.numbers), 1
	if slices.Contains(s.numbers, 0) && !slices.Contains(s.numbers, int32(n)) {
		base = 0
	}
	switch {
	case r.form == TwoArmies || s.parted:
		return armiesError(s.line)
	case r.wantsProblem && n == 1:
		return textio.Errorf(s.line, `a lone number is no problem: if it is the side, write "n = %d"`, s.numbers[0])
	case r.wantsProblem && !isWholeBoard(s.numbers, base):
		return textio.Errorf(s.line, "a list of numbers is a problem only if it has each of four or more columns "+
			"once, and not in order: the file may be cut off; to give some queens, draw the board")
	}
	queens := make([]board.Cell, n)
	for row, col := range s.numbers {
		queens[row] = board.Cell{Row: row, Col: int(col) - base}
	}
	s.Problem, s.doubt = board.Problem{N: n, Queens: queens}, "the listed cells are not queens"
	return nil
}

// isWholeBoard reports whether cols is a permutation, and one that cannot be the
// start of a drawn board: its column numbers, or the first cells in 0 and 1.
func isWholeBoard(cols []int32, base int) bool {
	seen := make([]bool, len(cols))
	for _, col := range cols {
		i := int(col) - base
		if i < 0 || i >= len(seen) || seen[i] {
			return false
		}
		seen[i] = true
	}
	return len(cols) >= 4 && !slices.IsSorted(cols)
}

func armiesError(line int) error {
	return textio.Errorf(line, `a list of cells has a slash between two armies, and only there; `+
		`in JSON they are "white" and "black"`)
}

// armies picks the predicates that place the queens: never by whether that makes a solution.
func (s *sketch) armies(form Form) (white, black []board.Cell, err error) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(s.atoms)), func(name string) bool {
		return strings.HasPrefix(name, "block") || strings.HasPrefix(name, "-")
	})
	switch {
	case s.parted == (form == TwoArmies) && (s.parted || s.cells != nil) && len(names) == 0:
		return s.cells, s.black, nil
	case s.cells != nil && len(names) > 0:
		return nil, nil, textio.Errorf(s.line, "the board mixes pairs with %s atoms", textio.Quote(names[0]))
	case form == TwoArmies && !s.parted && slices.Contains(names, "white") && slices.Contains(names, "black"):
		return s.atoms["white"], s.atoms["black"], nil
	case form == TwoArmies || s.parted:
		return nil, nil, armiesError(s.line)
	case len(names) == 0:
		return nil, nil, textio.Errorf(s.line, "this is a problem, not a solution: no atom places a queen")
	}
	known := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return len(names) > 1 && !strings.HasPrefix(name, "q")
	})
	if len(known) != 1 {
		return nil, nil, textio.Errorf(s.line, "the board is ambiguous: %s or %s may place the queens; "+
			"show only one of them", textio.Quote(names[0]), textio.Quote(names[1]))
	}
	return s.atoms[known[0]], nil, nil
}

// interpretCells places pairs or squares, neither of which say how large the board is.
// One with a queen in each row has as many rows as queens.
func (r *reader) interpretCells(s *sketch) (err error) {
	if s.Problem.Queens, s.black, err = s.armies(r.form); err != nil {
		return err
	}
	armies, least, most := [...][]board.Cell{s.Problem.Queens, s.black}, 1, 0
	for _, army := range armies {
		for _, c := range army {
			least, most = min(least, c.Row, c.Col), max(most, c.Row, c.Col)
		}
	}
	n, base := r.sideOr(cmp.Or(s.side, r.expectedSide)), 1
	if s.syntax == pairs {
		base, err = r.baseOf(s, n, least, most)
	} else if r.wantsProblem && n == 0 {
		n, s.onChessboard = chessSide, true
	}
	if n == 0 && r.form == OneInEachRow {
		n = max(len(s.Problem.Queens), most+1-base)
	}
	switch {
	case err != nil:
		return err
	case s.syntax == pairs:
		s.doubt = "the pairs are not queens, or have another base"
	case n > maxFiles:
		return textio.Errorf(s.line, "a side of %d is %w for chess squares: the limit is %d; use a list of columns", n,
			board.ErrTooLarge, maxFiles)
	case r.wantsProblem && most > n:
		return textio.Errorf(s.line, `a square is off the %d×%[1]d board: give the side on a line above, `+
			`as in "n = %d"`, n, most)
	case s.unsigned:
		s.doubt = "the squares are not queens"
	}
	for _, army := range armies {
		for i, c := range army {
			if army[i] = (board.Cell{Row: c.Row - base, Col: c.Col - base}); s.syntax == squares {
				army[i].Row = n - c.Row // rank 1 is at the bottom
			}
		}
	}
	s.Problem.N = n
	return nil
}

// baseOf tells whether pairs count from 0 or 1: from 0 if they hold 0 and not n. Where a
// solution need not show it, they count as the last pairs that did, or else from 1.
func (r *reader) baseOf(s *sketch, stated, least, most int) (base int, err error) {
	count := len(s.Problem.Queens)
	n := cmp.Or(stated, max(count, most))
	if base = 1; least == 0 && (most != cmp.Or(stated, count) || stated == 0 && r.form != OneInEachRow) {
		base = 0
	}
	switch isShown := base == 0 || least > 0 && most == n; {
	case !r.wantsProblem && scan.IsOneOf(s.label.name(), "init", "blocks", "blocked", "diags"):
		return 0, textio.Errorf(s.line, "this is a problem's data, not a solution")
	case r.wantsProblem && (!isShown || stated == 0 && count < n),
		stated == 0 && r.form == OneInEachRow && count == 1 && s.cells != nil:
		return 0, textio.Errorf(s.line, "the pairs do not show the side of the board, or their base: "+
			"whether they count from 0 or from 1; draw the board, or use a CSPLib form")
	case r.wantsProblem && count < s.count:
		return 0, textio.Errorf(s.line, "a problem is either queens or block facts: to give both, draw the board")
	case r.form == OneInEachRow:
	case isShown:
		r.base = located{base, s.line}
	case r.base.line != 0 && r.base.value == 0 && least > 0:
		base = 0
	case r.base.line == 0 && !s.fromOne && stated != 0 && s.count > 0:
		r.base = located{1, s.line}
		r.notes.Say(s.line, "the pairs hold neither 0 nor n, so they are taken to count from 1")
	}
	return base, nil
}
