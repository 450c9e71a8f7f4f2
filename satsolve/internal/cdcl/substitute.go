package cdcl

import "slices"

// substitute finds literals that imply each other by binary clauses, and puts one
// of each such class, its representative, in the place of the others.
func (s *Solver) substitute() {
	s.collect()
	component := s.components()
	if s.stopped() {
		return
	}
	u := substitution{s, component, make([]lit, len(component)), make([]ref, len(component)), nil}
	for _, frozen := range []bool{true, false} { // a frozen variable stays anyway, so it should represent
		for v := uint32(1); int(v) < len(s.variables); v++ {
			if l := positive(v); s.variables[v].frozen == frozen && u.by[l] == 0 {
				u.represent(l)
				if component[l] != component[l.not()] {
					u.represent(l.not())
				}
			}
		}
	}
	if len(u.replaced) == 0 {
		return
	}
	firstLink := u.link[u.replaced[0]]
	for c := range s.from(firstLink) {
		s.attach(c)
	}
	if len(s.trail) > s.simplifier.cleaned { // a literal implies its negation, and the other way round
		return
	}
	for c := range s.scan() {
		if c < firstLink && slices.ContainsFunc(s.lits(c), func(l lit) bool { return u.by[l] != l }) {
			u.rewrite(c)
		}
	}
	for _, l := range u.replaced {
		if v := l.variable(); l == positive(v) && !s.variables[v].frozen && !s.stopped() {
			s.remove(v, []ref{u.link[l], u.link[l.not()]})
		}
	}
	s.compact()
	s.watchAll()
}

type substitution struct {
	*Solver
	component []uint32
	by        []lit // by literal: its representative
	link      []ref // by literal: the clause by which its representative implies it
	replaced  []lit
}

// represent spreads r through its component, and derives the links on the way.
func (u *substitution) represent(r lit) {
	u.by[r] = r
	for from, next := r, len(u.replaced); ; next++ {
		for _, w := range u.binaries(from.not()) {
			to := w.blocker
			if u.component[to] != u.component[r] || u.by[to] != 0 {
				continue
			}
			if from != r {
				u.hint(u.link[from])
			}
			u.hint(w.clause)
			u.by[to], u.link[to] = r, u.derive(slices.Compact([]lit{r.not(), to}), 0)
			u.replaced = append(u.replaced, to)
		}
		if next == len(u.replaced) {
			return
		}
		from = u.replaced[next]
	}
}

func (u *substitution) rewrite(c ref) {
	clause, tautology := u.clause[:0], false
	for _, l := range u.lits(c) {
		if r := u.by[l]; !u.marks[r] {
			tautology = tautology || u.marks[r.not()]
			u.marks[r], clause = true, append(clause, r)
		}
	}
	u.setMarks(clause, false)
	if u.clause = clause; tautology {
		u.discard(c)
		return
	}
	for _, l := range u.lits(c) {
		if u.by[l] != l {
			u.hint(u.link[l.not()])
		}
	}
	u.hint(c)
	if c = u.replace(c, clause); len(clause) == 1 {
		u.attach(c)
	}
}

// components labels each literal with its strongly connected component in the
// graph of binary implications. This is Tarjan's algorithm without recursion.
func (s *Solver) components() []uint32 {
	const done = 1 << 31 // above any number, so that a finished literal lowers none
	type frame struct {
		at           lit
		number, edge uint32
	}
	var path []frame
	var open []lit
	low, count := make([]uint32, len(s.lists)), uint32(0)
	enter := func(l lit) {
		count++
		low[l], open, path = count, append(open, l), append(path, frame{at: l, number: count})
	}
	for start := range lit(len(low)) {
		if low[start] == 0 && s.stop == nil {
			enter(start)
		}
		for s.ticks++; len(path) > 0 && !s.stopped(); {
			f := &path[len(path)-1]
			if edges := s.binaries(f.at.not()); int(f.edge) < len(edges) {
				if to := edges[f.edge].blocker; low[to] == 0 {
					enter(to)
				} else {
					low[f.at] = min(low[f.at], low[to])
					f.edge++
				}
				continue
			}
			for low[f.at] == f.number {
				low[open[len(open)-1]], open = done+f.number, open[:len(open)-1]
			}
			path = path[:len(path)-1]
		}
	}
	return low
}
