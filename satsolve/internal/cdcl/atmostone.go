package cdcl

import "slices"

// groups holds the at-most-one constraints. A group of n literals propagates and
// explains just as its n(n−1)/2 binary clauses would, from n words.
type groups struct {
	members  []lit
	of       [][]span // by literal; nil until there is a group
	all      []span
	attached int // so many of them
}

type span struct{ start, end uint32 }

func (s *Solver) addGroup(lits []lit) {
	g := &s.groups
	if !s.fits(len(g.members) + len(lits)) {
		return
	}
	start := len(g.members)
	g.members = append(g.members, lits...)
	g.all = append(g.all, span{uint32(start), uint32(len(g.members))})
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
	for _, group := range g.all[g.attached:] {
		for _, l := range g.members[group.start:group.end] {
			g.of[l] = append(g.of[l], group)
			if s.values[l] == isTrue {
				s.propagated = min(s.propagated, int(s.info[l.variable()].place))
			}
		}
	}
	g.attached = len(g.all)
}

// cleanGroups drops the members that the root, which is propagated, has assigned.
func (s *Solver) cleanGroups() {
	g := &s.groups
	if g.of == nil {
		return
	}
	for _, l := range g.members {
		g.of[l] = g.of[l][:0]
	}
	s.ticks += uint64(len(g.members))
	members, all := g.members, g.all
	g.members, g.all, g.attached = members[:0], all[:0], 0
	isAssigned := func(l lit) bool { return s.values[l] != isOpen }
	for _, group := range all {
		if open := slices.DeleteFunc(members[group.start:group.end], isAssigned); len(open) > 1 {
			s.addGroup(open)
		}
	}
	s.attachGroups()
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
