package notation

import (
	"strings"

	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

var (
	sideStatement = scan.NewPattern(`^n [=:] (\d{1,9}) (?:;|,*$|(?:[%$#]|//).*)`)
	// sideAlone matches a whole data file. Without a word after them, # and // may be cells.
	sideAlone = scan.NewPattern(`^n [=:] \d+ ;( ([%$]|(#|//).*[a-pr-wyz]).*| /\*(?s:.*?)\*/)* $`)
)

// readBlock tells from the current line what block starts there, and has that read.
// It consumes at least one character.
func (r *reader) readBlock() error {
	raw, whole := r.RawLine()
	line := scan.Trim(raw)
	switch { // the commonest lines are told at once, which is only for speed
	case r.table.width == 0 && !r.wantsRegions && isUsualList(line):
		return r.readList()
	case strings.HasPrefix(line, `{"solution"`):
		return r.readValues()
	}
	first := r.currentRow()
	if otherLine < first.class && first.class < plainRow {
		r.skip(first)
		return nil
	}
	if first.class != plainRow && first.delimiter != r.table.delimiter {
		r.table = header{}
	}
	if whole && scan.IsOneOf(scan.LeadingName(line), "n") {
		if match := sideStatement.Find(line); match != nil {
			return r.readSide(match)
		}
	}
	if r.startsData(line) {
		return r.readData()
	}
	if read := r.readerOfCells(line); read != nil {
		return read()
	}
	h, isGrid := r.headerAt(first)
	if r.wantsProblem && (h.isWords || h.indexed && isWord(first.fields[0])) {
		r.noteHeading(line) // as in "Blocked,a,b,c,d"
	}
	switch {
	case h.width > 0 && !isGrid:
		return r.readHeader(h, line)
	case isGrid, r.startsGrid(first):
		return r.readGrid(h)
	}
	if name, rest := r.cutLabelOfBoard(first, line); name != "" {
		return r.readLabelled(name, len(line)-len(rest))
	}
	if read := r.readerOfList(line); read != nil && !r.isNumbering(line) {
		return read()
	}
	return r.readText()
}

// skip consumes a line, or a comment of several, and reports whether a line feed ended it.
func (r *reader) skip(line row) bool {
	r.SkipBlanks()
	return line.class == comment && r.SkipComment() || r.SkipLine()
}

// readerOfCells returns the function that reads a line of pairs or atoms, or a FEN,
// or else nil. These lines have marks in them, but are no rows.
func (r *reader) readerOfCells(line string) func() error {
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
func (r *reader) readerOfList(line string) func() error {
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
func (r *reader) readLabelled(name string, size int) error {
	if err := r.setLabel(name); err != nil {
		return err
	}
	r.SkipBlanks()
	r.Advance(size)
	r.SkipBlanks()
	r.Accept('"')
	rest, _ := r.PeekLine()
	if read := r.readerOfCells(rest); read != nil {
		return read()
	}
	if read := r.readerOfList(rest); read != nil {
		return read()
	}
	return r.unreadable(rest)
}

// readSide reads the statement "n = 8".
func (r *reader) readSide(match []string) error {
	switch r.SkipBlanks(); {
	case !r.wantsProblem:
		r.nextSide = located{} // that side had no solution
	case r.delivered > 0 || r.side.line != 0:
		return r.Errorf("n is given once, before the board")
	case !r.wantsRegions && sideAlone.Matches(r.Ahead()):
		return r.readData()
	}
	r.side = located{numberIn(match[1]), r.Line}
	r.Advance(len(match[0]))
	return nil
}

// readText consumes a line that is no board. It is a label for the next board, or a
// title, which is passed over, or else a damaged board.
func (r *reader) readText() (err error) {
	switch line, whole := r.PeekLine(); {
	case textio.IsBinary([]byte(line)):
		return fatal{r.Errorf("%w", textio.ErrBinary)}
	case !whole:
		return r.longLineError()
	case isLabelLine(line), r.isNumbering(line):
		err = r.setLabel(line)
	case isTitle(line), r.wantsRegions:
		r.noteHeading(line)
		r.noteVerdict(line)
		err = r.send(passedOver(r.Line, line))
	default:
		return r.unreadable(line)
	}
	r.SkipLine()
	return err
}

func (r *reader) unreadable(line string) error {
	return r.Errorf("cannot read %s as a board or a title: in a list, write whole numbers; if it is a remark, "+
		"put %% before it", textio.Quote(line))
}

func (r *reader) longLineError() error {
	return r.Errorf("the line is over %d KiB long, and is neither a list nor a data file", scan.Window>>10)
}
