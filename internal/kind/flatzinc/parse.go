package flatzinc

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/textio"
)

// A parser reads FlatZinc as the MiniZinc Handbook specifies it. Of the annotations
// it keeps only those for output.
type parser struct {
	scanner
	program
	names     map[string]argument
	constants map[constant]int
}

type constant struct {
	value  int
	isBool bool
}

func parse(text string) (*program, error) {
	p := parser{scanner: scanner{rest: text, line: 1}, names: map[string]argument{}, constants: map[constant]int{}}
	p.outputs = []kind.Variable{}
	for p.next(); p.err == nil && !p.accept("solve"); p.expect(";") {
		switch {
		case p.token == "":
			p.unexpected("the solve item")
		case p.accept("predicate"):
			p.name()
			p.expect("(")
			p.skipBrackets()
		case p.accept("constraint"):
			p.constraint()
		default:
			p.declaration()
		}
	}
	if p.goal(); p.token != "" {
		p.unexpected("nothing, after the solve item")
	}
	return new(p.program), p.err
}

func (p *parser) goal() {
	p.annotations()
	switch {
	case p.accept("minimize"):
		p.sense = 1
	case p.accept("maximize"):
		p.sense = -1
	case !p.accept("satisfy"):
		p.unexpected("satisfy, minimize or maximize")
	}
	if p.sense != 0 {
		if objective := p.expression(); p.err == nil && objective.shape == isScalar {
			p.objective = objective.vars[0]
		} else {
			p.fail("the objective must be one integer")
		}
	}
	p.expect(";")
}

func (p *parser) name() string {
	if !isName(p.token) {
		p.unexpected("a name")
	}
	return strings.Clone(p.next()) // so that the text can be freed
}

func (p *parser) integer() int {
	base, digits := 10, strings.TrimLeft(p.token, "+-")
	if strings.HasPrefix(digits, "0x") || strings.HasPrefix(digits, "0o") {
		base = 0
	}
	number, err := strconv.ParseInt(p.token, base, 0)
	switch {
	case errors.Is(err, strconv.ErrRange):
		p.fail("the number %s is %w", textio.Quote(p.token), board.ErrTooLarge)
	case err != nil && p.isFloat():
		p.fail("%s is a float, and %s", textio.Quote(p.token), noFloats)
	case err != nil:
		p.unexpected("an integer")
	}
	p.next()
	return int(number)
}

const (
	noFloats     = "nqsat takes only Booleans and integers"
	compileAgain = "compile the model with `minizinc --solver nqsat`"
)

func (p *parser) isFloat() bool {
	return isNumber(p.token) && strings.ContainsAny(p.token, ".eE") && !strings.Contains(p.token, "x")
}

// set reads a range, or values in braces.
func (p *parser) set() set {
	if !p.accept("{") {
		return p.rangeFrom(p.integer())
	}
	var values []int
	p.list("}", func() { values = append(values, p.integer()) })
	slices.Sort(values)
	if values = slices.Compact(values); len(values) == 0 {
		return set{lo: 1, hi: 0}
	}
	return set{values[0], values[len(values)-1], values}
}

func (p *parser) rangeFrom(lo int) set {
	p.expect("..")
	return set{lo: lo, hi: p.integer()}
}

// A declared type is that of a declaration, or of an array's items.
type declaredType struct {
	isVar, isBool, isSet, isFloat bool
	domain                        set
}

func (p *parser) declaredType() declaredType {
	t := declaredType{isVar: p.accept("var"), domain: allIntegers}
	if t.isSet = p.accept("set"); t.isSet {
		p.expect("of")
	}
	switch {
	case p.accept("bool"):
		t.isBool, t.domain = true, booleans
	case p.accept("int"):
	case p.token == "float" || p.isFloat():
		for t.isFloat = true; p.token != ":" && p.token != ""; {
			p.next()
		}
	case p.token == "{" || isNumber(p.token):
		t.domain = p.set()
	default:
		p.unexpected("a declaration or a constraint")
	}
	return t
}

func (p *parser) declaration() {
	length := -1
	if p.accept("array") {
		p.expect("[")
		indexes := p.rangeFrom(p.integer())
		if length = max(indexes.hi, 0); indexes.lo != 1 {
			p.fail("an array's indexes must start at 1")
		}
		p.expect("]")
		p.expect("of")
	}
	t := p.declaredType()
	p.expect(":")
	name := p.name()
	switch _, exists := p.names[name]; {
	case t.isFloat:
		p.fail("%s is a float, and %s", name, noFloats)
	case t.isSet && t.isVar:
		p.fail("%s is a set variable: %s, which turns it into Booleans", name, compileAgain)
	case exists:
		p.fail("%s is declared twice", name)
	}
	isOutput, ranges := p.annotations()
	value := argument{vars: []int{len(p.variables)}}
	if t.isVar && length < 0 && p.token != "=" {
		p.variables = append(p.variables, variable{name: name, domain: t.domain, isBool: t.isBool})
	} else {
		p.expect("=")
		value = p.expression()
		p.assign(name, t, length, value)
	}
	if p.names[name] = value; isOutput {
		p.output(kind.Variable{Name: name, Ranges: ranges, IsBool: t.isBool, Places: value.vars}, value.shape)
	}
}

// assign checks a value against its declaration, whose domain then constrains it.
func (p *parser) assign(name string, t declaredType, length int, value argument) {
	want := isScalar
	switch {
	case t.isSet && length < 0:
		want = isSet
	case t.isSet && length > 0:
		want = isArrayOfSets
	case length >= 0:
		want = isArray
	}
	switch {
	case p.err != nil:
	case value.shape != want || !p.areAll(value.vars, t.isBool, !t.isVar):
		p.fail("the value of %s is not of its type", name)
	case want == isArray && len(value.vars) != length:
		p.fail("%s has %d items, not %d", name, len(value.vars), length)
	case !t.isBool && (t.domain.lo != allIntegers.lo || t.domain.hi != allIntegers.hi || t.domain.values != nil):
		for i := range value.vars {
			args := []argument{{vars: value.vars[i : i+1]}, {shape: isSet, set: &t.domain}}
			c := call{name: "the domain of " + name, line: p.line, builtin: builtins["set_in"], args: args}
			p.calls = append(p.calls, c)
		}
	}
}

func (p *parser) output(v kind.Variable, s shape) {
	size := 1.0 // which cannot overflow
	for _, r := range v.Ranges {
		size *= max(0, float64(r[1])-float64(r[0])+1)
	}
	if s > isArray || s == isArray != (v.Ranges != nil) || size != float64(len(v.Places)) {
		p.fail("the output annotation of %s does not fit it", v.Name)
	}
	p.outputs = append(p.outputs, v)
}

// annotations reports whether one asks for output, and with which ranges of indexes.
func (p *parser) annotations() (isOutput bool, ranges [][2]int) {
	for p.accept("::") {
		switch {
		case p.accept("output_var"):
			isOutput = true
		case p.accept("output_array"):
			isOutput = true
			p.expect("(")
			p.expect("[")
			p.list("]", func() {
				r := p.set()
				ranges = append(ranges, [2]int{r.lo, r.hi})
			})
			p.expect(")")
		case len(p.token) > 1 && p.token[0] == '"':
			p.next()
		default:
			if p.name(); p.accept("(") {
				p.skipBrackets()
			}
		}
	}
	return isOutput, ranges
}

func (p *parser) expression() argument {
	if !p.accept("[") {
		return p.item()
	}
	array, sets := argument{shape: isArray}, 0
	p.list("]", func() {
		switch item := p.item(); item.shape {
		case isScalar:
			array.vars = append(array.vars, item.vars...)
		case isSet:
			array.shape, sets = isArrayOfSets, sets+1
		default:
			p.fail("an array cannot hold arrays")
		}
	})
	if sets > 0 && len(array.vars) > 0 {
		p.fail("an array holds both sets and numbers")
	}
	return array
}

func (p *parser) item() argument {
	switch {
	case p.token == "{":
		return argument{shape: isSet, set: new(p.set())}
	case p.accept("true"):
		return p.constant(constant{1, true})
	case p.accept("false"):
		return p.constant(constant{0, true})
	case !isName(p.token):
		number := p.integer()
		if p.token == ".." {
			return argument{shape: isSet, set: new(p.rangeFrom(number))}
		}
		return p.constant(constant{value: number})
	}
	name := p.token
	value, isDeclared := p.names[name]
	if !isDeclared {
		p.fail("%s is not declared", textio.Quote(name))
	}
	if p.next(); !p.accept("[") {
		return value
	}
	i := p.integer()
	if p.expect("]"); value.shape != isArray || i < 1 || i > len(value.vars) {
		p.fail("%s has no item %d", name, i)
		return argument{}
	}
	return argument{vars: value.vars[i-1 : i]}
}

func (p *parser) constant(c constant) argument {
	place, exists := p.constants[c]
	if !exists {
		place, p.constants[c] = len(p.variables), len(p.variables)
		only := set{lo: c.value, hi: c.value}
		p.variables = append(p.variables, variable{domain: only, isBool: c.isBool, isConstant: true})
	}
	return argument{vars: []int{place}}
}

func (p *parser) constraint() {
	c := call{line: p.line, name: p.name()}
	p.expect("(")
	p.list(")", func() { c.args = append(c.args, p.expression()) })
	if p.annotations(); p.err != nil {
		return
	}
	if err := p.resolve(&c); err != nil {
		p.line = c.line
		p.fail("%w", err)
	}
	p.calls = append(p.calls, c)
}
