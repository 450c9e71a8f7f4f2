package notation

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"github.com/nqsat/nqsat/board"
)

const (
	chessSide = 8
	maxFiles  = 26
)

// A chessSquare counts from 1. Rank 1 is the bottom row.
type chessSquare struct{ file, rank int }

func (s chessSquare) cell(n int) board.Cell { return board.Cell{Row: n - s.rank, Col: s.file - 1} }

// parseSquare reads "b4", or "Qb4" with any sign for the queen.
func parseSquare(field []byte) (square chessSquare, ok bool) {
	if sign, size := utf8.DecodeRune(field); glyphOf(sign) == queen && len(field) > size && isLetter(field[size]) {
		field = field[size:]
	}
	if len(field) < 2 || !isLetter(field[0]) {
		return chessSquare{}, false
	}
	rank, digits := leadingNumber(field[1:])
	return chessSquare{file: int(lower(field[0])-'a') + 1, rank: rank}, digits == len(field)-1 && digits <= 2
}

// parseSquares reads a line that holds only squares, or returns nil.
func parseSquares(line []byte) []chessSquare {
	var squares []chessSquare
	for field := range bytes.FieldsFuncSeq(line, isPunctuation) {
		if startsComment(field) {
			break
		}
		square, ok := parseSquare(field)
		if !ok {
			return nil
		}
		squares = append(squares, square)
	}
	return squares
}

func claimsSquares(_ *reader, line []byte) bool { return parseSquares(line) != nil }

func readSquares(r *reader) error {
	line, whole := r.peekLine()
	if !whole {
		return r.longLineError()
	}
	squares := parseSquares(line)
	reach := 0
	for _, s := range squares {
		reach = max(reach, s.file, s.rank)
	}
	// Squares do not say how large the board is. A solution fills it.
	stated := cmp.Or(r.side.value, r.remarks.side.value)
	n := cmp.Or(stated, r.expectedSide, max(reach, len(squares)))
	if r.wantProblem {
		err := r.remarks.checkSquares(squares)
		if err == nil && stated == 0 {
			err = r.remarks.checkChessSide(len(squares), reach)
		}
		if err != nil {
			return err
		}
		if n = cmp.Or(stated, chessSide); reach > n {
			return r.errorf("a square is off the %d×%[1]d board: give the side on a line above, as in \"n = %d\"", n, reach)
		}
	}
	if n > maxFiles {
		return r.errorf("a side of %d is %w for chess squares: the limit is %d; use a list of columns", n, board.ErrTooLarge, maxFiles)
	}
	p := board.Problem{N: n, Queens: make([]board.Cell, len(squares))}
	for i, s := range squares {
		p.Queens[i] = s.cell(n)
	}
	first := r.line
	r.skipLine()
	return r.emit(first, p)
}
