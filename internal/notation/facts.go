package notation

import (
	"bytes"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

const maxConstants = 100

// isFact reports whether a line opens an ASP instance. "Board (8 by 8)" is a title.
var isFact = pattern(`^(num|board|block)(\(| \([^)]*\) \.)`).Match

// facts are the contents of an ASP competition instance.
type facts struct {
	side, last scan.Located // from board(N), and the largest num
	nums       []board.Cell // the ends of each num(I..J)
	blocks     *value
	constants  map[string]scan.Located // from #const, by name in lower case
}

func (r *reader) parseFacts() (p board.Problem, err error) {
	first := r.Line
	f := facts{blocks: r.open(0), constants: map[string]scan.Located{}}
	for ; !r.AtEnd(); r.SkipFiller() {
		if err := r.parseFact(&f); err != nil {
			return p, err
		}
	}
	slices.SortFunc(f.nums, func(a, b board.Cell) int { return a.Row - b.Row })
	for _, span := range f.nums {
		if span.Row > p.N+1 {
			return p, textio.Errorf(f.last.Line, "num(%d) is missing, though the num facts go up to %d", p.N+1, f.last.Value)
		}
		p.N = max(p.N, span.Col)
	}
	side := f.side
	if side.Line == 0 {
		side = f.last
	}
	switch n, hasN := f.constants["n"]; {
	case side.Line == 0:
		return p, textio.Errorf(first, "no num or board fact gives the side of the board: the file may be cut off")
	case len(f.nums) > 0 && side.Value != p.N:
		return p, textio.Errorf(side.Line, "board(%d) contradicts the num facts, which go up to %d", side.Value, p.N)
	case hasN && n.Value != side.Value:
		return p, textio.Errorf(n.Line, "#const n = %d contradicts the facts, which give a side of %d", n.Value, side.Value)
	case f.blocks.count == 0:
		return p, textio.Errorf(side.Line, `there is no block fact: the file may be cut off; for an empty board, `+
			`write only "n = %d;"`, side.Value)
	}
	p.N = side.Value
	p.Blocked, err = f.blocks.cellsFrom("block", 1, p.N)
	return p, err
}

func (r *reader) parseFact(f *facts) error {
	if scan.StartsDirective(r.Ahead()) {
		return r.parseDirective(f)
	}
	isBlock, isNum := r.AcceptName("block"), r.AcceptName("num")
	if !isBlock && !isNum && !r.AcceptName("board") || isBlock && isNum {
		return r.Unexpected("a num, board or block fact")
	}
	a, err := r.parseTerm(f, '(')
	b := a
	if err == nil && isBlock {
		b, err = r.parseTerm(f, ',')
	} else if err == nil && isNum && r.Accept('.') {
		b, err = r.parseTerm(f, '.')
	}
	switch pair := (board.Cell{Row: a.Value, Col: b.Value}); {
	case err != nil:
	case isBlock:
		err = r.addCell(f.blocks, pairs, nil, pair)
	case isNum && a.Value < 1:
		err = r.Errorf("num counts from 1, so it cannot be %d", a.Value)
	case isNum:
		if f.nums, err = scan.Append(r.Scanner, f.nums, pair); b.Value >= f.last.Value {
			f.last = b
		}
	case f.side.Line != 0 && f.side.Value != a.Value:
		err = r.Errorf("board(%d) contradicts board(%d) at line %d", a.Value, f.side.Value, f.side.Line)
	default:
		f.side = a
	}
	for _, c := range [...]byte{')', '.'} {
		if err == nil {
			err = r.Expect(c)
		}
	}
	return err
}

// parseTerm consumes a sign, and then a number or a constant that stands for one.
func (r *reader) parseTerm(f *facts, sign byte) (scan.Located, error) {
	if err := r.Expect(sign); err != nil {
		return scan.Located{}, err
	}
	name := scan.LeadingName(r.Ahead())
	value, digits := scan.LeadingNumber(r.Ahead())
	if constant, ok := f.constants[strings.ToLower(string(name))]; ok {
		value = constant.Value
	} else if len(name) > 0 {
		return constant, r.Errorf("%s has no value: write a number, or give it one with #const above", textio.Quote(name))
	} else if digits == 0 || digits > scan.MaxDigits {
		return constant, r.Unexpected("a number of up to 9 digits")
	}
	term := scan.Located{Value: value, Line: r.Line}
	r.Advance(len(name) + digits)
	r.SkipFiller()
	return term, nil
}

// parseDirective reads a constant, passes over what changes only a solver's printing,
// and refuses the rest.
func (r *reader) parseDirective(f *facts) (err error) {
	r.Advance(1)
	name := string(bytes.ToLower(scan.LeadingName(r.Ahead())))
	r.Advance(len(name))
	switch r.SkipSpace(); {
	case name == "const":
		name = string(bytes.ToLower(scan.LeadingName(r.Ahead())))
		if _, isRepeat := f.constants[name]; isRepeat || name == "" || len(f.constants) == maxConstants {
			return r.Errorf("#const %s is given again, or is past the limit of %d constants", textio.Quote(name),
				maxConstants)
		}
		r.Advance(len(name))
		if f.constants[name], err = r.parseTerm(f, '='); err == nil && !r.Accept('.') {
			return r.Unexpected(`"." after the one number of a #const`)
		}
		return err
	case name == "include":
		return r.includeError("#include")
	case name == "program" && r.AcceptName("base"):
		return r.Expect('.')
	case name != "show" && name != "hide" && name != "defined":
		return r.Errorf("the directive #%s may change the problem, and nqsat does not read it: give only num, "+
			"board and block facts", name)
	}
	for r.SkipFiller(); !r.AtEnd(); r.SkipFiller() { // up to a full stop that is no part of a range
		c := r.Peek()
		if r.Advance(1); c == '.' && !r.Accept('.') {
			return nil
		}
	}
	return r.Unexpected(`"."`)
}

func (r *reader) includeError(keyword string) error {
	return r.Errorf("nqsat does not follow %s: put the other file's data in its place, or if it has none, remove it",
		keyword)
}
