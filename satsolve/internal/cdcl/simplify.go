package cdcl

// A simplifier interrupts the search now and then to rewrite the formula at the
// root (Järvisalo, Heule and Biere, "Inprocessing Rules", IJCAR 2012). Each
// technique gets a share of the work that the search has done since the last time.
type simplifier struct {
	rounds     uint64
	last       uint64 // by the clock of elapsed
	lastSearch uint64 // in ticks of search
	spent      uint64 // the ticks that were not search
	cleaned    int    // no clause has a literal from so much of the root

	eliminations    uint64
	nextElimination uint64 // by the clock of elapsed
	lastElimination uint64 // in ticks of search
	growth          int    // how many clauses an elimination may add
	nextProbe       lit
}

func (s *Solver) searchTicks() uint64 { return s.ticks - s.simplifier.spent }

// elapsed is the clock of simplification. It counts conflicts, and runs faster
// where they are dear, since a smaller formula is then worth more.
func (s *Solver) elapsed() uint64 { return s.conflicts + s.searchTicks()/1000 }

func (s *Solver) simplifyIsDue() bool {
	p := &s.simplifier
	return s.elapsed() >= p.last+s.pace.simplify*(p.rounds+1) && s.tracer.report == nil &&
		s.searchTicks() >= p.lastSearch+s.pace.searchPerWord*uint64(s.words+len(s.variables))
}

func (s *Solver) simplify() {
	s.restartAt(0)
	p := &s.simplifier
	start, searched := s.ticks, s.searchTicks()
	effort := searched - p.lastSearch
	s.run(s.substitute)
	s.run(func() { s.probe(effort / 30) })
	s.run(func() { s.vivify(true, effort/7) })
	s.run(func() { s.vivify(false, effort/30) })
	if s.elapsed() >= p.nextElimination {
		s.run(func() { s.eliminate(searched - p.lastElimination + 100*uint64(s.words)) })
		p.eliminations++
		p.nextElimination, p.lastElimination = s.elapsed()+s.pace.eliminate*p.eliminations, searched
	}
	s.tidy()
	p.rounds++
	p.last, p.lastSearch = s.elapsed(), searched
	p.spent += s.ticks - start
}

// run gives a technique a formula with no assigned literal, unless the call must end.
func (s *Solver) run(technique func()) {
	for !s.stopped() && s.settle() && s.simplifier.cleaned < len(s.trail) {
		s.clean()
	}
	if !s.refuted && !s.stopped() {
		technique()
	}
}

// tidy leaves the formula fit for the search.
func (s *Solver) tidy() {
	s.run(func() {})
	s.collect()
}

// settle propagates the root, and reports whether there may still be a model.
func (s *Solver) settle() bool {
	if !s.refuted && s.level() == 0 && !s.propagate() {
		s.refute(s.conflict.reason.clause)
	}
	return !s.refuted
}

// clean drops the clauses that the root satisfies, and the literals that it falsifies.
func (s *Solver) clean() {
	units := len(s.trail)
	s.cleanGroups()
	for _, sum := range s.sums.all {
		sum.forgetRoot()
	}
	for c := range s.scan() {
		open, satisfied := s.clause[:0], false
		for _, l := range s.lits(c) {
			if satisfied = satisfied || s.values[l] == isTrue; s.values[l] == isOpen {
				open = append(open, l)
			}
		}
		if s.clause = open; satisfied {
			s.retry(c)
			s.discard(c)
		} else if len(open) < s.size(c) {
			s.hintConflict(open, c)
			s.attach(s.replace(c, open))
		}
	}
	if !s.stopped() {
		s.simplifier.cleaned = units
	}
}

// retry lets elimination try the variables of a clause again.
func (s *Solver) retry(c ref) {
	if !s.has(c, learntFlag) {
		for _, l := range s.lits(c) {
			s.variables[l.variable()].tried = false
		}
	}
}
