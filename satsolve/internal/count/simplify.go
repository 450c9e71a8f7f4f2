package count

import "slices"

// simplified returns a formula with the same count. There must be a model. The counter
// reads each clause again at every decision, so a smaller formula repays much work.
func (e *engine) simplified() (*formula, error) {
	e.backtrack(0)
	e.propagate()
	f := *e.formula
	f.lits, f.start, f.witnesses = nil, []int32{0}, nil
	if err := e.fixBackbone(); err != nil {
		return nil, err
	}
	var clause []lit
	until := e.work + e.tuning.simplifyWork
	for id := range e.clauses() {
		if unassignedIn(e.litsOf(id), e.value) == 0 {
			continue
		}
		if err := e.step(); err != nil {
			return nil, err
		}
		clause = append(clause[:0], e.litsOf(id)...)
		clause = slices.DeleteFunc(clause, func(l lit) bool { return e.value[l] == no })
		if len(clause) > 2 && e.work < until {
			clause = e.vivify(clause)
		}
		f.addClause(clause...)
	}
	for _, l := range e.trail {
		f.addClause(l)
	}
	f.sums = slices.DeleteFunc(slices.Clone(f.sums), func(s sum) bool { return e.missing(&s) <= 0 })
	f.eliminate(e.ctx, e.search)
	return &f, e.projectDefined(&f)
}

// fixBackbone assigns the literals that are true in every model. For each literal that
// has been true in all models so far, it looks for a model in which it is false.
func (e *engine) fixBackbone() error {
	s := newLister(e)
	possible := make([]bool, len(e.value)) // by literal: it is true in some model
	var shown bool
	note := func() bool {
		shown = true
		for _, l := range e.trail {
			possible[l] = true
		}
		return false
	}
	budget := e.tuning.simplifyWork
	until := e.work + budget
	for l := lit(0); int(l) < len(possible) && e.work < until; l++ {
		if possible[l] || e.value[l] != unassigned {
			continue
		}
		shown = false
		refuted, err := s.refute(budget/20, note, l)
		if err != nil {
			return err
		}
		if refuted && e.value[l] == unassigned {
			e.search.used.fixes++
			e.assign(l.not(), reason{kind: byUnit})
		}
		e.propagate()
		for v := 0; shown && v < len(e.phase); v++ { // steer toward the values that no model has shown yet
			if l := positive(variable(v)); possible[l] != possible[l.not()] {
				e.phase[v] = !possible[l]
			}
		}
	}
	return nil
}

// vivify makes the literals false one by one. One that the others have made false is
// not needed, and after a conflict or a true literal, the rest are not (Piette,
// Hamadi and Saïs, "Vivifying Propositional Clausal Formulae", ECAI 2008).
func (e *engine) vivify(clause []lit) []lit {
	kept := clause[:0]
	for _, l := range clause {
		if e.value[l] == no {
			continue
		}
		if kept = append(kept, l); e.value[l] == yes {
			break
		}
		if e.decide(l.not()); !e.propagate() {
			break
		}
	}
	e.backtrack(0)
	e.search.used.shortenings += int64(len(clause) - len(kept))
	return kept
}
