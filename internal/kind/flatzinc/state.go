package flatzinc

import (
	"slices"

	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
)

// A statement is a program as a model over integers.
type statement struct {
	*csp.Model
	program *program
	truth   encode.Lit

	// These are by variable, and zero until it is first used. So a Boolean that only
	// names a comparison or a gate can be its literal. A Boolean may have both.
	ints []csp.Int
	lits []encode.Lit

	booleanOf map[int]int          // for an integer that is only bool2int of that variable
	tables    map[tableKey][][]int // so that the calls with one array share its rows
}

type tableKey struct {
	first         *int
	length, width int
}

func state(p *program, encoding csp.Encoding) *statement {
	s := &statement{
		Model: &csp.Model{Encoding: encoding}, program: p,
		ints: make([]csp.Int, len(p.variables)), lits: make([]encode.Lit, len(p.variables)),
		booleanOf: map[int]int{}, tables: map[tableKey][][]int{},
	}
	s.truth = s.Formula.True()
	calls := slices.DeleteFunc(slices.Clone(p.calls), s.takeIndicator)
	for _, c := range calls {
		if c.link == reified {
			s.reify(c)
		}
	}
	for _, c := range calls {
		switch c.link {
		case implied:
			s.Formula.If(s.lit(c.truth), func() { s.require(c) })
		case unlinked:
			s.require(c)
		case reified:
		}
	}
	for i, v := range p.variables {
		if v.isBool {
			s.lit(i)
		} else {
			s.integer(i)
		}
	}
	return s
}

// takeIndicator reports whether a call is a bool2int that needs no constraint.
func (s *statement) takeIndicator(c call) bool {
	if c.name != "bool2int" {
		return false
	}
	boolean, integer := c.args[0].vars[0], c.args[1].vars[0]
	_, isTaken := s.booleanOf[integer]
	if domain := s.program.variables[integer].domain; isTaken || !domain.has(0) || !domain.has(1) {
		return false
	}
	s.booleanOf[integer] = boolean
	return true
}

func (s *statement) require(c call) {
	if t := (terms{s, c.args}); c.require != nil {
		c.require(t)
	} else {
		s.Formula.Clause(c.literal(t))
	}
}

func (s *statement) reify(c call) {
	linked := s.program.variables[c.truth]
	if linked.isConstant && linked.domain.lo == 1 {
		s.require(c)
		return
	}
	holds := c.literal(terms{s, c.args})
	if s.lits[c.truth] == 0 && !linked.isConstant {
		s.lits[c.truth] = holds
		return
	}
	s.Formula.Implies(holds, s.lit(c.truth))
	s.Formula.Implies(s.lit(c.truth), holds)
}

func (s *statement) lit(i int) encode.Lit {
	switch v := s.program.variables[i]; {
	case s.lits[i] != 0:
	case v.isConstant:
		s.lits[i] = encode.Lit(2*v.domain.lo-1) * s.truth
	default:
		s.lits[i] = s.Formula.NewVar()
		s.Formula.Name(s.lits[i], v.name)
	}
	return s.lits[i]
}

func (s *statement) integer(i int) csp.Int {
	if s.ints[i] != (csp.Int{}) {
		return s.ints[i]
	}
	v := s.program.variables[i]
	switch boolean, isIndicator := s.booleanOf[i]; {
	case isIndicator:
		s.ints[i] = s.integer(boolean)
		return s.ints[i]
	case v.isConstant:
		s.ints[i] = s.Const(v.domain.lo)
	case v.isBool:
		s.ints[i] = s.Bool(s.lit(i))
	case v.domain.values != nil:
		s.ints[i] = s.IntOf(v.domain.values...)
	default:
		s.ints[i] = s.Int(v.domain.lo, v.domain.hi)
	}
	if !v.isConstant {
		s.Name(s.ints[i], v.name)
	}
	return s.ints[i]
}

// shown returns the integers that tell solutions apart. There is at least one.
func (s *statement) shown() []csp.Int {
	xs := []csp.Int{s.Const(0)}
	for _, output := range s.program.outputs {
		for _, i := range output.Places {
			xs = append(xs, s.integer(i))
		}
	}
	return xs
}

func (s *statement) answer(solution csp.Solution) kind.Answer {
	values := make([]int, len(s.ints))
	for i, v := range s.program.variables {
		switch {
		case v.isConstant:
			values[i] = v.domain.lo
		case !v.isBool:
			values[i] = solution.Value(s.ints[i])
		case solution.Holds(s.lits[i]):
			values[i] = 1
		}
	}
	return kind.Answer{Values: values}
}

// terms are the arguments of a call, in a statement.
type terms struct {
	*statement
	args []argument
}

func (t terms) one(arg int) csp.Int { return t.integer(t.args[arg].vars[0]) }

func (t terms) all(arg int) []csp.Int {
	xs := make([]csp.Int, len(t.args[arg].vars))
	for k, i := range t.args[arg].vars {
		xs[k] = t.integer(i)
	}
	return xs
}

func (t terms) constants(arg int) []int {
	numbers := make([]int, len(t.args[arg].vars))
	for k, i := range t.args[arg].vars {
		numbers[k] = t.program.variables[i].domain.lo
	}
	return numbers
}

func (t terms) rows(arg, width int) [][]int {
	vars := t.args[arg].vars
	if len(vars) == 0 {
		return nil
	}
	key := tableKey{&vars[0], len(vars), width}
	if t.tables[key] == nil {
		t.tables[key] = slices.Collect(slices.Chunk(t.constants(arg), width))
	}
	return t.tables[key]
}

// signed returns the literals of all the arguments, each argument with its sign.
func (t terms) signed(signs ...encode.Lit) (lits []encode.Lit) {
	for arg, sign := range signs {
		for _, i := range t.args[arg].vars {
			lits = append(lits, sign*t.lit(i))
		}
	}
	return lits
}

// tasks takes the first two arguments for starts and durations.
func (t terms) tasks() (tasks []csp.Task) {
	durations := t.all(1)
	for i, start := range t.all(0) {
		tasks = append(tasks, csp.Task{Start: start, Duration: durations[i]})
	}
	return tasks
}
