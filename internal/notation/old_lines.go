package notation

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// longestBoard is in bytes, of a line or a JSON object.
const longestBoard = 4 << 20

var errTooLong = fmt.Errorf("the board is %w: the limit is %d MiB", board.ErrTooLarge, longestBoard>>20)

// A lineReader reads lists of cells, and drawings of armies or regions.
type lineReader struct {
	form Form
	n    int
	emit func(Placement) error

	drawing Placement // the one under way
	rows    int       // that it has so far
}

func readLines(text io.Reader, form Form, n int, emit func(Placement) error) error {
	r := lineReader{form: form, n: n, emit: emit}
	lines, number := bufio.NewScanner(text), 0
	lines.Buffer(nil, longestBoard)
	for lines.Scan() {
		for line := range strings.SplitSeq(lines.Text(), "\r") {
			number++
			if err := r.add(number, strings.TrimSpace(withoutColors(line))); err != nil {
				return err
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return &textio.LineError{Line: number + 1, Err: errTooLong}
	}
	if lines.Err() != nil {
		return lines.Err()
	}
	return r.checkWhole()
}

// withoutColors drops the escape sequences of a coloured drawing.
func withoutColors(line string) string {
	pieces := strings.Split(line, "\x1b[")
	for i := 1; i < len(pieces); i++ {
		pieces[i] = strings.TrimPrefix(strings.TrimLeft(pieces[i], "0123456789;"), "m")
	}
	return strings.Join(pieces, "")
}

func (r *lineReader) checkWhole() error {
	if r.rows > 0 {
		return textio.Errorf(r.drawing.Line, "the board is not square: its height is %d, but its width is %d", r.rows, r.drawing.N)
	}
	return nil
}

func (r *lineReader) add(number int, line string) error {
	switch {
	case isCellList(line):
		if err := r.checkWhole(); err != nil {
			return err
		}
		return r.addCellList(number, line)
	case strings.HasPrefix(line, "#"), isSolutionTitle(line):
		return r.checkWhole()
	case isFrame(line):
		return nil
	}
	return r.addRow(number, line)
}

// isSolutionTitle matches "Solution 3".
func isSolutionTitle(line string) bool {
	return strings.TrimRight(strings.ToLower(line), "0123456789: \t") == "solution"
}

// isFrame matches a blank line, a border, and the numbers of the columns.
func isFrame(line string) bool {
	if strings.Trim(line, "+-| \t") == "" && strings.ContainsAny(line, "+|") || strings.Trim(line, ",; \t") == "" {
		return true
	}
	for i, word := range strings.FieldsFunc(line, isSeparator) {
		if word != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

func isSeparator(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(`,;|[]"`, c) }

// isCellList matches "1,2 3,4", with a slash between two armies.
func isCellList(line string) bool {
	for word := range strings.FieldsSeq(strings.Replace(line, "/", " ", 1)) {
		if _, ok := parseCell(word); !ok {
			return false
		}
	}
	return strings.TrimSpace(line) != ""
}

func parseCell(word string) (board.Cell, bool) {
	rowText, colText, _ := strings.Cut(word, ",")
	row, rowErr := strconv.Atoi(rowText)
	col, colErr := strconv.Atoi(colText)
	return board.Cell{Row: row - 1, Col: col - 1}, rowErr == nil && colErr == nil
}

func (r *lineReader) addCellList(number int, line string) error {
	white, black, parted := strings.Cut(line, "/")
	if parted != (r.form == TwoArmies) {
		return textio.Errorf(number, "a list of cells has a slash between two armies, and only there")
	}
	cells := func(words string) (list []board.Cell) {
		for word := range strings.FieldsSeq(words) {
			cell, _ := parseCell(word)
			list = append(list, cell)
		}
		return list
	}
	p := newPlacement(number, r.n)
	p.Queens, p.Black = cells(white), cells(black)
	return r.emit(p)
}

// isRegionRow matches a row such as "1 | a   Q | b |", where the labels of
// regions stand in the empty cells.
func isRegionRow(line string) bool {
	label, cells, _ := strings.Cut(line, "|")
	_, err := strconv.Atoi(strings.TrimSpace(label))
	return err == nil && strings.ContainsAny(cells, "abcdefghijklmnoprstuvwyz23456789")
}

func (r *lineReader) addRow(number int, line string) error {
	cells := strings.FieldsFunc(line, isSeparator)
	if len(cells) > 1 && cells[0] == strconv.Itoa(r.rows+1) {
		cells = cells[1:]
	}
	if len(cells) == 1 {
		cells = strings.Split(cells[0], "")
	}
	if r.rows == 0 {
		r.drawing = newPlacement(number, len(cells))
	}
	for col, text := range cells {
		switch cell, army := (board.Cell{Row: r.rows, Col: col}), r.armyOf(text); army {
		case 'W':
			r.drawing.Queens = append(r.drawing.Queens, cell)
		case 'B':
			r.drawing.Black = append(r.drawing.Black, cell)
		case 0:
			return textio.Errorf(number, `%s is not a cell: write %s, and . for an empty cell; put # before a title`, textio.Quote(text), r.legend())
		}
	}
	if len(cells) != r.drawing.N {
		return textio.Errorf(number, "the board is not square: this row has length %d, but the first has %d", len(cells), r.drawing.N)
	}
	if r.rows++; r.rows < r.drawing.N {
		return nil
	}
	r.rows = 0
	return r.emit(r.drawing)
}

// armyOf returns W for a queen that is not black, B, a dot for no queen, or 0.
func (r *lineReader) armyOf(cell string) byte {
	isOneOf := func(glyphs string) bool { return len([]rune(cell)) == 1 && strings.Contains(glyphs, cell) }
	switch armies := r.form == TwoArmies; {
	case isOneOf(".·_-"):
		return '.'
	case armies && isOneOf("Ww♕"), !armies && cell == "Q":
		return 'W'
	case armies && isOneOf("Bb♛"):
		return 'B'
	case r.form == OneInEachRow && strings.Trim(cell, "#abcdefghijklmnopqrstuvwxyz0123456789") == "":
		return '.'
	}
	return 0
}

func (r *lineReader) legend() string {
	if r.form == TwoArmies {
		return "W and B for the queens"
	}
	return "Q for a queen"
}
