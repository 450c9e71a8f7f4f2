package cdcl

// maxDepth bounds the recursion of isImplied.
const maxDepth = 200

// isImplied reports whether the false literal of v is false whenever the learnt
// literals are: whether every path back through its reasons ends in one of them
// (Sörensson and Biere, "Minimizing Learned Clauses", SAT 2009).
func (s *Solver) isImplied(v uint32, depth int) bool {
	at := &s.info[v]
	if at.level == 0 {
		return true
	}
	// A path within a level leads to its decision, unless an earlier learnt literal stops it.
	level := &s.levels[at.level]
	if level.count == 0 || at.place <= level.earliest || depth > maxDepth {
		return false
	}
	verdict := needed
	if s.reasonIsImplied(&at.reason, depth) {
		verdict = redundant
	}
	s.flag(v, verdict)
	return verdict == redundant
}

func (s *Solver) reasonIsImplied(why *reason, depth int) bool {
	s.ticks++
	height, implied := len(s.sums.explained), true
	for _, l := range s.antecedents(why) {
		seen := s.seen[l.variable()]
		if seen&redundant == 0 && (seen&needed != 0 || !s.isImplied(l.variable(), depth+1)) {
			implied = false
			break
		}
	}
	s.sums.explained = s.sums.explained[:height]
	return implied
}

func (s *Solver) flag(v uint32, flag uint8) {
	if s.seen[v] == 0 {
		s.visited = append(s.visited, v)
	}
	s.seen[v] |= flag
}

// minimize appends to kept the literals of one level that the rest of the learnt
// clause does not imply. They come latest first, and the last always stays.
func (s *Solver) minimize(kept, block []lit) []lit {
	for i, l := range block {
		if i == len(block)-1 || !s.reasonIsImplied(&s.info[l.variable()].reason, 0) {
			kept = append(kept, l)
		}
	}
	return kept
}
