package dpll

import (
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// Project prepares a list of the models that differ on some variables, which ascend. From
// now on, the search sets all those before it decides on any other.
func (s *Solver) Project(vars []encode.Lit) {
	if s.projection = vars; len(vars) > 0 {
		s.grow(vars[len(vars)-1])
	}
}

// Skip treats the last model as a conflict, so that Solve goes on to one that differs on
// the projection. It needs no blocking clause: the search never comes back to a branch.
func (s *Solver) Skip() {
	for len(s.levels) > 0 && !s.isProjected(s.trail[s.levels[len(s.levels)-1].trail]) {
		s.levels = s.levels[:len(s.levels)-1]
	}
	s.backtrack()
}

func (s *Solver) isProjected(l encode.Lit) bool {
	_, found := slices.BinarySearch(s.projection, l.Var())
	return found
}

// projectedFirst keeps a choice, which may be 0, unless an open variable of the projection must come before it.
func (s *Solver) projectedFirst(choice encode.Lit) encode.Lit {
	if !s.isProjected(choice) {
		if i := slices.IndexFunc(s.projection, s.isOpen); i >= 0 {
			return s.projection[i]
		}
	}
	return choice
}
