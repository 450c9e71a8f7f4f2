package csp

import "github.com/nqsat/nqsat/encode"

// The order encoding has a variable for each "x ≤ v", and each implies the next. Unit
// propagation on a sum then narrows the bounds as a constraint solver would (Tamura, Taga,
// Kitagawa and Banbara, "Compiling Finite Linear CSP into SAT", Constraints 14, 2009).

// ladder returns the slots for "x ≤ v". The greatest value needs none.
func (e *encoder) ladder(id int) []encode.Lit {
	c := &e.codes[id]
	if c.le == nil {
		c.le = make([]encode.Lit, e.domains[id].size()-1)
	}
	return c.le
}

// rung returns "x is at most its value in that place" from a full ladder.
func (e *encoder) rung(id, place int) encode.Lit {
	ladder := e.codes[id].le
	if place < 0 || place == len(ladder) {
		return e.constant(place >= 0)
	}
	return ladder[place]
}

func (e *encoder) finishOrder(id int) {
	ladder := e.fill(e.ladder(id))
	for i := 1; i < len(ladder); i++ {
		e.clause(-ladder[i-1], ladder[i])
	}
}

// orderSum encodes a short sum, whose largest term is last.
func (e *encoder) orderSum(s sum) {
	clause := make([]encode.Lit, 0, len(s.terms))
	e.orderAtMost(s.terms, s.bound, clause)
	if s.relation == Eq {
		e.orderAtMost(negated(s.terms), -s.bound, clause)
	}
}

// orderAtMost requires the clause or the bound. For x + y ≤ 7 it says of each v:
// if x ≥ v then y ≤ 7 − v.
func (e *encoder) orderAtMost(terms []Int, bound int, clause []encode.Lit) {
	x, others := terms[0], terms[1:]
	if len(others) == 0 {
		e.require(append(clause, e.le(x, bound))...)
		return
	}
	rest := e.spanOfSum(others)
	for v := range e.values(x) {
		switch {
		case v+rest.lo > bound:
			e.require(append(clause, e.le(x, v-1))...)
			return
		case v+rest.hi > bound:
			e.orderAtMost(others, bound-v, append(clause, e.le(x, v-1)))
		}
	}
}

// steps appends x less its least value, as a sum over its ladder.
func (e *encoder) steps(terms []encode.Term, x Int) []encode.Term {
	previous := e.span(x).lo
	for v := range e.values(x) {
		if v > previous {
			terms = append(terms, encode.Term{Weight: int64(v - previous), Lit: -e.le(x, previous)})
		}
		previous = v
	}
	return terms
}
