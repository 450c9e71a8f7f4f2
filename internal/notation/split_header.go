package notation

import (
	"slices"
	"strconv"
	"strings"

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
func headerOf(line row) header {
	names := line.fields
	if slices.Contains(names, "") {
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	}
	if len(names) == 1 && len(names[0]) <= maxFiles {
		names = characters(names[0]) // "abcd"
	}
	count := len(names)
	if count == 0 {
		return header{}
	}
	h := header{width: count, delimiter: line.delimiter, indexed: line.fields[0] == ""}
	h.isNumeric = isNumber(names[count-1])
	switch {
	case countsUp(names):
	case count > 3 && line.delimiter != 0 && !isNumber(names[0]) && countsUp(names[1:]):
		h.width, h.indexed = count-1, true
	case line.isTable() && (h.indexed && line.delimiter != '\t' || count == 2) && isWord(names[0]) &&
		isWord(names[count-1]):
		h.isWords = true
	default:
		return header{}
	}
	return h
}

// countsUp reports whether names run like a, b, c or r1, r2, r3 or 0, 1, 2.
func countsUp(names []string) bool {
	prefix := strings.TrimRight(names[0], digitRunes)
	start, isNumbered := parseNumber(names[0][len(prefix):])
	for i, name := range names {
		if isNumbered && name != prefix+strconv.Itoa(start+i) ||
			!isNumbered && !strings.EqualFold(name, string(rune('a'+i))) {
			return false
		}
	}
	return start <= 1
}

// headerAt returns the header that the current line is, if it is one, and whether a
// grid follows it. A wrong solution such as "1,2,3,4" or "Alice,1,2,3,4" must not
// vanish, so a line of numbers is a header only if the next line shows it.
func (r *reader) headerAt(line row) (h header, isGrid bool) {
	if h = headerOf(line); h.width == 0 || line.class >= likelyRow && line.marks&stray == 0 {
		return header{}, false
	}
	next := r.firstRow(r.Line+1, func(row row) bool {
		return row.isFiller() && (row.class != plainRow || row.cells != h.width)
	})
	names, record := line.fields, next.fields
	isHeader := true
	switch {
	case next.class == plainRow && !h.isWords,
		next.class >= likelyRow && (h.width > 1 || len(record) == 2) && (!h.isWords || h.indexed):
		return h, true
	case h.width < 2, r.wantsRegions, len(record) == 0 && h.width == 2:
		isHeader = false
	case h.isNumeric:
		isHeader = h.indexed && len(record) == h.width+1 && record[0] != "" && (names[0] == "" || isNumber(record[0]))
	case !slices.ContainsFunc(record, isNumber): // "a1,a2,a3,a4" is a board, and "name,answer" a title
		square, isSquare := parseSquare(names[len(names)-1])
		isHeader = !h.isWords && (!isSquare || h.indexed || square.Col > h.width)
	case len(record) == len(names)+1 && h.delimiter != 0:
		h.indexed = true // R writes no name for the index
	case h.width == 2 && !h.indexed:
		isHeader = len(record) == len(names) && isNumber(record[0])
	}
	if !isHeader {
		return header{}, false
	}
	return h, false
}

// readHeader consumes the header of a table whose records are boards, or the cells of one.
func (r *reader) readHeader(h header, line string) error {
	if r.nextRow().class == blankLine {
		return r.Errorf("no board follows the column headings %s: the file may be cut off", textio.Quote(line))
	}
	if h.isWords && h.width == 2 && strings.HasPrefix(strings.ToLower(strings.TrimLeft(line, `"' `)), "col") {
		return r.Errorf("the headings %s may put the column first, but a pair is a row and then a column: "+
			"swap the two, or take the headings out", textio.Quote(line))
	}
	r.table = h
	r.SkipLine()
	return nil
}
