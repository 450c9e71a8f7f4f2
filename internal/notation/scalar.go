package notation

import (
	"bytes"
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

// parseScalar consumes a number, a string, an atom or a name, with the ":" or "=" that
// makes it a key, and adds it to v.
func (r *reader) parseScalar(v *value) (err error) {
	text := r.Ahead()
	if used := r.parseUsualNumbers(v, text); used > 0 {
		r.Advance(used)
		text = r.Ahead()
	}
	if isQuote(r.Peek()) {
		return r.parseStringItem(v)
	}
	if a, size := parseAtom(text); size > 0 {
		r.Advance(size)
		return r.addAtom(v, a)
	}
	word := leadingWord(text)
	if len(word) == 0 {
		return r.Unexpected("a number")
	}
	rest := trimStart(text[len(word):])
	if len(rest) == 0 || rest[0] != ':' && rest[0] != '=' {
		r.Advance(len(word))
		return r.addWord(v, word)
	}
	key, ok := parseNumber(word[len(bytes.TrimRight(word, digitRunes)):])
	if !ok {
		v.spoil(r.Errorf("%s names no row: list the columns in the order of the rows", textio.Quote(word)))
	}
	v.keys, err = scan.Append(r.Scanner, v.keys, int32(key))
	r.Advance(len(text) - len(rest) + 1)
	return err
}

// parseUsualNumbers takes numbers that a space or a comma parts from a further one, which
// is only for speed. It returns how much of text they take.
func (r *reader) parseUsualNumbers(v *value, text []byte) (used int) {
	for len(v.numbers) < cap(v.numbers) && v.syntax == columns {
		number, size := scan.LeadingNumber(text[used:])
		end := used + size
		if size == 0 || size > scan.MaxDigits || end+1 >= len(text) ||
			text[end] != ' ' && text[end] != ',' || !scan.IsDigit(text[end+1]) {
			break
		}
		v.numbers, used = append(v.numbers, int32(number)), end+1
		r.MarkProgress()
	}
	return used
}

// leadingWord returns the text up to the next blank, punctuation or comment.
func leadingWord(text []byte) []byte {
	for i := 0; i < len(text); {
		c, size := utf8.DecodeRune(text[i:])
		if !scan.IsDigit(text[i]) && (isPunctuation(c) || strings.ContainsRune("\n{}|:=", c) ||
			scan.StartsComment(text[i:])) {
			return text[:i]
		}
		i += size
	}
	return text
}

func (r *reader) parseStringItem(v *value) error {
	text, err := r.parseString()
	if err != nil {
		return err
	}
	if a, size := parseAtom(text); size > 0 && size == len(text) && !r.wantsRegions {
		return r.addAtom(v, a)
	}
	if _, isSquare := parseSquare(text); isSquare && !r.wantsRegions {
		return r.addWord(v, text)
	}
	return r.addName(v, text)
}

// addWord adds an item that is not quoted.
func (r *reader) addWord(v *value, word []byte) error {
	if number, ok := parseNumber(word); ok {
		return r.addNumber(v, number)
	}
	square, isSquare := parseSquare(word)
	row, rest, startsWithNumber := cutNumber(word)
	col, isPair := parseNumber(rest[min(1, len(rest)):])
	switch _, digits := scan.LeadingNumber(word); {
	case r.wantsRegions:
	case digits > scan.MaxDigits && r.held == nil:
		return r.Errorf("the number %s is %w", textio.Quote(word), board.ErrTooLarge)
	case scan.IsOneOf(word, "true"):
		return r.addNumber(v, 1)
	case scan.IsOneOf(word, "false"):
		return r.addNumber(v, 0)
	case isSquare:
		v.unsigned = v.unsigned || len(bytes.TrimRight(word, digitRunes)) == 1
		return r.addCell(v, squares, nil, square)
	case startsWithNumber && isPair && (rest[0] == '-' || rest[0] == '/'): // as in Prolog
		return r.addCell(v, pairs, nil, board.Cell{Row: row, Col: col})
	}
	return r.addName(v, word)
}

func (r *reader) addNumber(v *value, number int) (err error) {
	if v.syntax != columns && !v.hasBars {
		v.holds(columns)
	}
	v.numbers, err = scan.Append(r.Scanner, v.numbers, int32(number))
	return err
}

func (r *reader) addName(v *value, name []byte) error {
	if len(v.words) <= maxGridN {
		v.words = append(v.words, string(name))
		r.MarkProgress()
	} else if r.held == nil && !v.hasAtoms {
		return gridTooLargeError(r.Line)
	}
	return nil
}

// addCell adds a pair or a square, under the predicate that it has.
func (r *reader) addCell(v *value, kind syntax, predicate []byte, cell board.Cell) (err error) {
	if v.holds(kind); v.count == scan.MaxItems {
		return r.Errorf("the board is %w: the limit is %d pairs", board.ErrTooLarge, scan.MaxItems)
	}
	if least := min(cell.Row, cell.Col); v.count == 0 || least < v.least.Value {
		v.least = scan.Located{Value: least, Line: r.Line}
	}
	if most := max(cell.Row, cell.Col); most > v.most.Value {
		v.most = scan.Located{Value: most, Line: r.Line}
	}
	if v.parted {
		predicate = []byte("black")
	}
	cells := v.cells[string(predicate)]
	if cells == nil {
		if cells = new([]board.Cell); v.cells == nil {
			v.cells = map[string]*[]board.Cell{}
		}
		v.cells[string(predicate)] = cells
	}
	v.count++
	*cells, err = scan.Append(r.Scanner, *cells, cell)
	return err
}

// An atom is a name with arguments, such as "queen(1,2)".
type atom struct {
	name   []byte
	pair   board.Cell
	isPair bool
	side   int // the N of "num(N)", "num(1..N)" and "board(N)"
}

func (r *reader) addAtom(v *value, a atom) error {
	if v.hasAtoms, v.side = true, max(v.side, a.side); a.isPair {
		return r.addCell(v, pairs, a.name, a.pair)
	}
	return nil
}

// parseAtom reads the atom that starts text. size is 0 if there is none.
func parseAtom(text []byte) (a atom, size int) {
	const longest = 256
	text = text[:min(len(text), longest)]
	unsigned := bytes.TrimPrefix(text, []byte("-"))
	name := scan.LeadingName(unsigned)
	if len(name) == 0 || !bytes.HasPrefix(unsigned[len(name):], []byte("(")) {
		return a, 0
	}
	a.name = text[:len(text)-len(unsigned)+len(name)]
	end := len(a.name) + 1
	for depth := 1; depth > 0; end++ {
		switch {
		case end == len(text) || text[end] == '\n':
			return a, 0
		case text[end] == '(':
			depth++
		case text[end] == ')':
			depth--
		}
	}
	arguments := text[len(a.name)+1 : end-1]
	pair, rest, ok := cutPair(arguments)
	if a.pair, a.isPair = pair, ok && len(rest) == 0; !a.isPair && scan.IsOneOf(a.name, "num", "board") {
		a.side, _, _ = cutNumber(bytes.TrimPrefix(arguments, []byte("1..")))
	}
	return a, end
}

// parseNumber reads a whole number, which programs may write as "2.0" or "2.".
func parseNumber(word []byte) (number int, ok bool) {
	if len(word) > 1 && word[0] == '-' {
		number, ok = parseNumber(word[1:min(len(word), 2*scan.MaxDigits)])
		return -number, ok && word[1] != '-'
	}
	number, digits := scan.LeadingNumber(word)
	if digits < len(word) && (word[digits] != '.' || len(bytes.Trim(word[digits+1:], "0")) > 0) {
		return 0, false
	}
	return number, 0 < digits && digits <= scan.MaxDigits
}

// cutNumber reads the digits at the start of text, and the blanks around them.
func cutNumber(text []byte) (number int, rest []byte, ok bool) {
	text = trimStart(text)
	number, digits := scan.LeadingNumber(text)
	return number, trimStart(text[digits:]), 0 < digits && digits <= scan.MaxDigits
}

// cutPair reads "1, 2" at the start of text.
func cutPair(text []byte) (pair board.Cell, rest []byte, ok bool) {
	pair.Row, rest, ok = cutNumber(text)
	if !ok || !bytes.HasPrefix(rest, []byte(",")) {
		return pair, nil, false
	}
	pair.Col, rest, ok = cutNumber(rest[1:])
	return pair, rest, ok
}

// parseSquare reads "b4", or "Qb4" with any sign for the queen, as its rank and its file from 1.
func parseSquare(word []byte) (square board.Cell, ok bool) {
	if sign, size := utf8.DecodeRune(word); len(word) > size && scan.IsLetter(word[size]) &&
		strings.ContainsRune(queenRunes, sign) {
		word = word[size:]
	}
	if len(word) < 2 || !scan.IsLetter(word[0]) {
		return square, false
	}
	rank, digits := scan.LeadingNumber(word[1:])
	return board.Cell{Row: rank, Col: int(scan.Lower(word[0])-'a') + 1}, digits == len(word)-1 && digits <= 2
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// parseString consumes a quoted string and returns what it says.
func (r *reader) parseString() ([]byte, error) {
	text := r.Ahead()
	if len(text) == 0 || !isQuote(text[0]) {
		return nil, r.Unexpected("a quoted string")
	}
	for end := 1; end < len(text) && text[end] != '\n'; end++ {
		if text[end] == '\\' && end+1 < len(text) && text[end+1] != '\n' {
			end++
		} else if text[end] == text[0] {
			r.Advance(end + 1)
			var unescaped string
			if bytes.IndexByte(text[:end], '\\') >= 0 && json.Unmarshal(text[:end+1], &unescaped) == nil {
				return []byte(unescaped), nil
			}
			return text[1:end], nil
		}
	}
	return nil, r.Errorf("the string is not closed: the file may be cut off")
}
