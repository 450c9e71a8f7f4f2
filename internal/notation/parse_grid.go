package notation

import (
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

const maxGridN = 3000 // the side of the largest board that is read cell by cell

func gridTooLargeError(line int) error {
	return textio.Errorf(line, "the board is %w to be given cell by cell: the limit is a side of %d; "+
		"use a list or a CSPLib form", board.ErrTooLarge, maxGridN)
}

// A layout is what a sketch knows of the rows of a grid.
type layout struct {
	rows        []row
	header      int    // how many columns the line above them names; 0 if there is none
	left, right bool   // they are numbered on that side
	stop        string // the line of text that ended them
}

// packedRows returns the rows of a board of regions on one line, "AAB/ABB/CCC" or "AAB ABB CCC", or nil.
func (r *reader) packedRows(line string) (rows []row) {
	line = r.cutComment(line)
	parts := strings.Split(strings.TrimSuffix(scan.Trim(line), "/"), "/")
	mayBeDamaged := strings.Count(line, "/") > 2
	if len(parts) == 1 {
		parts = strings.FieldsFunc(line, isPunctuation)
	}
	for i, part := range parts {
		next := splitRow(part, nil)
		if next.splitLabels(); len(parts) < 2 || next.cells != len(parts) && (i == 0 || !mayBeDamaged) {
			return nil
		}
		next.line = r.Line
		rows = append(rows, next)
	}
	return rows
}

func (r *reader) readPacked() error {
	line, _ := r.PeekLine()
	v := r.open(0)
	v.syntax, v.rows = grid, r.packedRows(line)
	r.SkipLine()
	return r.send(&v.sketch)
}

// cutNumbers takes the numbers off the rows. They are only checked: the top row is
// row 1 in any case.
func (s *sketch) cutNumbers() error {
	for _, atLeft := range [...]bool{true, false} {
		if atLeft && !s.left || !atLeft && !s.right {
			continue
		}
		if line := misnumbered(s.rows, atLeft); line != 0 {
			return textio.Errorf(line, "the rows are not numbered in order from one edge of the board to the other: "+
				"one may be missing")
		}
		for i := range s.rows {
			_, s.rows[i].fields = cutEnd(s.rows[i].fields, atLeft)
		}
	}
	return nil
}

// cutEnd takes a field off a row. It takes none off a row that would then be empty.
func cutEnd(fields []string, atLeft bool) (end string, rest []string) {
	switch {
	case len(fields) < 2:
		return "", fields
	case atLeft:
		return fields[0], fields[1:]
	}
	return fields[len(fields)-1], fields[:len(fields)-1]
}

// misnumbered returns the line of the first row whose number at one end is out of
// order, or 0. The numbers may run up or down, and count from 0 or 1.
func misnumbered(rows []row, atLeft bool) (line int) {
	first, step := 0, 1
	for i, row := range rows {
		end, _ := cutEnd(row.fields, atLeft)
		number, ok := parseNumber(end)
		if i == 0 {
			first = number
		} else if i == 1 && number < first {
			step = -1
		}
		if !ok || number != first+i*step || i > 0 && step > 0 && first > 1 {
			return row.line
		}
	}
	if last := first + (len(rows)-1)*step; step < 0 && last > 1 {
		return rows[len(rows)-1].line
	}
	return 0
}

// checkSquare holds the rows, whose cells are counted without their numbers, to the board's shape.
func (s *sketch) checkSquare() error {
	n, width := len(s.rows), s.rows[0].cells
	if s.header > 0 && width != s.header {
		return textio.Errorf(s.rows[0].line, "the row has %d cells, but line %d names %d columns",
			width, s.line, s.header)
	}
	for _, row := range s.rows {
		if row.cells != width {
			return textio.Errorf(row.line, "the row has %d cells, but the board's first has %d", row.cells, width)
		}
	}
	advice := "the file may be cut off"
	switch {
	case width > maxGridN:
		return gridTooLargeError(s.line)
	case n == width:
		return nil
	case n > width:
		return s.moreRowsError(s.rows[width].line, width)
	case s.stop != "":
		advice = textio.Quote(s.stop) + " is no row of it"
	case s.rows[0].isTable() && s.rows[0].marks&blank != 0:
		advice = "spreadsheets drop empty rows and columns at the edge, so write . in every empty cell"
	}
	return textio.Errorf(s.line, "the board has %d columns but ends after row %d: it must be square; %s",
		width, n, advice)
}

func (s *sketch) moreRowsError(line, width int) error {
	return textio.Errorf(line, "the board from line %d has %d columns but more rows: put a blank line between boards, "+
		"and draw rules with =", s.line, width)
}

// A map is a grid that is drawn as nqsat draws regions: in a numbered frame, with borders
// only between cells of different labels. There Q and # are the only marks.

func (s *sketch) isMap() bool {
	n := len(s.rows)
	if slices.ContainsFunc(s.rows, func(r row) bool {
		return !r.inNumberedFrame || len(r.fields) != n+1 || len(r.above) <= 2*n || slices.Contains(r.fields, "")
	}) {
		return false
	}
	at := func(i int) string { return s.rows[i/n].fields[1+i%n] }
	for i := range n * n {
		for _, next := range [...]int{i + 1, i + n} {
			if mark, _ := cutMapMark(at(i)); mark == "" && s.between(i, next) == border && at(i) == at(next) {
				return false
			}
		}
	}
	return true
}

// What may stand between two cells of a map.
const (
	edge = iota // of the board
	border
	opening
)

// between looks between two cells, counted row by row, that are one or n apart.
func (s *sketch) between(i, j int) int {
	n, first, second := len(s.rows), min(i, j), max(i, j)
	isBeside, col := second == first+1, second%n
	if first < 0 || second >= n*n || isBeside && col == 0 {
		return edge
	}
	row := &s.rows[second/n]
	if isBeside && row.afterBar[1+col] || !isBeside && row.above[(len(row.above)-1)*(2*col+1)/(2*n)] == '-' {
		return border // the cells are equally wide, so that was the middle of this one
	}
	return opening
}

// cutMapMark parts a cell of a map into its mark and its label: "a", "Q" or "Q=a".
func cutMapMark(cell string) (mark, label string) {
	if mark, label, _ = strings.Cut(cell, "="); mark == "Q" || mark == "#" {
		return mark, label
	}
	return "", cell
}
