package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
)

const (
	digitRunes = "0123456789"
	queenRunes = "Qq♛♕👑"
)

// isPunctuation reports whether c only sets the items of a line apart.
func isPunctuation(c rune) bool {
	return c == ',' || c == ';' || c == '[' || c == ']' || c == '(' || c == ')' || c == '"' || c == '\'' ||
		scan.IsBlank(c)
}

// startsWithAny reports whether the first byte of text is one of some ASCII characters.
func startsWithAny(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[0]) >= 0
}

// cutField returns the first field of a line, and the rest up to its comment.
func cutField(line string) (first, rest string) {
	if end := strings.IndexFunc(line, scan.IsBlank); end >= 0 {
		return line[:end], scan.Trim(scan.CutComment(line[end:]))
	}
	return line, ""
}

// parseNumber reads a whole number, which programs may write as "2.0" or "2.".
func parseNumber(word string) (number int, ok bool) {
	word, isNegative := strings.CutPrefix(word, "-")
	number, digits := scan.LeadingNumber(word)
	if isNegative {
		number = -number
	}
	return number, 0 < digits && digits <= scan.MaxDigits &&
		(digits == len(word) || strings.TrimRight(word[digits:], "0") == ".")
}

// numberIn returns the value of the digits that a pattern has found.
func numberIn(digits string) int {
	number, _ := scan.LeadingNumber(digits)
	return number
}

// cutNumber reads the digits at the start of text, and the blanks around them.
func cutNumber(text string) (number int, rest string, ok bool) {
	text = scan.TrimStart(text)
	number, digits := scan.LeadingNumber(text)
	return number, scan.TrimStart(text[digits:]), 0 < digits && digits <= scan.MaxDigits
}

// cutPair reads "1, 2" at the start of text.
func cutPair(text string) (pair board.Cell, rest string, ok bool) {
	if pair.Row, rest, ok = cutNumber(text); !ok || !strings.HasPrefix(rest, ",") {
		return pair, "", false
	}
	pair.Col, rest, ok = cutNumber(rest[1:])
	return pair, rest, ok
}

// parseSquare reads "b4", or "Qb4" with any sign for the queen, as its rank and its file from 1.
func parseSquare(word string) (square board.Cell, ok bool) {
	if sign, size := utf8.DecodeRuneInString(word); len(word) > size && scan.IsLetter(word[size]) &&
		strings.ContainsRune(queenRunes, sign) {
		word = word[size:]
	}
	if len(word) < 2 || !scan.IsLetter(word[0]) {
		return square, false
	}
	rank, digits := scan.LeadingNumber(word[1:])
	return board.Cell{Row: rank, Col: int(scan.Lower(word[0])-'a') + 1}, digits == len(word)-1 && digits <= 2
}

// missing is what programs write in the place of a number.
const missing = `#?n/?a|nan|null|none|nil|\?`

var missingNumber = scan.NewPattern(`^(` + missing + `)$`)

func isNumber(field string) bool {
	_, ok := parseNumber(field)
	return ok || startsWithAny(field, "#nN?") && missingNumber.Matches(field)
}

func isData(field string) bool {
	_, isSquare := parseSquare(field)
	return isSquare || isNumber(field) || scan.IsOneOf(field, "q")
}

// isWord reports whether text has two letters in a row that no board would have.
func isWord(text string) bool {
	previous := ' '
	for _, c := range text {
		if unicode.IsLetter(c) && (unicode.Is(unicode.Lo, c) || unicode.IsLetter(previous) &&
			(!strings.ContainsRune("QqXx", c) || !strings.ContainsRune("QqXx", previous))) {
			return true
		}
		previous = c
	}
	return false
}
