package encode

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strconv"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/refusal"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// An opbReader reads linear OPB. Spaces between tokens may be left out.
type opbReader struct {
	*reader
	token []byte // the current one; empty at the end of the text
	rest  []byte // of the word that it is from
	terms []Term
}

func (r *reader) readOPB() error {
	o := &opbReader{reader: r}
	for {
		if err := o.advance(); err != nil {
			return err
		}
		var err error
		switch {
		case len(o.token) == 0:
			return o.checkNothingIsMissing()
		case dimacs.Is(o.token, "min:"):
			err = o.readObjective()
		case dimacs.Is(o.token, "max:"):
			err = o.errorf(`"max:" is no part of OPB: write "min:" and negate the weights`)
		case dimacs.Is(o.token, "soft:") || o.token[0] == '[':
			err = o.at(refusal.Unsupported("soft constraints (WBO) are not read: state their costs in an objective"))
		default:
			err = o.readConstraint()
		}
		if err != nil {
			return err
		}
	}
}

// advance moves to the next token.
func (o *opbReader) advance() error {
	for len(o.rest) == 0 {
		word, err := o.words.Word()
		switch {
		case errors.Is(err, io.EOF):
			o.token = nil
			return nil
		case err != nil:
			return err
		case word[0] == '*' && o.words.StartsLine():
			err = o.words.ReadComment(word, o.laterComment)
		case len(word) == dimacs.LongestWord: // it may be a piece, cut within a number
			err = o.errorf("%s is too long for a word: put spaces between the terms", textio.Quote(word))
		default:
			o.rest = word
		}
		if err != nil {
			return err
		}
	}
	isRelation := func(c byte) bool { return '<' <= c && c <= '>' }
	end := 1
	for first := o.rest[0]; end < len(o.rest) && first != ';' && o.rest[end-1] != ':'; end++ {
		if c := o.rest[end]; c == ';' || c == '+' || c == '-' || isRelation(c) != isRelation(first) {
			break
		}
	}
	o.token, o.rest = o.rest[:end], o.rest[end:]
	return nil
}

func (o *opbReader) readObjective() error {
	if o.Formula.objective.stated {
		return o.errorf("a second objective: a formula has one")
	}
	if err := o.advance(); err != nil {
		return err
	}
	if err := o.readTerms(); err != nil {
		return err
	}
	if !dimacs.Is(o.token, ";") {
		return o.expected(`a weight or the closing ";"`)
	}
	o.Formula.Minimize(o.terms...)
	return o.at(o.Formula.err)
}

func (o *opbReader) readConstraint() error {
	if err := o.readTerms(); err != nil {
		return err
	}
	relation := string(o.token)
	if relation != ">=" && relation != "=" && relation != "<=" {
		return o.expected(`a weight or one of ">=", "=" and "<="`)
	}
	if err := o.advance(); err != nil {
		return err
	}
	bound, isNumber, err := o.readNumber()
	switch {
	case err != nil:
		return err
	case !isNumber:
		return o.expected("a whole number")
	case !dimacs.Is(o.token, ";"):
		return o.expected(`the closing ";"`)
	case o.constraints == o.statedConstraints:
		return o.errorf("more constraints than the %d that the header states", o.statedConstraints)
	}
	least, most := bound, bound
	switch relation {
	case ">=":
		most = math.MaxInt64
	case "<=":
		least = math.MinInt64
	}
	o.Formula.Linear(o.terms, least, most)
	return o.count(len(o.terms))
}

func (o *opbReader) readTerms() error {
	for o.terms = o.terms[:0]; ; {
		weight, isNumber, err := o.readNumber()
		if !isNumber {
			return err
		}
		v, sign := o.variable()
		switch {
		case v == 0:
			return o.expected(`a literal such as "x1" or "~x1"`)
		case o.statedVars >= 0 && v > int64(o.statedVars):
			return o.errorf("x%d is beyond the %d variables that the header states", v, o.statedVars)
		case len(o.terms) == dimacs.MaxLiterals:
			return dimacs.TooLarge(o.words.Line(), "the sum", dimacs.MaxLiterals, "terms")
		}
		if err := errors.Join(o.use(v), o.advance()); err != nil {
			return err
		}
		o.terms = append(o.terms, Term{weight, sign * Lit(v)})
		if factor, _ := o.variable(); factor != 0 {
			return o.at(refusal.Unsupported("a product of literals is not linear: give it a variable of its own"))
		}
	}
}

// readNumber passes over the token if it is a number.
func (o *opbReader) readNumber() (number int64, isNumber bool, err error) {
	if len(o.token) == 0 {
		return 0, false, nil
	}
	number, err = strconv.ParseInt(string(o.token), 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, false, o.errorf("%s is %w: it would overflow 64 bits", textio.Quote(o.token), board.ErrTooLarge)
	case err != nil:
		return 0, false, nil
	}
	err = o.advance()
	return number, err == nil, err
}

// variable returns 0 unless the token is a literal.
func (o *opbReader) variable() (v int64, sign Lit) {
	name, isNegated := bytes.CutPrefix(o.token, []byte("~"))
	if len(name) == 0 || !dimacs.Is(name[:1], "x") {
		return 0, 0
	}
	if v, _ = dimacs.Number(name[1:]); isNegated {
		return v, -1
	}
	return v, +1
}

func (o *opbReader) expected(what string) error {
	if len(o.token) == 0 {
		return o.errorf("the file ends where OPB has %s: is it cut off?", what)
	}
	return o.words.Refuse(o.token, "found %s where OPB has "+what)
}
