package notation

import (
	"bytes"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/nqsat/nqsat/internal/notation/scan"
)

// A row is a line taken apart into fields, without its spacing, frame and comment.
type row struct {
	line      int
	text      []byte
	fields    []field
	delimiter byte   // a comma, a semicolon, a tab, | for any bar, or 0 if blanks part the fields
	above     []byte // the piece of frame on the line above, if any
	look
}

// A field is a part of its row's text, which is shorter than 64 KiB.
type field struct {
	from, to uint16
	afterBar bool
}

func (f field) isBlank() bool { return f.from == f.to }

func (r *row) at(i int) []byte { return r.text[r.fields[i].from:r.fields[i].to] }

func (r *row) last() []byte { return r.at(len(r.fields) - 1) }

func (r *row) isTable() bool { return r.delimiter != 0 && r.delimiter != '|' }

func (r *row) add(from, to int, afterBar bool) {
	r.fields = append(r.fields, field{uint16(from), uint16(to), afterBar})
}

// clone returns a row that outlives the scanner's position.
func (r row) clone() row {
	r.text, r.fields = bytes.Clone(r.text), slices.Clone(r.fields)
	return r
}

// trimBlanks drops the empty fields at both ends.
func (r *row) trimBlanks() {
	for len(r.fields) > 0 && r.fields[0].isBlank() {
		r.fields = r.fields[1:]
	}
	for len(r.fields) > 0 && r.fields[len(r.fields)-1].isBlank() {
		r.fields = r.fields[:len(r.fields)-1]
	}
}

// splitRow takes apart a line that has no comment. It keeps the fields in buf.
func splitRow(text []byte, buf []field) row {
	if bytes.IndexByte(text, "\ufe0f"[0]) >= 0 { // the selector that follows some emoji
		text = bytes.ReplaceAll(text, []byte("\ufe0f"), nil)
	}
	r := row{text: text[:min(len(text), scan.Window-1)], fields: slices.Grow(buf[:0], 16)}
	r.delimiter = delimiterOf(r.text)
	if r.isTable() {
		r.splitAtDelimiters()
	} else {
		r.splitAtGaps(0, len(r.text))
	}
	return r
}

func delimiterOf(text []byte) byte {
	commas, semicolons := bytes.Count(text, []byte(",")), bytes.Count(text, []byte(";"))
	switch {
	case lastBar(text) >= 0:
		return '|'
	case commas+semicolons > 0 && commas >= semicolons:
		return ','
	case semicolons > 0:
		return ';'
	case bytes.IndexByte(text, '\t') < 0, bytes.ContainsAny(text, ".·-_[") && !isWord(text):
		return 0
	}
	// Tabs also indent and align, as they do where empty cells are drawn.
	inner := scan.Trim(text)
	if bytes.IndexByte(inner, '\t') >= 0 || utf8.RuneCount(inner) <= 1 && bytes.IndexByte(text, ' ') < 0 {
		return '\t'
	}
	return 0
}

// splitAtDelimiters keeps empty fields, and the blanks inside a field.
func (r *row) splitAtDelimiters() {
	from, quoted := 0, false
	lead := trimStart(r.text)
	if _, rest, ok := cutNumber(lead); ok && len(rest) > 0 && (rest[0] == ':' || rest[0] == '[') { // "3: [0, 1, 0]"
		from = len(r.text) - len(rest)
		r.addTrimmed(0, from)
	}
	for i := from; i < len(r.text); i++ {
		if c := r.text[i]; c == '"' {
			quoted = !quoted
		} else if c == r.delimiter && !quoted {
			r.addTrimmed(from, i)
			from = i + 1
		}
	}
	r.addTrimmed(from, len(r.text))
}

func (r *row) addTrimmed(from, to int) {
	if from < to && (!isPlainByte[r.text[from]] || !isPlainByte[r.text[to-1]]) {
		text := bytes.TrimLeftFunc(r.text[from:to], isGap)
		from = to - len(text)
		to = from + len(bytes.TrimRightFunc(text, isGap))
	}
	r.add(from, to, false)
}

// splitAtGaps adds the fields of a part of the text. "| |" and "[ ]" are empty ones.
func (r *row) splitAtGaps(from, to int) {
	opener, opened := rune(0), 0 // a bar or "[" that only blanks have followed, and where it ends
	afterBar := false
	for i := from; i < to; {
		c, size := rune(r.text[i]), 1
		if c == ' ' {
			i++
			continue
		}
		if c >= utf8.RuneSelf {
			c, size = utf8.DecodeRune(r.text[i:])
		}
		switch {
		case isPlainByte[r.text[i]], !isGap(c), c == '"' && r.delimiter == '|':
			size = r.fieldSize(i, to)
			r.add(i, i+size, afterBar)
			opener, afterBar = 0, false
		case !scan.IsBlank(c):
			if i > opened && (isBar(opener) && isBar(c) || opener == '[' && c == ']') {
				r.add(i, i, afterBar)
			}
			opener, opened, afterBar = c, i+size, afterBar || isBar(c)
		}
		i += size
	}
}

// fieldSize measures the field that starts at from. Between bars, it may hold a
// quoted string, and one space after a word.
func (r *row) fieldSize(from, to int) int {
	i := from
	for i < to {
		if isPlainByte[r.text[i]] {
			i++
			continue
		}
		if r.text[i] == ' ' && r.delimiter != '|' {
			break
		}
		c, size := utf8.DecodeRune(r.text[i:])
		if c == '"' && r.delimiter == '|' {
			quoted, _ := strconv.QuotedPrefix(string(r.text[i:min(to, i+maxLabelSize)]))
			size = max(1, len(quoted))
		} else if isGap(c) && (c != ' ' || !r.joinsWords(from, i)) {
			break
		}
		i += size
	}
	return i - from
}

// joinsWords reports whether a space is like the first of "| sea green | red |".
func (r *row) joinsWords(from, space int) bool {
	if space+1 == len(r.text) || !isPlainByte[r.text[space+1]] || !isWord(r.text[max(from, space-maxLabelSize):space]) {
		return false
	}
	return bytes.Count(r.text, []byte("|")) > 2
}

// isPlainByte tells at once the ASCII characters that are no gap.
var isPlainByte = func() (plain [256]bool) {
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
func lastBar(text []byte) int {
	if bytes.IndexByte(text, '|') < 0 && bytes.IndexByte(text, "│"[0]) < 0 {
		return -1
	}
	return bytes.LastIndexFunc(text, isBar)
}
