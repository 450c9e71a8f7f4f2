package notation

import (
	"strings"

	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

var (
	sideInHeading = scan.NewPattern(`(?:^|[^a-z])n = (\d{1,9})`)
	numberedStart = scan.NewPattern(`^(?:(\pL+)(?::|[\s\pZ#]) #?|#)(\d{1,9})`)
	ordinal       = scan.NewPattern(`^\d+[.)][\s\pZ]+\S*[^\s.](\s|$)`) // "3. 2 4 1 3", but not "3. 1. 4. 2."
)

// headings is what the titles and labels have said so far.
type headings struct {
	label       label   // of the board being read, or the next
	lastLabel   string  // of the last board that had one
	remark      label   // the first title or label that is not plain
	firstPassed label   // the first text that was passed over
	side        located // from the last statement "n = 8"
	nextSide    located // from "n = 8" in a title or label, for the next board only
	noSolution  int     // the line that says that there is none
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

// cutLabel parts a line after the : or = that ends its label, or after "3.". Both
// parts are empty if there is none.
func cutLabel(line string) (name, rest string) {
	head := scan.Head(line, 256)
	if end := strings.IndexAny(head, "[{%"); end >= 0 {
		head = head[:end]
	}
	end := strings.LastIndexAny(head, ":=")
	if end < 0 && ordinal.Matches(line) {
		end = strings.IndexAny(line, ".)")
	} else if end < 0 {
		return "", ""
	}
	return line[:end+1], scan.TrimStart(line[end+1:])
}

// cutLabelOfBoard does so only if a board follows. The label may also be the first field of a record.
func (r *reader) cutLabelOfBoard(record row, line string) (name, rest string) {
	if name, rest = cutLabel(line); rest != "" && !holdsBoard(name) && r.followsLabel(name, rest) {
		return name, rest
	}
	if !record.isTable() || r.wantsRegions || opensValue(line) {
		return "", ""
	}
	name = record.fields[0]
	_, rest, _ = strings.Cut(line, name)
	_, rest, hasMore := strings.Cut(rest, string(record.delimiter))
	isName := isWord(name) && !isData(name) && !strings.ContainsAny(name, "#([")
	if hasMore && (r.table.indexed || isName && !isTitle(line)) {
		return name, rest
	}
	return "", ""
}

// followsLabel reports whether rest is meant for a board, unlike that of "Count: 92".
func (r *reader) followsLabel(name, rest string) bool {
	if opensValue(rest) || r.wantsRegions {
		return r.readerOfList(rest) != nil
	}
	rest = scan.CutComment(rest)
	if square, isSquare := parseSquare(rest); isSquare && r.wantsProblem { // unless it is the caption of a drawing
		next := r.nextRow()
		return max(square.Row, square.Col) <= r.sideOr(chessSide) && next.class < frame && headerOf(next).width == 0
	}
	if item := strings.TrimFunc(rest, isPunctuation); isData(item) { // after "Solution 2:", or like "2413"
		_, _, after := cutNumbered(name)
		return len(after) == 1 || len(item) >= 4 && strings.Trim(item, scan.Head(digitRunes, len(item)+1)) == ""
	}
	_, after, ok := cutNumber(rest)
	return ok && strings.HasPrefix(after, ",") && !isWord(rest) || isList(rest) || r.readerOfCells(rest) != nil ||
		isWord(name) && !isTitle(name+" "+rest)
}

// cutNumbered takes apart text that starts like "Solution 2", "Answer: 2" or "#2".
// Otherwise number is -1.
func cutNumbered(text string) (word string, number int, rest string) {
	match := numberedStart.Find(scan.Head(text, 64))
	if match == nil {
		return "", -1, ""
	}
	return match[1], numberIn(match[2]), scan.TrimStart(text[len(match[0]):])
}

// isLabelLine reports whether line is only a label: a name that ends in : or =, or a
// word and a number.
func isLabelLine(line string) bool {
	line = strings.TrimRight(line, ",;") // a spreadsheet's padding
	if name, rest := cutLabel(line); len(name) > 1 && rest == "" {
		return name[len(name)-2] != name[len(name)-1] && !holdsBoard(name) && (isWord(name) || scan.IsLetter(name[0]))
	}
	_, number, rest := cutNumbered(line)
	return number >= 0 && rest == ""
}

// isNumbering reports whether line is only "3." or "3)", or the number or side of a drawing.
func (r *reader) isNumbering(line string) bool {
	_, digits := scan.LeadingNumber(line)
	rest := scan.CutComment(line[digits:])
	return 0 < digits && digits < 4 && (rest == "." || rest == ")" || rest == "" && r.nextRow().class >= likelyRow)
}

// setLabel makes text on the current line the label of the next board.
func (r *reader) setLabel(text string) error {
	text = strings.TrimRight(scan.Trim(text), ",;")
	err := r.dropLabel(text)
	r.noteHeading(text)
	r.label = label{line: r.Line, text: text}
	return err
}

// dropLabel passes over a label that no board has taken before the next label, or
// before the end if that is empty. It refuses one that promised a board, which a label
// does if it is like "Solution 2:", or is one of a numbered series.
func (r *reader) dropLabel(next string) error {
	l := r.label
	if l.line == 0 || l.used {
		return nil
	}
	word, number, rest := cutNumbered(l.text)
	nextWord, nextNumber, _ := cutNumbered(next)
	lastWord, lastNumber, _ := cutNumbered(r.lastLabel)
	isInSeries := nextNumber == number+1 || lastNumber == number-1 && strings.EqualFold(word, lastWord)
	if number > 0 && (next == "" || strings.EqualFold(word, nextWord)) && (len(rest) == 1 || isInSeries) {
		const cause = "has no board that can be read: the file may be cut off; if it is a remark, put % before it"
		return r.send(&sketch{found: found{line: l.line, fault: l.fault(cause)}})
	}
	return r.send(passedOver(l.line, l.text))
}

// noteHeading takes from a title or label what it says of the next board: its side,
// and that it is a board of its own.
func (r *reader) noteHeading(text string) {
	if r.wantsProblem && r.remark.line == 0 && !plainHeading.Matches(text) {
		r.remark = label{line: r.Line, text: text}
	}
	if !strings.HasSuffix(text, "=") && (strings.ContainsAny(text, digitRunes) || !plainHeading.Matches(text)) {
		r.mayRepeat = false
	}
	if !strings.Contains(text, "=") {
		return
	}
	if match := sideInHeading.Find(text); match != nil {
		if r.nextSide = (located{numberIn(match[1]), r.Line}); r.side.value != r.nextSide.value && !r.wantsProblem {
			r.side = located{} // it stood for the boards above
		}
	}
}
