package encode

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// An opbReader reads OPB as its competition defines it, and the looser forms in which
// files are published:
//
//	max: 2*a*b + ~c + 5 ;
//	R1: a - 3 b c <= 0 ;
//
// A product takes a gate, and gates are numbered after the file's variables. So a
// statement with one waits for the end of the file, and so does the objective.
type opbReader struct {
	opbTokens
	opbNames

	waiting []opbStatement
	terms   []opbTerm // of those statements and then of the current one, end to end
	factors []Lit     // of those terms, likewise

	hasObjective bool
	gates        map[string]Lit // by their factors
	sum          []Term
}

type opbStatement struct {
	line        int
	first, end  int // its terms
	isObjective bool
	least, most int64
}

// An opbTerm is a weight times a product, which is empty for a constant.
type opbTerm struct {
	weight int64
	end    int // where its factors end
}

func (r *reader) readOPB() error {
	o := &opbReader{opbTokens: opbTokens{reader: r}, gates: map[string]Lit{}}
	for {
		if err := o.advance(); err != nil {
			return err
		}
		if len(o.token) == 0 {
			return o.finishOPB()
		}
		if err := o.readStatement(); err != nil {
			return err
		}
	}
}

func (o *opbReader) finishOPB() error {
	if err := o.checkNothingIsMissing(); err != nil {
		return err
	}
	if o.Names != nil { // a variable without a name is none, whatever the header says
		o.statedVars, o.Vars, o.Formula.description.givenNames = -1, len(o.Names), slices.Clone(o.Names)
	}
	if o.Maximizes {
		o.Formula.Comment(`the objective is the negation of a "max:", and so is each cost`)
	}
	for _, s := range o.waiting {
		if err := o.add(s); err != nil {
			return err
		}
	}
	return nil
}

// readStatement reads up to the closing ";".
func (o *opbReader) readStatement() error {
	isLabelled := o.isBeforeColon()
	isObjective := isLabelled && (dimacs.Is(o.token, "min") || dimacs.Is(o.token, "max"))
	switch {
	case o.token[0] == '[', isLabelled && dimacs.Is(o.token, "soft"):
		return o.at(dimacs.Refusal("wbo"))
	case o.is('/'):
		return o.at(dimacs.Refusal("lp"))
	case isObjective && o.hasObjective:
		return o.errorf("a second objective: a formula has one")
	case isObjective:
		o.hasObjective, o.Maximizes = true, dimacs.Is(o.token, "max")
	}
	if isLabelled {
		if err := o.advance(); err != nil {
			return err
		}
	}
	if isLabelled || o.token[0] == '@' {
		if err := o.advance(); err != nil {
			return err
		}
		isLabelled = true
	}
	s := opbStatement{line: o.words.Line(), first: len(o.terms), isObjective: isObjective}
	if isObjective {
		return o.readObjective(s)
	}
	return o.readConstraint(s, !isLabelled && o.startsName())
}

func (o *opbReader) readObjective(s opbStatement) error {
	if err := o.readTerms(&s); err != nil {
		return err
	}
	if !o.is(';') {
		return o.expected(`a term or the closing ";"`)
	}
	o.waiting = append(o.waiting, s)
	return nil
}

// readConstraint wants one that starts with a bare name on one line. Otherwise a title
// would pass for a term of the constraint below it.
func (o *opbReader) readConstraint(s opbStatement, isBare bool) error {
	var title error
	if dimacs.Is(o.token, "int") || dimacs.Is(o.token, "bin") { // as lp_solve declares its variables
		title = o.at(dimacs.Refusal("lp"))
	} else if isBare {
		title = o.expected(`a comment that starts with "*", or a constraint (in which a product needs its weight)`)
	}
	firstFactor := len(o.factors)
	err := o.readTerms(&s)
	relation := string(o.token)
	switch isRelation := relation == ">=" || relation == "=" || relation == "<="; {
	case isBare && (o.words.Line() != s.line || err == nil && !isRelation && s.end == s.first+1):
		return title
	case err != nil:
		return err
	case !isRelation:
		return o.expected(`a term or one of ">=", "=" and "<="`)
	}
	bound, err := o.readBound()
	if err != nil {
		return err
	}
	switch s.least, s.most = bound, bound; relation {
	case ">=":
		s.most = math.MaxInt64
	case "<=":
		s.least = math.MinInt64
	}
	literals := len(o.factors) - firstFactor
	if literals > s.end-s.first {
		o.waiting = append(o.waiting, s)
	} else if err := o.add(s); err != nil {
		return err
	} else {
		o.terms, o.factors = o.terms[:s.first], o.factors[:firstFactor]
	}
	return o.count(literals)
}

// readBound reads from the relation up to the ";".
func (o *opbReader) readBound() (int64, error) {
	if err := o.advance(); err != nil {
		return 0, err
	}
	sign, err := o.readSigns()
	if err != nil {
		return 0, err
	}
	bound, isNumber, err := o.readNumber()
	switch {
	case err != nil:
		return 0, err
	case !isNumber:
		return 0, o.expected("a whole number")
	case !o.is(';'):
		return 0, o.expected(`the closing ";"`)
	case o.constraints == o.statedConstraints:
		return 0, o.errorf("more constraints than the %d that the header states", o.statedConstraints)
	}
	return cmp.Or(sign, 1) * bound, nil
}

// readTerms reads a sum. A term without a weight is one literal, and has a sign unless it is the first.
func (o *opbReader) readTerms(s *opbStatement) error {
	firstFactor := len(o.factors)
	for s.end = s.first; ; s.end++ {
		sign, err := o.readSigns()
		if err != nil {
			return err
		}
		weight, hasWeight, err := o.readNumber()
		if err != nil {
			return err
		}
		if !hasWeight {
			if weight = 1; sign == 0 && (s.end > s.first || !o.startsLiteral()) {
				return o.checkIsNoFraction()
			}
		}
		factors, err := o.readFactors(hasWeight, firstFactor+dimacs.MaxLiterals)
		if err != nil {
			return err
		}
		if factors == 0 && (!hasWeight || !s.isObjective) {
			return cmp.Or(o.checkIsNoFraction(), o.expected(`a literal such as "x1" or "~x1"`))
		}
		o.terms = append(o.terms, opbTerm{cmp.Or(sign, 1) * weight, len(o.factors)})
		if s.end-s.first == dimacs.MaxLiterals {
			return dimacs.TooLarge(o.words.Line(), "the sum", dimacs.MaxLiterals, "terms")
		}
	}
}

func (o *opbReader) checkIsNoFraction() error {
	if len(o.token) > 1 && (o.token[0] == '.' || o.token[0]-'0' <= 9) {
		return o.expected("a whole number, or a name that starts with a letter")
	}
	return nil
}

func (o *opbReader) startsLiteral() bool { return o.is('~') || o.startsName() }

// readFactors reads the literals of a term, until there are so many in all.
func (o *opbReader) readFactors(hasWeight bool, most int) (count int, err error) {
	for ; o.is('*') && (hasWeight || count > 0) || o.startsLiteral() && (hasWeight || count == 0); count++ {
		if len(o.factors) == most {
			return 0, dimacs.TooLarge(o.words.Line(), "the sum", dimacs.MaxLiterals, "literals")
		}
		if o.is('*') {
			if err := o.advance(); err != nil {
				return 0, err
			}
		}
		if err := o.readLiteral(); err != nil {
			return 0, err
		}
	}
	return count, nil
}

func (o *opbReader) readLiteral() error {
	sign := Lit(+1)
	if o.is('~') {
		sign = -1
		if err := o.advance(); err != nil {
			return err
		}
	}
	if !o.startsName() {
		return o.expected(`a literal such as "x1" or "~x1"`)
	}
	v, err := o.variable()
	if err != nil {
		return err
	}
	o.factors = append(o.factors, sign*v)
	return o.advance()
}

// add gives a statement to the formula.
func (o *opbReader) add(s opbStatement) error {
	start := 0
	if s.first > 0 {
		start = o.terms[s.first-1].end
	}
	o.sum = o.sum[:0]
	for _, t := range o.terms[s.first:s.end] {
		if s.isObjective && o.Maximizes {
			t.weight = -t.weight
		}
		o.sum, start = append(o.sum, Term{t.weight, o.product(o.factors[start:t.end])}), t.end
	}
	if s.isObjective {
		o.Formula.Minimize(o.sum...)
	} else {
		o.Formula.Linear(o.sum, s.least, s.most)
	}
	if o.Formula.err != nil {
		return &textio.LineError{Line: s.line, Err: o.Formula.err}
	}
	return nil
}

// product returns a literal that is true exactly when all the factors are. Equal products share it.
func (o *opbReader) product(factors []Lit) Lit {
	slices.Sort(factors)
	if factors = slices.Compact(factors); len(factors) == 1 {
		return factors[0]
	}
	var key []byte
	for _, l := range factors {
		key = strconv.AppendInt(append(key, ' '), int64(l), 10)
	}
	if o.gates[string(key)] == 0 {
		o.gates[string(key)] = o.Formula.And(factors...)
	}
	return o.gates[string(key)]
}
