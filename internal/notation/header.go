package notation

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

// A header names the columns of a drawing or of a table, as "a b c d" and
// ",r1,r2,r3,r4" do.
type header struct {
	width     int // how many columns it names; 0 if there is no header
	delimiter byte
	indexed   bool // it has a corner, so the first field of a record is a name
	isWords   bool // its names do not count up, so it may as well be a title
	isNumeric bool // it may as well be a list of columns
}

// headerOf returns what a line says if it is taken for a header: its names count up,
// or follow an empty corner.
func headerOf(names row) header {
	h := header{delimiter: names.delimiter, indexed: len(names.fields) > 0 && names.fields[0].isBlank()}
	if slices.ContainsFunc(names.fields, field.isBlank) {
		names.fields = slices.DeleteFunc(slices.Clone(names.fields), field.isBlank)
	}
	if len(names.fields) == 1 && len(names.at(0)) <= maxFiles {
		names.splitCharacters(0) // "abcd"
	}
	count := len(names.fields)
	switch {
	case count == 0:
		return header{}
	case countsUp(names, 0):
		h.width = count
	case count > 3 && names.delimiter != 0 && !isNumber(names.at(0)) && countsUp(names, 1):
		h.width, h.indexed = count-1, true
	case names.isTable() && (h.indexed && names.delimiter != '\t' || count == 2) && isWord(names.at(0)) &&
		isWord(names.last()):
		h.width, h.isWords = count, true
	default:
		return header{}
	}
	h.isNumeric = isNumber(names.last())
	return h
}

// countsUp reports whether the fields from the given one run like a, b, c or
// r1, r2, r3 or 0, 1, 2.
func countsUp(names row, from int) bool {
	first := names.at(from)
	prefix := bytes.TrimRight(first, digitRunes)
	start, digits := scan.LeadingNumber(first[len(prefix):])
	if digits == 0 && !scan.IsOneOf(first, "a") || start > 1 {
		return false
	}
	for i := range len(names.fields) - from {
		number, hasPrefix := bytes.CutPrefix(names.at(from+i), prefix)
		if digits > 0 && (!hasPrefix || string(number) != strconv.Itoa(start+i)) ||
			digits == 0 && !scan.IsOneOf(names.at(from+i), string(rune('a'+i))) {
			return false
		}
	}
	return true
}

// headerAt returns the header that the current line is, if it is one, and whether a
// grid follows it. A wrong solution such as "1,2,3,4" or "Alice,1,2,3,4" must not
// vanish, so a line of numbers is a header only if the next line shows it.
func (r *reader) headerAt(names row) (h header, isGrid bool) {
	if h = headerOf(names); h.width == 0 || names.class >= likelyRow && names.marks&stray == 0 {
		return header{}, false
	}
	var next row
	for next = range r.rowsAhead(1) {
		if next.class == otherLine || next.class > plainRow || next.class == plainRow && next.cells == h.width {
			break
		}
	}
	switch {
	case next.class == plainRow && next.cells == h.width && !h.isWords,
		next.class >= likelyRow && (h.width > 1 || len(next.fields) == 2) && (!h.isWords || h.indexed):
		return h, true
	case h.width < 2 || r.wantsRegions || len(next.fields) == 0 && h.width == 2:
		return header{}, false
	case h.isNumeric:
		isIndexed := h.indexed && len(next.fields) == h.width+1 && !next.fields[0].isBlank() &&
			(names.fields[0].isBlank() || isNumber(next.at(0)))
		if !isIndexed {
			return header{}, false
		}
	case !slices.ContainsFunc(next.fields, func(f field) bool { return isNumber(next.text[f.from:f.to]) }):
		square, isSquare := parseSquare(names.last())
		if isSquare && !h.indexed && square.Col <= h.width || h.isWords {
			return header{}, false // "a1,a2,a3,a4" is a board, and "name,answer" a title
		}
	case len(next.fields) == len(names.fields)+1 && h.delimiter != 0:
		h.indexed = true // R writes no name for the index
	case h.width == 2 && !h.indexed && (len(next.fields) != len(names.fields) || !isNumber(next.at(0))):
		return header{}, false
	}
	return h, false
}

// readHeader consumes the header of a table whose records are boards, or the cells of one.
func (r *reader) readHeader(h header, line []byte) error {
	if next := r.nextRow(); next.class == blankLine {
		return r.Errorf("no board follows the column headings %s: the file may be cut off", textio.Quote(line))
	}
	r.table = h
	r.SkipLine()
	return nil
}
