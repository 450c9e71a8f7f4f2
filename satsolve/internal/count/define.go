package count

import "slices"

// projectDefined adds to the projection the variables whose values it settles. That
// keeps the count, and lets the counter branch on them: the inputs of a circuit
// seldom split it, but its inner wires do.
//
// By Padoa's theorem, x is settled unless two copies of the formula, which share
// only the projected variables, have a model with x true in one and false in the other.
func (e *engine) projectDefined(f *formula) error {
	if !slices.Contains(f.projected, false) || len(f.lits) > maxSize/10 {
		return nil
	}
	both, twin := f.doubled()
	s := newLister(newEngine(e.ctx, e.search, both))
	budget := e.tuning.simplifyWork
	skip := slices.Clone(f.projected)
	note := func() bool {
		for v := range skip {
			l := positive(variable(v))
			skip[v] = skip[v] || s.value[l] != s.value[twin(l)]
		}
		return false
	}
	for v := 0; v < len(skip) && s.work < budget; v++ {
		if skip[v] {
			continue
		}
		l := positive(variable(v))
		refuted, err := s.refute(budget/20, note, l, twin(l).not())
		if err != nil {
			return err
		}
		if refuted {
			e.search.used.definitions++
			f.projected[v] = true
			s.attach([]lit{l.not(), twin(l)}, 0)
			s.attach([]lit{l, twin(l).not()}, 0)
		}
	}
	return nil
}

// doubled returns f together with its copy, and the map from a literal to its twin in the copy.
func (f *formula) doubled() (*formula, func(lit) lit) {
	both := &formula{names: slices.Clone(f.names), lits: slices.Clone(f.lits), start: slices.Clone(f.start)}
	twins := make([]variable, len(f.names))
	for v, name := range f.names {
		if twins[v] = variable(v); !f.projected[v] {
			twins[v], both.names = variable(len(both.names)), append(both.names, name)
		}
	}
	twin := func(l lit) lit { return positive(twins[l.variable()]) | l&1 }
	copyOf := func(lits []lit) (copied []lit) {
		for _, l := range lits {
			copied = append(copied, twin(l))
		}
		return copied
	}
	for id := range f.clauses() {
		if copied := copyOf(f.litsOf(id)); !slices.Equal(copied, f.litsOf(id)) {
			both.addClause(copied...)
		}
	}
	for _, s := range f.sums {
		both.sums = append(both.sums, s, sum{copyOf(s.lits), s.weights, s.degree, s.spare})
	}
	return both, twin
}
