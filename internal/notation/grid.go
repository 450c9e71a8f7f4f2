package notation

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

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

// linesAhead yields the lines in sight that are not blank or comments, trimmed,
// after passing over the first skip lines. It consumes nothing.
func (r *reader) linesAhead(skip int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for line := range bytes.SplitSeq(r.ahead(), []byte{'\n'}) {
			if skip--; skip >= 0 {
				continue
			}
			if line = trimBlanks(line); len(line) > 0 && !isComment(line) && !yield(line) {
				return
			}
		}
	}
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

// A plainLine is a row of one character, or else a rule. The first row that is
// neither tells which.
type plainLine struct {
	line, width int
	glyph       byte
	framed      bool
}

func plainLineOf(r row, line int) plainLine {
	return plainLine{line: line, width: len(r.cells), glyph: r.cells[0], framed: r.framed}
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
	case r.parseRow(line).isSure() && !isComment(line) && !startsNestedBrackets(line):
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

// readPlainLines consumes the plain lines above a board, and the frame among them.
func (r *reader) readPlainLines(afterAxis bool) ([]plainLine, error) {
	var plain []plainLine
	for ; !r.atEnd(); r.skipLine() {
		line, _ := r.peekLine()
		if row := r.parseRow(line); row.isPlain() {
			if len(plain) > maxGridN {
				return nil, r.errorf("over %d rules or empty rows in a row", maxGridN)
			}
			plain = append(plain, plainLineOf(row, r.line))
			continue
		}
		isFiller := len(line) == 0 || isComment(line)
		isFrame := isRule(line) && (afterAxis || !endsBoard(line))
		if !isFrame && (!isFiller || isSquare(plain)) {
			break
		}
	}
	return plain, nil
}

// endsBoard reports whether a rule is one that goes between boards, not rows.
func endsBoard(rule []byte) bool { return len(rule) > 0 && rule[0] == '=' }

// isSquare reports whether the last lines are a board by themselves: an empty one.
func isSquare(lines []plainLine) bool {
	if len(lines) == 0 {
		return false
	}
	n := lines[len(lines)-1].width
	return 1 < n && n <= len(lines) && !slices.ContainsFunc(lines[len(lines)-n:], func(l plainLine) bool {
		return l.width != n || l.glyph == '*'
	})
}

// findLabels decides whether the rows are numbered. Of any three numbers in a
// row, one has a digit that is not 0 or 1.
func (r *reader) findLabels(g *grid) {
	if g.axis != 0 && g.first.lead > 0 && len(g.first.cells) > g.axis {
		g.left = &labelling{}
	}
	rows := 0
	for line := range r.linesAhead(0) {
		row := r.parseRow(line)
		if row.isPlain() || isRule(line) {
			continue
		}
		if rows++; rows > min(3, len(g.first.cells)) || !row.isValid() {
			return
		}
		if row.startsWithLabel() {
			g.left = &labelling{}
		}
		if row.endsInLabel() {
			g.right = &labelling{}
		}
	}
}

func (g *grid) withoutLabels(r row) []byte {
	from, to := 0, len(r.cells)
	if g.left != nil {
		from = r.lead
	}
	if g.right != nil {
		to -= r.trail
	}
	return r.cells[from:max(from, to)]
}

// fits reports whether a plain line has the shape of the board's rows.
func (g *grid) fits(l plainLine) bool {
	return l.width == g.n && l.framed == g.first.framed && g.left == nil && g.right == nil
}

// isEdgeRow reports whether a plain line above or below the other rows is a row.
// Rules go there too, so it is one only if its character suits the board.
func (g *grid) isEdgeRow(l plainLine) bool {
	suits := l.glyph == blocked || bytes.IndexByte(g.first.cells, l.glyph) >= 0 ||
		l.glyph != '*' && !bytes.ContainsAny(g.first.cells, emptyGlyphs+"X*")
	return g.fits(l) && suits
}

// adopt takes those of the plain lines above the first row that are rows.
func (g *grid) adopt(above []plainLine) {
	start := 0
	for _, l := range above {
		if g.isEdgeRow(l) {
			start = cmp.Or(start, l.line)
			g.cells = append(g.cells, bytes.Repeat([]byte{l.glyph}, g.n)...)
			g.rows++
		} else if g.fits(l) {
			g.ruleLine = l.line
		}
	}
	if g.axis == 0 {
		g.line = start
	}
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
	lines := 0
	for line := range r.linesAhead(0) {
		if lines++; g.n > 1 && axisWidth(line) == g.n {
			r.skipLinesWithText(lines)
			break
		}
		if lines > 1 || !isRule(line) && !r.parseRow(line).isPlain() {
			break
		}
	}
	return nil
}

// skipLinesWithText consumes count of the lines that linesAhead yields.
func (r *reader) skipLinesWithText(count int) {
	for ; count > 0 && !r.atEnd(); r.skipLine() {
		if line, _ := r.peekLine(); len(line) > 0 && !isComment(line) {
			count--
		}
	}
}

func (g *grid) shortError(rows int) error {
	if g.ruleLine != 0 && rows == g.n-1 {
		return textio.Errorf(g.ruleLine, "the line is ambiguous: it may be a rule above a board that lacks a row, or a row of empty cells; draw all empty cells alike")
	}
	return textio.Errorf(g.line, "the board has %d columns but ends after row %d: it must be square; the file may be cut off", g.n, rows)
}

// A labelling follows the numbers of a board's rows, which may run up or down and
// count from 0 or 1. They are only checked: the top row is row 1 in any case.
type labelling struct{ first, step int }

// accepts reports whether label may number the next row. Any does if l is nil.
func (l *labelling) accepts(label []byte, g *grid) bool {
	if l == nil {
		return true
	}
	number, digits := leadingNumber(label)
	switch {
	case digits == 0 || digits > maxDigits:
		return false
	case g.rows == 0:
		l.first = number
		return number <= 1 || number == g.n || number == g.n-1
	case g.rows == 1 && number < l.first:
		l.step = -1
	case g.rows == 1:
		l.step = 1
	}
	return number == l.first+g.rows*l.step && number <= g.n
}
