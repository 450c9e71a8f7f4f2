package notation

import (
	"bytes"
	"cmp"

	"github.com/nqsat/nqsat/internal/textio"
)

// claimsGrid takes a row of a drawn board, or the coordinates above one.
func claimsGrid(r *reader, line []byte) bool {
	row := r.parseRow(line)
	switch {
	case startsNestedBrackets(line):
		return false
	case row.isSure() && (row.hasSymbols() || row.isPlain()):
		return true
	case !row.isSure() && axisWidth(line) == 0:
		return false
	}
	// Unless a row follows, "1 1 1 1" and "1 2 3 4" are lists of columns.
	for next := range r.linesAhead(1) {
		if !isRule(next) {
			return r.parseRow(next).isSure()
		}
	}
	return false
}

// A grid is a drawn board being read. Its first row gives its side, and it ends
// when it is square.
type grid struct {
	line  int // where it starts
	n     int
	rows  int
	cells []byte

	axis        int        // the width of the coordinates above it; 0 if none
	first       row        // the first row that could not be a rule
	left, right *labelling // nil if the rows are not numbered on that side
	ruleLine    int        // a line of the board's width that was taken for a rule
	gapLine     int        // the first blank line inside it
	rowsAtGap   int
}

func readGrid(r *reader) error {
	g := grid{line: r.line}
	if line, _ := r.peekLine(); !r.parseRow(line).isSure() {
		g.axis = axisWidth(line)
		r.skipLine()
	}
	above, err := r.readPlainLines(g.axis != 0)
	if err != nil {
		return err
	}
	switch line, _ := r.peekLine(); {
	case r.parseRow(line).isSure() && !isComment(line) && claimsGrid(r, line):
		if isDecimalRow(line) {
			return r.decimalRowError()
		}
		g.first = parseRow(line, nil)
		r.findLabels(&g)
	case isSquare(above):
		last := above[len(above)-1]
		g.first = row{cells: bytes.Repeat([]byte{last.glyph}, last.width), framed: last.framed}
	case g.axis != 0:
		return textio.Errorf(g.line, "no board follows these column headings: the file may be cut off")
	default:
		return nil // they were rules
	}
	g.n = len(g.withoutLabels(g.first))
	if err := r.checkGridSide(g.n); err != nil {
		return err
	}
	if g.axis != 0 && g.axis != g.n {
		return r.errorf("the row has %d cells, but line %d names %d columns", g.n, g.line, g.axis)
	}
	g.adopt(above)
	if err := r.readRows(&g); err != nil {
		return err
	}
	if err := r.finishGrid(&g); err != nil {
		return err
	}
	return r.emitCells(g.line, g.n, g.cells)
}

// readRows consumes lines until the board is square.
func (r *reader) readRows(g *grid) error {
	for g.rows < g.n {
		line, whole := r.peekLine()
		row := r.parseRow(line)
		switch {
		case r.atEnd(), endsBoard(line):
			return g.shortError(g.rows)
		case len(line) == 0:
			if g.gapLine == 0 {
				g.gapLine, g.rowsAtGap = r.line, g.rows
			}
		case isComment(line), isRule(line), row.isPlain() && !g.fits(plainLineOf(row, r.line)):
		case !whole:
			return r.longLineError()
		case row.lead > 0 && isDecimalRow(line):
			return r.decimalRowError()
		case row.stray != "" && row.hasSymbols() && !isHeading(line):
			return r.strayError(row.stray)
		case !row.isValid():
			return g.shortError(g.rows)
		default:
			if err := r.addRow(g, row); err != nil {
				return err
			}
		}
		if !r.skipLine() && g.n == 1 && r.wantProblem {
			return r.errorf("a single cell with no line ending may be the start of a board that is cut off: if it is whole, end the line")
		}
	}
	return nil
}

func (r *reader) addRow(g *grid, row row) error {
	g.line = cmp.Or(g.line, r.line)
	cells := g.withoutLabels(row)
	switch {
	case len(cells) != g.n && g.gapLine != 0 && g.rows == g.rowsAtGap:
		return g.shortError(g.rows)
	case len(cells) != g.n:
		return r.errorf("the row has %d cells, but the board's first has %d", len(cells), g.n)
	case hasHighDigit(cells), !g.left.accepts(row.cells[:row.lead], g), !g.right.accepts(row.cells[len(row.cells)-row.trail:], g):
		return r.errorf("the rows are not numbered in order from one edge of the board to the other")
	}
	g.cells = append(g.cells, cells...)
	g.rows++
	r.markProgress()
	return nil
}

// finishGrid makes sure that no row is left, and consumes the coordinates below.
func (r *reader) finishGrid(g *grid) error {
	line, _ := r.peekLine()
	next := r.parseRow(line)
	switch {
	case g.rows > g.n, next.isSure() && !next.isPlain() && !isComment(line):
		if g.gapLine != 0 {
			return g.shortError(g.rowsAtGap)
		}
		return r.errorf("the board from line %d has %d columns but more rows: put a blank line between boards, and draw rules with =", g.line, g.n)
	case next.isPlain() && g.isEdgeRow(plainLineOf(next, r.line)):
		return r.errorf("the line is ambiguous: it may be a rule, or a row too many for the board from line %d; draw rules with =", g.line)
	}
	r.skipAxisBelow(g.n)
	return nil
}

func (r *reader) decimalRowError() error {
	return r.errorf("the row has decimal points: write whole numbers, 1 for a queen and 0 for an empty cell")
}

func (g *grid) shortError(rows int) error {
	if g.ruleLine != 0 && rows == g.n-1 {
		return textio.Errorf(g.ruleLine, "the line is ambiguous: it may be a rule above a board that lacks a row, or a row of empty cells; draw all empty cells alike")
	}
	return textio.Errorf(g.line, "the board has %d columns but ends after row %d: it must be square; the file may be cut off", g.n, rows)
}
