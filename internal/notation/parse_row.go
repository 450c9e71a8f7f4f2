package notation

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqsat/nqsat/internal/notation/scan"
)

// A row is a line taken apart into fields, without its spacing, frame and comment.
type row struct {
	line      int
	text      string
	fields    []string
	delimiter byte // a comma, a semicolon, a tab, | for any bar, or 0 if blanks part the fields
	look

	afterBar        []bool // for each field, if there are bars
	inNumberedFrame bool   // it is like "3 | a  b |", whatever its cells are
	above           string // the piece of frame on the line above, if any
}

func (r *row) isTable() bool { return r.delimiter != 0 && r.delimiter != '|' }

// splitRow takes apart a line that has no comment. It keeps the fields in buf.
func splitRow(text string, buf []string) row {
	text = strings.ReplaceAll(text, "\ufe0f", "") // the selector that follows some emoji
	r := row{text: text, fields: slices.Grow(buf[:0], 16), delimiter: delimiterOf(text)}
	if r.isTable() {
		r.splitAtDelimiters()
	} else {
		r.splitAtGaps()
	}
	if len(r.afterBar) > 1 && !r.afterBar[0] && r.afterBar[1] && strings.HasSuffix(scan.Trim(text), "|") {
		_, r.inNumberedFrame = parseNumber(r.fields[0])
	}
	return r
}

func delimiterOf(text string) byte {
	commas, semicolons := strings.Count(text, ","), strings.Count(text, ";")
	switch {
	case lastBar(text) >= 0:
		return '|'
	case commas+semicolons > 0 && commas >= semicolons:
		return ','
	case semicolons > 0:
		return ';'
	case !strings.Contains(text, "\t"), strings.ContainsAny(text, ".·-_[") && !isWord(text):
		return 0
	}
	// Tabs also indent and align, as they do where empty cells are drawn.
	inner := scan.Trim(text)
	if strings.Contains(inner, "\t") || utf8.RuneCountInString(inner) <= 1 && !strings.Contains(text, " ") {
		return '\t'
	}
	return 0
}

// splitAtDelimiters keeps empty fields, and the blanks inside a field.
func (r *row) splitAtDelimiters() {
	from, quoted := 0, false
	add := func(to int) {
		field := r.text[from:to]
		if field != "" && (!isPlain[field[0]] || !isPlain[field[len(field)-1]]) {
			field = strings.TrimFunc(field, isGap)
		}
		r.fields = append(r.fields, field)
	}
	if _, rest, ok := cutNumber(r.text); ok && startsWithAny(rest, ":[") { // "3: [0, 1, 0]"
		add(len(r.text) - len(rest))
		from = len(r.text) - len(rest)
	}
	for i := from; i < len(r.text); i++ {
		if c := r.text[i]; c == '"' {
			quoted = !quoted
		} else if c == r.delimiter && !quoted {
			add(i)
			from = i + 1
		}
	}
	add(len(r.text))
}

// splitAtGaps takes "| |" and "[ ]" for empty fields.
func (r *row) splitAtGaps() {
	opener, opened := rune(0), 0 // a bar or "[" that only blanks have followed, and where it ends
	afterBar, joinsWords := false, strings.Count(r.text, "|") > 2
	add := func(field string) {
		if r.fields = append(r.fields, field); r.delimiter == '|' {
			r.afterBar = append(r.afterBar, afterBar)
		}
	}
	for i := 0; i < len(r.text); {
		c, size := utf8.DecodeRuneInString(r.text[i:])
		switch {
		case c == ' ':
		case r.delimiter == 0 && opener == 0 && isPlain[r.text[i]] && strings.HasPrefix(r.text[i+1:], " "):
			r.fields = append(r.fields, r.text[i:i+1]) // the usual cell, so this is only for speed
		case isPlain[r.text[i]], !isGap(c), c == '"' && r.delimiter == '|':
			size = r.fieldSize(r.text[i:], joinsWords)
			add(r.text[i : i+size])
			opener, afterBar = 0, false
		case !scan.IsBlank(c):
			if i > opened && (isBar(opener) && isBar(c) || opener == '[' && c == ']') {
				add("")
			}
			opener, opened, afterBar = c, i+size, afterBar || isBar(c)
		}
		i += size
	}
}

// fieldSize measures the field that starts text. Between bars it may hold a quoted string,
// and where there are several, one space after a word: "| sea green | red |".
func (r *row) fieldSize(text string, joinsWords bool) (end int) {
	for end < len(text) {
		c, size := utf8.DecodeRuneInString(text[end:])
		switch {
		case isPlain[text[end]]:
		case c == '"' && r.delimiter == '|':
			quoted, _ := strconv.QuotedPrefix(scan.Head(text[end:], maxLabelSize))
			size = max(1, len(quoted))
		case c == ' ' && joinsWords && end+1 < len(text) && isPlain[text[end+1]] &&
			isWord(scan.Head(text[:end], maxLabelSize)):
		case c == ' ', isGap(c):
			return end
		}
		end += size
	}
	return end
}

// isPlain tells at once the ASCII characters that are no gap.
var isPlain = func() (plain [256]bool) {
	for c := range utf8.RuneSelf {
		plain[c] = !isGap(rune(c))
	}
	return plain
}()

func isGap(c rune) bool {
	return isPunctuation(c) || isBar(c) || c == ':' || c == '<' || c == '>' || '‘' <= c && c <= '”'
}

func isBar(c rune) bool { return c == '|' || c == '│' || c == '┃' || c == '║' }

// lastBar returns where the last vertical bar of text starts, or -1.
func lastBar(text string) int {
	if !strings.Contains(text, "|") && !strings.Contains(text, "│"[:1]) { // the others start alike
		return -1
	}
	return strings.LastIndexFunc(text, isBar)
}

// drawsEmptyCells reports whether a record has a mark for empty cells, which makes the
// empty fields around it padding. A 0 at its start may be its number.
func (r *row) drawsEmptyCells() bool {
	return r.isTable() && (r.marks&(dot|dash|underscore) != 0 ||
		r.marks&(cross|star) != 0 && r.marks&(queen|one) != 0 ||
		r.marks&zero != 0 && strings.Count(r.text, "0") > strings.Count(r.fields[0], "0"))
}

// trimPadding drops up to indent empty fields at the start of a record, and those past
// the given number of fields.
func (r *row) trimPadding(indent, fields int) {
	for ; indent > 0 && len(r.fields) > 0 && r.fields[0] == ""; indent-- {
		r.fields, r.cells = r.fields[1:], r.cells-1
	}
	for len(r.fields) > fields && r.fields[len(r.fields)-1] == "" {
		r.fields, r.cells = r.fields[:len(r.fields)-1], r.cells-1
	}
}

// packMarks joins all fields but those at the ends, which may be numbers. A large
// drawing would take three times as long to read if it kept a string for each cell.
func (r *row) packMarks() {
	last := len(r.fields) - 1
	middle := append(make([]byte, 0, last), ' ') // lest it pass for a number
	for _, field := range r.fields[1:last] {
		middle = append(middle, drawnIn(field)...)
	}
	r.fields = []string{r.fields[0], string(middle), r.fields[last]}
}

// splitLabels gives each cell of a row of regions its own field. If the row has only one,
// but for its number, the cells are the words of that or else its characters.
func (r *row) splitLabels() {
	if r.delimiter == '\t' {
		r.fields = slices.DeleteFunc(r.fields, func(field string) bool { return field == "" })
	}
	r.trimPadding(len(r.fields), 0)
	last := len(r.fields) - 1
	isNumbered := last == 1 && isNumber(r.fields[0]) && utf8.RuneCountInString(r.fields[1]) > 2
	if !r.inNumberedFrame && (last == 0 || isNumbered) {
		cells := strings.FieldsFunc(r.fields[last], isGap)
		if len(cells) == 1 {
			cells = characters(cells[0])
		}
		r.fields = append(r.fields[:last], cells...)
	}
	r.cells = len(r.fields)
}

// characters splits text into what a reader sees as characters.
func characters(text string) (all []string) {
	const joiner = '\u200d'
	from, previous := 0, joiner
	for i, c := range text {
		if !unicode.IsMark(c) && c != joiner && previous != joiner {
			all, from = append(all, text[from:i]), i
		}
		previous = c
	}
	return append(all, text[from:])
}
