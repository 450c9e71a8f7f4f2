package notation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

const maxGridSize = 64 << 20 // the most bytes in the rows of a drawing

// A drawing gathers the rows of a board, with or without frames and delimiters. Its first
// row that cannot be a rule is the model, which tells the side, and the rules from the
// plain rows. A board of marks ends when it is square.
type drawing struct {
	sketch
	model   row
	width   int    // of the board, as far as the header and the rows so far tell; 0 before the model
	indent  int    // how many empty fields pad the start of a record
	pending []row  // the plain rows above the model
	border  string // the piece of frame below the last row
	size    int
	hasGap  bool // a blank line stands inside it
}

// startsGrid reports whether a line is the first row of a drawn board.
func (r *reader) startsGrid(first row) bool {
	isStrings := !r.wantsRegions && first.cells > len(first.fields) && strings.ContainsAny(first.text, `"'`) &&
		opensValue(scan.Trim(first.text)) // [".Q..", "...Q", …]
	return !isStrings && (first.class == sureRow || first.class == plainRow ||
		first.class == likelyRow && r.nextRow().class >= plainRow)
}

// readGrid reads a drawn board, under the header on the current line if there is one.
func (r *reader) readGrid(h header) error {
	var d drawing
	if d.line, d.syntax, d.header = r.Line, grid, h.width; h.width > 0 {
		r.SkipLine()
	}
	if err := r.gatherRows(&d); err != nil {
		return err
	}
	if d.width == 0 && isSquare(d.pending) {
		r.adopt(&d, d.pending[len(d.pending)-1]) // an empty board
	}
	switch {
	case len(d.rows) == 0 && h.width == 0:
		return nil // they were rules
	case len(d.rows) == 0:
		d.spoil(textio.Errorf(d.line, "no board follows these column headings: the file may be cut off"))
	default:
		r.skipFooter(&d)
	}
	return r.send(&d.sketch)
}

func (r *reader) gatherRows(d *drawing) error {
	for !r.AtEnd() && (d.fault == nil || !r.wantsProblem) {
		next := r.currentRow()
		if d.width == 0 && next.class > plainRow {
			r.adopt(d, next)
		}
		if r.endsDrawing(d, next) {
			if next.class == otherLine {
				d.stop = scan.Trim(next.text)
			}
			break
		}
		if err := r.gather(d, next); err != nil {
			return err
		}
		if !r.skip(next) && r.wantsProblem && d.width == 1 && d.fault == nil {
			return r.Errorf("a single cell with no line ending may be the start of a board that is cut off: " +
				"if it is whole, end the line")
		}
	}
	return nil
}

// adopt makes a row the model, and takes those of the plain rows above it that are no rules.
func (r *reader) adopt(d *drawing, model row) {
	d.indent = max(0, slices.IndexFunc(model.fields, func(field string) bool { return field != "" }))
	if model.fields = slices.Clone(model.fields); model.drawsEmptyCells() {
		model.trimPadding(d.indent, 0)
	}
	d.model, d.width, d.left, d.right = model, cmp.Or(d.header, model.cells), model.left, model.right
	d.rows = make([]row, 0, min(d.width, 64))
	for _, plain := range d.pending {
		if r.isRow(d, plain) {
			r.add(d, plain)
		}
	}
}

func (r *reader) isFull(d *drawing) bool {
	return !r.wantsRegions && 0 < d.width && d.width <= len(d.rows)
}

// endsDrawing reports whether a line is no part of the board's block.
func (r *reader) endsDrawing(d *drawing, next row) bool {
	switch {
	case r.isFull(d): // a row too many is a fault of this board
		return next.class < likelyRow && (next.class != plainRow || !r.isRow(d, next))
	case next.class == otherLine, next.class == divider && len(d.rows)+len(d.pending) > 0:
		return true
	case len(d.rows) == 0 && d.header == 0: // rules alone are a block, and so is an empty board
		return next.class > plainRow && len(d.pending) > 0 || next.class == blankLine && isSquare(d.pending)
	case len(d.rows) > 0 && next.class == blankLine && !d.hasGap && !r.wantsRegions:
		d.hasGap = true
		return r.rowsAfterGap() > d.width-len(d.rows) // they are the next board
	}
	return false
}

// rowsAfterGap counts the rows in sight that follow the blank lines here without a break.
func (r *reader) rowsAfterGap() (rows int) {
	for next := range r.rowsFrom(r.Line) {
		if next.class > plainRow {
			rows++
		} else if next.class == otherLine || rows > 0 && next.class != frame {
			break
		}
	}
	return rows
}

// gather takes a line of the board's block.
func (r *reader) gather(d *drawing, next row) error {
	if next.class < frame {
		return nil
	}
	d.size += len(next.text)
	switch _, whole := r.RawLine(); {
	case r.isFull(d):
		d.spoil(d.moreRowsError(next.line, d.width))
	case max(next.cells, len(d.rows)) > maxGridN+2 || d.size > maxGridSize:
		return fatal{gridTooLargeError(r.Line)}
	case !whole:
		return r.longLineError()
	case len(d.pending) > maxGridN:
		return r.Errorf("over %d rules or empty rows in a row", maxGridN)
	case next.class == plainRow && d.width == 0:
		next.fields = slices.Clone(next.fields)
		d.pending = append(d.pending, next)
	case next.class == frame, next.class == plainRow && !r.isRow(d, next):
		d.border = scan.Trim(next.text)
	default:
		next.above, d.border = d.border, ""
		r.add(d, next)
	}
	return nil
}

func (r *reader) add(d *drawing, next row) {
	if d.model.drawsEmptyCells() {
		next.trimPadding(d.indent, len(d.model.fields))
	} else if !d.model.isTable() && next.isTable() {
		next.trimPadding(d.indent, 0)
	}
	if r.MarkProgress(); len(next.fields) > 3 && !r.wantsRegions && !next.inNumberedFrame {
		next.packMarks()
	} else {
		next.fields = slices.Clone(next.fields)
	}
	// The first number that is no mark shows that the rows above had numbers too, or were rules.
	if (next.left || next.right) && !d.left && !d.right {
		d.rows = slices.DeleteFunc(d.rows, func(r row) bool { return r.class == plainRow })
		d.width = cmp.Or(d.header, next.cells)
	}
	d.left, d.right, d.rows = d.left || next.left, d.right || next.right, append(d.rows, next)
	if d.header == 0 {
		d.line = d.rows[0].line
	}
}

// isRow tells a plain row from a rule or a spreadsheet's padding. It has the shape of the
// board's rows. At the top and the bottom, where those go, it is also drawn like the model.
func (r *reader) isRow(d *drawing, plain row) bool {
	model, isBlank := &d.model, plain.marks == blank
	isNumbered := d.left || d.right || model.inNumberedFrame || model.cells > d.width
	switch {
	case isNumbered, plain.cells != d.width, (plain.delimiter == '|') != (model.delimiter == '|'),
		isBlank && (plain.delimiter != model.delimiter || model.drawsEmptyCells()):
		return false
	case len(d.rows) > 0 && !r.isFull(d):
		return true
	case isBlank && r.isFull(d): // it may be one too many only if the board has its like
		return slices.ContainsFunc(d.rows, func(r row) bool { return r.marks == blank })
	case isBlank && plain.isTable() && !r.wantsProblem && r.form == OneInEachRow: // it would have a queen
		return false
	}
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

// skipFooter consumes the coordinates below a board, unless they are the header of the next.
func (r *reader) skipFooter(d *drawing) {
	next := r.firstRow(r.Line, func(row row) bool { return row.isFiller() && row.line <= r.Line+4 })
	h := headerOf(next)
	if h.width == len(d.rows) && h.width > 1 && (!h.isNumeric || d.header > 0 || d.left) &&
		r.firstRow(next.line+1, func(row row) bool { return row.class == frame }).class < likelyRow {
		for range next.line + 1 - r.Line {
			r.SkipLine()
		}
	}
}
