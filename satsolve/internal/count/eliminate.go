package count

import (
	"context"
	"math"
	"slices"
)

// An eliminator replaces the clauses of a variable by their resolvents (Eén and
// Biere, "Effective Preprocessing in SAT through Variable and Clause Elimination",
// SAT 2005). That keeps the models of the other variables, so it is done to
// variables outside the projection, such as those that an encoding adds, and to
// those that have a gate.
type eliminator struct {
	*formula
	used    *usage
	work    int       // the literals that may still be read
	occurs  [][]int32 // by literal: its clauses, removed ones included
	removed []bool    // by clause
	touched []bool    // by variable: its clauses have changed since it was last tried

	resolvents [][]lit
	room       []lit // holds the resolvents
	gate       []int32
	implying   []int32 // by literal: for findAnd, 1 + the binary clause by which the output implies it
}

const (
	maxPairs       = 400 // of clauses to resolve, for a variable with no gate
	maxBinaryPairs = 64  // so many binary resolvents are worth it even if they replace fewer clauses
	maxResolvent   = 20  // literals
)

// eliminate leaves alone the variables of sums, and those with weights.
func (f *formula) eliminate(ctx context.Context, s *Search) {
	n := len(f.names)
	frozen := make([]bool, n)
	for v, w := range f.weights {
		frozen[v] = w != nil
	}
	for _, s := range f.sums {
		for _, l := range s.lits {
			frozen[l.variable()] = true
		}
	}
	e := eliminator{
		formula: f, used: &s.used, work: s.tuned().eliminateWork,
		occurs: make([][]int32, 2*n), implying: make([]int32, 2*n), touched: make([]bool, n),
	}
	e.index(ctx)
	var gone []lit
	for again := true; again; e.work -= n {
		again = false
		for v := variable(n) - 1; v >= 0 && e.work > 0 && ctx.Err() == nil; v-- {
			if !e.touched[v] || frozen[v] {
				continue
			}
			if e.touched[v] = false; e.try(positive(v)) {
				frozen[v], again, gone = true, true, append(gone, positive(v).not())
				e.index(ctx)
			}
		}
	}
	e.sweep()
	for _, l := range gone {
		f.addClause(l) // the search need not decide it
	}
}

// index lists the occurrences of the clauses that are new, and removes the clauses that they subsume.
func (e *eliminator) index(ctx context.Context) {
	first := int32(len(e.removed))
	for id := first; id < e.clauses(); id++ {
		e.removed = append(e.removed, false)
		for _, l := range e.litsOf(id) {
			e.occurs[l], e.touched[l.variable()] = append(e.occurs[l], id), true
		}
	}
	budget := e.work / 2
	for id := first; id < e.clauses() && e.work > budget && ctx.Err() == nil; id++ {
		if lits := e.litsOf(id); !e.removed[id] && len(lits) > 0 {
			e.subsume(id, lits)
		}
	}
}

func (e *eliminator) subsume(id int32, lits []lit) {
	rarest := slices.MinFunc(lits, func(a, b lit) int { return len(e.occurs[a]) - len(e.occurs[b]) })
	for _, other := range e.occurs[rarest] {
		rest := lits // both clauses ascend
		for _, l := range e.litsOf(other) {
			if e.work--; len(rest) == 0 || l > rest[0] {
				break
			} else if l == rest[0] {
				rest = rest[1:]
			}
		}
		if len(rest) == 0 && other != id && !e.removed[other] {
			e.used.subsumptions++
			e.remove(other)
		}
	}
}

func (e *eliminator) remove(id int32) {
	e.removed[id] = true
	for _, l := range e.litsOf(id) {
		e.touched[l.variable()] = true
	}
}

// sweep closes the gaps that removed clauses leave.
func (e *eliminator) sweep() {
	lits, start := make([]lit, 0, len(e.lits)), make([]int32, 1, len(e.start))
	for id, removed := range e.removed {
		if !removed {
			lits = append(lits, e.litsOf(int32(id))...)
			start = append(start, int32(len(lits)))
		}
	}
	e.lits, e.start = lits, start
}

// clausesWith also returns how many literals they have.
func (e *eliminator) clausesWith(l lit) (clauses []int32, size int) {
	e.occurs[l] = slices.DeleteFunc(e.occurs[l], func(id int32) bool { return e.removed[id] })
	for _, id := range e.occurs[l] {
		size += len(e.litsOf(id))
	}
	e.work -= size
	return e.occurs[l], size
}

// try eliminates the variable of the positive literal l, if that makes the formula simpler.
func (e *eliminator) try(l lit) bool {
	with, size := e.clausesWith(l)
	against, more := e.clausesWith(l.not())
	gate, projected := e.findGate(l), e.projected[l.variable()]
	if gate == nil && (projected || int64(len(with))*int64(len(against)) > maxPairs) {
		return false
	}
	maxLits := math.MaxInt
	if projected { // the counter can branch on it as it is, so the formula must not grow
		maxLits = size + more
	}
	if !e.resolveAll(l, gate, maxLits) {
		return false
	}
	for _, id := range with {
		e.witnesses = append(e.witnesses, witness{l, slices.Clone(e.litsOf(id))})
	}
	for _, id := range slices.Concat(with, against) {
		e.remove(id)
	}
	for _, resolvent := range e.resolvents {
		e.addClause(resolvent...)
	}
	e.used.eliminations++
	if gate != nil {
		e.used.gates++
	}
	return true
}

// resolveAll finds the resolvents on l, and returns false if they are too many or too long.
// With a gate, those of two clauses outside it follow from the others.
func (e *eliminator) resolveAll(l lit, gate []int32, maxLits int) bool {
	with, against := e.occurs[l], e.occurs[l.not()]
	hasL := func(id int32) bool { return slices.Contains(e.litsOf(id), l) }
	gateAgainst := slices.DeleteFunc(slices.Clone(gate), hasL)
	e.resolvents, e.room = e.resolvents[:0], e.room[:0]
	longest := 0
	for _, a := range with {
		partners := against
		if gate != nil && !slices.Contains(gate, a) {
			partners = gateAgainst
		}
		for _, b := range partners {
			longest = max(longest, e.resolve(e.litsOf(a), e.litsOf(b), l.variable()))
			n := len(e.resolvents)
			tooMany := n > len(with)+len(against) && (longest > 2 || n > maxBinaryPairs)
			if tooMany || longest > maxResolvent || len(e.room) > maxLits || e.work < 0 {
				return false
			}
		}
	}
	return true
}

// resolve keeps the resolvent of two clauses unless it always holds, and returns its length.
func (e *eliminator) resolve(a, b []lit, pivot variable) int {
	e.work -= len(a) + len(b)
	from := len(e.room)
	lits := append(append(e.room, a...), b...)
	resolvent := slices.DeleteFunc(lits[from:], func(l lit) bool { return l.variable() == pivot })
	slices.Sort(resolvent)
	if resolvent = slices.Compact(resolvent); repeatsVariable(resolvent) {
		e.room = lits[:from]
		return 0
	}
	e.room, e.resolvents = lits[:from+len(resolvent)], append(e.resolvents, resolvent)
	return len(resolvent)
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
