package notation

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// A markSet has a bit for each kind of character that is drawn in a cell.
type markSet uint16

const (
	queen markSet = 1 << iota
	one
	cross // the two-faced X
	star  // and *
	black
	blocked
	dot
	dash
	underscore
	zero
	blank // an empty field
	stray

	emptyMarks = dot | dash | underscore | zero | blank
)

// markOf returns the mark that c is, or 0 for a gap.
func markOf(c rune, form Form) markSet {
	switch c {
	case '.', '·', '◦':
		return dot
	case '-':
		return dash
	case '_':
		return underscore
	case '0':
		return zero
	case '1':
		return one
	case 'X', 'x':
		return cross
	case '*', '•':
		return star
	case '#', '/', '\\':
		return blocked
	case '␣':
		return blank
	}
	switch {
	case form == TwoArmies && (c == 'B' || c == 'b' || c == '♛'):
		return black
	case c == '♕', c == '♛', form == TwoArmies && (c == 'W' || c == 'w'),
		form != TwoArmies && (c == 'Q' || c == 'q' || c == '👑'):
		return queen
	case isGap(c):
		return 0
	}
	return stray
}

// drawnIn returns a character for each cell of a field, perhaps with gaps.
func drawnIn(field string) string {
	if len(field) > 1 && field[1] == '.' && isNumber(field) { // "1.0"
		return field[:1]
	} else if field == "" {
		return "␣"
	}
	return field
}

// interpretMarks reads the queens and the blocked cells off a grid.
func (r *reader) interpretMarks(s *sketch) error {
	cells, err := r.marksOf(s)
	if err != nil {
		return err
	}
	n, all := len(s.rows), markSet(0)
	for i, m := range cells {
		if all |= m; m == stray || m == one && r.form == TwoArmies {
			return r.strayError(s.rows[i/n], m)
		}
	}
	mark, err := r.queenMark(s.line, all, n)
	if s.Problem.N, s.Problem.Queens = n, cellsWith(mark, n, cells); r.form == TwoArmies {
		s.black = cellsWith(black, n, cells)
	}
	if mark > queen {
		s.doubt = "the cells with " + markName(mark) + " are not queens"
	}
	if r.wantsProblem && err == nil {
		if s.Problem.Blocked = cellsWith(blocked, n, cells); isWalledIn(s.Problem) {
			return textio.Errorf(s.line, "the board is ambiguous: the # all round it may be a frame or blocked cells; "+
				"draw a frame with | and -")
		}
	}
	return err
}

// marksOf returns the cells of a square grid, row by row.
func (r *reader) marksOf(s *sketch) ([]markSet, error) {
	isMap := !r.wantsProblem && r.form == OneInEachRow && s.isMap()
	if first := s.rows[0]; isMap || s.header > 0 && first.cells > s.header && !s.left && !s.right {
		s.left, s.right = isNumber(first.fields[0]), false
	}
	if err := s.cutNumbers(); err != nil {
		return nil, err
	}
	cells := make([]markSet, 0, len(s.rows)*len(s.rows))
	for i := range s.rows {
		before := len(cells)
		for _, field := range s.rows[i].fields {
			if isMap {
				mark, _ := cutMapMark(field)
				field = cmp.Or(mark, ".")
			}
			for _, c := range drawnIn(field) {
				if m := markOf(c, r.form); m != 0 {
					cells = append(cells, m)
				}
			}
		}
		s.rows[i].cells = len(cells) - before
	}
	return cells, s.checkSquare()
}

// queenMark returns which of a board's marks is the queen. X and * are queens beside
// empty cells, and empty cells beside queens.
func (r *reader) queenMark(line int, all markSet, n int) (markSet, error) {
	candidates := all & (queen | one | cross | star)
	if candidates == 0 || r.form == TwoArmies {
		return queen, nil
	}
	first, last := candidates&-candidates, markSet(1)<<(bits.Len16(uint16(candidates))-1)
	hasEmpty := all&emptyMarks != 0
	switch {
	case first == last && (hasEmpty || first <= one || n == 1),
		candidates == first|last && !hasEmpty && first <= one && last > one:
		return first, nil
	case last == one:
		return 0, textio.Errorf(line, "the board is ambiguous: beside Q, 1 may be a queen or the number of a row; "+
			"write Q for every queen, and number every row or none")
	}
	return 0, textio.Errorf(line, "the board is ambiguous: %s may be a queen, an empty cell or a blocked one; "+
		"write Q or . or # for it", markName(last))
}

func markName(mark markSet) string { return string("Q1X*"[bits.TrailingZeros16(uint16(mark))]) }

func cellsWith(mark markSet, n int, cells []markSet) (list []board.Cell) {
	for i, cell := range cells {
		if cell == mark {
			list = append(list, board.Cell{Row: i / n, Col: i % n})
		}
	}
	return list
}

// isWalledIn reports whether every cell on the edge is blocked, and some other is not.
func isWalledIn(p board.Problem) bool {
	onEdge := 0
	for _, c := range p.Blocked {
		if min(c.Row, c.Col) == 0 || max(c.Row, c.Col) == p.N-1 {
			onEdge++
		}
	}
	return p.N > 2 && onEdge == 4*(p.N-1) && len(p.Blocked) < p.N*p.N
}

// strayError names the first character of a row that is the given mark.
func (r *reader) strayError(row row, mark markSet) error {
	legend := "Q for a queen, . for an empty cell and # for a blocked one"
	if r.form == TwoArmies {
		legend = "W and B for the queens, and . for an empty cell"
	}
	text := []rune(strings.Join(row.fields, ""))
	i := slices.IndexFunc(text, func(c rune) bool { return markOf(c, r.form) == mark })
	return textio.Errorf(row.line, "%s is not a cell: write %s", textio.Quote(string(text[max(0, i)])), legend)
}
