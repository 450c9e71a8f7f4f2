package notation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

// The three CSPLib forms and MiniZinc data, which may also be JSON, share one grammar:
//
//	[letting] NAME (= | be | :) VALUE [; | ,]

const dataNames = `(m|numdiags|row|col|init|blocks|diags)\b`

var (
	// "n = 8, first solution" is a title.
	dataStart = pattern(`^(letting\b|language essence|include ("|$)|` + dataNames + ` =|` +
		`n = ([^\d\s\pZ]|$|\d+ ($|;|letting|` + dataNames + `)))`)
	jsonData      = pattern(`^\{([^"]*"(m|row|col)")*[^"]*"n"([^"]*"(m|row|col)")*[^"]*$`)
	statementHead = pattern(`^(?:letting\b)? "?(n\b|` + dataNames + `)"? (?:=|:|be\b)`)
	rowAndColumn  = pattern(`^(row =[^;\n]*;? col|col =[^;\n]*;? row) =`)
)

// startsData reports whether a data file starts at line. Among solutions, row or col
// without the other is a label.
func (r *reader) startsData(line []byte) bool {
	switch text := trimStart(r.Ahead()); {
	case r.wantsRegions, len(line) == 0:
		return false
	case line[0] == '{':
		return jsonData.Match(text)
	case !r.wantsProblem && scan.IsOneOf(scan.LeadingName(line), "row", "col"):
		return rowAndColumn.Match(text)
	}
	return dataStart.Match(line[:min(len(line), 64)]) || scan.StartsDirective(line) || r.wantsProblem && isFact(line)
}

// readData reads the rest of the text as a data file.
func (r *reader) readData() error {
	s := sketch{line: r.Line, syntax: data}
	if line, _ := r.PeekLine(); !r.wantsProblem {
		return notSolutionError(s.line)
	} else if isFact(line) || line[0] == '#' {
		s.problem, s.fault = r.parseFacts()
	} else {
		s.problem, s.fault = r.parseStatements()
	}
	return r.send(&s)
}

// statements holds a file's values by name.
type statements map[string]*sketch

func (r *reader) parseStatements() (board.Problem, error) {
	first, set := r.Line, statements{}
	if r.side.Line != 0 {
		set["n"] = &sketch{line: r.side.Line, numbers: []int32{int32(r.side.Value)}}
	}
	if r.AcceptName("language") {
		r.SkipLine()
	}
	isJSON, isTerminated := r.Accept('{'), false
	for r.SkipFiller(); !r.AtEnd() && r.Peek() != '}'; r.SkipFiller() {
		if err := r.parseStatement(set); err != nil {
			return board.Problem{}, err
		}
		r.SkipFiller()
		isTerminated = r.Accept(';') || isJSON && r.Accept(',')
	}
	if isJSON && !r.Accept('}') {
		return board.Problem{}, r.Unexpected(`"}"`)
	}
	if r.SkipFiller(); !r.AtEnd() {
		return board.Problem{}, r.Unexpected("the end of the data")
	}
	return set.problem(first, isJSON || isTerminated)
}

func (r *reader) parseStatement(set statements) error {
	line, _ := r.PeekLine()
	head := statementHead.FindSubmatch(line[:min(len(line), 256)])
	if r.AcceptName("include") {
		return r.includeError("include")
	} else if head == nil {
		return r.Unexpected(`one of the names n, init, blocks, numdiags, diags, m, row and col, with "="`)
	}
	name, start := strings.ToLower(string(head[1])), r.Line
	if earlier := set[name]; earlier != nil {
		return r.Errorf("%s is given again, after line %d", name, earlier.line)
	}
	r.Advance(len(head[0]))
	r.SkipFiller()
	var inner []sketch // what is no number and no pair
	isList := r.atValue()
	if isList {
		r.held = &inner
	}
	v, err := r.parseValue(0)
	if r.held = nil; err != nil {
		return err
	}
	want, fits := "a whole number", !isList && v.syntax == columns
	switch name {
	case "row", "col":
		want, fits = "a list of whole numbers", isList && (v.syntax == columns || v.syntax == nothing)
	case "init", "blocks", "diags":
		want, fits = "a list of pairs of whole numbers",
			isList && (v.syntax == nothing || v.count > 0 && len(v.bare()) == v.count)
	}
	switch {
	case len(inner) > 0:
		return textio.Errorf(inner[0].line, "%s must be %s", name, want)
	case !fits || v.fault != nil || v.syntax == squares || len(v.words) > 0:
		return textio.Errorf(start, "%s must be %s", name, want)
	case name == "n" && r.AtEnd():
		return r.Errorf("the text ends at a digit of n, so it may be cut off: if it is whole, end the line")
	}
	s := v.sketch
	s.line, set[name], v.numbers = start, &s, nil
	return nil
}

// problem tells the form from the names. first is the line of the first statement, and
// isTerminated says that the last has a mark at its end, as MiniZinc's do.
func (set statements) problem(first int, isTerminated bool) (p board.Problem, err error) {
	if set["n"] == nil {
		return p, textio.Errorf(first, "n is not given: the file may be cut off")
	}
	p.N = int(set["n"].numbers[0])
	switch err = p.Validate(); {
	case err != nil:
		err = &textio.LineError{Line: set["n"].line, Err: err}
	case set["init"] != nil:
		p.Queens, err = set["init"].cellsFrom("init", 0, p.N)
		err = cmp.Or(set.allowOnly("init"), err)
	case set["blocks"] != nil:
		p.Blocked, err = set["blocks"].cellsFrom("blocks", 1, p.N)
		err = cmp.Or(set.allowOnly("blocks"), err)
	case set["diags"] != nil:
		p.Excluded, err = set.diagonals(p.N)
	case set["row"] != nil && set["col"] != nil:
		p.Blocked, err = set.rowsAndColumns(p.N)
	case len(set) > 1 || !isTerminated:
		err = textio.Errorf(first, "the file gives none of init, blocks, diags, or row with col: it may be cut off; "+
			`for an empty board, write only "n = %d;"`, p.N)
	}
	return p, err
}

// allowOnly refuses any statement but n and the names. The forms count from different
// bases, so a mixture has no sure meaning.
func (set statements) allowOnly(names ...string) error {
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if name != "n" && !slices.Contains(names, name) {
			return textio.Errorf(set[name].line, "%s and %s belong to different forms: keep one, or draw the board", name,
				names[0])
		}
	}
	return nil
}

// checkCount compares the length of a list with its count, if that is given.
func (set statements) checkCount(count, list string, length int) error {
	if s := set[count]; s != nil && int(s.numbers[0]) != length {
		return textio.Errorf(s.line, "%s is %d, but the length of %s is %d", count, s.numbers[0], list, length)
	}
	return nil
}

func (set statements) diagonals(n int) (diagonals []board.Diagonal, err error) {
	s := set["diags"]
	for _, pair := range s.bare() {
		if pair.Row < 0 || pair.Row > 2*n-2 || pair.Col>>1 != 0 {
			return nil, textio.Errorf(s.line, "diags cannot hold [%d, %d]: a diagonal runs from 0 to %d, "+
				"and its direction is 0 or 1",
				pair.Row, pair.Col, 2*n-2)
		}
		diagonals = append(diagonals, board.Diagonal{Rising: pair.Col == 1, Index: pair.Row})
	}
	return diagonals, cmp.Or(set.allowOnly("diags", "numdiags"), set.checkCount("numdiags", "diags", s.count))
}

func (set statements) rowsAndColumns(n int) (cells []board.Cell, err error) {
	rows, cols := set["row"].numbers, set["col"].numbers
	if len(rows) != len(cols) {
		return nil, textio.Errorf(set["col"].line, "the length of row is %d, but that of col is %d", len(rows), len(cols))
	}
	for i, row := range rows {
		if min(row, cols[i]) < 1 || int(max(row, cols[i])) > n {
			return nil, textio.Errorf(set["row"].line, "row and col run from 1 to %d, so they cannot hold %d,%d", n, row,
				cols[i])
		}
		cells = append(cells, board.Cell{Row: int(row) - 1, Col: int(cols[i]) - 1})
	}
	return cells, cmp.Or(set.allowOnly("row", "col", "m"), set.checkCount("m", "row", len(rows)))
}

// cellsFrom returns pairs that count from base as cells of a board of side n.
func (s *sketch) cellsFrom(name string, base, n int) ([]board.Cell, error) {
	cells := s.bare()
	for i, c := range cells {
		cells[i] = board.Cell{Row: c.Row - base, Col: c.Col - base}
		if min(c.Row, c.Col) < base || max(c.Row, c.Col) >= base+n {
			extreme := s.most
			if extreme.Value < base+n {
				extreme = s.least
			}
			return nil, textio.Errorf(extreme.Line, "a row or column in %s runs from %d to %d, so it cannot be %d",
				name, base, base+n-1, extreme.Value)
		}
	}
	return cells, nil
}
