package notation

import (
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

// dataNames has, for each name, what its value is, and the list that its form cannot do without.
var dataNames = map[string]struct{ value, form string }{
	"n":        {aNumber, ""},
	"init":     {aListOfPairs, "init"},
	"blocks":   {aListOfPairs, "blocks"},
	"diags":    {aListOfPairs, "diags"},
	"numdiags": {aNumber, "diags"},
	"row":      {aList, "row"},
	"col":      {aList, "row"},
	"m":        {aNumber, "row"},
}

const (
	aNumber      = "a whole number"
	aList        = "a list of whole numbers"
	aListOfPairs = "a list of pairs of whole numbers"

	otherName = `(m|numdiags|row|col|init|blocks|diags)\b`
)

var (
	// "n = 8, first solution" is a title.
	dataStart = scan.NewPattern(`^(letting\b|language essence|include ("|$)|` + otherName + ` =|` +
		`n = ([^\d\s\pZ]|$|\d+ ($|;|letting|` + otherName + `)))`)
	jsonData      = scan.NewPattern(`^\{([^"{]*"(m|row|col)")*[^"{]*"n"([^"{]*"(m|row|col)")*[^"{]*$`)
	statementHead = scan.NewPattern(`^(?:letting\b)? "?(n\b|` + otherName + `)"? (?:=|:|be\b)`)
	rowAndColumn  = scan.NewPattern(`^(row =[^;\n]*;? col|col =[^;\n]*;? row) =`)
)

// startsData reports whether a data file starts at line. Among solutions, row or col
// without the other is a label.
func (r *reader) startsData(line string) bool {
	switch text := scan.TrimStart(r.Ahead()); {
	case r.wantsRegions:
		return false
	case strings.HasPrefix(line, "{"):
		return jsonData.Matches(text)
	case !r.wantsProblem && scan.IsOneOf(scan.LeadingName(line), "row", "col"):
		return rowAndColumn.Matches(text)
	}
	isUsual := strings.HasPrefix(line, "letting ") || strings.HasPrefix(line, "numdiags =") // told at once, for speed
	return isUsual || dataStart.Matches(scan.Head(line, 64)) || scan.StartsDirective(line) ||
		r.wantsProblem && startsFact(line)
}

func startsFact(line string) bool { return strings.Contains(line, "(") && factStart.Matches(line) }

// readData reads the rest of the text as a data file.
func (r *reader) readData() error {
	s := sketch{found: found{line: r.Line, syntax: data}}
	switch line, _ := r.PeekLine(); {
	case !r.wantsProblem:
		return notSolutionError(s.line)
	case startsFact(line) || line[0] == '#':
		s.Problem, s.fault = r.parseFacts()
	default:
		s.Problem, s.fault = r.parseStatements()
	}
	return r.send(&s)
}

// statements holds a file's values by name.
type statements map[string]*sketch

func (r *reader) parseStatements() (p board.Problem, err error) {
	first, set := r.Line, statements{}
	if r.side.line != 0 {
		set["n"] = &sketch{found: found{line: r.side.line}, numbers: []int32{int32(r.side.value)}}
	}
	if r.AcceptName("language") {
		r.SkipLine()
	}
	isJSON, isTerminated := r.Accept('{'), false
	for r.SkipFiller(); !r.AtEnd() && r.Peek() != '}'; r.SkipFiller() {
		if err := r.parseStatement(set); err != nil {
			return p, err
		}
		r.SkipFiller()
		isTerminated = r.Accept(';') || isJSON && r.Accept(',')
	}
	if isJSON && !r.Accept('}') {
		return p, r.Unexpected(`"}"`)
	}
	switch r.SkipFiller(); {
	case !r.AtEnd():
		return p, r.Unexpected("the end of the data")
	case set["n"] == nil:
		return p, textio.Errorf(first, "n is not given: the file may be cut off")
	}
	return set.problem(first, isJSON || isTerminated)
}

func (r *reader) parseStatement(set statements) error {
	line, _ := r.PeekLine()
	head := statementHead.Find(scan.Head(line, 256))
	if r.AcceptName("include") {
		return r.includeError("include")
	} else if head == nil {
		return r.Unexpected(`one of the names n, init, blocks, numdiags, diags, m, row and col, with "="`)
	}
	name, start := strings.ToLower(head[1]), r.Line
	if err := r.checkName(name, set); err != nil {
		return err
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
	fits := map[string]bool{
		aNumber:      !isList && v.syntax == columns,
		aList:        isList && (v.syntax == nothing || v.syntax == columns),
		aListOfPairs: isList && (v.syntax == nothing || v.syntax == pairs && len(v.cells) == v.count),
	}
	if len(inner) > 0 {
		start = inner[0].line
	}
	switch want := dataNames[name].value; {
	case !fits[want] || v.fault != nil || len(v.words) > 0:
		return textio.Errorf(start, "%s must be %s", name, want)
	case name == "n" && r.AtEnd():
		return r.Errorf("the text ends at a digit of n, so it may be cut off: if it is whole, end the line")
	}
	s := v.sketch
	s.line, set[name], v.numbers = start, &s, nil
	return nil
}

// checkName refuses a name that is given again, or is of another form than those above it.
// The forms count from different bases, so a mixture has no sure meaning.
func (r *reader) checkName(name string, set statements) error {
	for _, other := range slices.Sorted(maps.Keys(set)) {
		if other == name {
			return r.Errorf("%s is given again, after line %d", name, set[other].line)
		} else if name != "n" && other != "n" && dataNames[name].form != dataNames[other].form {
			return r.Errorf("%s and %s belong to different forms: keep one, or draw the board", name, other)
		}
	}
	return nil
}

// problem tells the form from the names. first is the line of the first statement, and
// isTerminated says that the last has a mark at its end, as MiniZinc's do.
func (set statements) problem(first int, isTerminated bool) (p board.Problem, err error) {
	p.N = int(set["n"].numbers[0])
	if err := p.Validate(); err != nil {
		return p, &textio.LineError{Line: set["n"].line, Err: err}
	}
	for count, list := range map[string]string{"numdiags": "diags", "m": "row"} {
		if c, l := set[count], set[list]; c != nil && l != nil && int(c.numbers[0]) != l.count+len(l.numbers) {
			return p, textio.Errorf(c.line, "%s is %d, but the length of %s is %d", count, c.numbers[0], list,
				l.count+len(l.numbers))
		}
	}
	switch {
	case set["init"] != nil:
		p.Queens, err = set["init"].cellsFrom("init", 0, p.N)
	case set["blocks"] != nil:
		p.Blocked, err = set["blocks"].cellsFrom("blocks", 1, p.N)
	case set["diags"] != nil:
		p.Excluded, err = set["diags"].diagonals(p.N)
	case set["row"] != nil && set["col"] != nil:
		p.Blocked, err = zip(set["row"], set["col"], p.N)
	case len(set) > 1 || !isTerminated:
		err = textio.Errorf(first, "the file gives none of init, blocks, diags, or row with col: it may be cut off; "+
			`for an empty board, write only "n = %d;"`, p.N)
	}
	return p, err
}

func (s *sketch) diagonals(n int) (diagonals []board.Diagonal, err error) {
	for _, pair := range s.cells {
		if pair.Row < 0 || pair.Row > 2*n-2 || pair.Col>>1 != 0 {
			return nil, textio.Errorf(s.line, "diags cannot hold [%d, %d]: a diagonal runs from 0 to %d, "+
				"and its direction is 0 or 1", pair.Row, pair.Col, 2*n-2)
		}
		diagonals = append(diagonals, board.Diagonal{Rising: pair.Col == 1, Index: pair.Row})
	}
	return diagonals, nil
}

// zip pairs rows with columns, which count from 1.
func zip(rows, cols *sketch, n int) ([]board.Cell, error) {
	if len(rows.numbers) != len(cols.numbers) {
		return nil, textio.Errorf(cols.line, "the length of row is %d, but that of col is %d", len(rows.numbers),
			len(cols.numbers))
	}
	for i, row := range rows.numbers {
		rows.cells = append(rows.cells, board.Cell{Row: int(row), Col: int(cols.numbers[i])})
		rows.note(rows.cells[i], rows.line)
	}
	return rows.cellsFrom("row and col", 1, n)
}

// cellsFrom returns pairs that count from base as cells of a board of side n.
func (s *sketch) cellsFrom(name string, base, n int) ([]board.Cell, error) {
	for _, number := range [...]located{s.most, s.least} {
		if s.count > 0 && (number.value < base || number.value >= base+n) {
			return nil, textio.Errorf(number.line, "a row or column in %s runs from %d to %d, so it cannot be %d",
				name, base, base+n-1, number.value)
		}
	}
	for i, c := range s.cells {
		s.cells[i] = board.Cell{Row: c.Row - base, Col: c.Col - base}
	}
	return s.cells, nil
}
