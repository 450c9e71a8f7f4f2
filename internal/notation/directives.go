package notation

import (
	"bytes"
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

const maxConstants = 100

// startsDirective tells an ASP directive, such as "#const n=8.", from a comment.
func startsDirective(text []byte) bool {
	if len(text) == 0 || text[0] != '#' {
		return false
	}
	const enough = 256 // to tell, and to keep a line of many # linear
	text = text[:min(len(text), enough)]
	name := leadingName(text[1:])
	if isOneOf(name, "count", "sum", "min", "max") {
		return bytes.HasPrefix(bytes.TrimLeftFunc(text[1+len(name):], isBlank), []byte("{"))
	}
	if !isOneOf(name, "const", "show", "hide", "defined", "include", "program", "script", "external", "minimize", "minimise",
		"maximize", "maximise", "project", "heuristic", "edge", "theory", "domain", "compute", "base", "false") {
		return false
	}
	// "#include the corners" is prose.
	rest := text[1+len(name):]
	if end := bytes.IndexAny(rest, "\n.=({<\"/"); end >= 0 && rest[end] != '\n' {
		return true
	} else if end >= 0 {
		rest = rest[:end]
	}
	return len(trimBlanks(rest)) == 0
}

// readDirective reads a constant, passes over what changes only a solver's
// printing, and refuses the rest.
func (r *reader) readDirective(f *facts) error {
	r.pos++
	name := strings.ToLower(string(leadingName(r.ahead())))
	r.pos += len(name)
	r.skipSpace()
	switch {
	case name == "const":
		return r.readConstant(f)
	case name == "include":
		return r.includeError("#include")
	case name == "show", name == "hide", name == "defined":
		return r.skipStatement()
	case name == "program" && r.acceptName("base"):
		return r.expect('.')
	}
	return r.errorf("the directive #%s may change the problem, and nqsat does not read it: give only num, board and block facts", name)
}

func (r *reader) includeError(keyword string) error {
	return r.errorf("nqsat does not follow %s: put the other file's data in its place, or if it has none, remove it", keyword)
}

// skipStatement consumes text up to a full stop that is no part of a range.
func (r *reader) skipStatement() error {
	for r.skipFiller(); !r.atEnd(); r.skipFiller() {
		c := r.peek()
		if r.pos++; c == '.' && !r.accept('.') {
			return nil
		}
	}
	return r.unexpected(`"."`)
}

func (r *reader) readConstant(f *facts) error {
	written := leadingName(r.ahead())
	name, line := strings.ToLower(string(written)), r.line
	switch earlier, isRepeat := f.constants[name]; {
	case name == "":
		return r.unexpected("the name of a constant")
	case isRepeat:
		return r.errorf("#const %s is given again, after line %d", textio.Quote(written), earlier.line)
	case len(f.constants) == maxConstants:
		return r.errorf("over %d #const directives: write the numbers in the facts", maxConstants)
	}
	r.pos += len(name)
	if err := r.expect('='); err != nil {
		return err
	}
	value, err := r.term(f)
	if err != nil {
		return err
	}
	f.constants[name] = located{value: value, line: line}
	if r.skipFiller(); !r.accept('.') {
		return r.unexpected(`"." after the one number of a #const`)
	}
	return nil
}

// term consumes a number, or a constant that stands for one.
func (r *reader) term(f *facts) (int, error) {
	name := leadingName(r.ahead())
	if len(name) == 0 {
		return r.number()
	}
	constant, ok := f.constants[strings.ToLower(string(name))]
	if !ok {
		return 0, r.errorf("%s has no value: write a number, or give it one with #const above", textio.Quote(name))
	}
	r.pos += len(name)
	return constant.value, nil
}

// readTermInto consumes a term and adds it to list.
func (r *reader) readTermInto(f *facts, list *series) error {
	value, err := r.term(f)
	if err != nil {
		return err
	}
	return r.add(list, value)
}
