package notation

import (
	"bytes"
	"errors"
	"io"
	"iter"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// errStopped ends the reading when the caller wants no more boards.
var errStopped = errors.New("stopped")

// A reader walks through a text and hands each part to the notation that claims it.
type reader struct {
	source
	wantProblem  bool // as opposed to solutions
	expectedSide int  // from the caller; 0 if unknown
	found        func(line int, p board.Problem) error

	boards    int // emitted so far
	lastSide  int // of the last board emitted
	sameSince int // how many boards came before those of that side
	emptyLine int // of the first empty list; 0 if there was none
	remarks   remarks
	side      located // from the last line "n = 8"; zero if there was none
	heading   struct {
		line   int // of the first heading; 0 if there was none
		quoted string
	}

	// Reused from one board to the next.
	numbers []int32
	glyphs  []byte
}

func (r *reader) readAll(in io.Reader) error {
	text, err := textio.Text(in)
	if err != nil {
		return err
	}
	r.open(text)
	r.skipBetweenParts()
	for err = r.refuseSATFile(); !r.atEnd() && err == nil; r.skipBetweenParts() {
		err = r.readPart()
	}
	switch {
	case r.err != nil && !errors.Is(err, errStopped):
		// A text that breaks off looks malformed: name the cause, not the effect.
		return &textio.LineError{Line: r.errLine, Err: r.err}
	case err != nil:
		return err
	case r.boards == 0 && r.side.line != 0 && r.wantProblem:
		return textio.Errorf(r.side.line, "nothing follows n = %d: the file may be cut off; for an empty board use -n", r.side.value)
	case r.boards == 0 && r.heading.line != 0:
		return textio.Errorf(r.heading.line, "no board found: %s is in no notation that nqsat reads", r.heading.quoted)
	case r.boards > 0 && r.emptyLine != 0:
		return textio.Errorf(r.emptyLine, "an empty list stands among the boards: give its columns, or remove it")
	case r.remarks.announcer.line != 0:
		return r.remarks.unansweredError()
	}
	return nil
}

// skipBetweenParts consumes white space and comments, except those that start
// with # or //, which may be rows.
func (r *reader) skipBetweenParts() {
	for r.skipSpace(); r.peek() != '#' && !bytes.HasPrefix(r.ahead(), []byte("//")) && r.skipComment(); {
		r.skipSpace()
	}
}

// readPart reads what starts at the current position: at least one character.
func (r *reader) readPart() error {
	line, whole := r.peekLine()
	if isComment(line) && !startsDirective(line) || isRule(line) {
		r.skipLine()
		return nil
	}
	if side, ok := parseSideLine(line); ok && whole {
		if r.wantProblem && (r.boards > 0 || r.side.line != 0) {
			return r.errorf("n is given once, before the board")
		}
		r.side = located{value: side, line: r.line}
		if !r.wantProblem {
			r.remarks.side = located{} // a side with no solution
		}
		r.skipLine()
		return nil
	}
	for i := range notations {
		if notations[i].claims(r, line) {
			return r.readNotation(&notations[i])
		}
	}
	if rest := afterLabel(line); rest != nil && !holdsBoard(line[:len(line)-len(rest)]) {
		for i := range notations {
			if notations[i].afterLabel && notations[i].claims(r, rest) {
				label := line[:len(line)-len(rest)]
				if err := r.passOver(withoutNumbering(label)); err != nil {
					return err
				}
				r.pos += len(label)
				return r.readNotation(&notations[i])
			}
		}
	}
	return r.skipHeading(line, whole)
}

func (r *reader) readNotation(n *notation) error {
	switch {
	case n.wholeFile && !r.wantProblem:
		return r.errorf("this is a problem's data, not a solution: give it with --problem")
	case n.wholeFile && r.heading.line != 0:
		// It might be a misspelt statement.
		return textio.Errorf(r.heading.line, "%s is not a statement: if it is a title, put %% before it", r.heading.quoted)
	}
	return n.read(r)
}

// skipHeading passes over a line of prose, and refuses any other line.
func (r *reader) skipHeading(line []byte, whole bool) error {
	switch {
	case bytes.IndexByte(line, 0) >= 0:
		return r.errorf("this is binary data, or UTF-16 without a byte-order mark: save it as UTF-8 text")
	case !whole:
		return r.longLineError()
	case !isHeading(line):
		return r.unreadableError(line)
	case r.wantProblem && r.boards > 0:
		return r.errorf("%s follows the board: if it is a remark, put %% before it", textio.Quote(line))
	}
	if r.heading.line == 0 {
		r.heading.line, r.heading.quoted = r.line, textio.Quote(line)
	}
	err := r.passOver(line)
	r.skipLine()
	return err
}

func (r *reader) unreadableError(line []byte) error {
	advice := "if it is a remark, put % before it"
	switch row := r.parseRow(line); {
	case isWord(line):
	case hasDecimal(line):
		advice = "write whole numbers"
	case row.stray != "" && row.hasSymbols():
		return r.strayError(row.stray)
	}
	return r.errorf("cannot read %s as a board, a list of columns or a title: %s", textio.Quote(line), advice)
}

// emit hands over the board that starts at the given line.
func (r *reader) emit(line int, p board.Problem) error {
	if r.err != nil && r.atEnd() {
		return r.err
	}
	for _, side := range [...]located{r.side, r.remarks.side} {
		if side.line != 0 && side.value != p.N {
			return textio.Errorf(line, "the board's side is %d, but line %d says n = %d", p.N, side.line, side.value)
		}
	}
	if err := r.remarks.checkShownBy(p); err != nil {
		return err
	}
	r.remarks = remarks{}
	if p.N != r.lastSide {
		r.lastSide, r.sameSince = p.N, r.boards
	}
	r.boards++
	r.markProgress()
	return r.found(line, p)
}

// linesAhead yields the lines in sight that are not blank or comments, trimmed,
// after passing over the first skip lines. It consumes nothing.
func (r *reader) linesAhead(skip int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for line := range bytes.SplitSeq(r.ahead(), []byte{'\n'}) {
			if skip--; skip >= 0 {
				continue
			}
			if line = trimBlanks(line); len(line) > 0 && !isComment(line) && !yield(line) {
				return
			}
		}
	}
}

// skipLinesWithText consumes count of the lines that linesAhead yields.
func (r *reader) skipLinesWithText(count int) {
	for ; count > 0 && !r.atEnd(); r.skipLine() {
		if line, _ := r.peekLine(); len(line) > 0 && !isComment(line) {
			count--
		}
	}
}
