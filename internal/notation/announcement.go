package notation

import (
	"bytes"
	"slices"
	"unicode"
)

// cutBoardName returns what follows "Solution 2", "Board" or "#2" at the start
// of a line, or nil, and whether there was a number.
func cutBoardName(line []byte) (rest []byte, numbered bool) {
	rest = bytes.TrimLeftFunc(line, unicode.IsLetter)
	isNamed := isOneOf(line[:len(line)-len(rest)], "solution", "board", "placement", "answer")
	rest = bytes.TrimPrefix(trimBlanks(rest), []byte("#"))
	_, digits := leadingNumber(rest)
	if !isNamed && (digits == 0 || line[0] != '#') {
		return nil, false
	}
	return trimBlanks(rest[digits:]), digits > 0
}

// cutAnnouncement is cutBoardName for a label that promises a board, as
// "Solution 2:" does.
func cutAnnouncement(line []byte) (rest []byte, numbered, ok bool) {
	rest, numbered = cutBoardName(line)
	if len(rest) == 0 || rest[0] != ':' && rest[0] != '=' {
		return nil, false, false
	}
	return trimBlanks(cutComment(rest[1:])), numbered, true
}

// isSpoiltBoard reports whether a numbered board's line would lose the board if
// taken for a heading, as "Solution 2: 24l3" and "Solution 2 - 2413 ok" would.
func isSpoiltBoard(line []byte) bool {
	rest, numbered := cutBoardName(line)
	if first, _ := cutField(bytes.TrimLeft(rest, ":=.)-> \t")); !numbered || isPermutationOfDigits(first) {
		return numbered
	}
	rest, _, _ = cutAnnouncement(line)
	return bytes.ContainsAny(rest, "0123456789Qq♛♕👑") && !isWord(rest) && !isSize(rest)
}

// isPermutationOfDigits reports whether text is like "312" or "1302".
func isPermutationOfDigits(text []byte) bool {
	sorted := slices.Sorted(slices.Values(text))
	for i, c := range sorted {
		if !isDigit(c) || sorted[0] > '1' || int(c-sorted[0]) != i {
			return false
		}
	}
	return len(text) >= 3
}
