package cdcl

import (
	"iter"
	"slices"
)

// removed keeps the clauses that went with each eliminated variable. They give it
// a value in a model, and they come back if the caller uses the variable again
// (Fazekas, Biere and Scholl, "Incremental Inprocessing in SAT Solving", SAT 2019).
type removed struct {
	removals []removal // oldest first
	words    []lit     // each clause is its size, then its literals
	count    int       // of the variables that are eliminated now
}

type removal struct {
	variable   uint32 // 0 once restored
	start, end int
}

// remove eliminates v, with the only clauses of the formula that hold it.
func (s *Solver) remove(v uint32, clauses []ref) {
	r := &s.removed
	start := len(r.words)
	for _, c := range clauses {
		r.words = append(append(doubled(r.words, 1+s.size(c)), lit(s.size(c))), s.lits(c)...)
		s.discard(c)
	}
	r.removals = append(r.removals, removal{v, start, len(r.words)})
	r.count++
	s.variables[v].removal = uint32(len(r.removals))
}

func (r *removed) clauses(of removal) iter.Seq[[]lit] {
	return func(yield func([]lit) bool) {
		for words := r.words[of.start:of.end]; len(words) > 0 && yield(words[1:1+words[0]]); {
			words = words[1+words[0]:]
		}
	}
}

// restore brings v back for good, and with it the eliminated variables in its clauses.
func (s *Solver) restore(v uint32) {
	s.refuseProof()
	s.variables[v].frozen = true
	for pending := []uint32{v}; len(pending) > 0; {
		v, pending = pending[len(pending)-1], pending[:len(pending)-1]
		if !s.isEliminated(v) {
			continue
		}
		entry := &s.removed.removals[s.variables[v].removal-1]
		entry.variable, s.variables[v].removal = 0, 0
		s.removed.count--
		s.order.push(v)
		for clause := range s.removed.clauses(*entry) {
			if s.fits(len(s.arena)) {
				s.store(clause, 0, 0)
			}
			for _, l := range clause {
				pending = append(pending, l.variable())
			}
		}
	}
}

// saveModel extends the trail to the eliminated variables, the latest first. Each
// is false unless one of its clauses needs it. The resolvents hold, so no other
// of its clauses then needs it false.
func (s *Solver) saveModel() {
	s.model = append(s.model[:0], s.values...)
	model := s.model
	for _, entry := range slices.Backward(s.removed.removals) {
		if entry.variable == 0 {
			continue
		}
		l := positive(entry.variable)
		model[l], model[l.not()] = isFalse, isTrue
		for clause := range s.removed.clauses(entry) {
			if !slices.ContainsFunc(clause, func(l lit) bool { return model[l] == isTrue }) {
				model[l], model[l.not()] = isTrue, isFalse
				break
			}
		}
	}
	s.ticks += uint64(len(model)>>6 + len(s.removed.words)>>3)
	s.phases.targetLength = 0
}
