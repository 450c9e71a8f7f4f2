package notation

import (
	"bytes"
	"math/bits"
	"unicode/utf8"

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

const queenRunes = "Qq♛♕👑"

// markOf returns the mark that c is, or 0 for a gap.
func markOf(c rune, form Form) markSet {
	switch c {
	case 'W', 'w', '♕', 'B', 'b', '♛':
		if form == TwoArmies && (c == 'B' || c == 'b' || c == '♛') {
			return black
		}
		if form == TwoArmies || c >= utf8.RuneSelf {
			return queen
		}
	case 'Q', 'q', '👑':
		if form != TwoArmies {
			return queen
		}
	case '1':
		return one
	case 'X', 'x':
		return cross
	case '*', '•':
		return star
	case '#', '/', '\\':
		return blocked
	case '.', '·', '◦':
		return dot
	case '-':
		return dash
	case '_':
		return underscore
	case '0':
		return zero
	}
	if isGap(c) {
		return 0
	}
	return stray
}

var onlyBlank, onlyDot = []markSet{blank}, []markSet{dot}

// marksOf returns the marks of a field, in a buffer that the next call reuses.
func (r *reader) marksOf(text []byte) []markSet {
	switch {
	case len(text) == 0:
		return onlyBlank
	case len(text) == 1 && text[0] == '.':
		return onlyDot
	case len(text) > 1 && text[1] == '.' && isNumber(text): // "1.0"
		text = text[:1]
	}
	marks := r.marks[:0]
	for _, c := range string(text) {
		if m := markOf(c, r.form); m != 0 {
			marks = append(marks, m)
		}
	}
	r.marks = marks
	return marks
}

func (r *reader) countMarks(row *row) (count int) {
	for i, f := range row.fields {
		if f.to-f.from > 1 {
			count += len(r.marksOf(row.at(i))) - 1
		}
	}
	return count + len(row.fields)
}

// interpretMarks reads the queens and the blocked cells off a grid.
func (r *reader) interpretMarks(s *sketch, f *found) error {
	marksOf := r.marksOf
	widthOf := r.countMarks
	if !r.wantsProblem && r.form == OneInEachRow && s.isMap() {
		s.left, s.right = true, false
		widthOf = func(row *row) int { return len(row.fields) }
		marksOf = func(cell []byte) []markSet {
			mark, _ := cutMapMark(cell)
			return append(r.marks[:0], mark)
		}
	}
	if err := s.parseGrid(widthOf); err != nil {
		return err
	}
	n := len(s.rows)
	cells, all := make([]markSet, 0, n*n), markSet(0)
	for _, row := range s.rows {
		for i := range row.fields {
			for _, m := range marksOf(row.at(i)) {
				if m == stray || m == one && r.form == TwoArmies {
					return r.strayError(row.line, row.at(i))
				}
				cells, all = append(cells, m), all|m
			}
		}
	}
	mark, err := r.queenMark(s.line, all, n)
	f.Problem = board.Problem{N: n, Queens: cellsWith(mark, n, cells)}
	if all&black != 0 {
		f.black = cellsWith(black, n, cells)
	}
	if mark > queen {
		f.unsure = "the cells with " + markName(mark) + " are not queens"
	}
	if r.wantsProblem && err == nil {
		if f.Problem.Blocked = cellsWith(blocked, n, cells); isWalledIn(f.Problem) {
			return textio.Errorf(s.line, "the board is ambiguous: the # all round it may be a frame or blocked cells; "+
				"draw a frame with | and -")
		}
	}
	return err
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
	case first == last && (hasEmpty || first <= one || n == 1):
		return first, nil
	case candidates == first|last && !hasEmpty && first <= one && last > one:
		return first, nil
	case last == one:
		return 0, textio.Errorf(line, "the board is ambiguous: beside Q, 1 may be a queen or the number of a row; "+
			"write Q for every queen, and number every row or none")
	case first != last && hasEmpty:
		return 0, textio.Errorf(line, "the board is ambiguous: beside %s and empty cells, %s may be a blocked cell, "+
			"or an empty one that is attacked, or a queen; write # or . or Q for it", markName(first), markName(last))
	}
	return 0, textio.Errorf(line, "the board is ambiguous: %s may be a queen or an empty cell; write Q or . for it",
		markName(last))
}

func markName(mark markSet) string { return string("Q1X*"[bits.TrailingZeros16(uint16(mark))]) }

func cellsWith(mark markSet, n int, cells []markSet) (list []board.Cell) {
	for i, cell := range cells {
		if cell&mark != 0 {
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

func (r *reader) strayError(line int, text []byte) error {
	legend := "Q for a queen, . for an empty cell and # for a blocked one"
	if r.form == TwoArmies {
		legend = "W and B for the queens, and . for an empty cell"
	}
	if i := bytes.IndexFunc(text, func(c rune) bool { return markOf(c, r.form) == stray }); i >= 0 && !isWord(text) {
		_, size := utf8.DecodeRune(text[i:])
		text = text[i : i+size]
	}
	return textio.Errorf(line, "%s is not a cell: write %s", textio.Quote(text), legend)
}
