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
	maxFaultsInARow = 100 // after which the text is taken to hold no boards
	chessSide       = 8
	maxFiles        = 26
)

// A syntax is a way to write a board down.
type syntax uint8

const (
	nothing syntax = iota
	skipped        // text that is passed over, which the label has
	boards         // a list of boards, each of which has its own sketch
	onePair        // {"row": 1, "col": 2}, in numbers
	data
	columns
	pairs
	squares
	fen // this and the next are drawings
	grid
)

// A sketch is a block of text that is parsed, but not yet given a meaning.
type sketch struct {
	line   int
	label  label
	syntax syntax
	fault  error

	problem board.Problem // of a data file or a FEN
	black   []board.Cell  // of a FEN
	numbers []int32       // the columns
	layout                // of a grid

	// Pairs and squares, as they are written.
	cells       map[string]*[]board.Cell // by predicate
	count       int
	least, most scan.Located // of their numbers
	side        int          // the largest that an atom gives
	parted      bool         // a slash stands among them
	fromOne     bool         // they are written as nqsat writes them
	unsigned    bool         // some square has no Q before it
}

// bare returns the pairs or squares that have no predicate.
func (s *sketch) bare() []board.Cell {
	if cells := s.cells[""]; cells != nil {
		return *cells
	}
	return nil
}

// A found is a board, or a fault in its place.
type found struct {
	Regions
	black  []board.Cell
	line   int
	label  label
	syntax syntax
	unsure string // if it does not show its queens as Q: what a heading could say of it
	fault  error
}

// A tally is what the boards so far leave for those to come.
type tally struct {
	delivered, faultsInARow int
	current, previous       found // previous is the last board, if the next may be another view of it
	lastSide                int
	statedSide              scan.Located // that the last board was held to
	base                    scan.Located // that the last pairs showed
	isUnderKnownKey         bool         // some board stood under a key such as "solution"
	firstPassed             label
	noSolutionLine          int // where the text says that there is none
}

// passOver reports text that is not read.
func (r *reader) passOver(line int, text []byte) error {
	return r.send(&sketch{line: line, syntax: skipped, label: label{line: line, text: string(text[:min(len(text), 64)])}})
}

// send interprets a sketch and hands the board over. It returns only fatal errors.
func (r *reader) send(s *sketch) error {
	if s.label.line == 0 {
		s.label = r.label
	}
	switch {
	case r.Err() != nil && r.AtEnd():
		return fatal{r.Err()}
	case r.held != nil:
		return r.hold(r.held, s)
	case s.syntax == skipped:
		r.firstPassed = cmp.Or(r.firstPassed, s.label)
		r.notes.PassOver(s.line, []byte(s.label.text))
		return nil
	}
	f := &r.current
	*f = found{line: s.line, label: s.label, syntax: s.syntax, fault: s.fault}
	if f.fault == nil {
		f.fault = r.interpret(s, f)
	}
	isRepeat := f.fault == nil && isOtherView(&r.previous, f)
	r.label.used, r.lastLabel = true, cmp.Or(s.label, r.lastLabel)
	r.previous, r.nextSide = found{}, scan.Located{}
	switch {
	case isRepeat:
		return nil
	case f.fault == nil:
		r.previous, r.lastSide, r.faultsInARow = *f, f.Problem.N, 0
		r.MarkProgress()
	case r.faultsInARow == maxFaultsInARow:
		return fatal{textio.Errorf(f.line, "over %d boards in a row cannot be read, so the rest is left unread",
			maxFaultsInARow)}
	default:
		r.faultsInARow++
	}
	r.delivered++
	if err := r.deliver(f); err != nil {
		return fatal{err}
	}
	return nil
}

// interpret gives a sketch its meaning in the puzzle, and holds it to the stated side.
func (r *reader) interpret(s *sketch, f *found) (err error) {
	switch {
	case r.wantsRegions && s.syntax != grid:
		err = textio.Errorf(s.line, "this is no board of regions: give a row for each row, with a label for each cell")
	case r.wantsRegions:
		err = r.interpretRegions(s, f)
	case s.syntax == grid:
		err = r.interpretMarks(s, f)
	case s.syntax == columns:
		err = r.interpretColumns(s, f)
	case s.syntax == pairs, s.syntax == squares:
		err = r.interpretCells(s, f)
	default:
		f.Problem, f.black = s.problem, s.black
	}
	if r.isUnderKnownKey {
		f.unsure = ""
	}
	r.statedSide = cmp.Or(r.side, r.nextSide)
	for _, side := range [...]scan.Located{r.side, r.nextSide} {
		if err == nil && side.Line != 0 && side.Value != f.Problem.N {
			err = textio.Errorf(s.line, "the board's side is %d, but line %d says n = %d", f.Problem.N, side.Line, side.Value)
		}
	}
	return err
}

// sideOr returns the side that the text states for the next board, or else n.
func (r *reader) sideOr(n int) int {
	if side := cmp.Or(r.side, r.nextSide); side.Line != 0 {
		return side.Value
	}
	return n
}

// interpretColumns puts a queen in the listed column of each row.
//
// The list counts from 0 if it holds 0 and not n. One that holds both or neither is
// wrong from either base, so the choice only shapes the verifier's message.
func (r *reader) interpretColumns(s *sketch, f *found) error {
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
		return textio.Errorf(s.line, "a list of numbers is a problem only if it has each of four or more columns once, "+
			"and not in order: the file may be cut off; to give some queens, draw the board")
	}
	f.Problem, f.unsure = board.Problem{N: n, Queens: make([]board.Cell, n)}, "the listed cells are not queens"
	for row, col := range s.numbers {
		f.Problem.Queens[row] = board.Cell{Row: row, Col: int(col) - base}
	}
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
	byName := map[string][]board.Cell{}
	for _, name := range slices.Sorted(maps.Keys(s.cells)) {
		if lower := strings.ToLower(name); byName[lower] != nil {
			byName[lower] = append(byName[lower], *s.cells[name]...)
		} else if !strings.HasPrefix(lower, "block") && !strings.HasPrefix(lower, "-") {
			byName[lower] = *s.cells[name]
		}
	}
	names := slices.Sorted(maps.Keys(byName))
	switch {
	case form == TwoArmies && s.parted:
		return byName[""], byName["black"], nil
	case form == TwoArmies && slices.Contains(names, "white") && slices.Contains(names, "black"):
		return byName["white"], byName["black"], nil
	case form == TwoArmies || s.parted:
		return nil, nil, armiesError(s.line)
	case len(names) == 0:
		return nil, nil, textio.Errorf(s.line, "this is a problem, not a solution: no atom places a queen")
	case len(names) == 1:
		return byName[names[0]], nil, nil
	}
	known := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, "q") })
	if len(known) != 1 {
		return nil, nil, textio.Errorf(s.line, "the board is ambiguous: %s or %s may place the queens; "+
			"show only one of them",
			textio.Quote(names[0]), textio.Quote(names[1]))
	}
	return byName[known[0]], nil, nil
}

// interpretCells places pairs or squares, neither of which say how large the board is.
// One with a queen in each row has as many rows as queens.
func (r *reader) interpretCells(s *sketch, f *found) (err error) {
	if f.Problem.Queens, f.black, err = s.armies(r.form); err != nil {
		return err
	}
	queens, least, most := f.Problem.Queens, 1, 0
	for _, army := range [...][]board.Cell{queens, f.black} {
		for _, c := range army {
			least, most = min(least, c.Row, c.Col), max(most, c.Row, c.Col)
		}
	}
	stated, base := r.sideOr(cmp.Or(s.side, r.expectedSide)), 1
	if s.syntax == pairs {
		base, err = r.baseOf(s, stated, len(queens), least, most)
	} else if r.wantsProblem {
		stated = cmp.Or(stated, chessSide)
	}
	n := stated
	if n == 0 && r.form == OneInEachRow {
		n = max(len(queens), most+1-base)
	}
	switch {
	case err != nil:
		return err
	case s.syntax == squares && n > maxFiles:
		return textio.Errorf(s.line, "a side of %d is %w for chess squares: the limit is %d; use a list of columns", n,
			board.ErrTooLarge, maxFiles)
	case s.syntax == squares && r.wantsProblem && most > n:
		return textio.Errorf(s.line, `a square is off the %d×%[1]d board: give the side on a line above, as in "n = %d"`,
			n, most)
	case s.syntax == pairs:
		f.unsure = "the pairs are not queens, or have another base"
	case s.unsigned:
		f.unsure = "the squares are not queens"
	}
	for _, army := range [...][]board.Cell{queens, f.black} {
		for i, c := range army {
			if army[i] = (board.Cell{Row: c.Row - base, Col: c.Col - base}); s.syntax == squares {
				army[i].Row = n - c.Row // rank 1 is at the bottom
			}
		}
	}
	f.Problem.N = n
	return nil
}

// baseOf tells whether pairs count from 0 or 1: from 0 if they hold 0 and not n. Where a
// solution need not show it, they count as the last pairs that did, or else from 1.
func (r *reader) baseOf(s *sketch, stated, count, least, most int) (base int, err error) {
	n := cmp.Or(stated, max(count, most))
	if base = 1; least == 0 && (most != cmp.Or(stated, count) || stated == 0 && r.form != OneInEachRow) {
		base = 0
	}
	switch isShown := base == 0 || least > 0 && most == n; {
	case !r.wantsProblem && scan.IsOneOf([]byte(s.label.name()), "init", "blocks", "blocked", "diags"):
		return 0, textio.Errorf(s.line, "this is a problem's data, not a solution")
	case r.wantsProblem && (!isShown || stated == 0 && count < n),
		stated == 0 && r.form == OneInEachRow && count == 1 && s.cells[""] != nil:
		return 0, textio.Errorf(s.line, "the pairs do not show the side of the board, or their base: "+
			"whether they count from 0 or from 1; draw the board, or use a CSPLib form")
	case r.wantsProblem && count < s.count:
		return 0, textio.Errorf(s.line, "a problem is either queens or block facts: to give both, draw the board")
	case r.form == OneInEachRow:
	case isShown:
		r.base = scan.Located{Value: base, Line: s.line}
	case r.base.Line != 0 && r.base.Value == 0 && least > 0:
		base = 0
	case r.base.Line == 0 && !s.fromOne && stated != 0 && s.count > 0:
		r.base = scan.Located{Value: 1, Line: s.line}
		r.notes.Say(s.line, "the pairs hold neither 0 nor n, so they are taken to count from 1")
	}
	return base, nil
}

// isOtherView reports whether two boards are one, first listed and then drawn or the
// other way round.
func isOtherView(a, b *found) bool {
	if a.line == 0 || a.Problem.N != b.Problem.N || (a.syntax >= fen) == (b.syntax >= fen) ||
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
