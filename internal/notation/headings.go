package notation

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// Headings and labels are not read, but they may say something that the board
// does not. Each is kept until its board is known, and then held against it.

// A remark is a heading or a label.
type remark struct {
	line int
	text []byte
}

func (m remark) errorf(format string, args ...any) error {
	return textio.Errorf(m.line, "%s "+format, append([]any{textio.Quote(m.text)}, args...)...)
}

// remarks are what has been passed over since the last board.
type remarks struct {
	all       []remark // kept for a problem only, which has one board
	announcer remark   // the last like "Solution 2:"; zero if there is none
	side      located  // from the last "n = 8" inside one; zero if there is none
}

// passOver takes note of a heading or label on the current line.
func (r *reader) passOver(text []byte) error {
	m := remark{line: r.line, text: bytes.Clone(trimBlanks(text))}
	if rest, _, ok := cutAnnouncement(m.text); ok && !isWord(rest) {
		if earlier := r.remarks.announcer.text; earlier != nil && bytes.EqualFold(leadingName(earlier), leadingName(m.text)) {
			return r.remarks.unansweredError()
		}
		r.remarks.announcer = m
	}
	if side, ok := sideWithin(m.text); ok {
		r.remarks.side = located{value: side, line: r.line}
		if r.side.value != side && !r.wantProblem {
			r.side = located{} // it stood for the boards above
		}
	}
	if r.wantProblem {
		const maxHeadings = 1000
		if len(r.remarks.all) == maxHeadings {
			return r.errorf("over %d headings, and no board: if they are remarks, put %% before them", maxHeadings)
		}
		r.remarks.all = append(r.remarks.all, m)
	}
	return nil
}

func (rs *remarks) unansweredError() error {
	return rs.announcer.errorf("has no board that can be read: the file may be cut off; if it is a remark, put %% before it")
}

// sideWithin finds "n = 8" among other words.
func sideWithin(text []byte) (side int, ok bool) {
	if bytes.IndexByte(text, '=') < 0 {
		return 0, false
	}
	words := wordsOf(text)
	for i := 1; i < len(words); i++ {
		if w := words[i]; w.number > 0 && words[i-1].text == "n" && w.gap == "=" {
			side, ok = w.number, true
		}
	}
	return side, ok
}

// checkShownBy refuses a remark that speaks of cells which the board lacks.
func (rs *remarks) checkShownBy(p board.Problem) error {
	if len(rs.all) == 0 {
		return nil
	}
	named := map[board.Cell]bool{}
	for _, m := range rs.all {
		words := wordsOf(m.text)
		if len(p.Blocked) == 0 && slices.ContainsFunc(words, speaksOfBlocking) {
			return m.errorf("speaks of blocking, but the board has no blocked cell: draw those as #, or use --block; if it is a title, put %% before it")
		}
		for _, cell := range cellsNamed(m.text, words, p.N) {
			named[cell] = true
		}
	}
	// One pass over the board, however many cells are named.
	for _, shown := range [][]board.Cell{p.Queens, p.Blocked} {
		for _, cell := range shown {
			delete(named, cell)
		}
	}
	for _, m := range rs.all {
		if slices.ContainsFunc(cellsNamed(m.text, wordsOf(m.text), p.N), func(cell board.Cell) bool { return named[cell] }) {
			return m.strayCellError()
		}
	}
	return nil
}

func (m remark) strayCellError() error {
	return m.errorf("names a square that the board leaves empty: put every queen on the board itself; if it is a title, put %% before it")
}

func speaksOfBlocking(w word) bool {
	stems := []string{"block", "forbid", "exclu", "prohibit", "disallow", "banned", "barred", "obstacle", "unavailable", "avoid"}
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(w.text, stem) }) ||
		w.is("hole", "holes", "wall", "walls")
}

// cellsNamed returns the cells of a board of side n that a remark may name, as
// "a1", "3,4" or "row 3, column 4".
func cellsNamed(text []byte, words []word, n int) []board.Cell {
	var cells []board.Cell
	for _, square := range squaresWithin(text) {
		cells = append(cells, square.cell(n))
	}
	for i, w := range words {
		switch {
		case i >= 1 && w.gap == ",":
			cells = append(cells, board.Cell{Row: words[i-1].number - 1, Col: w.number - 1})
		case i >= 3 && words[i-3].is("row") && words[i-1].is("col", "column"):
			cells = append(cells, board.Cell{Row: words[i-2].number - 1, Col: w.number - 1})
		}
	}
	return slices.DeleteFunc(cells, func(c board.Cell) bool { return min(c.Row, c.Col) < 0 || max(c.Row, c.Col) >= n })
}

func squaresWithin(text []byte) []chessSquare {
	var squares []chessSquare
	for field := range bytes.FieldsFuncSeq(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }) {
		if square, ok := parseSquare(field); ok {
			squares = append(squares, square)
		}
	}
	return squares
}

// checkSquares refuses a remark that names any square but those listed, even one
// off the board: its side may be the mistake.
func (rs *remarks) checkSquares(listed []chessSquare) error {
	isListed := map[chessSquare]bool{}
	for _, square := range listed {
		isListed[square] = true
	}
	for _, m := range rs.all {
		if slices.ContainsFunc(squaresWithin(m.text), func(s chessSquare) bool { return !isListed[s] }) {
			return m.strayCellError()
		}
	}
	return nil
}

// checkChessSide refuses a remark that may give another side than the chessboard's.
// The listed squares are so many, and need a side of at least reach.
func (rs *remarks) checkChessSide(count, reach int) error {
	for _, m := range rs.all {
		words := wordsOf(m.text)
		for i, w := range words {
			if w.number > 0 && w.number != chessSide && mayBeSide(words, i, count, reach) {
				return m.errorf(`is ambiguous: %d may be the side, or part of a title above the %d×%[3]d chessboard; `+
					`give the side on a line of its own, as in "n = %[2]d"`, w.number, chessSide)
			}
		}
	}
	return nil
}

// mayBeSide judges the number words[i] by its neighbours, or else by its value.
func mayBeSide(words []word, i, count, reach int) bool {
	var before, after word
	if i > 0 {
		before = words[i-1]
	}
	if i+1 < len(words) {
		after = words[i+1]
	}
	w := words[i]
	switch {
	case before.is("n", "size", "side", "dimension", "width"), after.is("x", "by"), after.gap == "×":
		return true
	case after.is("queen", "queens"):
		return w.number != count || w.number >= reach
	case areJoined(before, w), areJoined(w, after):
		return false
	case w.gap == "" && len(before.text) == 1: // the rank of a square
		return false
	case strings.HasSuffix(w.gap, "#"), i == 1 && before.is("solution", "puzzle", "problem", "exercise", "example", "question", "task"):
		return false
	}
	return reach <= w.number && w.number <= maxFiles
}

// areJoined reports whether two words are numbers of one date or time.
func areJoined(left, right word) bool {
	isFigures := func(w word) bool { return w.text != "" && isDigit(w.text[0]) }
	return isFigures(left) && isFigures(right) && slices.Contains([]string{"/", ":", ".", "-"}, right.gap)
}
