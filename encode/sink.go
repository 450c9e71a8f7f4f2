package encode

// A sink takes the clauses of an encoding and hands out its auxiliary variables.
type sink struct {
	vars     int
	clauses  int64
	oneToOne bool

	yield  func([]Lit) bool // nil when the clauses are only counted
	buffer []Lit
}

func (s *sink) newVar() Lit {
	s.vars++
	return Lit(s.vars)
}

func (s *sink) clause(lits ...Lit) {
	s.clauses++
	if s.yield == nil {
		return
	}
	s.buffer = append(s.buffer[:0], lits...) // the copy keeps lits off the heap
	if !s.yield(s.buffer) {
		s.yield = nil
	}
}

// anyOf returns a new variable that each of the inputs implies. In a
// one-to-one encoding it is equivalent to their OR.
func (s *sink) anyOf(inputs ...Lit) Lit {
	y := s.impliedBy(inputs...)
	if s.oneToOne {
		s.impliesOneOf(y, inputs...)
	}
	return y
}

// equalToAnyOf returns a new variable that is equivalent to the OR of the inputs.
func (s *sink) equalToAnyOf(inputs ...Lit) Lit {
	y := s.impliedBy(inputs...)
	s.impliesOneOf(y, inputs...)
	return y
}

func (s *sink) impliedBy(inputs ...Lit) Lit {
	y := s.newVar()
	for _, x := range inputs {
		s.clause(-x, y)
	}
	return y
}

func (s *sink) impliesOneOf(y Lit, inputs ...Lit) {
	s.clause(append(append(make([]Lit, 0, 8), -y), inputs...)...)
}
