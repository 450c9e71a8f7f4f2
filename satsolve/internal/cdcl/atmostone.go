package cdcl

// groups holds the at-most-one constraints. A group of n literals propagates and
// explains just as its n(n−1)/2 binary clauses would, from n words.
type groups struct {
	members []lit
	of      [][]span // by literal; nil until there is a group
	pending []span   // not attached yet
}

type span struct{ start, end uint32 }

func (s *Solver) addGroup(lits []lit) {
	g := &s.groups
	if !s.fits(len(g.members) + len(lits)) {
		return
	}
	start := len(g.members)
	g.members = append(g.members, lits...)
	g.pending = append(g.pending, span{uint32(start), uint32(len(g.members))})
}

// attachGroups works at the root.
func (s *Solver) attachGroups() {
	g := &s.groups
	if g.of == nil {
		sizes := make([]int32, len(s.values))
		for _, l := range g.members {
			sizes[l]++
		}
		g.of = carved[span](sizes)
	}
	for _, group := range g.pending {
		for _, l := range g.members[group.start:group.end] {
			g.of[l] = append(g.of[l], group)
			if s.values[l] == isTrue {
				s.propagated = min(s.propagated, int(s.info[l.variable()].place))
			}
		}
	}
	g.pending = nil
}

// propagateGroups makes false all that share a group with the true literal l.
func (s *Solver) propagateGroups(l lit) bool {
	values, why := s.values, reason{other: [1]lit{l.not()}}
	for _, group := range s.groups.of[l] {
		s.ticks += uint64(1 + (group.end-group.start)>>3)
		for _, other := range s.groups.members[group.start:group.end] {
			if value := values[other]; value == isOpen {
				s.assign(other.not(), why)
			} else if value == isTrue && other != l {
				s.conflict = conflict{other.not(), why}
				return false
			}
		}
	}
	return true
}
