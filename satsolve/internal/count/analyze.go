package count

import "slices"

// analysis learns the clause of the first unique implication point (Marques-Silva
// and Sakallah, "GRASP", 1999), and drops the literals that its others imply
// (Sörensson and Biere, "Minimizing Learned Clauses", SAT 2009).
type analysis struct {
	learnt []lit // the latest clause; its literals became false in the order ..., [1], [0]
	glue   int
	why    reason // learnt, as a reason for learnt[0]

	bump      float64 // what a conflict adds to an activity: it grows, so older ones count less
	seen      []mark  // by variable
	marked    []variable
	levelSeen []int64 // by level: the latest conflict whose clause has a literal there
	explained []lit   // a stack of the reasons that are not stored as clauses
}

type mark uint8

const (
	unmarked mark = iota
	covered       // in the clause, or implied by it
	uncovered
)

// antecedents returns the false literals that implied the value of v, which was not decided.
func (e *engine) antecedents(v variable) []lit {
	a, from := &e.vars[v], len(e.explained)
	switch a.reason.kind {
	case byClause:
		return e.clause(a.reason.at)[1:]
	case byBinary:
		e.explained = append(e.explained, lit(a.reason.at))
	case bySum:
		s := &e.sums[a.reason.at]
		weight := s.weights[slices.Index(s.lits, e.trail[a.position])]
		e.explained = e.explainSum(e.explained, s, s.spare-weight, a.position)
	}
	return e.explained[from:]
}

// learn adds a clause that explains the conflict, which must be above level 0.
// It returns the lowest level at which the clause implies its first literal.
func (e *engine) learn() (level int) {
	e.reduceIfDue()
	e.resolve()
	e.minimize()
	e.bump /= 0.95
	if e.bump > 1e100 {
		for v := range e.activity {
			e.activity[v] /= e.bump
		}
		e.bump = 1
	}
	lits := e.learnt
	if len(lits) == 1 {
		e.why = reason{kind: byUnit}
		return 0
	}
	for i := 2; i < len(lits); i++ {
		if e.vars[lits[i].variable()].position > e.vars[lits[1].variable()].position {
			lits[1], lits[i] = lits[i], lits[1]
		}
	}
	e.why = e.attach(lits, e.glue)
	return int(e.vars[lits[1].variable()].level)
}

// resolve replaces literals of the current level by their antecedents, the latest first, until one is left.
func (e *engine) resolve() {
	e.learnt = append(e.learnt[:0], 0)
	open, i := 0, len(e.trail)
	for lits := e.conflict; ; {
		for _, l := range lits {
			v := l.variable()
			if e.seen[v] != unmarked || e.vars[v].level == 0 {
				continue
			}
			e.setMark(v, covered)
			e.raise(v)
			if int(e.vars[v].level) == e.level() {
				open++
			} else {
				e.learnt = append(e.learnt, l)
			}
		}
		for i--; e.seen[e.trail[i].variable()] == unmarked; {
			i--
		}
		if open--; open == 0 {
			e.learnt[0] = e.trail[i].not()
			return
		}
		v := e.trail[i].variable()
		if why := e.vars[v].reason; why.kind == byClause {
			e.arena[why.at+usedField] = 1
		}
		e.explained = e.explained[:0]
		lits = e.antecedents(v)
	}
}

// raise adds to the activity of v. The heap's scores are the activities.
func (e *engine) raise(v variable) {
	if e.order != nil {
		e.order.set(v, e.activity[v]+e.bump)
	} else {
		e.activity[v] += e.bump
	}
}

func (e *engine) setMark(v variable, m mark) {
	e.seen[v] = m
	e.marked = append(e.marked, v)
}

// minimize also finds the glue, and clears the marks.
func (e *engine) minimize() {
	e.glue = 1
	for _, l := range e.learnt[1:] {
		if level := e.vars[l.variable()].level; e.levelSeen[level] != e.search.Conflicts {
			e.levelSeen[level] = e.search.Conflicts
			e.glue++
		}
	}
	kept := e.learnt[:1]
	for _, l := range e.learnt[1:] {
		if e.explained = e.explained[:0]; !e.implied(l.variable(), 0) {
			kept = append(kept, l)
		}
	}
	e.learnt = kept
	for _, v := range e.marked {
		e.seen[v] = unmarked
	}
	e.marked = e.marked[:0]
}

// implied tells whether every chain of antecedents of v ends in the learnt clause.
// It gives up on long chains, and at a level where the clause has no literal.
func (e *engine) implied(v variable, depth int) bool {
	if a := &e.vars[v]; a.reason.kind == byDecision || e.levelSeen[a.level] != e.search.Conflicts || depth > 200 {
		return false
	}
	for _, l := range e.antecedents(v) {
		switch u := l.variable(); {
		case e.seen[u] == covered || e.vars[u].level == 0:
		case e.seen[u] == unmarked && e.implied(u, depth+1):
			e.setMark(u, covered)
		default:
			e.setMark(u, uncovered)
			return false
		}
	}
	return true
}

// assertLearnt assigns the first literal of the latest learnt clause, if the clause now implies it.
func (e *engine) assertLearnt() {
	if len(e.learnt) == 0 || e.value[e.learnt[0]] != unassigned {
		return
	}
	for _, l := range e.learnt[1:] {
		if e.value[l] != no {
			return
		}
	}
	if e.why.kind == byClause {
		// Propagation may have moved the literals since. Both watches must stay in front.
		lits := e.clause(e.why.at)
		if lits[1] == e.learnt[0] {
			lits[0], lits[1] = lits[1], lits[0]
		}
		if lits[0] != e.learnt[0] {
			return
		}
	}
	e.assign(e.learnt[0], e.why)
}
