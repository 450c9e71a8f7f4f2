package notation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

const maxConstants = 100

// factStart matches a line that opens an ASP instance. "Board (8 by 8)" is a title.
var factStart = scan.NewPattern(`^(num|board|block)(\(| \([^)]*\) \.)`)

// facts are the contents of an ASP competition instance.
type facts struct {
	sides     []located // from each board(N)
	nums      [][2]int  // the ends of each num(I..J)
	numLine   int       // of the first of those
	blocks    *value
	constants map[string]located // from #const, by name in lower case
}

func (r *reader) parseFacts() (p board.Problem, err error) {
	first, f := r.Line, facts{blocks: r.open(0), constants: map[string]located{}}
	for ; !r.AtEnd(); r.SkipFiller() {
		if err := r.parseFact(&f); err != nil {
			return p, err
		}
	}
	slices.SortFunc(f.nums, func(a, b [2]int) int { return a[0] - b[0] })
	for _, span := range f.nums {
		if span[0] < 1 || span[0] > p.N+1 {
			return p, textio.Errorf(f.numLine, "num counts from 1 without a gap, but num(%d) stands where num(%d) "+
				"should", span[0], p.N+1)
		}
		p.N = max(p.N, span[1])
	}
	if len(f.nums) > 0 {
		f.sides = slices.Insert(f.sides, 0, located{p.N, f.numLine})
	} else if len(f.sides) == 0 {
		return p, textio.Errorf(first, "no num or board fact gives the side of the board: the file may be cut off")
	}
	side := f.sides[0]
	for _, other := range append(f.sides, cmp.Or(f.constants["n"], side)) {
		if other.value != side.value {
			return p, textio.Errorf(other.line, "a side of %d contradicts the facts from line %d, which give %d",
				other.value, side.line, side.value)
		}
	}
	if f.blocks.cells == nil {
		return p, textio.Errorf(side.line, `there is no block fact: the file may be cut off; for an empty board, `+
			`write only "n = %d;"`, side.value)
	}
	p.N = side.value
	p.Blocked, err = f.blocks.cellsFrom("block", 1, p.N)
	return p, err
}

func (r *reader) parseFact(f *facts) (err error) {
	line, a, b := r.Line, 0, 0
	switch {
	case r.AcceptName("block"):
		if err = r.parseTerms(f, "(_,_)", &a, &b); err == nil {
			err = r.addCell(f.blocks, pairs, "", board.Cell{Row: a, Col: b})
		}
		return cmp.Or(err, r.Expect('.'))
	case r.AcceptName("board"):
		err = r.parseTerms(f, "(_).", &a)
		f.sides = append(f.sides, located{a, line})
		return err
	case r.AcceptName("num"):
		err = r.parseTerms(f, "(_", &a)
		if b = a; err == nil && r.Peek() == '.' {
			err = r.parseTerms(f, ".._", &b)
		}
		if f.numLine = cmp.Or(f.numLine, line); err == nil {
			f.nums, err = scan.Append(r.Scanner, f.nums, [2]int{a, b})
		}
		return cmp.Or(err, r.parseTerms(f, ")."))
	case scan.StartsDirective(r.Ahead()):
		return r.parseDirective(f)
	}
	return r.Unexpected("a num, board or block fact")
}

// parseTerms consumes the signs of a template, and for each _ a number or a constant.
func (r *reader) parseTerms(f *facts, template string, terms ...*int) error {
	for _, sign := range []byte(template) {
		if sign != '_' {
			if err := r.Expect(sign); err != nil {
				return err
			}
			continue
		}
		name := scan.LeadingName(r.Ahead())
		value, digits := scan.LeadingNumber(r.Ahead())
		if constant, ok := f.constants[strings.ToLower(name)]; ok {
			value = constant.value
		} else if digits == 0 || digits > scan.MaxDigits {
			return r.Unexpected("a number (of up to 9 digits, or named by a #const above)")
		}
		*terms[0], terms = value, terms[1:]
		r.Advance(len(name) + digits)
		r.SkipFiller()
	}
	return nil
}

// parseDirective reads a constant, passes over what changes only a solver's printing,
// and refuses the rest.
func (r *reader) parseDirective(f *facts) error {
	name := strings.ToLower(scan.LeadingName(r.Ahead()[1:]))
	r.Advance(1 + len(name))
	switch r.SkipFiller(); {
	case name == "const":
		name = strings.ToLower(scan.LeadingName(r.Ahead()))
		constant := located{line: r.Line}
		if f.constants[name].line != 0 || name == "" || len(f.constants) == maxConstants {
			return r.Errorf("#const %s is given again, or is past the limit of %d constants", textio.Quote(name),
				maxConstants)
		}
		r.Advance(len(name))
		err := r.parseTerms(f, "=_.", &constant.value)
		f.constants[name] = constant
		return err
	case name == "include":
		return r.includeError("#include")
	case name == "program" && r.AcceptName("base"):
		return r.Expect('.')
	case name != "show" && name != "hide" && name != "defined":
		return r.Errorf("the directive #%s may change the problem, and nqsat does not read it: give only num, "+
			"board and block facts", name)
	}
	for ; !r.AtEnd(); r.SkipFiller() { // up to a full stop that is no part of a range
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
