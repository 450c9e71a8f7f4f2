package count

import "slices"

// A gate is a set of clauses that leaves a variable at most one value, whatever the
// others are. So the variable doubles no model, and eliminating it keeps the count
// (Lagniez and Marquis, "Preprocessing for Propositional Model Counting", AAAI 2014).
// The inputs of a projected variable must be projected too.

// findGate returns the clauses of a gate of the variable of l, or none.
func (e *eliminator) findGate(l lit) []int32 {
	if e.findAnd(l) || e.findAnd(l.not()) || e.findTable(l) {
		return e.gate
	}
	return nil
}

func (e *eliminator) mayDefine(l lit, id int32) bool {
	return !e.projected[l.variable()] ||
		!slices.ContainsFunc(e.litsOf(id), func(input lit) bool { return !e.projected[input.variable()] })
}

// findAnd looks for l = a ∧ b ∧ …, which is (¬l ∨ a), (¬l ∨ b), … and (l ∨ ¬a ∨ ¬b ∨ …).
// With one input that is an equivalence, and with none a unit clause.
func (e *eliminator) findAnd(l lit) bool {
	for _, id := range e.occurs[l.not()] {
		if lits := e.litsOf(id); len(lits) == 2 {
			e.implying[lits[0]^lits[1]^l.not()] = id + 1
		}
	}
	found := slices.ContainsFunc(e.occurs[l], func(id int32) bool {
		e.gate = append(e.gate[:0], id)
		for _, other := range e.litsOf(id) {
			if other == l {
				continue
			}
			if e.implying[other.not()] == 0 {
				return false
			}
			e.gate = append(e.gate, e.implying[other.not()]-1)
		}
		return e.mayDefine(l, id)
	})
	for _, id := range e.occurs[l.not()] {
		if lits := e.litsOf(id); len(lits) == 2 {
			e.implying[lits[0]^lits[1]^l.not()] = 0
		}
	}
	return found
}

// findTable looks for any gate of up to six inputs, such as XOR.
// The clauses of a gate mostly stand together, so only runs of clauses are tried.
func (e *eliminator) findTable(l lit) bool {
	if len(e.occurs[l])+len(e.occurs[l.not()]) > 64 {
		return false
	}
	clauses := append(append(make([]int32, 0, 64), e.occurs[l]...), e.occurs[l.not()]...)
	clauses = slices.DeleteFunc(clauses, func(id int32) bool { return !e.mayDefine(l, id) })
	slices.Sort(clauses)
	for first := range clauses {
		if n := e.shortestGate(l.variable(), clauses[first:]); n > 0 {
			e.gate = append(e.gate[:0], clauses[first:first+n]...)
			return true
		}
	}
	return false
}

// shortestGate returns how many of the first clauses make a gate, or 0. A word has a bit for each row of
// the inputs' truth table. A clause clears the rows in which it sets the output, and no row may be left.
func (e *eliminator) shortestGate(output variable, clauses []int32) int {
	columns := [...]uint64{
		0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
		0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
	}
	inputs, rows := make([]variable, 0, len(columns)), ^uint64(0)
	for i, id := range clauses {
		satisfied := uint64(0)
		for _, l := range e.litsOf(id) {
			at := slices.Index(inputs, l.variable())
			switch {
			case l.variable() == output:
				continue
			case at < 0 && len(inputs) == len(columns):
				return 0
			case at < 0:
				at, inputs = len(inputs), append(inputs, l.variable())
			}
			satisfied |= columns[at] ^ -uint64(l&1)
		}
		if rows &= satisfied; rows == 0 {
			return i + 1
		}
	}
	return 0
}
