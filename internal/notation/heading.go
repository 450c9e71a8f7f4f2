package notation

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

var (
	sideStatement = pattern(`^n [=:] (\d{1,9}) (?:;|,*$|(?:[%$#]|//).*)`)
	sideInHeading = pattern(`(?:^|[^a-z])n = (\d{1,9})`)
	numberedStart = pattern(`^(?:(\pL+)(?::|[\s\pZ#]) #?|#)(\d{1,9})`)
	isOrdinal     = pattern(`^\d+[.)][\s\pZ]+\S*[^\s.](\s|$)`).Match // "3. 2 4 1 3", but not "3. 1. 4. 2."

	// hasOnlyKeywords reports whether a heading says no more than that queens follow. No
	// word gives a board another meaning: any that is not known here makes it doubtful.
	hasOnlyKeywords = pattern(`^\PL*((n|q|x|queen|given|puzzle|board|solution)s?(\PL+|$))*$`).Match
)

// headings is what the titles and labels have said so far.
type headings struct {
	label     label        // of the board being read, or the next
	lastLabel label        // of the last board that had one
	remark    label        // the first title or label with more than keywords
	side      scan.Located // from the last statement "n = 8"
	nextSide  scan.Located // from "n = 8" in a title or label, for the next board only
}

// A label names the next board, from its line or from a line above: "Alice:",
// "q =", "3." or "Solution 3".
type label struct {
	line int
	text string
	used bool // a board has taken it
}

func (l label) name() string { return strings.TrimRight(l.text, ":= \t") }

func (l label) fault(cause string) error {
	return textio.Errorf(l.line, "%s %s", textio.Quote(l.text), cause)
}

// labelOf returns the label that stands before a board on its line, and how much of the
// line it takes, or 0. It ends in : or =, or is the first field of a record.
func (r *reader) labelOf(record row, line []byte) (name []byte, size int) {
	name, rest := cutLabel(line)
	if len(rest) > 0 && !holdsBoard(name) && r.followsLabel(name, rest) {
		return name, len(line) - len(rest)
	}
	if !record.isTable() || len(record.fields) < 2 || r.wantsRegions || opensValue(line) {
		return nil, 0
	}
	name = record.at(0)
	end := bytes.Index(line, name) + len(name)
	size = end + bytes.IndexByte(line[end:], record.delimiter) + 1
	isName := isWord(name) && !isData(name) && !bytes.ContainsAny(name, "#([") && !isTitle(line)
	if len(name) == 0 || size == end || !r.table.indexed && !isName {
		return nil, 0
	}
	return name, size
}

// followsLabel reports whether rest is meant for a board, unlike that of "Count: 92".
func (r *reader) followsLabel(name, rest []byte) bool {
	if opensValue(rest) || r.wantsRegions {
		return r.readerOfList(rest) != nil
	}
	rest = scan.CutComment(rest)
	if square, isSquare := parseSquare(rest); isSquare && r.wantsProblem { // unless it is the caption of a drawing
		next := r.nextRow()
		return max(square.Row, square.Col) <= r.sideOr(chessSide) && next.class < frame && headerOf(next).width == 0
	}
	if rest := bytes.TrimFunc(rest, isPunctuation); isData(rest) {
		_, _, after := cutNumbered(name)
		fitsBoard := len(rest) >= 4 && !bytes.ContainsFunc(rest, func(c rune) bool {
			return c < '0' || int(c-'0') > len(rest)
		})
		return len(after) == 1 || fitsBoard
	}
	if _, after, ok := cutNumber(rest); ok && bytes.HasPrefix(after, []byte(",")) && !isWord(rest) {
		return true
	}
	return r.startsPairs(rest) || isFEN(rest) || isList(rest) ||
		isWord(name) && !isTitle(slices.Concat(name, []byte(" "), rest))
}

// cutLabel parts a line after its label. Both are nil if there is none.
func cutLabel(line []byte) (name, rest []byte) {
	head := line[:min(len(line), 256)]
	if end := bytes.IndexAny(head, "[{%"); end >= 0 {
		head = head[:end]
	}
	end := bytes.LastIndexAny(head, ":=")
	if end < 0 && isOrdinal(line) {
		end = bytes.IndexAny(line, ".)")
	} else if end < 0 {
		return nil, nil
	}
	return line[:end+1], trimStart(line[end+1:])
}

// cutNumbered takes apart text that starts like "Solution 2", "Answer: 2" or "#2".
// Otherwise number is -1.
func cutNumbered(text []byte) (word []byte, number int, rest []byte) {
	match := numberedStart.FindSubmatch(text[:min(len(text), 64)])
	if match == nil {
		return nil, -1, nil
	}
	number, _ = scan.LeadingNumber(match[2])
	return match[1], number, trimStart(text[len(match[0]):])
}

// isLabelLine reports whether line is only a label: a name that ends in : or =, or a
// word and a number.
func isLabelLine(line []byte) bool {
	line = bytes.TrimRight(line, ",;") // a spreadsheet's padding
	if name, rest := cutLabel(line); len(name) > 1 && len(rest) == 0 {
		return name[len(name)-2] != name[len(name)-1] && !holdsBoard(name) && (isWord(name) || scan.IsLetter(name[0]))
	}
	_, number, rest := cutNumbered(line)
	return number >= 0 && len(rest) == 0
}

// isNumbering reports whether line is only "3." or "3)", or the number or side of a drawing.
func (r *reader) isNumbering(line []byte) bool {
	_, digits := scan.LeadingNumber(line)
	return digits > 0 && digits < 4 &&
		(scan.IsOneOf(line[digits:], ".", ")") || digits == len(line) && r.nextRow().class >= likelyRow)
}

// setLabel makes text on the current line the label of the next board.
func (r *reader) setLabel(text []byte) error {
	text = bytes.TrimRight(scan.Trim(text), ",;")
	err := r.dropLabel(text)
	r.noteHeading(text)
	r.label = label{line: r.Line, text: string(text)}
	return err
}

// dropLabel passes over a label that no board has taken before the next label, or
// before the end if that is nil. It refuses one that promised a board, which a label
// does if it is like "Solution 2:", or is one of a numbered series.
func (r *reader) dropLabel(next []byte) error {
	l := r.label
	defer func() { r.label = label{} }()
	if l.line == 0 || l.used {
		return nil
	}
	word, number, rest := cutNumbered([]byte(l.text))
	nextWord, nextNumber, _ := cutNumbered(next)
	lastWord, lastNumber, _ := cutNumbered([]byte(r.lastLabel.text))
	isInSeries := nextNumber == number+1 || lastNumber == number-1 && bytes.EqualFold(word, lastWord)
	if number > 0 && (next == nil || bytes.EqualFold(word, nextWord)) && (len(rest) == 1 || isInSeries) {
		const cause = "has no board that can be read: the file may be cut off; if it is a remark, put % before it"
		return r.send(&sketch{line: l.line, fault: l.fault(cause)})
	}
	return r.passOver(l.line, []byte(l.text))
}

// noteHeading takes from a title or label what it says of the next board: its side,
// and that it is a board of its own.
func (r *reader) noteHeading(text []byte) {
	if r.wantsProblem && r.remark.line == 0 && !hasOnlyKeywords(text) {
		r.remark = label{line: r.Line, text: string(text)}
	}
	if !bytes.HasSuffix(text, []byte("=")) && (bytes.ContainsAny(text, digitRunes) || !hasOnlyKeywords(text)) {
		r.previous = found{}
	}
	if bytes.IndexByte(text, '=') < 0 {
		return
	}
	if match := sideInHeading.FindSubmatch(text); match != nil {
		side, _ := scan.LeadingNumber(match[1])
		if r.nextSide = (scan.Located{Value: side, Line: r.Line}); r.side.Value != side && !r.wantsProblem {
			r.side = scan.Located{} // it stood for the boards above
		}
	}
}

// checkHeadings refuses a problem whose meaning a title or a label could change: one
// that does not show its queens as Q, unless its own label says that they are queens.
func (r *reader) checkHeadings(f found) error {
	doubtful := f.label
	isKeyword := hasOnlyKeywords([]byte(f.label.text))
	if isKeyword {
		doubtful = r.remark
	}
	switch saysQueens := isKeyword && strings.ContainsFunc(f.label.text, unicode.IsLetter); {
	case f.unsure != "" && doubtful.line != 0 && !saysQueens:
		return doubtful.fault("may mean that " + f.unsure + `: write "Queens:" before the board if they are queens, ` +
			"or draw it with Q for a queen and # for a blocked cell; if this is only a title, put % before it")
	case f.syntax == squares && r.statedSide.Line == 0 && mayGiveSide(f):
		return f.label.fault(`may give the side of the board: give that on a line of its own, as in "n = 10"`)
	case !isKeyword:
		r.notes.PassOver(f.label.line, []byte(f.label.text))
	}
	if f.syntax == squares && r.statedSide.Line == 0 && r.firstPassed.line != 0 {
		r.notes.Say(f.line, `chess squares are taken on the 8×8 board, unless a line such as "n = 10" gives the side`)
	}
	return nil
}

// mayGiveSide reports whether a board's label is like "10 queens:", with a number that
// does not just number the board, count its few queens or repeat its side.
func mayGiveSide(f found) bool {
	numbers := strings.FieldsFunc(f.label.text, func(c rune) bool { return c < '0' || c > '9' })
	if len(numbers) == 0 || len(numbers) == 1 && strings.HasSuffix(strings.TrimRight(f.label.name(), ".)"), numbers[0]) {
		return false
	}
	number, _ := scan.LeadingNumber([]byte(numbers[0]))
	return number != f.Problem.N && (number != len(f.Problem.Queens) || number > 3)
}
