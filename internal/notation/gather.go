package notation

import (
	"bytes"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

const (
	maxGridN    = 3000     // the side of the largest board that is read cell by cell
	maxGridSize = 64 << 20 // the most bytes in its rows
)

func gridTooLargeError(line int) error {
	return textio.Errorf(line, "the board is %w to be given cell by cell: the limit is a side of %d; "+
		"use a list or a CSPLib form",
		board.ErrTooLarge, maxGridN)
}

// startsGrid reports whether a line is the first row of a drawn board.
func (r *reader) startsGrid(first row) bool {
	isStrings := !r.wantsRegions && opensValue(scan.Trim(first.text)) && first.cells > len(first.fields) &&
		bytes.ContainsAny(first.text, `"'`) // [".Q..", "...Q", …]
	return !isStrings && (first.class == sureRow || first.class == plainRow ||
		first.class == likelyRow && r.nextRow().class >= plainRow)
}

// A drawing gathers the rows of a board, with or without frames and delimiters.
// A board of marks ends when it is square.
type drawing struct {
	sketch
	model   row   // the first row that could not be a rule
	pending []row // the plain rows above the model
	border  []byte
	size    int
	hasGap  bool // a blank line stands inside it
}

// readGrid reads a drawn board, under the header on the current line if there is one.
func (r *reader) readGrid(h header) error {
	d := drawing{sketch: sketch{line: r.Line, syntax: grid, layout: layout{header: h.width}}}
	if h.width > 0 {
		r.SkipLine()
	}
	for !r.AtEnd() && (r.wantsRegions || len(d.rows) == 0 || len(d.rows) < r.sideOf(&d)) {
		raw, whole := r.RawLine()
		next := r.classify(raw, r.fields)
		next.line, r.fields = r.Line, next.fields
		if r.endsDrawing(&d, next) {
			break
		}
		if err := r.gather(&d, next, whole); err != nil {
			return err
		}
		if !r.skip(next) && r.wantsProblem && len(d.rows) > 0 && r.sideOf(&d) == 1 {
			return r.Errorf("a single cell with no line ending may be the start of a board that is cut off: " +
				"if it is whole, end the line")
		}
	}
	if len(d.rows) == 0 && isSquare(d.pending) &&
		(r.wantsProblem || r.form != OneInEachRow || d.pending[0].marks != blank) {
		r.adopt(&d, d.pending[len(d.pending)-1]) // an empty board
	}
	switch {
	case len(d.rows) == 0 && h.width > 0:
		d.fault = textio.Errorf(d.line, "no board follows these column headings: the file may be cut off")
	case len(d.rows) == 0:
		return nil // they were rules
	case h.width == 0:
		d.line = d.rows[0].line
	}
	if d.fault == nil {
		d.fault = r.finishDrawing(&d)
	}
	return r.send(&d.sketch)
}

// endsDrawing reports whether a line is no part of a board that is not yet square.
func (r *reader) endsDrawing(d *drawing, next row) bool {
	switch {
	case next.class == otherLine, next.class == divider && len(d.rows)+len(d.pending) > 0:
		return true
	case len(d.rows) > 0 && next.class == blankLine && !d.hasGap && !r.wantsRegions:
		d.hasGap = true
		return r.rowsAfterGap() > r.sideOf(d)-len(d.rows) // they are the next board
	case len(d.rows) > 0 || len(d.pending) == 0 || d.header > 0:
		return false
	case next.class == blankLine:
		return isSquare(d.pending)
	case next.class > plainRow: // the lines above may be only rules
		fits := slices.ContainsFunc(d.pending, func(plain row) bool {
			return plain.cells == next.cells && suits(plain, next)
		})
		return !fits && (next.class < sureRow || !r.startsGrid(next) || r.readerOfCells(scan.Trim(next.text)) != nil)
	}
	return false
}

// rowsAfterGap counts the rows in sight that follow the blank lines here without a break.
func (r *reader) rowsAfterGap() (rows int) {
	for next := range r.rowsAhead(0) {
		if next.class > plainRow {
			rows++
		} else if next.class == otherLine || rows > 0 && next.class != frame {
			break
		}
	}
	return rows
}

// gather takes a line of the board's block.
func (r *reader) gather(d *drawing, next row, whole bool) error {
	if next.class < frame {
		return nil
	}
	if d.size += len(next.text); max(next.cells, len(d.rows)) > maxGridN+2 || d.size > maxGridSize {
		return fatal{gridTooLargeError(r.Line)}
	}
	switch {
	case !whole:
		return r.longLineError()
	case len(d.pending) > maxGridN:
		return r.Errorf("over %d rules or empty rows in a row", maxGridN)
	case next.class == plainRow && len(d.rows) == 0:
		d.pending = append(d.pending, next.clone())
	case next.class == frame, next.class == plainRow && !r.fits(d, next):
		d.border = bytes.Clone(scan.Trim(next.text))
	default:
		if len(d.rows) == 0 {
			r.adopt(d, next.clone())
		}
		next = next.clone()
		next.above, d.border = d.border, nil
		d.add(next)
		r.MarkProgress()
	}
	return nil
}

// adopt makes a row the model, and takes those of the plain rows above it that are no rules.
func (r *reader) adopt(d *drawing, model row) {
	d.rows = make([]row, 0, min(max(d.header, model.cells), 64))
	d.model, d.left, d.right = model, model.left, model.right
	d.indent = max(0, slices.IndexFunc(model.fields, func(f field) bool { return !f.isBlank() }))
	if model.drawsEmptyCells() {
		d.model.trimPadding(d.indent, 0)
	}
	for _, plain := range d.pending {
		// A solution with a queen in each row has no empty record.
		isPadding := plain.isTable() && plain.marks == blank && !r.wantsProblem && r.form == OneInEachRow
		if r.fits(d, plain) && suits(plain, model) && !isPadding {
			d.rows = append(d.rows, plain)
		} else if r.fits(d, plain) && plain.marks != blank {
			d.ruleLine = plain.line
		}
	}
}

func (d *drawing) add(next row) {
	if d.model.drawsEmptyCells() || !d.model.isTable() && next.isTable() {
		next.trimPadding(d.indent, d.model.cells)
	}
	if next.left && !d.left { // so the plain rows had no numbers
		d.rows = slices.DeleteFunc(d.rows, func(r row) bool { return r.class == plainRow })
	}
	d.left, d.right = d.left || next.left, d.right || next.right
	d.rows = append(d.rows, next)
}

// drawsEmptyCells reports whether a record has a mark for empty cells, which makes the
// empty fields around it padding. A 0 at its start may be its number.
func (r *row) drawsEmptyCells() bool {
	hasZero := r.marks&zero != 0 && bytes.Count(r.text, []byte("0")) > bytes.Count(r.at(0), []byte("0"))
	return r.isTable() && (hasZero || r.marks&(dot|dash|underscore) != 0 ||
		r.marks&(cross|star) != 0 && r.marks&(queen|one) != 0)
}

// trimPadding drops up to indent empty fields at the start of a record, and those past
// the given number of cells.
func (r *row) trimPadding(indent, cells int) {
	for ; indent > 0 && len(r.fields) > 1 && r.fields[0].isBlank(); indent-- {
		r.fields, r.cells = r.fields[1:], r.cells-1
	}
	for r.cells > cells && len(r.fields) > 1 && r.fields[len(r.fields)-1].isBlank() {
		r.fields, r.cells = r.fields[:len(r.fields)-1], r.cells-1
	}
}

// sideOf returns the side of a board, as far as its header and its rows so far tell.
func (r *reader) sideOf(d *drawing) int {
	side := d.model.cells
	switch {
	case d.header > 0:
		return d.header
	case d.model.isInNumberedFrame() && d.model.marks&stray != 0:
		return len(d.model.fields) - 1
	case d.left && !d.model.left:
		side -= len(r.marksOf(d.model.at(0)))
	}
	if d.right && !d.model.right {
		side -= len(r.marksOf(d.model.last()))
	}
	return side
}

// fits reports whether a plain row has the shape of the board's rows.
func (r *reader) fits(d *drawing, plain row) bool {
	isNumbered := d.left || d.right || d.model.isInNumberedFrame() || d.header > 0 && d.model.cells > d.header
	isPadding := plain.marks == blank && (plain.delimiter != d.model.delimiter || d.model.drawsEmptyCells())
	return !r.wantsRegions && !isNumbered && !isPadding && plain.cells == r.sideOf(d) &&
		(plain.delimiter == '|') == (d.model.delimiter == '|')
}

// suits reports whether a plain row at the edge of a board is drawn like its model.
// Rules go there too.
func suits(plain, model row) bool {
	return plain.marks == blocked || model.marks&plain.marks != 0 ||
		plain.marks != star && model.marks&(emptyMarks|cross|star) == 0
}

// isSquare reports whether the last of some plain rows are a board by themselves.
func isSquare(plain []row) bool {
	if len(plain) == 0 {
		return false
	}
	n := plain[len(plain)-1].cells
	return 1 < n && n <= len(plain) &&
		!slices.ContainsFunc(plain[len(plain)-n:], func(p row) bool { return p.cells != n || p.marks == star })
}

// finishDrawing looks at what follows the rows, and consumes the coordinates below them.
func (r *reader) finishDrawing(d *drawing) error {
	raw, _ := r.RawLine()
	next := r.classify(raw, nil)
	if next.class == otherLine {
		d.stop = label{line: r.Line, text: string(scan.Trim(raw[:min(len(raw), 64)]))}
	}
	isPadding := next.marks == blank && !slices.ContainsFunc(d.rows, func(r row) bool {
		return r.marks == blank && !r.left
	})
	if next.class == plainRow && r.fits(d, next) && suits(next, d.model) && !isPadding {
		return r.Errorf("the line is ambiguous: it may be a rule, or a row too many for the board from line %d; "+
			"draw rules with =", d.line)
	}
	// Only a table may hold boards with nothing between them.
	if next.class >= likelyRow && (r.wantsProblem || !next.isTable()) {
		fault := r.Errorf("the board from line %d has %d columns but more rows: put a blank line between boards, "+
			"and draw rules with =", d.line, len(d.rows))
		for ; next.class >= frame && !r.wantsProblem && r.SkipLine(); next = r.classify(raw, nil) {
			raw, _ = r.RawLine()
		}
		return fault
	}
	for next := range r.rowsAhead(0) {
		h := headerOf(next)
		if h.width == len(d.rows) && h.width > 1 && (!h.isNumeric || d.header > 0 || d.left) && !r.isGridBelow(next.line) {
			for range next.line + 1 - r.Line {
				r.SkipLine()
			}
			break
		}
		if next.class == otherLine || next.class > plainRow || next.line > r.Line+4 {
			break
		}
	}
	return nil
}

// isGridBelow reports whether a row follows the given line, but for frames.
func (r *reader) isGridBelow(line int) bool {
	for next := range r.rowsAhead(line + 1 - r.Line) {
		if next.class != frame {
			return next.class >= likelyRow
		}
	}
	return false
}
