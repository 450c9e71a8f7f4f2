package notation

import (
	"bytes"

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

// isUsualList tells most lists of columns at once, which is only for speed: the first
// three numbers do not count up, and the third is no cell of a row.
func isUsualList(line []byte) bool {
	a, rest, _ := cutNumber(line)
	b, rest, _ := cutNumber(rest)
	c, rest, ok := cutNumber(rest)
	return ok && b != a+1 && 1 < c && c < 10 && len(rest) > 0 && len(bytes.TrimLeft(rest, digitRunes+" ")) == 0
}

// isList reports whether line holds only numbers and squares.
func isList(line []byte) bool {
	fields := 0
	for word := range bytes.FieldsFuncSeq(scan.CutComment(line), isPunctuation) {
		if _, digits := scan.LeadingNumber(word); digits < len(word) && string(word) != "/" {
			_, isWhole := parseNumber(word)
			if _, isSquare := parseSquare(word); !isWhole && !isSquare {
				return false
			}
		}
		fields++
	}
	return fields > 0
}

func (r *reader) readList() error {
	line, whole := r.PeekLine()
	v := r.open(0)
	line = scan.CutComment(line)
	switch _, digits := scan.LeadingNumber(line); {
	case r.label.line != r.Line && r.isNumbering(line), !whole && digits == 0 && line[0] != '"':
		return r.readText(line, whole)
	case digits == len(line) && digits <= 10:
		for _, digit := range line {
			v.syntax, v.numbers = columns, append(v.numbers, int32(digit-'0'))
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
	_, hasBarePairs := cutBarePair(trimStart(bytes.TrimPrefix(r.Ahead(), []byte("/"))))
	for count := 0; r.Peek() != '\n' && !scan.StartsComment(r.Ahead()); count++ {
		switch c := r.Peek(); {
		case scan.IsDigit(c) && !hasBarePairs:
			err = r.parseScalar(v)
		case c == '"', c == '\'', (c == ',' || c == ';') && len(v.numbers) >= r.table.width && r.table.width > 0:
			r.Advance(1)
		case c == '/' && !v.parted:
			v.parted = true
			r.Advance(1)
		case scan.IsDigit(c):
			pair, _, _ := cutPair(r.Ahead())
			size, ok := cutBarePair(r.Ahead())
			if !ok {
				return false, r.Unexpected("a pair such as 1,2")
			}
			r.Advance(size)
			v.fromOne, err = true, r.addCell(v, pairs, nil, pair)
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

// cutBarePair measures "1,2" at the start of text, unless it is part of a longer list.
func cutBarePair(text []byte) (size int, ok bool) {
	_, first := scan.LeadingNumber(text)
	if first == 0 || first == len(text) || text[first] != ',' {
		return 0, false
	}
	_, second := scan.LeadingNumber(text[first+1:])
	size = first + 1 + second
	rest := trimStart(text[size:])
	return size, second > 0 && max(first, second) <= scan.MaxDigits &&
		(len(rest) == 0 || rest[0] != ',' && rest[0] != '.')
}

// startsPairs reports whether a board of pairs or atoms starts at line.
func (r *reader) startsPairs(line []byte) bool {
	if _, isPair := r.parsePairLine(line); r.isRecordOfPair(line) {
		return true
	} else if isPair {
		if r.form != OneInEachRow {
			return bytes.IndexByte(line, ',') > 0 || r.nextRow().class != sureRow // "1 2" may name two columns
		}
		_, isPair = r.parsePairLine(scan.Trim(r.nextRow().text)) // alone, "2 1" is a list of columns
		return isPair || line[0] == '('
	}
	_, isBare := cutBarePair(trimStart(bytes.TrimPrefix(line, []byte("/"))))
	return isBare && !isWord(scan.CutComment(line)) || r.form == TwoArmies && string(line) == "/" || r.isAtoms(line)
}

// isRecordOfPair reports whether line belongs to a table of two columns, which is one board.
func (r *reader) isRecordOfPair(line []byte) bool {
	return r.table.width == 2 && bytes.IndexByte(line, r.table.delimiter) >= 0 && !opensValue(line)
}

// isAtoms reports whether line has only atoms and pairs in round brackets, and places a queen.
func (r *reader) isAtoms(line []byte) bool {
	if bytes.IndexByte(line, '(') < 0 {
		return false
	}
	hasPair, mayBeCut := isFact(line), len(line) > scan.Window/2
	for len(line) > 0 && !scan.StartsComment(line) {
		a, size := parseAtom(line)
		if _, rest, ok := cutPair(line[1:]); ok && line[0] == '(' && bytes.HasPrefix(rest, []byte(")")) {
			a.isPair, size = true, len(line)-len(rest)+1
		} else if name := scan.LeadingName(line); size == 0 && !bytes.HasPrefix(trimStart(line[len(name):]), []byte("(")) {
			size = len(name) // an atom without arguments, unlike the title "Queen at (3, 4)"
		}
		if size == 0 {
			return hasPair && mayBeCut
		}
		hasPair, line = hasPair || a.isPair, bytes.TrimLeftFunc(line[size:], func(c rune) bool {
			return scan.IsBlank(c) || c == ',' || c == ';' || c == '.' || c == '/' || c == '"'
		})
	}
	return hasPair
}

// parsePairLine reads a line that is one pair, as "R1 C2", "row 1, column 2" and "1 2" are.
func (r *reader) parsePairLine(line []byte) (pair board.Cell, ok bool) {
	if r.table.indexed && r.table.width == 2 {
		_, line, _ = bytes.Cut(line, []byte{r.table.delimiter})
	}
	if row, rest, ok := cutNumber(line); ok { // the usual line, so this is only for speed
		if col, rest, ok := cutNumber(rest); ok && (len(rest) == 0 || scan.IsDigit(rest[0])) {
			return board.Cell{Row: row, Col: col}, len(rest) == 0
		}
	}
	match := pairLine.FindSubmatch(line[:min(len(line), 256)])
	if match == nil || len(match[1]) != len(match[4]) {
		return pair, false
	}
	pair.Row, _ = scan.LeadingNumber(match[2])
	pair.Col, _ = scan.LeadingNumber(match[3])
	return pair, true
}

// pairLine captures the bracket before, the row, the column and the bracket after.
var pairLine = pattern(`^([(\[]?) "?(?:r(?:ow)? [:=]?)? (\d{1,9})(?:\.0+)?[\s\pZ,;"]*` +
	`(?:c(?:ol(?:umn)?)? [:=]? |\b)(\d{1,9})(?:\.0+)?"? ([)\]]?)[\s\pZ,;]*(?:$|[%$#]|//)`)

// readPairs reads one board, up to a blank line unless one follows each of its lines.
func (r *reader) readPairs() (err error) {
	v := r.open(0)
	for isSpaced := false; ; {
		line, _ := r.PeekLine()
		pair, goesOn := r.parsePairLine(line)
		switch _, isBare := cutBarePair(line); {
		case !goesOn && r.isRecordOfPair(line):
			if goesOn = true; len(bytes.TrimFunc(line, isPunctuation)) > 0 {
				v.spoil(r.Errorf("cannot read %s as a row and a column", textio.Quote(line)))
			}
		case isBare && r.form != OneInEachRow && r.table.width != 2:
			_, err = r.parseLine(v) // as nqsat lists a board of one queen
			goesOn = false
		case goesOn:
			err = r.addCell(v, pairs, nil, pair)
		default:
			goesOn, err = r.parseLine(v)
		}
		if err != nil {
			return err
		}
		r.SkipLine()
		if !goesOn || v.parted || !r.reachPairs(v, &isSpaced) {
			v.holds(pairs)
			return r.sendValue(v)
		}
	}
}

// reachPairs passes comments, and blank lines if v is spaced, and reports whether more of its pairs follow.
func (r *reader) reachPairs(v *value, isSpaced *bool) bool {
	for !r.AtEnd() {
		if line, _ := r.PeekLine(); len(line) == 0 && (*isSpaced || r.Line == v.line+1 && v.count <= 1) {
			*isSpaced = r.SkipLine()
		} else if !scan.StartsComment(line) || isDamagedNumbered(line) || !r.SkipComment() {
			_, isPair := r.parsePairLine(line)
			return isPair || r.isAtoms(line) || r.isRecordOfPair(line)
		}
	}
	return false
}
