package notation

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/nqsat/nqsat/internal/notation/scan"
)

const digitRunes = "0123456789"

// isTitle reports whether line is text that can be passed over. A line that is
// mostly data is not, for it may be a board with a slip in it.
func isTitle(line []byte) bool {
	if bytes.ContainsFunc(line, func(c rune) bool { return unicode.IsControl(c) && !scan.IsBlank(c) }) {
		return false
	}
	if isSize(line) || bytes.HasPrefix(bytes.TrimLeft(line, "| "), []byte("?-")) { // Prolog's prompt
		return true
	}
	words, data := 0, 0
	for field := range bytes.FieldsFuncSeq(line, isPunctuation) {
		if isData(field) {
			data++
		}
		if isWord(field) {
			words++
		}
	}
	if _, rest := cutLabel(line); startsAsList(line) || startsAsList(rest) {
		return false
	}
	return (words > 1 || words == 1 && data <= 2) && !holdsBoard(line) && !isDamagedNumbered(line)
}

// startsAsList reports whether the first two of several fields are numbers.
func startsAsList(text []byte) bool {
	fields := bytes.FieldsFunc(text, isPunctuation)
	return len(fields) > 2 && isNumber(fields[0]) && isNumber(fields[1])
}

// holdsBoard reports whether text has a row, a FEN, an atom such as "queen(1,2)",
// or three items of data together.
func holdsBoard(text []byte) bool {
	run := 0
	for field := range bytes.FieldsFuncSeq(text, isPunctuation) {
		if run++; !isData(field) {
			run = 0
		}
		if run == 3 || isRowOrFEN(field) {
			return true
		}
	}
	for i := 1; i < len(text); i++ {
		if text[i] == '(' && scan.IsLetter(text[i-1]) {
			if _, _, ok := cutPair(text[i+1:]); ok {
				return true
			}
		}
	}
	return false
}

// isDamagedNumbered reports whether line is like "Solution 2: 24l3" or
// "Solution 2 - 2413 ok": numbered as a board, and with digits where that should be.
func isDamagedNumbered(line []byte) bool {
	_, _, rest := cutNumbered(line)
	body := bytes.TrimLeft(scan.CutComment(rest), ":=.)-> \t")
	first, _ := cutField(body)
	if sorted := string(slices.Sorted(slices.Values(first))); len(sorted) >= 3 &&
		(strings.HasPrefix(digitRunes, sorted) || strings.HasPrefix(digitRunes[1:], sorted)) {
		return true
	}
	return bytes.IndexAny(rest, ":=") == 0 && bytes.ContainsAny(body, digitRunes+queenRunes) && !isWord(body) && !isSize(body)
}

// isSize reports whether line says only "8x8".
func isSize(line []byte) bool {
	_, digits := scan.LeadingNumber(line)
	sign, ok := bytes.CutSuffix(line[digits:], line[:digits])
	return ok && digits > 0 && scan.IsOneOf(scan.Trim(sign), "x", "×")
}

// isRowOrFEN reports whether one field is a row with a queen, even a row such as
// "OQOO" that cannot be read, or a FEN.
func isRowOrFEN(field []byte) bool {
	if !bytes.ContainsAny(field, queenRunes) {
		return false
	}
	others := slices.DeleteFunc(bytes.Runes(field), func(c rune) bool { return strings.ContainsRune(queenRunes, c) })
	return len(others) >= 3 && len(slices.Compact(others)) == 1 || bytes.Count(field, []byte("/")) >= 3 && !isWord(field)
}

// isNumber reports whether field is a whole number, or what programs write for a missing one.
func isNumber(field []byte) bool {
	_, ok := parseNumber(field)
	return ok || scan.IsOneOf(field, "na", "n/a", "nan", "null", "none", "nil", "?", "#n/a")
}

func isData(field []byte) bool {
	_, isSquare := parseSquare(field)
	return isSquare || isNumber(field) || scan.IsOneOf(field, "q")
}

// isWord reports whether text has two letters in a row that no board would have.
func isWord(text []byte) bool {
	letters, foreign := 0, false
	for _, c := range string(text) {
		if !unicode.IsLetter(c) {
			letters, foreign = 0, false
			continue
		}
		letters++
		foreign = foreign || !strings.ContainsRune("QqXx", c)
		if foreign && letters >= 2 || unicode.Is(unicode.Lo, c) {
			return true
		}
	}
	return false
}

// isPunctuation reports whether c only sets the items of a line apart.
func isPunctuation(c rune) bool {
	switch c {
	case ',', ';', '[', ']', '(', ')', '"', '\'':
		return true
	}
	return scan.IsBlank(c)
}

func trimStart(text []byte) []byte {
	if len(text) > 0 && ' ' < text[0] && text[0] < unicode.MaxASCII {
		return text
	}
	return bytes.TrimLeftFunc(text, scan.IsBlank)
}

// cutField returns the first field of a line, and the rest up to its comment.
func cutField(line []byte) (first, rest []byte) {
	if end := bytes.IndexFunc(line, scan.IsBlank); end >= 0 {
		return line[:end], scan.Trim(scan.CutComment(line[end:]))
	}
	return line, nil
}
