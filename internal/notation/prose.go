package notation

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// startsComment reports whether text begins with the mark of a line comment.
func startsComment(text []byte) bool {
	return len(text) > 0 && (text[0] == '%' || text[0] == '$' || text[0] == '#') || bytes.HasPrefix(text, []byte("//"))
}

// cutComment returns line up to its comment, trimmed.
func cutComment(line []byte) []byte {
	for i, c := range line {
		if c <= '/' && startsComment(line[i:]) {
			return trimBlanks(line[:i])
		}
	}
	return line
}

// cutField returns the first field of a line, and the rest up to its comment.
func cutField(line []byte) (first, rest []byte) {
	if end := bytes.IndexFunc(line, isBlank); end >= 0 {
		return line[:end], trimBlanks(cutComment(line[end:]))
	}
	return line, nil
}

// isComment reports whether a whole line is a comment. One that starts with # or //
// may be a row whose first cells are blocked, or a label as in "#3: 2 4 1 3".
func isComment(line []byte) bool {
	if rest, ok := bytes.CutPrefix(line, []byte("//")); ok {
		const shortestBanner = 12
		row := parseRow(line, nil)
		return !row.isValid() || row.endsInLabel() || len(rest) >= shortestBanner && len(bytes.Trim(rest, "-*=")) == 0
	}
	if !bytes.HasPrefix(line, []byte("#")) {
		return startsComment(line)
	}
	if _, digits := leadingNumber(line[1:]); digits > 0 && (afterLabel(line) != nil || isSpoiltBoard(line)) || isSpreadsheetError(line) {
		return false
	}
	rest := trimBlanks(line[1:])
	_, digits := leadingNumber(rest)
	isNumbering := digits == len(rest) && 1 <= digits && digits <= 2
	row := parseRow(line, nil)
	return isNumbering || bytes.HasPrefix(line, []byte("# --")) || !row.isValid() || row.endsInLabel()
}

// isSpreadsheetError reports whether line starts like "#DIV/0!,4,1,3" or "#N/A;4".
func isSpreadsheetError(line []byte) bool {
	end := bytes.IndexAny(line, " \t,;")
	return end > 0 && line[end] != ' ' && (line[end-1] == '!' || line[end-1] == '?' || string(line[:end]) == "#N/A")
}

// isRule reports whether line only sets things apart: a rule or piece of frame that
// cannot be a row, a Markdown fence, or a spreadsheet's empty row.
func isRule(line []byte) bool {
	if bytes.HasPrefix(line, []byte("```")) && len(leadingName(line[3:])) == len(line)-3 || len(line) > 0 && len(bytes.Trim(line, ",;")) == 0 {
		return true
	}
	isRule := false
	for _, c := range string(line) {
		switch {
		case c == '+', c == '=', c == '~', c == '—', isBoxDrawing(c) && !isBar(c):
			isRule = true
		case !isBlank(c) && !isBar(c) && !strings.ContainsRune("-_*:", c):
			return false
		}
	}
	return isRule
}

// parseSideLine reads a line that says only "n = 8".
func parseSideLine(line []byte) (side int, ok bool) {
	if len(line) == 0 || lower(line[0]) != 'n' {
		return 0, false
	}
	rest, ok := bytes.CutPrefix(trimBlanks(cutComment(line[1:])), []byte("="))
	rest = trimBlanks(rest)
	side, digits := leadingNumber(rest)
	return side, ok && digits == len(rest) && 1 <= digits && digits <= maxDigits
}

// afterLabel returns the end of line that follows a label such as "Solution 3:",
// "q =" or "3.", or nil if there is none or it is too short for a board.
func afterLabel(line []byte) []byte {
	head := line
	if bracket := bytes.IndexAny(line, "[{%"); bracket >= 0 {
		head = line[:bracket]
	}
	end := bytes.LastIndexAny(head, ":=")
	if end < 0 {
		if _, end = leadingNumber(line); end == 0 || !bytes.HasPrefix(line[end:], []byte(". ")) && !bytes.HasPrefix(line[end:], []byte(") ")) {
			return nil
		}
	}
	rest := bytes.TrimLeftFunc(line[end+1:], isBlank)
	bare := cutComment(rest)
	if _, numbered, _ := cutAnnouncement(line); numbered && len(bare) > 0 {
		return rest
	}
	if bytes.ContainsAny(bare, "[/") || len(bytes.FieldsFunc(bare, isPunctuation)) > 1 || looksLikeDigitList(bare, line) {
		return rest
	}
	return nil
}

// withoutNumbering returns a label, or nothing if it is only "3." or "3)".
func withoutNumbering(label []byte) []byte {
	if _, digits := leadingNumber(label); isOneOf(trimBlanks(label[digits:]), ".", ")") {
		return nil
	}
	return label
}

// looksLikeDigitList tells "15863724" from a count or a year, by its digits or by
// the label of its line.
func looksLikeDigitList(text, line []byte) bool {
	_, digits := leadingNumber(text)
	fitsBoard := !bytes.ContainsFunc(text, func(c rune) bool { return int(c-'0') > digits })
	return digits == len(text) && digits >= 4 && (fitsBoard || isOneOf(leadingName(line), "solution"))
}

// isHeading reports whether line is prose that can be passed over. A line that is
// mostly data is not, for it may be a board with a slip in it.
func isHeading(line []byte) bool {
	if bytes.ContainsFunc(line, func(c rune) bool { return unicode.IsControl(c) && !isBlank(c) }) || hasFact(line) {
		return false
	}
	if isSize(line) {
		return true
	}
	words, data := 0, 0
	for field := range bytes.FieldsFuncSeq(line, isPunctuation) {
		if looksLikeData(field) {
			data++
		} else if isWord(field) {
			words++
		}
	}
	return words > 0 && (data <= 2*words || words > 1) && !holdsBoard(line) && !isSpoiltBoard(line)
}

// holdsBoard reports whether text has a row, a FEN, or three items of data together.
func holdsBoard(text []byte) bool {
	run := 0
	for field := range bytes.FieldsFuncSeq(text, isPunctuation) {
		if run++; !looksLikeData(field) {
			run = 0
		}
		if run == 3 || looksLikeBoard(field) {
			return true
		}
	}
	return false
}

// isSize reports whether line says only "8x8".
func isSize(line []byte) bool {
	_, digits := leadingNumber(line)
	sign, ok := bytes.CutSuffix(line[digits:], line[:digits])
	return ok && digits > 0 && isOneOf(trimBlanks(sign), "x", "×")
}

// looksLikeBoard reports whether one field is a row with a queen, even a row such
// as "OQOO" that cannot be read, or a FEN.
func looksLikeBoard(field []byte) bool {
	if !bytes.ContainsAny(field, "Qq♛♕👑") {
		return false
	}
	others := slices.DeleteFunc(bytes.Runes(field), func(c rune) bool { return glyphOf(c) == queen })
	if len(others) >= 3 && len(slices.Compact(others)) == 1 {
		return true
	}
	row := parseRow(field, nil)
	return row.isValid() && len(row.cells) >= 4 || bytes.Count(field, []byte("/")) >= 3 && hasHighDigit(field[:bytes.IndexByte(field, '/')])
}

func looksLikeData(field []byte) bool {
	if _, digits := leadingNumber(field); digits == len(field) {
		return true
	}
	_, isSquare := parseSquare(field)
	row := parseRow(field, nil)
	return isSquare || row.isValid() && bytes.IndexByte(row.cells, queen) >= 0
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

// hasDecimal reports whether line holds something like "2.0" or "2E+00".
func hasDecimal(line []byte) bool {
	for i := 1; i+1 < len(line); i++ {
		if isDigit(line[i-1]) && (line[i] == '.' && isDigit(line[i+1]) || lower(line[i]) == 'e' && line[i+1] == '+') {
			return true
		}
	}
	return false
}

// isDecimalRow reports whether line is numbers such as "0.0 1.0" or "0. 1.", whose
// points would pass for empty cells. In "1. 0 1" the point only ends a label.
func isDecimalRow(line []byte) bool {
	fields, hasPoint := 0, false
	for field := range bytes.FieldsFuncSeq(cutComment(line), func(c rune) bool { return isPunctuation(c) || isBar(c) }) {
		_, whole := leadingNumber(field)
		fraction, pointed := bytes.CutPrefix(field[whole:], []byte("."))
		if _, digits := leadingNumber(fraction); whole == 0 || digits < len(fraction) {
			return false
		}
		hasPoint = hasPoint || pointed && (fields > 0 || len(fraction) > 0)
		fields++
	}
	return hasPoint && fields > 1
}

// hasFact reports whether line holds something like "queen(1,2)".
func hasFact(line []byte) bool {
	for i := 1; i+1 < len(line); i++ {
		if line[i] == '(' && isLetter(line[i-1]) {
			if _, digits := leadingNumber(line[i+1:]); digits > 0 && bytes.HasPrefix(line[i+1+digits:], []byte(",")) {
				return true
			}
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
	return isBlank(c)
}
