package notation

import (
	"slices"
	"strings"
	"unicode"

	"github.com/nqsat/nqsat/internal/notation/scan"
)

const (
	gap    = `[\s\pZ,;\[\]()"']+`
	figure = `(-?\d+(\.0*)?|` + missing + `)`
)

var (
	boardSize    = scan.NewPattern(`^\d+ [x×] \d+$`)
	prologQuery  = scan.NewPattern(`^\|? \?-`)
	listStart    = scan.NewPattern(`^(` + gap + `)?` + figure + gap + figure + gap + `[^\s\pZ,;\])"']`)
	ranksStart   = scan.NewPattern(`^\w*\d\w*(/\w*){3}`)
	atomStart    = scan.NewPattern(`[a-z]\( \d+ , \d`)
	figureOfName = scan.NewPattern(`^[:=].*[\d` + queenRunes + `]`) // what follows "Solution 2" in "Solution 2: 24l3"
)

// isTitle reports whether line is text that can be passed over. A line that is
// mostly data is not, for it may be a board with a slip in it.
func isTitle(line string) bool {
	if strings.ContainsFunc(line, func(c rune) bool { return unicode.IsControl(c) && !scan.IsBlank(c) }) {
		return false
	}
	words, data := 0, 0
	for field := range strings.FieldsFuncSeq(line, isPunctuation) {
		if isData(field) {
			data++
		}
		if isWord(field) {
			words++
		}
	}
	_, rest := cutLabel(line)
	isDamaged := listStart.Matches(line) || listStart.Matches(rest) || holdsBoard(line) || isDamagedNumbered(line)
	return boardSize.Matches(line) || prologQuery.Matches(line) || (words > 1 || words == 1 && data <= 2) && !isDamaged
}

// holdsBoard reports whether text has three items of data together, an atom, a FEN, or a
// row with a queen, even a row such as "OQOO" that cannot be read.
func holdsBoard(text string) bool {
	run := 0
	for field := range strings.FieldsFuncSeq(text, isPunctuation) {
		if run++; !isData(field) {
			run = 0
		}
		others := slices.DeleteFunc([]rune(field), func(c rune) bool { return strings.ContainsRune(queenRunes, c) })
		if run == 3 || strings.ContainsAny(field, queenRunes) &&
			(len(others) >= 3 && len(slices.Compact(others)) == 1 || ranksStart.Matches(field)) {
			return true
		}
	}
	return strings.Contains(text, "(") && atomStart.Matches(text)
}

// isDamagedNumbered reports whether line is like "Solution 2: 24l3" or
// "Solution 2 - 2413 ok": numbered as a board, and with digits where that should be.
func isDamagedNumbered(line string) bool {
	_, _, rest := cutNumbered(line)
	body := strings.TrimLeft(scan.CutComment(rest), ":=.)-> \t")
	first, _ := cutField(body)
	sorted := string(slices.Sorted(slices.Values([]byte(first))))
	isPermutation := len(sorted) >= 3 && sorted[0] <= '1' && strings.Contains(digitRunes, sorted)
	return isPermutation || figureOfName.Matches(rest) && !isWord(body) && !boardSize.Matches(body)
}
