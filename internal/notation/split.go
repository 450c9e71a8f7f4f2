package notation

import (
	"bytes"
	"errors"
	"io"

	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

// A reader walks through a text.
type reader struct {
	*scan.Scanner
	task
	headings
	tally

	table    header    // of the records being read
	rowWidth int       // for regions: how many fields a row has
	held     *[]sketch // if set, sketches wait here until it is known that they are wanted

	// Reused from one board to the next.
	fields []field
	marks  []markSet
	values [maxDepth + 1]value
}

// A task is what the caller asks for.
type task struct {
	wantsProblem bool // as opposed to solutions
	wantsRegions bool // the problem's cells are labels, not marks
	form         Form
	expectedSide int // 0 if unknown
	notes        textio.Notes
	deliver      func(*found) error
}

// A fatal error ends the reading. Any other costs one board.
type fatal struct{ error }

func (f fatal) Unwrap() error { return f.error }

// A cutOff error is found at the start of the next board, which is left to be read.
type cutOff struct{ error }

func (c cutOff) Unwrap() error { return c.error }

func (r *reader) readAll(in io.Reader) (err error) {
	if r.Scanner, err = scan.New(in); err != nil {
		return err
	}
	if err = r.refuseForeign(); r.wantsRegions {
		r.rowWidth = r.commonWidth()
	}
	for err == nil && !r.AtEnd() {
		start := r.Line
		if err = r.readBlock(); err != nil {
			err = r.resume(start, err)
		}
		if r.label.used {
			r.label = label{}
		}
	}
	if err == nil {
		err = r.dropLabel(nil)
	}
	switch {
	case r.Err() != nil && !errors.Is(err, errStopped):
		return r.Err() // a text that breaks off looks malformed: name the cause, not the effect
	case err != nil, r.delivered > 0:
		return err
	}
	return r.noBoardError()
}

// resume reports the block that starts at the given line, and moves on to where the next may start.
func (r *reader) resume(start int, fault error) error {
	if _, isFatal := errors.AsType[fatal](fault); isFatal {
		return fault
	}
	err := r.send(&sketch{line: start, fault: fault})
	if _, isCutOff := errors.AsType[cutOff](fault); !isCutOff && err == nil {
		r.SkipLine()
	}
	return err
}

// readBlock reads what starts at the current position: at least one character.
func (r *reader) readBlock() error {
	raw, whole := r.RawLine()
	line := scan.Trim(raw)
	if r.table.width == 0 && !r.wantsRegions && isUsualList(line) {
		return r.readList()
	} else if bytes.HasPrefix(line, []byte(`{"solution"`)) { // this too is only for speed
		return r.readValues()
	}
	row := r.classify(raw, r.fields)
	if r.fields = row.fields; otherLine < row.class && row.class < plainRow {
		r.skip(row)
		return nil
	}
	if row.class != plainRow && row.delimiter != r.table.delimiter {
		r.table = header{}
	}
	if match := sideStatement.FindSubmatch(line); match != nil && whole {
		return r.readSide(match)
	}
	if r.startsData(line) {
		return r.readData()
	}
	if read := r.readerOfCells(line); read != nil {
		return read()
	}
	h, isGrid := r.headerAt(row)
	if r.wantsProblem && (h.isWords || h.indexed && isWord(row.at(0))) {
		r.noteHeading(line) // as in "Blocked,a,b,c,d"
	}
	switch {
	case h.width > 0 && !isGrid:
		return r.readHeader(h, line)
	case isGrid, r.startsGrid(row):
		return r.readGrid(h)
	}
	if name, size := r.labelOf(row, line); size > 0 {
		return r.readLabelled(name, size)
	}
	if read := r.readerOfList(line); read != nil {
		return read()
	}
	return r.readText(line, whole)
}

// skip consumes a line, or a comment of several, and reports whether a line feed ended it.
func (r *reader) skip(line row) bool {
	r.SkipBlanks()
	return line.class == comment && r.SkipComment() || r.SkipLine()
}

// readerOfCells returns the function that reads a line of pairs or atoms, or a FEN,
// or else nil. These lines have marks in them, but are no rows.
func (r *reader) readerOfCells(line []byte) func() error {
	switch {
	case r.wantsRegions:
	case r.startsPairs(line):
		return r.readPairs
	case isFEN(line):
		return r.readFEN
	}
	return nil
}

// readerOfList does the same for the other boards that may follow a label on its line.
func (r *reader) readerOfList(line []byte) func() error {
	switch {
	case opensValue(line) && (r.rowWidth == 0 || isNested(line)):
		return r.readValues
	case r.wantsRegions && r.packedRows(line) != nil:
		return r.readPacked
	case !r.wantsRegions && isList(line):
		return r.readList
	}
	return nil
}

// readLabelled reads a label of the given size, and the board after it on the line.
func (r *reader) readLabelled(name []byte, size int) error {
	if err := r.setLabel(name); err != nil {
		return err
	}
	r.SkipBlanks()
	r.Advance(size)
	r.SkipBlanks()
	r.Accept('"')
	rest, _ := r.PeekLine()
	for _, read := range [...]func() error{r.readerOfCells(rest), r.readerOfList(rest)} {
		if read != nil {
			return read()
		}
	}
	return r.unreadable(rest)
}

// readSide reads the statement "n = 8", unless it is all of a data file.
func (r *reader) readSide(match [][]byte) error {
	side, _ := scan.LeadingNumber(match[1])
	size := len(match[0])
	r.SkipBlanks()
	if r.wantsProblem && (r.delivered > 0 || r.side.Line != 0) {
		return r.Errorf("n is given once, before the board")
	}
	if text := r.Ahead(); r.wantsProblem && !r.wantsRegions && text[size-1] == ';' {
		rest := scan.OfLine(text[size:], r.Line)
		if rest.SkipFiller(); rest.AtEnd() {
			return r.readData()
		}
	}
	if r.side = (scan.Located{Value: side, Line: r.Line}); !r.wantsProblem {
		r.nextSide = scan.Located{} // that side had no solution
	}
	r.Advance(size)
	return nil
}

// readText consumes a line that is no board. It is a label for the next board, or a
// title, which is passed over, or else a damaged board.
func (r *reader) readText(line []byte, whole bool) (err error) {
	switch {
	case textio.IsBinary(line):
		return fatal{r.Errorf("%w", textio.ErrBinary)}
	case !whole:
		return r.longLineError()
	case isLabelLine(line), r.isNumbering(line):
		err = r.setLabel(line)
	case isTitle(line), r.wantsRegions:
		r.noteHeading(line)
		r.noteVerdict(line)
		err = r.passOver(r.Line, line)
	default:
		return r.unreadable(line)
	}
	r.SkipLine()
	return err
}

func (r *reader) unreadable(line []byte) error {
	return r.Errorf("cannot read %s as a board or a title: in a list, write whole numbers; if it is a remark, "+
		"put %% before it",
		textio.Quote(line))
}

func (r *reader) longLineError() error {
	return r.Errorf("the line is over %d KiB long, and is neither a list nor a data file", scan.Window>>10)
}
