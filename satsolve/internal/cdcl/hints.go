package cdcl

func (d *database) id(c ref) uint64 {
	end := d.next(c)
	return uint64(d.arena[end-2]) | uint64(d.arena[end-1])<<32
}

// hint names the next clause that propagates when the next derived one is false.
func (s *Solver) hint(c ref) {
	if s.idWords > 0 {
		s.proof.hints = appendID(s.proof.hints, s.id(c))
	}
}

// hintConflict gives all the hints for a clause, from the trail. Every path back
// from the literals of c must end in the clause or at the root. The hints are the
// reasons on those paths, each after the ones that it needs, and then c.
//
// Learning, shrinking and vivification thus need to know nothing of proofs.
func (s *Solver) hintConflict(clause []lit, c ref) {
	if s.idWords == 0 {
		return
	}
	for _, l := range clause {
		s.flag(l.variable(), met)
	}
	const finished = 1 << 31 // on the stack: the reason's own turn has come
	p, seen := s.proof, s.seen
	stack := s.pushUnseen(p.stack[:0], s.lits(c))
	for len(stack) > 0 {
		last := len(stack) - 1
		v := stack[last]
		switch {
		case v >= finished:
			p.hints = appendID(p.hints, s.id(ref(v-finished)))
		case seen[v] != 0:
		case s.info[v].level == 0:
			s.flag(v, met)
			p.hints = appendID(p.hints, p.units[v])
		default:
			s.flag(v, met)
			why := &s.info[v].reason
			stack[last] = finished + uint32(why.clause)
			stack = s.pushUnseen(stack, s.antecedents(why))
			continue
		}
		stack = stack[:last]
	}
	p.stack = stack
	s.hint(c)
	s.forgetAnalysis()
}

func (s *Solver) pushUnseen(stack []uint32, lits []lit) []uint32 {
	for _, l := range lits {
		if s.seen[l.variable()] == 0 {
			stack = append(stack, l.variable())
		}
	}
	return stack
}
