package notation

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/nqsat/nqsat/internal/notation/scan"
)

// pattern compiles an expression that ignores letter case, and in which a space stands
// for any blanks or none.
func pattern(expression string) *regexp.Regexp {
	return regexp.MustCompile("(?i)" + strings.ReplaceAll(expression, " ", `[\s\pZ]*`))
}

const (
	digitRunes = "0123456789"
	gap        = `[\s\pZ,;\[\]()"']+`
	figure     = `(-?\d+(\.0*)?|#?n/?a|nan|null|none|nil|\?)` // or what programs write for a missing one
)

var (
	isSize       = pattern(`^\d+ [x×] \d+$`).Match
	isQuery      = pattern(`^\|? \?-`).Match // at Prolog's prompt
	isMissing    = pattern(`^` + figure + `$`).Match
	startsAsList = pattern(`^(` + gap + `)?` + figure + gap + figure + gap + `[^\s\pZ,;\])"']`).Match
	hasRanks     = pattern(`^\w*\d\w*(/\w*){3}`).Match
	hasAtom      = pattern(`[a-z]\( \d+ , \d`).Match
	// hasFigure matches what follows "Solution 2" in "Solution 2: 24l3".
	hasFigure = pattern(`^[:=].*[\d` + queenRunes + `]`).Match
)

// isTitle reports whether line is text that can be passed over. A line that is
// mostly data is not, for it may be a board with a slip in it.
func isTitle(line []byte) bool {
	if bytes.ContainsFunc(line, func(c rune) bool { return unicode.IsControl(c) && !scan.IsBlank(c) }) {
		return false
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
	_, rest := cutLabel(line)
	isDamaged := startsAsList(line) || startsAsList(rest) || holdsBoard(line) || isDamagedNumbered(line)
	return isSize(line) || isQuery(line) || (words > 1 || words == 1 && data <= 2) && !isDamaged
}

// holdsBoard reports whether text has three items of data together, an atom, a FEN, or a
// row with a queen, even a row such as "OQOO" that cannot be read.
func holdsBoard(text []byte) bool {
	run := 0
	for field := range bytes.FieldsFuncSeq(text, isPunctuation) {
		if run++; !isData(field) {
			run = 0
		}
		others := slices.DeleteFunc(bytes.Runes(field), func(c rune) bool { return strings.ContainsRune(queenRunes, c) })
		isRow := len(others) >= 3 && len(slices.Compact(others)) == 1 || hasRanks(field)
		if run == 3 || isRow && bytes.ContainsAny(field, queenRunes) {
			return true
		}
	}
	return bytes.IndexByte(text, '(') > 0 && hasAtom(text)
}

// isDamagedNumbered reports whether line is like "Solution 2: 24l3" or
// "Solution 2 - 2413 ok": numbered as a board, and with digits where that should be.
func isDamagedNumbered(line []byte) bool {
	_, _, rest := cutNumbered(line)
	body := bytes.TrimLeft(scan.CutComment(rest), ":=.)-> \t")
	first, _ := cutField(body)
	sorted := string(slices.Sorted(slices.Values(first)))
	isPermutation := len(sorted) >= 3 && (strings.HasPrefix(digitRunes, sorted) ||
		strings.HasPrefix(digitRunes[1:], sorted))
	return isPermutation || hasFigure(rest) && !isWord(body) && !isSize(body)
}

func isNumber(field []byte) bool {
	_, ok := parseNumber(field)
	return ok || len(field) <= len("none") && bytes.ContainsAny(field, "nN?") && isMissing(field)
}

func isData(field []byte) bool {
	_, isSquare := parseSquare(field)
	return isSquare || isNumber(field) || scan.IsOneOf(field, "q")
}

// isWord reports whether text has two letters in a row that no board would have.
func isWord(text []byte) bool {
	previous := ' '
	for _, c := range string(text) {
		if unicode.IsLetter(c) && (unicode.Is(unicode.Lo, c) || unicode.IsLetter(previous) &&
			(!strings.ContainsRune("QqXx", c) || !strings.ContainsRune("QqXx", previous))) {
			return true
		}
		previous = c
	}
	return false
}

// isPunctuation reports whether c only sets the items of a line apart.
func isPunctuation(c rune) bool {
	return c == ',' || c == ';' || c == '[' || c == ']' || c == '(' || c == ')' || c == '"' || c == '\'' ||
		scan.IsBlank(c)
}

func trimStart(text []byte) []byte {
	if len(text) > 0 && int8(text[0]) > ' ' { // it is ASCII and visible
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
