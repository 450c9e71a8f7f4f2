package notation

import (
	"bytes"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// facts are the contents of an ASP competition instance.
type facts struct {
	side       located            // from board(N).
	nums       series             // from num(I)., and the J of num(I..J).
	numStarts  series             // for each of nums: I
	rows, cols series             // from block(R,C).
	constants  map[string]located // from #const, by name in lower case
}

func claimsFacts(_ *reader, line []byte) bool {
	name := leadingName(line)
	if !isOneOf(name, "num", "board", "block") {
		return startsDirective(line)
	}
	// "Board (8 by 8)" is a title.
	rest := trimBlanks(line[len(name):])
	return bytes.HasPrefix(rest, []byte("(")) && (line[len(name)] == '(' || bytes.Contains(rest, []byte(").")))
}

func readFacts(r *reader) error {
	first := r.line
	f := facts{constants: map[string]located{}}
	for ; !r.atEnd(); r.skipFiller() {
		if err := r.readFact(&f); err != nil {
			return err
		}
	}
	side, err := f.sideOfBoard(first)
	if err != nil {
		return err
	}
	if n, ok := f.constants["n"]; ok && n.value != side.value {
		return textio.Errorf(n.line, "#const n = %d contradicts the facts, which give a side of %d", n.value, side.value)
	}
	p := board.Problem{N: side.value}
	if err := p.Validate(); err != nil {
		return &textio.LineError{Line: side.line, Err: err}
	}
	if len(f.rows.values) == 0 {
		return textio.Errorf(side.line, "there is no block fact: the file may be cut off; for an empty board use -n")
	}
	if p.Blocked, err = cellsOf("block", &f.rows, &f.cols, 1, p.N); err != nil {
		return err
	}
	return r.emit(first, p)
}

func (r *reader) readFact(f *facts) error {
	var readArguments func(*facts) error
	switch {
	case startsDirective(r.ahead()):
		return r.readDirective(f)
	case r.acceptName("block"):
		readArguments = r.readBlockArguments
	case r.acceptName("num"):
		readArguments = r.readNumArguments
	case r.acceptName("board"):
		readArguments = r.readBoardArguments
	default:
		return r.unexpected("a num, board or block fact")
	}
	if err := r.expect('('); err != nil {
		return err
	}
	if err := readArguments(f); err != nil {
		return err
	}
	if err := r.expect(')'); err != nil {
		return err
	}
	return r.expect('.')
}

func (r *reader) readBlockArguments(f *facts) error {
	if err := r.readTermInto(f, &f.rows); err != nil {
		return err
	}
	if err := r.expect(','); err != nil {
		return err
	}
	return r.readTermInto(f, &f.cols)
}

func (r *reader) readNumArguments(f *facts) error {
	err := r.readTermInto(f, &f.numStarts)
	if err != nil {
		return err
	}
	if r.skipFiller(); !bytes.HasPrefix(r.ahead(), []byte("..")) {
		return r.add(&f.nums, int(f.numStarts.values[len(f.numStarts.values)-1]))
	}
	r.pos += len("..")
	r.skipFiller()
	return r.readTermInto(f, &f.nums)
}

func (r *reader) readBoardArguments(f *facts) error {
	side, err := r.term(f)
	if err == nil && f.side.line != 0 && f.side.value != side {
		return r.errorf("board(%d) contradicts board(%d) at line %d", side, f.side.value, f.side.line)
	}
	f.side = located{value: side, line: r.line}
	return err
}

// sideOfBoard returns the side that the board and num facts agree on.
func (f *facts) sideOfBoard(first int) (located, error) {
	last := f.nums.most
	switch {
	case len(f.nums.values) == 0 && f.side.line == 0:
		return located{}, textio.Errorf(first, "no num or board fact gives the side of the board: the file may be cut off")
	case len(f.nums.values) == 0:
		return f.side, nil
	case f.side.line != 0 && f.side.value != last.value:
		return located{}, textio.Errorf(f.side.line, "board(%d) contradicts the num facts, which go up to %d", f.side.value, last.value)
	case f.numStarts.least.value < 1:
		return located{}, textio.Errorf(f.numStarts.least.line, "num counts from 1, so it cannot be %d", f.numStarts.least.value)
	}
	// With both ends sorted, a gap shows as a start beyond the end before it.
	slices.Sort(f.numStarts.values)
	slices.Sort(f.nums.values)
	covered := int32(0)
	for i, start := range f.numStarts.values {
		if start > covered+1 {
			return located{}, textio.Errorf(last.line, "num(%d) is missing, though the num facts go up to %d", covered+1, last.value)
		}
		covered = f.nums.values[i]
	}
	return last, nil
}
