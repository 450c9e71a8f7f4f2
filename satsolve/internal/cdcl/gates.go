package cdcl

import "slices"

// findGate looks for clauses that define the pivot as a function of other
// variables, and moves them to the front of their sides.
func (e *eliminator) findGate(pivot lit) {
	e.gateSizes = [2]int{}
	if !e.findAnd(pivot) && !e.findAnd(pivot.not()) {
		e.findIfThenElse(pivot)
	}
}

// addToGate takes the ith clause on the side of l.
func (e *eliminator) addToGate(l lit, i int) {
	side, size := e.sides[l&1], &e.gateSizes[l&1]
	side[*size], side[i] = side[i], side[*size]
	*size++
}

// findAnd finds out = a ∧ b ∧ …, which is (¬out a), (¬out b), … and (out ¬a ¬b …).
func (e *eliminator) findAnd(out lit) bool {
	binaries := e.sides[out.not()&1]
	input := func(c ref) lit { return e.lits(c)[0] ^ e.lits(c)[1] ^ out.not() }
	markInputs := func(to bool) {
		for _, c := range binaries {
			if e.size(c) == 2 {
				e.marks[input(c).not()] = to
			}
		}
	}
	markInputs(true)
	long := slices.IndexFunc(e.sides[out&1], func(c ref) bool {
		return !slices.ContainsFunc(e.lits(c), func(l lit) bool { return l != out && !e.marks[l] })
	})
	markInputs(false)
	if e.ticks += uint64(len(e.sides[0]) + len(e.sides[1])); long < 0 {
		return false
	}
	lits := e.lits(e.sides[out&1][long])
	e.addToGate(out, long)
	e.setMarks(lits, true)
	for i, c := range binaries {
		if e.size(c) == 2 && e.marks[input(c).not()] {
			e.addToGate(out.not(), i)
		}
	}
	e.setMarks(lits, false)
	return true
}

// findIfThenElse finds (out a b), (¬out a ¬b), (out ¬a c) and (¬out ¬a ¬c), which
// say that out is ¬c if a holds, and else ¬b. With c = ¬b that is an exclusive or.
func (e *eliminator) findIfThenElse(out lit) {
	const mostClauses = 50
	if len(e.sides[0])+len(e.sides[1]) > mostClauses {
		return
	}
	type half struct {
		condition     lit
		with, without int
	}
	halves := make([]half, 0, 16)
	for i, c := range e.sides[0] {
		if e.size(c) != 3 {
			continue
		}
		at := slices.Index(e.lits(c), out)
		a, b := e.lits(c)[(at+1)%3], e.lits(c)[(at+2)%3]
		for _, inputs := range [2][2]lit{{a, b}, {b, a}} {
			j := e.findTernary(inputs[0], inputs[1].not())
			if j < 0 {
				continue
			}
			k := slices.IndexFunc(halves, func(h half) bool { return h.condition == inputs[0].not() })
			if k < 0 {
				halves = append(halves, half{inputs[0], i, j})
				continue
			}
			e.addToGate(out, halves[k].with)
			e.addToGate(out, i)
			e.addToGate(out.not(), min(j, halves[k].without))
			e.addToGate(out.not(), max(j, halves[k].without))
			return
		}
	}
}

// findTernary returns the place of (¬pivot a b) on its side, or −1.
func (e *eliminator) findTernary(a, b lit) int {
	e.ticks += uint64(len(e.sides[1])) >> 1
	return slices.IndexFunc(e.sides[1], func(c ref) bool {
		return e.size(c) == 3 && slices.Contains(e.lits(c), a) && slices.Contains(e.lits(c), b)
	})
}
