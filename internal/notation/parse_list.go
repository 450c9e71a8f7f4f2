package notation

import (
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

// A board may be a list without brackets:
//
//	2 4 1 3, or 2413, or b4 d3 a2 c1   columns or squares, on one line
//	(1, 2), (2, 4), …                  pairs; also 1,2 2,4 …, with a slash between two armies
//	queen(1,2) queen(2,4) …            an answer set, perhaps with other atoms
//	row 1, column 2                    or "R1 C2" or "1 2": one pair a line

// isUsualList tells most lists of columns at once: the first three numbers do not
// count up, and the third is no cell of a row.
func isUsualList(line string) bool {
	a, rest, _ := cutNumber(line)
	b, rest, _ := cutNumber(rest)
	c, rest, ok := cutNumber(rest)
	return ok && b != a+1 && 1 < c && c < 10 && rest != "" && strings.TrimLeft(rest, digitRunes+" ") == ""
}

// isList reports whether line holds only numbers and squares.
func isList(line string) (hasItems bool) {
	for word := range strings.FieldsFuncSeq(scan.CutComment(line), isPunctuation) {
		_, digits := scan.LeadingNumber(word)
		_, isWhole := parseNumber(word)
		if _, isSquare := parseSquare(word); digits < len(word) && !isWhole && !isSquare && word != "/" {
			return false
		}
		hasItems = true
	}
	return hasItems
}

func (r *reader) readList() error {
	line, whole := r.PeekLine()
	v := r.open(0)
	switch _, digits := scan.LeadingNumber(line); {
	case !whole && digits == 0 && line[0] != '"':
		return r.longLineError()
	case digits <= 10 && scan.CutComment(line) == line[:digits]:
		for _, digit := range line[:digits] {
			v.syntax, v.numbers = columns, append(v.numbers, digit-'0')
		}
	default:
		if _, err := r.parseLine(v); err != nil {
			return err
		}
	}
	if v.syntax == columns && len(v.numbers) < r.table.width {
		v.spoil(r.Errorf("the record has %d numbers, but the header names %d columns", len(v.numbers), r.table.width))
	}
	err := r.sendValue(v)
	r.SkipLine()
	return err
}

// parseLine consumes the items up to the end of the line. It reports whether they may
// go on below: there is only one, or they end in a full stop or a comma.
func (r *reader) parseLine(v *value) (goesOn bool, err error) {
	r.SkipBlanks()
	hasBarePairs := startsBarePairs(r.Ahead())
	for count := 0; r.Peek() != '\n' && !scan.StartsComment(r.Ahead()); count++ {
		switch c := r.Peek(); {
		case scan.IsDigit(c) && hasBarePairs:
			pair, size := parseBarePair(r.Ahead())
			if size == 0 {
				return false, r.Unexpected("a pair such as 1,2")
			}
			r.Advance(size)
			v.fromOne, err = true, r.addCell(v, pairs, "", pair)
		case scan.IsDigit(c):
			err = r.parseScalar(v)
		case c == '"', c == '\'', (c == ',' || c == ';') && len(v.numbers) >= r.table.width && r.table.width > 0:
			r.Advance(1)
		case c == '/' && !v.parted:
			v.parted = r.Accept('/')
		default:
			err = r.parseItem(v, 0)
		}
		if err != nil {
			return false, err
		}
		r.Accept('"')
		r.SkipBlanks()
		goesOn = r.Accept(',') || r.Accept(';') || r.Accept('.') || count == 0
		r.SkipBlanks()
	}
	return goesOn, nil
}

// parseBarePair reads "1,2" at the start of text. size is 0 if there is none, or it is
// part of a longer list.
func parseBarePair(text string) (pair board.Cell, size int) {
	pair, rest, ok := cutPair(text)
	written := text[:len(text)-len(rest)]
	if !ok || startsWithAny(rest, ",.") || strings.ContainsFunc(scan.Trim(written), scan.IsBlank) {
		return pair, 0
	}
	return pair, len(written)
}

func startsBarePairs(line string) bool {
	_, size := parseBarePair(scan.TrimStart(strings.TrimPrefix(line, "/")))
	return size > 0
}

// startsPairs reports whether a board of pairs or atoms starts at line.
func (r *reader) startsPairs(line string) bool {
	switch _, isPair := r.parsePairLine(line); {
	case r.isRecordOfPair(line):
		return true
	case isPair && r.form != OneInEachRow:
		return strings.Contains(line, ",") || r.nextRow().class != sureRow // "1 2" may name two columns
	case isPair:
		_, isPair = r.parsePairLine(scan.Trim(r.nextRow().text)) // alone, "2 1" is a list of columns
		return isPair || line[0] == '('
	}
	return startsBarePairs(line) && !isWord(scan.CutComment(line)) || r.form == TwoArmies && line == "/" ||
		isAtoms(line)
}

// isRecordOfPair reports whether line belongs to a table of two columns, which is one board.
func (r *reader) isRecordOfPair(line string) bool {
	return r.table.width == 2 && strings.IndexByte(line, r.table.delimiter) >= 0 && !opensValue(line)
}

// isAtoms reports whether line has only atoms and pairs in round brackets, and places a queen.
func isAtoms(line string) bool {
	if !strings.Contains(line, "(") {
		return false
	}
	hasPair, mayBeCut := factStart.Matches(scan.Head(line, 256)), len(line) > scan.Window/2
	for line != "" && !scan.StartsComment(line) {
		a, size := parseAtom(line)
		name := scan.LeadingName(line)
		if _, rest, ok := cutPair(line[1:]); ok && line[0] == '(' && strings.HasPrefix(rest, ")") {
			a.isPair, size = true, len(line)-len(rest)+1
		} else if size == 0 && !strings.HasPrefix(scan.TrimStart(line[len(name):]), "(") {
			size = len(name) // an atom without arguments, unlike the title "Queen at (3, 4)"
		}
		if size == 0 {
			return hasPair && mayBeCut
		}
		hasPair, line = hasPair || a.isPair, strings.TrimLeftFunc(line[size:], func(c rune) bool {
			return scan.IsBlank(c) || c == ',' || c == ';' || c == '.' || c == '/' || c == '"'
		})
	}
	return hasPair
}

// pairLine captures the bracket before, the row, the column and the bracket after.
var pairLine = scan.NewPattern(`^([(\[]?) "?(?:r(?:ow)? [:=]?)? (\d{1,9})(?:\.0+)?[\s\pZ,;"]*` +
	`(?:c(?:ol(?:umn)?)? [:=]? |\b)(\d{1,9})(?:\.0+)?"? ([)\]]?)[\s\pZ,;]*(?:$|[%$#]|//)`)

// parsePairLine reads a line that is one pair, as "R1 C2", "row 1, column 2" and "1 2" are.
func (r *reader) parsePairLine(line string) (pair board.Cell, ok bool) {
	if r.table.indexed && r.table.width == 2 {
		_, line, _ = strings.Cut(line, string(r.table.delimiter))
	}
	if row, rest, ok := cutNumber(line); ok { // the usual line, so this is only for speed
		if col, rest, ok := cutNumber(rest); ok && (rest == "" || scan.IsDigit(rest[0])) {
			return board.Cell{Row: row, Col: col}, rest == ""
		}
	}
	match := pairLine.Find(scan.Head(line, 256))
	if match == nil || len(match[1]) != len(match[4]) {
		return pair, false
	}
	return board.Cell{Row: numberIn(match[2]), Col: numberIn(match[3])}, true
}

// readPairs reads one board, up to a blank line unless one follows each of its lines.
func (r *reader) readPairs() (err error) {
	v := r.open(0)
	for goesOn, isSpaced := true, false; goesOn; goesOn = goesOn && !v.parted && r.reachPairs(v, &isSpaced) {
		line, _ := r.PeekLine()
		switch pair, isPair := r.parsePairLine(line); {
		case !isPair && r.isRecordOfPair(line):
			if strings.TrimFunc(line, isPunctuation) != "" {
				v.spoil(r.Errorf("cannot read %s as a row and a column", textio.Quote(line)))
			}
		case r.form != OneInEachRow && r.table.width != 2 && startsBarePairs(line):
			_, err = r.parseLine(v) // as nqsat lists a board of one queen
			goesOn = false
		case isPair:
			err = r.addCell(v, pairs, "", pair)
		default:
			goesOn, err = r.parseLine(v)
		}
		if err != nil {
			return err
		}
		r.SkipLine()
	}
	v.holds(pairs)
	return r.sendValue(v)
}

// reachPairs passes comments, and blank lines if v is spaced, and reports whether more of its pairs follow.
func (r *reader) reachPairs(v *value, isSpaced *bool) bool {
	for !r.AtEnd() {
		if line, _ := r.PeekLine(); line == "" && (*isSpaced || r.Line == v.line+1 && v.count <= 1) {
			*isSpaced = r.SkipLine()
		} else if !scan.StartsComment(line) || isDamagedNumbered(line) || !r.SkipComment() {
			_, isPair := r.parsePairLine(line)
			return isPair || isAtoms(line) || r.isRecordOfPair(line)
		}
	}
	return false
}
