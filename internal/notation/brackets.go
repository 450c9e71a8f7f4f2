package notation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

// Brackets are JSON, and what Python and NumPy print: commas are optional, and
// round brackets and single quotes do as well.
//
//	[1, 3, 0, 2]                       a list of columns
//	[".Q..", "...Q", "Q...", "..Q."]   a board
//	[[0, 1, 0, 0], [0, 0, 0, 1], …]    a board; the cells may be strings too
//	[BOARD, BOARD, …]                  boards
//	{"solution": BOARD}                a board

const maxDepth = 16

func claimsBrackets(_ *reader, line []byte) bool {
	rest := trimBlanks(line[1:])
	switch line[0] {
	case '[', '(':
		return len(rest) == 0 || strings.IndexByte(`[({"']-0123456789`, rest[0]) >= 0
	case '{':
		return len(rest) == 0 || strings.IndexByte(`"'}`, rest[0]) >= 0
	}
	return false
}

// startsNestedBrackets tells the start of a whole board in brackets, "[[0, 1" or
// `[".Q.."`, from one row of a drawn board, "[0, 1" or `[".", "Q"`.
func startsNestedBrackets(line []byte) bool {
	if len(line) == 0 || line[0] != '[' && line[0] != '(' {
		return false
	}
	rest := trimBlanks(line[1:])
	if len(rest) > 0 && isQuote(rest[0]) {
		text, _, _ := bytes.Cut(rest[1:], rest[:1])
		return len(parseRow(text, nil).cells) > 1
	}
	return len(rest) > 0 && (rest[0] == '[' || rest[0] == '(')
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

func readBrackets(r *reader) error {
	for strings.IndexByte("[({", r.peek()) >= 0 {
		if err := r.readBoards(0); err != nil {
			return err
		}
		if r.skipBlanks(); !r.accept(',') && !r.accept(';') {
			r.accept('.')
		}
		r.skipBlanks()
	}
	if rest, whole := r.peekLine(); len(rest) > 0 && !startsComment(rest) {
		return r.skipHeading(rest, whole)
	}
	r.skipLine()
	return nil
}

// readBoards reads one value and emits every board in it.
func (r *reader) readBoards(depth int) error {
	line := r.line
	row, err := r.readValue(depth, false)
	if err != nil || row == nil {
		return err
	}
	return textio.Errorf(line, "a row stands alone: put the rows of a board in one pair of brackets")
}

// readValue reads an array or an object, and emits every board in it. But an
// array of cells is only a row, and is returned. An array nested in another is one
// of cells if it holds only 0 and 1.
func (r *reader) readValue(depth int, nested bool) (row []byte, err error) {
	if depth > maxDepth {
		return nil, r.depthError()
	}
	if r.peek() == '{' {
		return nil, r.readObject(depth)
	}
	line, closer := r.line, byte(']')
	if r.accept('(') {
		closer = ')'
	} else if !r.accept('[') {
		return nil, r.unexpected(`"["`)
	}
	r.skipFiller()
	switch c := r.peek(); {
	case isDigit(c), c == '-':
		return r.readNumbers(line, closer, nested)
	case isQuote(c):
		return r.readStrings(line, closer)
	}
	if r.peek() == closer {
		r.emptyLine = cmp.Or(r.emptyLine, line)
	}
	var rows matrix
	err = r.readItems(closer, func() error {
		row, err := r.readValue(depth+1, true)
		if err != nil || row == nil {
			return err
		}
		return r.addToMatrix(&rows, row)
	})
	if err != nil || rows.count == 0 {
		return nil, err
	}
	return nil, r.emitMatrix(line, &rows)
}

func (r *reader) depthError() error {
	return r.errorf("brackets are nested more than %d deep", maxDepth)
}

// readItems reads the items of an array or object, and its closing bracket.
func (r *reader) readItems(closer byte, readItem func() error) error {
	for r.skipFiller(); !r.accept(closer); r.skipFiller() {
		if r.atEnd() {
			return r.unexpected(textio.Quote(string(closer)))
		}
		if err := readItem(); err != nil {
			return err
		}
		r.skipFiller()
		r.accept(',')
	}
	return nil
}

func (r *reader) readNumbers(line int, closer byte, nested bool) (row []byte, err error) {
	r.numbers = r.numbers[:0]
	err = r.readItems(closer, func() error {
		err := r.readListItem()
		if r.accept('.') { // NumPy prints a whole number as "1."
			if r.accept('0'); isDigit(r.peek()) {
				return r.errorf("the list holds a fraction: write whole numbers")
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(r.numbers) == 2 && (nested || closer == ')') {
		return nil, textio.Errorf(line, "a pair of numbers is ambiguous: it may be a cell, or the columns of a 2×2 board; list the column of each row, or use a CSPLib form")
	}
	if !nested || len(r.numbers) == 1 || slices.ContainsFunc(r.numbers, func(number int32) bool { return number != 0 && number != 1 }) {
		return nil, r.emitColumns(line, r.numbers)
	}
	for _, number := range r.numbers {
		row = append(row, '0'+byte(number))
	}
	return row, nil
}

// readStrings reads the rows of a board, or the cells of a row.
func (r *reader) readStrings(line int, closer byte) (row []byte, err error) {
	var rows matrix
	err = r.readItems(closer, func() error {
		text, err := r.readString()
		if err != nil {
			return err
		}
		row := r.parseRow(text)
		switch {
		case len(text) > 0 && len(trimBlanks(text)) == 0:
			row.cells = []byte{empty}
		case row.stray != "":
			return r.strayError(row.stray)
		case len(row.cells) == 0 || hasHighDigit(row.cells):
			return r.errorf("%s is not a row of a board", textio.Quote(text))
		}
		return r.addToMatrix(&rows, row.cells)
	})
	switch {
	case err != nil:
		return nil, err
	case rows.width == 1 && rows.count > 1:
		return rows.cells, nil
	}
	return nil, r.emitMatrix(line, &rows)
}

// readString consumes a quoted string and returns what it says.
func (r *reader) readString() ([]byte, error) {
	text := r.ahead()
	if len(text) == 0 || !isQuote(text[0]) {
		return nil, r.unexpected("a quoted string")
	}
	for end := 1; end < len(text) && text[end] != '\n'; end++ {
		if text[end] == '\\' && end+1 < len(text) && text[end+1] != '\n' {
			end++
		} else if text[end] == text[0] {
			r.pos += end + 1
			var unescaped string
			if bytes.IndexByte(text[:end], '\\') >= 0 && json.Unmarshal(text[:end+1], &unescaped) == nil {
				return []byte(unescaped), nil
			}
			return text[1:end], nil
		}
	}
	return nil, r.errorf("the string is not closed: the file may be cut off")
}

// A matrix gathers rows of one width.
type matrix struct {
	cells        []byte
	width, count int
}

func (r *reader) addToMatrix(m *matrix, row []byte) error {
	if m.count > 0 && len(row) != m.width {
		return r.errorf("the row has %d cells, but the board's first has %d", len(row), m.width)
	}
	m.width = len(row)
	m.count++
	if err := r.checkGridSide(max(m.width, m.count)); err != nil {
		return err
	}
	m.cells = append(m.cells, row...)
	r.markProgress()
	return nil
}

func (r *reader) emitMatrix(line int, m *matrix) error {
	if m.count != m.width {
		return textio.Errorf(line, "the board has %d columns but ends after row %d: it must be square", m.width, m.count)
	}
	return r.emitCells(line, m.width, m.cells)
}
