package cdcl

import "slices"

// A walker improves the saved phases by local search. It takes a false clause,
// and flips one of its variables, most likely one that breaks few other clauses
// (Balint and Schöning, "Choosing Probability Distributions for Stochastic Local
// Search", SAT 2012). If it finds a model, the next descent follows it.
type walker struct {
	*Solver
	phase       []int8 // by variable
	clauses     []walkClause
	occurrences [][]int32 // by literal
	breaks      []int32   // by variable: the clauses that it alone satisfies
	falsified   []int32
	chances     [32]float64 // by breaks
}

type walkClause struct {
	ref       ref
	satisfied int32  // by so many literals
	by        uint32 // the exclusive or of their variables
	place     int32  // in falsified
}

// walk works at the root. It knows only clauses, so it leaves other formulas alone.
func (s *Solver) walk() {
	effort := (s.searchTicks() - s.phases.lastWalk) / 20
	if s.groups.of != nil || s.sums.of != nil || len(s.assumptions) > 0 ||
		effort < s.pace.searchPerWord*uint64(s.words)/20 {
		return
	}
	s.phases.lastWalk = s.searchTicks()
	start, w := s.ticks, s.newWalker()
	var flips []uint32 // since the best phases, which are the saved ones
	for fewest := len(w.falsified); fewest > 0 && s.ticks < start+effort && !s.stopped(); {
		l := w.pick(w.clauses[w.falsified[s.random.IntN(len(w.falsified))]].ref)
		w.flip(l)
		if len(flips) <= len(w.phase) {
			flips = append(flips, l.variable())
		}
		if len(w.falsified) < fewest {
			if len(flips) > len(w.phase) {
				copy(s.phases.saved, w.phase)
			}
			for _, v := range flips {
				s.phases.saved[v] = w.phase[v]
			}
			fewest, flips = len(w.falsified), flips[:0]
		}
	}
	s.simplifier.spent += s.ticks - start
}

func (s *Solver) newWalker() *walker {
	w := &walker{Solver: s, phase: slices.Clone(s.phases.saved), breaks: make([]int32, len(s.variables))}
	counts, total := make([]int32, len(s.values)), 0
	for c := range s.scan() {
		if !s.has(c, learntFlag) && !slices.ContainsFunc(s.lits(c), func(l lit) bool { return s.values[l] == isTrue }) {
			w.clauses, total = append(doubled(w.clauses, 1), walkClause{ref: c}), total+s.size(c)
			for _, l := range s.lits(c) {
				counts[l]++
			}
		}
	}
	w.occurrences = carved[int32](counts)
	for i := range w.clauses {
		w.addClause(int32(i))
	}
	// Longer clauses call for greedier steps: about 2.5 for 3 literals, and 5 for 6.
	base := min(max(2, 0.83*float64(total)/float64(len(w.clauses)+1)), 7)
	w.chances[0] = 1
	for i := 1; i < len(w.chances); i++ {
		w.chances[i] = w.chances[i-1] / base
	}
	return w
}

func (w *walker) addClause(i int32) {
	c := &w.clauses[i]
	for _, l := range w.lits(c.ref) {
		if w.values[l] != isOpen {
			continue
		}
		w.occurrences[l] = append(w.occurrences[l], i)
		if w.phase[l.variable()] == l.sign() {
			c.satisfied++
			c.by ^= l.variable()
		}
	}
	switch c.satisfied {
	case 0:
		c.place, w.falsified = int32(len(w.falsified)), append(w.falsified, i)
	case 1:
		w.breaks[c.by]++
	}
}

func (w *walker) chance(l lit) float64 {
	if w.values[l] != isOpen {
		return 0
	}
	return w.chances[min(int(w.breaks[l.variable()]), len(w.chances)-1)]
}

func (w *walker) pick(c ref) (picked lit) {
	total := 0.0
	for _, l := range w.lits(c) {
		total += w.chance(l)
	}
	rest := total * w.random.Float64()
	for _, l := range w.lits(c) {
		if chance := w.chance(l); chance > 0 && rest >= 0 {
			picked, rest = l, rest-chance
		}
	}
	return picked
}

// flip makes l true.
func (w *walker) flip(l lit) {
	v := l.variable()
	w.phase[v] = l.sign()
	w.ticks += uint64(2 + (len(w.occurrences[l])+len(w.occurrences[l.not()]))>>1)
	for _, i := range w.occurrences[l] {
		c := &w.clauses[i]
		switch c.satisfied++; c.satisfied {
		case 1:
			last := w.falsified[len(w.falsified)-1]
			w.falsified[c.place], w.clauses[last].place = last, c.place
			w.falsified = w.falsified[:len(w.falsified)-1]
			w.breaks[v]++
		case 2:
			w.breaks[c.by]--
		}
		c.by ^= v
	}
	for _, i := range w.occurrences[l.not()] {
		c := &w.clauses[i]
		c.by ^= v
		switch c.satisfied--; c.satisfied {
		case 0:
			c.place, w.falsified = int32(len(w.falsified)), append(w.falsified, i)
			w.breaks[v]--
		case 1:
			w.breaks[c.by]++
		}
	}
}
