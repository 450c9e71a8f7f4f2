package notation

import (
	"encoding/json"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

// parseScalar consumes a number, a string, an atom or a name, with the ":" or "=" that
// makes it a key, and adds it to v.
func (r *reader) parseScalar(v *value) (err error) {
	r.parseUsualNumbers(v)
	text := r.Ahead()
	if isQuote(r.Peek()) {
		return r.parseStringItem(v)
	}
	if a, size := parseAtom(text); size > 0 {
		r.Advance(size)
		return r.addAtom(v, a)
	}
	word := leadingWord(text)
	rest := scan.TrimStart(text[len(word):])
	switch {
	case word == "":
		return r.Unexpected("a number")
	case !startsWithAny(rest, ":="):
		r.Advance(len(word))
		return r.addWord(v, word)
	}
	key, ok := parseNumber(word[len(strings.TrimRight(word, digitRunes)):])
	if !ok {
		v.spoil(r.Errorf("%s names no row: list the columns in the order of the rows", textio.Quote(word)))
	}
	v.keys, err = scan.Append(r.Scanner, v.keys, int32(key))
	r.Advance(len(text) - len(rest) + 1)
	return err
}

// parseUsualNumbers consumes numbers that a comma, a space or both part from a further
// one, which is only for speed.
func (r *reader) parseUsualNumbers(v *value) {
	text := r.Ahead()
	rest := text
	for len(v.numbers) < cap(v.numbers) && v.syntax == columns {
		number, digits := scan.LeadingNumber(rest)
		next := strings.TrimPrefix(strings.TrimPrefix(rest[digits:], ","), " ")
		if digits == 0 || digits > scan.MaxDigits || next == "" || !scan.IsDigit(next[0]) {
			break
		}
		v.numbers, rest = append(v.numbers, int32(number)), next
	}
	r.Advance(len(text) - len(rest))
}

// leadingWord returns the text up to the next blank, punctuation or comment.
func leadingWord(text string) string {
	for i, c := range text {
		if !scan.IsDigit(text[i]) &&
			(isPunctuation(c) || strings.ContainsRune("\n{}|:=", c) || scan.StartsComment(text[i:])) {
			return text[:i]
		}
	}
	return text
}

func (r *reader) parseStringItem(v *value) error {
	text, err := r.parseString()
	a, size := parseAtom(text)
	switch _, isSquare := parseSquare(text); {
	case err != nil:
		return err
	case r.wantsRegions:
	case size > 0 && size == len(text):
		return r.addAtom(v, a)
	case isSquare:
		return r.addWord(v, text)
	}
	return r.addName(v, text)
}

// addWord adds an item that is not quoted.
func (r *reader) addWord(v *value, word string) error {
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
		v.unsigned = v.unsigned || len(strings.TrimRight(word, digitRunes)) == 1
		return r.addCell(v, squares, "", square)
	case startsWithNumber && isPair && startsWithAny(rest, "-/"): // as in Prolog
		return r.addCell(v, pairs, "", board.Cell{Row: row, Col: col})
	}
	return r.addName(v, word)
}

func (r *reader) addNumber(v *value, number int) (err error) {
	if !v.hasBars {
		v.holds(columns)
	}
	v.numbers, err = scan.Append(r.Scanner, v.numbers, int32(number))
	return err
}

func (r *reader) addName(v *value, name string) error {
	if len(v.words) <= maxGridN {
		v.words = append(v.words, name)
		r.MarkProgress()
	} else if r.held == nil && !v.hasAtoms {
		return gridTooLargeError(r.Line)
	}
	return nil
}

// addCell adds a pair or a square, under the predicate that it has.
func (r *reader) addCell(v *value, kind syntax, predicate string, cell board.Cell) (err error) {
	if v.holds(kind); v.count == scan.MaxItems {
		return r.Errorf("the board is %w: the limit is %d pairs", board.ErrTooLarge, scan.MaxItems)
	}
	switch v.note(cell, r.Line); {
	case v.parted:
		v.black, err = scan.Append(r.Scanner, v.black, cell)
	case predicate == "":
		v.cells, err = scan.Append(r.Scanner, v.cells, cell)
	default:
		cells, err := scan.Append(r.Scanner, v.atoms[predicate], cell)
		v.setAtoms(predicate, cells)
		return err
	}
	return err
}

// note counts a pair, and keeps the lines of the numbers that may turn out to be off the board.
func (s *sketch) note(pair board.Cell, line int) {
	if least := min(pair.Row, pair.Col); s.count == 0 || least < s.least.value {
		s.least = located{least, line}
	}
	if most := max(pair.Row, pair.Col); s.count == 0 || most > s.most.value {
		s.most = located{most, line}
	}
	s.count++
}

func (v *value) setAtoms(predicate string, cells []board.Cell) {
	if v.atoms == nil {
		v.atoms = map[string][]board.Cell{}
	}
	v.atoms[predicate] = cells
}

// An atom is a name with arguments, such as "queen(1,2)".
type atom struct {
	name   string
	pair   board.Cell
	isPair bool
	side   int // the N of "num(N)", "num(1..N)" and "board(N)"
}

func (r *reader) addAtom(v *value, a atom) error {
	if v.hasAtoms, v.side = true, max(v.side, a.side); a.isPair {
		return r.addCell(v, pairs, strings.ToLower(a.name), a.pair)
	}
	return nil
}

// parseAtom reads the atom that starts text. size is 0 if there is none.
func parseAtom(text string) (a atom, size int) {
	const longest = 256
	text = scan.Head(text, longest)
	unsigned := strings.TrimPrefix(text, "-")
	name := scan.LeadingName(unsigned)
	if name == "" || !strings.HasPrefix(unsigned[len(name):], "(") {
		return a, 0
	}
	a.name = text[:len(text)-len(unsigned)+len(name)]
	size = len(a.name) + 1
	for depth := 1; depth > 0; size++ {
		switch {
		case size == len(text) || text[size] == '\n':
			return a, 0
		case text[size] == '(':
			depth++
		case text[size] == ')':
			depth--
		}
	}
	arguments := text[len(a.name)+1 : size-1]
	pair, rest, ok := cutPair(arguments)
	if a.pair, a.isPair = pair, ok && rest == ""; !a.isPair && scan.IsOneOf(a.name, "num", "board") {
		a.side, _, _ = cutNumber(strings.TrimPrefix(arguments, "1.."))
	}
	return a, size
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// parseString consumes a quoted string and returns what it says.
func (r *reader) parseString() (string, error) {
	text := r.Ahead()
	if !isQuote(r.Peek()) {
		return "", r.Unexpected("a quoted string")
	}
	for end := 1; end < len(text) && text[end] != '\n'; end++ {
		if text[end] == '\\' && end+1 < len(text) && text[end+1] != '\n' {
			end++
		} else if text[end] == text[0] {
			r.Advance(end + 1)
			var unescaped string
			if strings.Contains(text[:end], `\`) && json.Unmarshal([]byte(text[:end+1]), &unescaped) == nil {
				return unescaped, nil
			}
			return text[1:end], nil
		}
	}
	return "", r.Errorf("the string is not closed: the file may be cut off")
}
