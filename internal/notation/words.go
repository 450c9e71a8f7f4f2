package notation

import (
	"slices"
	"strings"
	"unicode"
)

// A word is a run of letters or a run of digits, so "10x10" has three.
type word struct {
	text   string // in lower case
	number int    // its value, in digits or in English; -1 if it has none
	gap    string // what stands before it, trimmed; " " if that is only blanks
}

func (w word) is(texts ...string) bool { return slices.Contains(texts, w.text) }

func wordsOf(line []byte) []word {
	isFigure := func(c rune) bool { return '0' <= c && c <= '9' }
	var words []word
	for rest := strings.ToLower(string(line)); ; {
		start := strings.IndexFunc(rest, func(c rune) bool { return isFigure(c) || unicode.IsLetter(c) })
		if start < 0 {
			return words
		}
		gap := strings.TrimFunc(rest[:start], isBlank)
		if gap == "" && start > 0 {
			gap = " "
		}
		belongs := unicode.IsLetter
		if isDigit(rest[start]) {
			belongs = isFigure
		}
		after := strings.TrimLeftFunc(rest[start:], belongs)
		text := rest[start : len(rest)-len(after)]
		words, rest = append(words, word{text: text, number: valueOf(text), gap: gap}), after
	}
}

func valueOf(text string) int {
	if value, digits := leadingNumber([]byte(text)); 0 < digits && digits <= maxDigits {
		return value
	}
	return slices.Index([]string{
		"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
	}, text)
}
