package count

import (
	"context"
	"slices"
)

// An eliminator replaces the clauses of a variable by their resolvents (Eén and
// Biere, "Effective Preprocessing in SAT through Variable and Clause Elimination",
// SAT 2005). That keeps the models of the other variables, so it is done to
// variables outside the projection, such as those that an encoding adds.
type eliminator struct {
	*formula
	occurs     [][]int32 // by literal: its clauses, removed ones included
	removed    []bool    // by clause
	resolvents [][]lit
	room       []lit // holds the resolvents
}

const (
	maxPairs       = 400 // of clauses to resolve, for one variable
	maxBinaryPairs = 64  // so many binary resolvents are worth it even if they replace fewer clauses
	maxResolvent   = 20  // literals
)

// eliminate must run before the sums are numbered as constraints. It returns how many variables went.
func (f *formula) eliminate(ctx context.Context) (gone int64) {
	frozen := slices.Clone(f.projected)
	for _, s := range f.sums {
		for _, l := range s.lits {
			frozen[l.variable()] = true
		}
	}
	if !slices.Contains(frozen, false) {
		return 0
	}
	e := eliminator{formula: f, occurs: make([][]int32, 2*len(f.names))}
	e.index()
	for round, again := 0, true; again && round < 5; round++ {
		again = false
		for v := range frozen {
			if !frozen[v] && len(f.lits) < maxSize && ctx.Err() == nil && e.try(positive(variable(v))) {
				frozen[v], again = true, true
				gone++
			}
		}
	}
	old := *f
	f.lits, f.start = nil, []int32{0}
	for id, removed := range e.removed {
		if !removed {
			f.addClause(old.litsOf(int32(id))...)
		}
	}
	return gone
}

// index lists the occurrences of the clauses that are new.
func (e *eliminator) index() {
	for id := int32(len(e.removed)); id < e.constraints(); id++ {
		e.removed = append(e.removed, false)
		for _, l := range e.litsOf(id) {
			e.occurs[l] = append(e.occurs[l], id)
		}
	}
}

func (e *eliminator) clausesWith(l lit) []int32 {
	e.occurs[l] = slices.DeleteFunc(e.occurs[l], func(id int32) bool { return e.removed[id] })
	return e.occurs[l]
}

// try eliminates the variable of the positive literal l, if that makes the formula simpler.
func (e *eliminator) try(l lit) bool {
	with, against := e.clausesWith(l), e.clausesWith(l.not())
	if int64(len(with))*int64(len(against)) > maxPairs {
		return false
	}
	e.resolvents, e.room = e.resolvents[:0], e.room[:0]
	longest := 0
	for _, a := range with {
		for _, b := range against {
			longest = max(longest, e.resolve(e.litsOf(a), e.litsOf(b), l.variable()))
		}
	}
	n := len(e.resolvents)
	if longest > maxResolvent || n > len(with)+len(against) && (longest > 2 || n > maxBinaryPairs) {
		return false
	}
	for _, id := range with {
		e.witnesses = append(e.witnesses, witness{l, slices.Clone(e.litsOf(id))})
	}
	for _, id := range slices.Concat(with, against) {
		e.removed[id] = true
	}
	for _, resolvent := range e.resolvents {
		e.addClause(resolvent...)
	}
	e.addClause(l.not()) // the search need not decide it
	e.index()
	return true
}

// resolve keeps the resolvent of two clauses unless it always holds, and returns its length.
func (e *eliminator) resolve(a, b []lit, pivot variable) int {
	if n := max(len(a), len(b)) - 1; n > maxResolvent {
		return n
	}
	from := len(e.room)
	e.room = append(append(e.room, a...), b...)
	lits := slices.DeleteFunc(e.room[from:], func(l lit) bool { return l.variable() == pivot })
	slices.Sort(lits)
	if lits = slices.Compact(lits); repeatsVariable(lits) {
		return 0
	}
	e.resolvents = append(e.resolvents, lits)
	return len(lits)
}

// A witness is a removed clause, with the positive literal that was eliminated from it.
type witness struct {
	lit    lit
	clause []lit
}

// restore turns a model of the search, where eliminated variables are false, into one
// of the problem. Going back in time, a variable becomes true if a clause needs it.
func (f *formula) restore(value []int8) {
	for _, w := range slices.Backward(f.witnesses) {
		if !slices.ContainsFunc(w.clause, func(l lit) bool { return value[l] == yes }) {
			value[w.lit], value[w.lit.not()] = yes, no
		}
	}
}
