package csp

import (
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// The direct encoding has a variable for each "x = v", of which exactly one is true.
// A constraint forbids the tuples that break it (Walsh, "SAT v CSP", CP 2000), or says
// what each value needs of the others (Gent, "Arc Consistency in SAT", ECAI 2002).

// choices returns the slots for "x = v".
func (e *encoder) choices(id int) []encode.Lit {
	c := &e.codes[id]
	if c.eq == nil {
		c.eq = make([]encode.Lit, e.domains[id].size())
	}
	return c.eq
}

func (e *encoder) finishDirect(id int) { e.formula.ExactlyOne(e.fill(e.choices(id))...) }

// joinDirect defines the literals "x = v" that were asked for, by those of the order encoding.
func (e *encoder) joinDirect(id int) {
	for i, equal := range e.codes[id].eq {
		if equal != 0 {
			below, upTo := e.rung(id, i-1), e.rung(id, i)
			e.clause(-equal, upTo)
			e.clause(-equal, -below)
			e.clause(equal, below, -upTo)
		}
	}
}

// directSum encodes a short sum, whose largest term is last.
func (e *encoder) directSum(s sum) {
	last := len(s.terms) - 1
	e.eachTuple(s.terms[:last], s.bound, nil, func(others []encode.Lit, rest int) {
		switch s.relation {
		case Eq:
			e.require(append(others, e.eq(s.terms[last], rest))...)
		case Ne:
			e.require(append(others, -e.eq(s.terms[last], rest))...)
		default:
			for v := range e.values(s.terms[last]) {
				if v > rest {
					e.require(append(others, -e.eq(s.terms[last], v))...)
				}
			}
		}
	})
	if s.relation == Eq {
		e.supportLast(s)
	}
}

// supportLast says of an equation that each value of its last term needs one of the values
// of each other term with which it can be reached.
func (e *encoder) supportLast(s sum) {
	last := len(s.terms) - 1
	for i, x := range s.terms[:last] {
		supports := map[int][]encode.Lit{}
		for v := range e.values(x) {
			others := slices.Delete(slices.Clone(s.terms[:last]), i, i+1)
			e.eachTuple(others, s.bound-v, nil, func(_ []encode.Lit, rest int) {
				supports[rest] = append(supports[rest], e.eq(x, v))
			})
		}
		for v := range e.values(s.terms[last]) {
			e.require(append(supports[v], -e.eq(s.terms[last], v))...)
		}
	}
}

// eachTuple goes through the values of the terms. It gives the literals that deny
// each tuple, and what the tuple leaves of the bound.
func (e *encoder) eachTuple(terms []Int, bound int, denial []encode.Lit, visit func([]encode.Lit, int)) {
	if len(terms) == 0 {
		visit(denial, bound)
		return
	}
	denial = slices.Grow(denial, len(terms)+1)
	for v := range e.values(terms[0]) {
		e.eachTuple(terms[1:], bound-v, append(denial, -e.eq(terms[0], v)), visit)
	}
}
