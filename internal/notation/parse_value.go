package notation

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

const maxDepth = 16

// A value gathers the items of a line or of a pair of brackets, which should be of one kind:
//
//	[1, 3, 0, 2]                       columns; also [q1 = 2, q2 = 4, …]
//	[".Q..", "...Q", "Q...", "..Q."]   rows
//	[[0, 1, 0, 0], [0, 0, 0, 1], …]    rows; the cells may be strings or truth values too
//	[(0, 1), (1, 3), …]                cells; also [0-1, …] and ["queen(1,2)", …]
//	[BOARD, BOARD, …]                  boards, which are sent on as they come
//
// Brackets are JSON, and what Python, NumPy, Prolog and MiniZinc print: commas are
// optional, and round brackets and single quotes do as well.
type value struct {
	sketch
	keys     []int32  // the row of each number, if they are named
	words    []string // strings and names
	hasAtoms bool
	hasBars  bool // it is a matrix of MiniZinc's: [| 0, 1 | 1, 0 |]
}

// open starts the value at a depth afresh.
func (r *reader) open(depth int) *value {
	v := &r.values[depth]
	numbers := v.numbers[:0]
	*v = value{}
	v.line, v.numbers = r.Line, numbers
	return v
}

// holds notes the kind of an item.
func (v *value) holds(kind syntax) {
	if v.syntax != kind && v.syntax != nothing && v.fault == nil {
		v.fault = textio.Errorf(v.line, "the list mixes numbers, squares, rows, pairs or boards")
	}
	v.syntax = kind
}

var (
	// bracketStart matches brackets that hold data, unlike "[INFO]".
	bracketStart = scan.NewPattern(`^[\[({] ($|[-\[({"'\]}|\d]|true|false|[a-z]\w*(\d\b|\())`)
	arrayStart   = scan.NewPattern(`^array([12]d)?\([\d.,\s]*\[`)
)

func opensValue(text string) bool {
	return bracketStart.Matches(scan.Head(text, 64)) || arrayCall(text) > 0
}

// arrayCall returns the length of "array(" or "array2d(1..4, 1..4, " before a "[", or 0.
func arrayCall(text string) int {
	if text == "" || scan.Lower(text[0]) != 'a' {
		return 0
	}
	return max(0, len(arrayStart().FindString(scan.Head(text, 64)))-1)
}

func (r *reader) atValue() bool {
	c := r.Peek()
	return c == '[' || c == '(' || c == '{' || arrayCall(r.Ahead()) > 0
}

// readValues reads the values in brackets that follow each other here.
func (r *reader) readValues() error {
	for r.SkipBlanks(); r.atValue(); {
		v, err := r.parseValue(0)
		if err == nil {
			err = r.sendValue(v)
		}
		if err != nil {
			return err
		}
		for r.SkipBlanks(); startsWithAny(r.Ahead(), `,;.?"`); r.SkipBlanks() {
			r.Advance(1)
		}
	}
	if rest, whole := r.PeekLine(); rest == "" || scan.StartsComment(rest) {
		r.SkipLine()
	} else if !whole {
		return r.longLineError()
	}
	return nil
}

// parseValue consumes a value. The result is good until the next at that depth.
func (r *reader) parseValue(depth int) (*value, error) {
	if depth > maxDepth {
		return nil, fatal{r.Errorf("brackets are nested more than %d deep", maxDepth)}
	}
	v := r.open(depth)
	if !r.atValue() {
		return v, r.parseScalar(v)
	}
	call, isFlatMatrix := arrayCall(r.Ahead()), strings.HasPrefix(r.Ahead(), "array2d")
	r.Advance(call)
	closer := "])}"[strings.IndexByte("[({", r.Peek())]
	r.Advance(1)
	if r.SkipFiller(); closer == '}' && (isQuote(r.Peek()) || r.Peek() == '}') {
		return v, r.parseObject(v, depth)
	}
	v.hasBars = r.Peek() == '|'
	if err := r.parseItems(v, closer, func() error { return r.parseItem(v, depth) }); err != nil {
		return nil, err
	}
	if call > 0 && !r.Accept(')') {
		return nil, r.Unexpected(`")"`)
	}
	if v.hasBars && len(v.numbers) > 0 {
		v.spoil(r.Errorf("the last row of the matrix does not end in |"))
	} else if len(v.keys) > 0 && !v.hasBars && !v.sortByKey() {
		v.spoil(textio.Errorf(v.line, "the values are not numbered once each, from 0 or 1"))
	}
	if isFlatMatrix && v.syntax == columns {
		v.syntax = nothing
		for numbers := range slices.Chunk(v.numbers, int(math.Sqrt(float64(len(v.numbers))))) {
			r.addRow(v, rowOf(v.line, numbers))
		}
	}
	return v, nil
}

// parseItems consumes the items of a list or an object, and its closing bracket.
func (r *reader) parseItems(v *value, closer byte, parseItem func() error) error {
	for usesCommas := false; !r.Accept(closer); {
		if r.AtEnd() {
			return r.Unexpected(textio.Quote(string(closer)))
		}
		if err := parseItem(); err != nil {
			return err
		}
		line := r.Line
		r.SkipFiller()
		hasComma := r.Accept(',') || r.Accept(';') // Conjure ends a list with "; int(1..2)"
		r.SkipFiller()
		// A new line that does not go on as the list began is the next board.
		if usesCommas = usesCommas || hasComma; r.Line > line && r.Peek() != closer && !r.AtEnd() && !v.hasBars &&
			((usesCommas || r.Peek() == '{') && !hasComma || v.syntax == columns && r.atValue()) {
			return cutOff{textio.Errorf(line, "the line ends where %q or a comma should be: it may be cut off",
				string(closer))}
		}
	}
	return nil
}

// parseItem consumes an item of v. One in brackets is a pair, a row or else a board.
func (r *reader) parseItem(v *value, depth int) error {
	if v.hasBars && r.Accept('|') {
		if len(v.numbers) > 0 {
			r.addRow(v, rowOf(r.Line, v.numbers))
			v.numbers = v.numbers[:0]
		}
		return nil
	}
	if !r.atValue() {
		return r.parseScalar(v)
	}
	text := r.Ahead()
	if pair, rest, ok := cutPair(text[1:]); ok && text[0] == '[' && strings.HasPrefix(rest, "]") && !r.wantsRegions {
		r.Advance(len(text) - len(rest) + 1) // the usual pair, so this is only for speed
		return r.addCell(v, pairs, "", pair)
	}
	item, err := r.parseValue(depth + 1)
	if err != nil {
		return err
	}
	isCells := len(item.words) > 1 &&
		!slices.ContainsFunc(item.words, func(word string) bool { return utf8.RuneCountInString(word) > 1 })
	isBinary := len(item.numbers) > 1 && slices.Min(item.numbers) >= 0 && slices.Max(item.numbers) <= 1
	switch isNumbers := item.syntax == columns && len(item.words) == 0; {
	case item.fault != nil:
	case item.syntax == onePair, isNumbers && len(item.numbers) == 2 && !r.wantsRegions:
		return r.addCell(v, pairs, "", board.Cell{Row: int(item.numbers[0]), Col: int(item.numbers[1])})
	case isNumbers && (isBinary || r.wantsRegions):
		r.addRow(v, rowOf(item.line, item.numbers))
		return nil
	case item.syntax == nothing && len(item.words) > 0 && (isCells || r.wantsRegions):
		for i, word := range item.words {
			item.words[i] = scan.Trim(word)
		}
		r.addRow(v, row{line: item.line, fields: item.words})
		return nil
	}
	v.holds(boards)
	return r.sendValue(item)
}

// rowOf makes a row with a field for each number.
func rowOf(line int, numbers []int32) row {
	fields := make([]string, min(len(numbers), maxGridN+1))
	for i := range fields {
		fields[i] = strconv.Itoa(int(numbers[i]))
	}
	return row{line: line, fields: fields}
}

func (r *reader) addRow(v *value, next row) {
	if v.holds(grid); max(next.cells, len(next.fields), len(v.rows)+1) > maxGridN {
		v.spoil(gridTooLargeError(next.line))
		return
	}
	v.rows = append(v.rows, next)
	r.MarkProgress()
}

// sortByKey puts each number at its row, and reports whether each row has one.
func (v *value) sortByKey() bool {
	base := slices.Min(v.keys)
	sorted, seen := make([]int32, len(v.numbers)), make([]bool, len(v.numbers))
	for i, key := range v.keys {
		if key -= base; base < 0 || base > 1 || len(v.keys) != len(sorted) || int(key) >= len(sorted) || seen[key] {
			return false
		}
		sorted[key], seen[key] = v.numbers[i], true
	}
	v.numbers = sorted
	return true
}

// sendValue sends on a value that is a whole board, or should be.
func (r *reader) sendValue(v *value) error {
	switch {
	case v.syntax == boards && v.fault == nil && len(v.words) == 0:
		return nil // they are sent
	case v.syntax == onePair:
		v.spoil(textio.Errorf(v.line, "a pair stands alone: put the cells of a board in one pair of brackets"))
	case v.hasAtoms:
		v.holds(pairs) // the names among them are atoms too
	case len(v.words) > 0 && v.syntax != nothing:
		v.spoil(textio.Errorf(v.line, "cannot read %s in the list: write whole numbers", textio.Quote(v.words[0])))
	case len(v.words) > 0:
		r.takeWordsAsRows(v)
	case v.syntax == nothing:
		v.spoil(textio.Errorf(v.line, "an empty list reports that there is no solution"))
	}
	return r.send(&v.sketch)
}

// takeWordsAsRows makes a grid of a list of strings, if one of them is a row.
func (r *reader) takeWordsAsRows(v *value) {
	hasRow := r.wantsRegions
	for _, word := range v.words {
		next := splitRow(word, nil)
		if next.line = v.line; r.wantsRegions {
			next.splitLabels()
		} else {
			r.lookForMarks(&next, "")
		}
		r.addRow(v, next)
		hasRow = hasRow || next.class >= plainRow && (next.cells > 1 || len(v.words) == 1)
	}
	if !hasRow {
		v.syntax = nothing
		v.spoil(textio.Errorf(v.line, "%s is not a row: put all the rows of a board in one pair of brackets",
			textio.Quote(v.words[0])))
	}
}
