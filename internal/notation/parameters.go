package notation

import (
	"bytes"
	"strings"
)

// The three CSPLib forms and MiniZinc data share one grammar:
//
//	[letting] NAME (= | be) VALUE [;]

// A parameter is one statement. A number has one series of one value, a list of
// numbers has one series, and a list of pairs has two.
type parameter struct {
	line   int
	series [2]series
}

type shape int

const (
	unknownShape shape = iota
	numberShape
	listShape
	pairsShape
)

func shapeOf(name []byte) shape {
	switch {
	case isOneOf(name, "n", "m", "numdiags"):
		return numberShape
	case isOneOf(name, "row", "col"):
		return listShape
	case isOneOf(name, "init", "blocks", "diags"):
		return pairsShape
	}
	return unknownShape
}

func claimsParameters(_ *reader, line []byte) bool {
	name := leadingName(line)
	if len(name) == 0 {
		return false
	}
	rest := trimBlanks(line[len(name):])
	if isOneOf(name, "letting") || isOneOf(name, "language") && isOneOf(leadingName(rest), "essence") {
		return true
	}
	if isOneOf(name, "include") {
		return len(rest) == 0 || rest[0] == '"'
	}
	value, ok := bytes.CutPrefix(rest, []byte("="))
	if !ok || !isOneOf(name, "n") {
		return ok && shapeOf(name) != unknownShape
	}
	// "n = 8, first solution" is a title.
	value = trimBlanks(value)
	_, digits := leadingNumber(value)
	next := trimBlanks(value[digits:])
	return digits == 0 || len(next) == 0 || next[0] == ';' || isOneOf(leadingName(next), "letting") || shapeOf(leadingName(next)) != unknownShape
}

func readParameters(r *reader) error {
	first := r.line
	set := parameters{}
	if r.side.line != 0 {
		set["n"] = &parameter{line: r.side.line, series: [2]series{{values: []int32{int32(r.side.value)}}}}
	}
	if r.acceptName("language") {
		r.skipLine()
	}
	for r.skipFiller(); !r.atEnd(); r.skipFiller() {
		if err := r.readStatement(set); err != nil {
			return err
		}
	}
	p, err := set.problem(first)
	if err != nil {
		return err
	}
	return r.emit(first, p)
}

func (r *reader) readStatement(set parameters) error {
	r.acceptName("letting")
	r.skipFiller()
	written := leadingName(r.ahead())
	shape := shapeOf(written)
	if isOneOf(written, "include") {
		return r.includeError("include")
	}
	if shape == unknownShape {
		return r.unexpected("one of the names n, init, blocks, numdiags, diags, m, row and col")
	}
	name := strings.ToLower(string(written))
	if earlier := set[name]; earlier != nil {
		return r.errorf("%s is given again, after line %d", name, earlier.line)
	}
	p := &parameter{line: r.line}
	set[name] = p
	r.pos += len(name)
	if r.skipFiller(); !r.accept('=') && !r.acceptName("be") {
		return r.unexpected(`"="`)
	}
	r.skipFiller()

	var err error
	switch shape {
	case listShape:
		err = r.readMatrix(func() error { return r.readInto(&p.series[0]) })
	case pairsShape:
		err = r.readMatrix(func() error { return r.readPair(p) })
	default:
		if err = r.readInto(&p.series[0]); err == nil && name == "n" && r.atEnd() {
			err = r.errorf("the text ends at a digit of n, so it may be cut off: if it is whole, end the line")
		}
	}
	if err == nil {
		r.skipFiller()
		r.accept(';')
	}
	return err
}

// readMatrix reads "[item, item, …]". It allows a comma after the last item, and
// there too the index domain that Conjure writes: "; int(1..2)".
func (r *reader) readMatrix(readItem func() error) error {
	if err := r.expect('['); err != nil {
		return err
	}
	for r.peek() != ']' && r.peek() != ';' {
		if err := readItem(); err != nil {
			return err
		}
		if r.skipFiller(); !r.accept(',') {
			break
		}
		r.skipFiller()
	}
	if r.accept(';') {
		if r.skipFiller(); !r.acceptName("int") {
			return r.unexpected(`an index domain such as "int(1..2)"`)
		}
		for strings.IndexByte(" ().0123456789", r.peek()) >= 0 {
			r.pos++
		}
		r.skipFiller()
	}
	if !r.accept(']') {
		return r.unexpected(`"," or "]"`)
	}
	return nil
}

func (r *reader) readPair(p *parameter) error {
	count := 0
	err := r.readMatrix(func() error {
		if count++; count > 2 {
			return r.errorf("a pair has more than two numbers")
		}
		return r.readInto(&p.series[count-1])
	})
	if err == nil && count < 2 {
		return r.errorf("a pair has fewer than two numbers")
	}
	return err
}
