package notation

import (
	"bytes"
	"slices"

	"github.com/nqsat/nqsat/internal/textio"
)

// A layout is what a sketch knows of the rows of a grid.
type layout struct {
	rows        []row
	header      int   // how many columns the line above them names; 0 if there is none
	left, right bool  // they are numbered on that side
	indent      int   // how many empty fields pad their start
	ruleLine    int   // a line of the board's width that was taken for a rule
	stop        label // the line of text that ended them
}

// parseGrid takes the numbers off the rows of a grid, and checks that it is square.
// widthOf counts the cells in a row.
func (s *sketch) parseGrid(widthOf func(*row) int) error {
	n := len(s.rows)
	if first := &s.rows[0]; s.header > 0 && widthOf(first) > s.header && !s.left && !s.right {
		s.left = isNumber(first.at(0))
	}
	if err := s.cutNumbers(); err != nil {
		return err
	}
	width := widthOf(&s.rows[0])
	for i := range s.rows {
		switch row := &s.rows[i]; {
		case s.header > 0 && widthOf(row) != s.header:
			return textio.Errorf(row.line, "the row has %d cells, but line %d names %d columns", widthOf(row), s.line,
				s.header)
		case widthOf(row) != width:
			return textio.Errorf(row.line, "the row has %d cells, but the board's first has %d", widthOf(row), width)
		}
	}
	switch {
	case width > maxGridN:
		return gridTooLargeError(s.line)
	case n == width:
		return nil
	case n > width:
		return textio.Errorf(s.rows[width].line, "the board from line %d has %d columns but more rows: it must be square",
			s.line, width)
	case s.ruleLine != 0 && n == width-1:
		return textio.Errorf(s.ruleLine, "the line is ambiguous: it may be a rule above a board that lacks a row, "+
			"or a row of empty cells; draw all empty cells alike")
	}
	advice := "the file may be cut off"
	if s.stop.line != 0 {
		advice = textio.Quote(s.stop.text) + " is no row of it"
	} else if s.rows[0].isTable() && s.rows[0].marks&blank != 0 {
		advice = "spreadsheets drop empty rows and columns at the edge, so write . in every empty cell"
	}
	return textio.Errorf(s.line, "the board has %d columns but ends after row %d: it must be square; %s", width, n,
		advice)
}

// cutNumbers takes the numbers off the rows. They are only checked: the top row is
// row 1 in any case.
func (s *sketch) cutNumbers() error {
	for _, side := range [...]struct{ isNumbered, isLeft bool }{{s.left, true}, {s.right, false}} {
		if !side.isNumbered {
			continue
		}
		if line := s.misnumbered(side.isLeft); line != 0 {
			return textio.Errorf(line, "the rows are not numbered in order from one edge of the board to the other")
		}
		for i := range s.rows {
			if fields := s.rows[i].fields; side.isLeft {
				s.rows[i].fields = fields[1:]
			} else {
				s.rows[i].fields = fields[:len(fields)-1]
			}
		}
	}
	return nil
}

// misnumbered returns the line of the first row whose number at one end is out of
// order, or 0. The numbers may run up or down, and count from 0 or 1.
func (s *sketch) misnumbered(atLeft bool) (line int) {
	first, step := 0, 1
	for i, row := range s.rows {
		if len(row.fields) < 2 {
			return row.line
		}
		text := row.last()
		if atLeft {
			text = row.at(0)
		}
		number, ok := parseNumber(text)
		if i == 0 {
			first = number
		} else if i == 1 && number < first {
			step = -1
		}
		if !ok || number != first+i*step || i > 0 && step > 0 && first > 1 {
			return row.line
		}
	}
	if last := first + (len(s.rows)-1)*step; step < 0 && last > 1 && len(s.rows) == len(s.rows[0].fields)-1 {
		return s.rows[0].line
	}
	return 0
}

// isMap reports whether a grid is drawn as nqsat draws regions: in a numbered frame,
// with borders only between cells of different labels. There Q and # are the only marks.
func (s *sketch) isMap() bool {
	n := len(s.rows)
	if slices.ContainsFunc(s.rows, func(r row) bool {
		return !r.isInNumberedFrame() || len(r.fields) != n+1 || len(r.above) <= 2*n ||
			slices.ContainsFunc(r.fields, field.isBlank)
	}) {
		return false
	}
	for i := range s.rows {
		for col := 1; col <= n; col++ {
			row := &s.rows[i]
			if mark, _ := cutMapMark(row.at(col)); mark != 0 {
				continue
			}
			if col > 1 && row.fields[col].afterBar && bytes.Equal(row.at(col), row.at(col-1)) ||
				i > 0 && row.hasBorderAbove(col-1, n) && bytes.Equal(row.at(col), s.rows[i-1].at(col)) {
				return false
			}
		}
	}
	return true
}

// cutMapMark parts a cell of a map into its mark and its label: "a", "Q" or "Q=a".
func cutMapMark(cell []byte) (mark markSet, label []byte) {
	switch before, after, _ := bytes.Cut(cell, []byte("=")); string(before) {
	case "Q":
		return queen, after
	case "#":
		return blocked, after
	}
	return 0, cell
}

// hasBorderAbove looks at the frame above one of a row's n cells, which are equally wide.
func (r *row) hasBorderAbove(col, n int) bool {
	return r.above[(len(r.above)-1)*(2*col+1)/(2*n)] == '-'
}
