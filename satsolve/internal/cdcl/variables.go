package cdcl

import (
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A lit is 2v or, negated, 2v+1. The solver numbers variables from 1 as it meets
// them, so one that is never used costs next to nothing. 0 is no literal.
type lit uint32

func positive(v uint32) lit    { return lit(2 * v) }
func (l lit) not() lit         { return l ^ 1 }
func (l lit) variable() uint32 { return uint32(l >> 1) }

// sign is the value that l gives its variable.
func (l lit) sign() int8 { return 1 - 2*int8(l&1) }

// A variable holds what the inner loops do not need.
type variable struct {
	external   encode.Lit
	removal    uint32 // if it is eliminated: 1 + its place among the removals
	frozen     bool   // it may not be eliminated
	tried      bool   // elimination has failed, and its clauses are the same since
	subsumable bool   // it is in a clause that subsumption has not seen
	preferred  int8   // the caller's phase, or 0
	pinned     bool   // every decision takes that phase
}

type numbering struct {
	pages     []*page    // of the caller's variables; nil where none is used
	variables []variable // by the solver's
	marks     []bool     // by literal; all false between uses
}

// A page has the solver's literal for each of the caller's variables, or 0 before its first use.
type page [pageSize]lit

const (
	pageSize         = 1 << 10
	wordsPerVariable = 16 // what a variable counts toward maxWords
)

// Grow says that the variables go up to vars. It is optional, and saves copying.
func (s *Solver) Grow(vars int) { s.pages = extended(s.pages, vars/pageSize+1) }

// internal returns the solver's literal for the caller's variable, or 0.
func (n *numbering) internal(v encode.Lit) lit {
	if i := uint(v) / pageSize; i < uint(len(n.pages)) && n.pages[i] != nil {
		return n.pages[i][uint(v)%pageSize]
	}
	return 0
}

func (s *Solver) newVariable(v encode.Lit) lit {
	if s.Grow(int(v)); s.pages[v/pageSize] == nil {
		s.pages[v/pageSize] = new(page)
	}
	s.fits(wordsPerVariable * len(s.variables))
	own := positive(uint32(len(s.variables)))
	s.pages[v/pageSize][v%pageSize] = own
	s.variables = append(doubled(s.variables, 1), variable{external: v})
	s.marks = append(doubled(s.marks, 2), false, false)
	return own
}

// Freeze keeps the literals' variables from being eliminated. It is optional: a
// variable that is assumed or used again comes back by itself, at some cost.
func (s *Solver) Freeze(lits ...encode.Lit) {
	for _, l := range lits {
		s.frozen(l)
	}
}

// imported returns the solver's literal for the caller's, ready for use.
func (s *Solver) imported(l encode.Lit) lit {
	own := s.internal(l.Var())
	if own == 0 {
		own = s.newVariable(l.Var())
	} else if s.removed.count > 0 && s.isEliminated(own.variable()) {
		s.restore(own.variable())
	}
	if l < 0 {
		return own.not()
	}
	return own
}

func (s *Solver) frozen(l encode.Lit) lit {
	own := s.imported(l)
	s.variables[own.variable()].frozen = true
	return own
}

func (s *Solver) exported(l lit) encode.Lit {
	return s.variables[l.variable()].external * encode.Lit(l.sign())
}

func (s *Solver) isEliminated(v uint32) bool { return s.variables[v].removal != 0 }

// isActive reports whether v is neither assigned nor eliminated.
func (s *Solver) isActive(v uint32) bool {
	return s.values[positive(v)] == isOpen && !s.isEliminated(v)
}

// activate makes room for the new variables, all at once.
func (s *Solver) activate() {
	first, n := max(1, len(s.info)), len(s.variables)
	if len(s.info) == n {
		return
	}
	s.values, s.lists = extended(s.values, 2*n), extended(s.lists, 2*n)
	s.info, s.seen = extended(s.info, n), extended(s.seen, n)
	s.trail = slices.Grow(s.trail, n-len(s.trail))
	if s.groups.of != nil {
		s.groups.of = extended(s.groups.of, 2*n)
	}
	if s.sums.of != nil {
		s.sums.of = extended(s.sums.of, 2*n)
	}
	if s.idWords > 0 {
		s.proof.units = extended(s.proof.units, n)
	}
	s.phases.saved, s.phases.target = extended(s.phases.saved, n), extended(s.phases.target, n)
	s.phases.best = extended(s.phases.best, n)
	s.orderFrom(uint32(first))
}

// extended returns the slice with zeros added up to length n.
func extended[T any](slice []T, n int) []T {
	if n <= len(slice) {
		return slice
	}
	return append(slice, make([]T, n-len(slice))...)
}

// doubled returns the slice with room for n more. Unlike append it doubles large
// slices too, which leaves the collector less.
func doubled[T any](slice []T, n int) []T {
	if cap(slice)-len(slice) >= n {
		return slice
	}
	return append(make([]T, 0, 2*len(slice)+n), slice...)
}

// carved returns empty lists with room for so many items each, in one allocation.
func carved[T any](sizes []int32) [][]T {
	total := 0
	for _, size := range sizes {
		total += int(size)
	}
	block, lists := make([]T, total), make([][]T, len(sizes))
	for i, size := range sizes {
		lists[i], block = block[:0:size], block[size:]
	}
	return lists
}

func (s *Solver) setMarks(lits []lit, to bool) {
	for _, l := range lits {
		s.marks[l] = to
	}
}
