package count

import "context"

// The values of a literal.
const (
	no         int8 = -1
	unassigned int8 = 0
	yes        int8 = 1
)

// A reason tells why a literal is true.
type reason struct {
	kind reasonKind
	at   int32
}

type reasonKind uint8

const (
	byDecision reasonKind = iota
	byUnit
	byBinary // at is the clause's other literal
	byClause // at is the clause's offset in the arena
	bySum    // at is the sum's index
)

type assignment struct {
	level, position int32
	reason          reason
}

// An engine keeps a partial assignment, propagates it, and learns from conflicts.
// A learnt clause follows from the formula alone, whatever has been decided,
// listed or counted. So one engine can serve search after search.
type engine struct {
	*formula
	ctx    context.Context
	search *Search
	tuning tuning
	steps  uint
	work   int64 // the literals and constraints that propagation has visited

	value      []int8 // by literal
	vars       []assignment
	trail      []lit
	levels     []int // where each decision level starts on the trail
	propagated int   // how much of the trail has been propagated
	refuted    bool  // the unit and empty clauses alone leave no model

	// Each of these lists what to visit when a literal becomes false.
	binaries [][]lit
	watches  [][]watch
	terms    [][]term

	arena    []lit   // the clauses of three or more literals
	slack    []int64 // by sum
	conflict []lit   // the false literals of the latest conflict

	activity []float64 // by variable: its part in recent conflicts
	order    *heap     // the variables by activity, while a lister needs them so
	phase    []bool    // by variable: was it last true?
	analysis
	reduction
}

func newEngine(ctx context.Context, s *Search, f *formula) *engine {
	n := len(f.names)
	e := &engine{
		formula: f, ctx: ctx, search: s, tuning: s.tuned(),
		value: make([]int8, 2*n), vars: make([]assignment, n), phase: make([]bool, n), activity: make([]float64, n),
		binaries: make([][]lit, 2*n), watches: make([][]watch, 2*n), terms: make([][]term, 2*n),
		analysis:  analysis{seen: make([]mark, n), bump: 1, levelSeen: make([]int64, n+1)},
		reduction: reduction{nextReduce: s.tuned().reduceEvery},
	}
	for i := int32(0); i < f.clauses() && ctx.Err() == nil; i++ { // if cancelled, the first step says so
		switch lits := f.litsOf(i); {
		case len(lits) > 1:
			e.attach(lits, 0)
		case len(lits) == 0 || e.value[lits[0]] == no:
			e.refuted = true
		case e.value[lits[0]] == unassigned:
			e.assign(lits[0], reason{kind: byUnit})
		}
	}
	e.firstLearnt = int32(len(e.arena))
	for i, s := range f.sums {
		e.slack = append(e.slack, s.spare)
		for k, l := range s.lits {
			e.terms[l] = append(e.terms[l], term{int32(i), s.weights[k]})
		}
		e.force(int32(i))
	}
	return e
}

// step returns an error if the search must stop.
func (e *engine) step() error {
	if s := e.search; s.MaxConflicts > 0 && s.Conflicts >= s.MaxConflicts {
		return ErrBudget
	}
	return e.ctx.Err()
}

// report calls Progress now and then.
func (e *engine) report(done func() float64) {
	if e.steps++; e.steps%4096 == 0 && e.search.Progress != nil {
		e.search.Progress(done())
	}
}

func (e *engine) level() int { return len(e.levels) }

func (e *engine) assign(l lit, why reason) {
	e.value[l], e.value[l.not()] = yes, no
	e.vars[l.variable()] = assignment{int32(len(e.levels)), int32(len(e.trail)), why}
	e.trail = append(e.trail, l)
}

// decide opens a level with l, which must not be false. If it is true, the level stays empty.
func (e *engine) decide(l lit) {
	e.levels = append(e.levels, len(e.trail))
	if e.value[l] == unassigned {
		e.assign(l, reason{kind: byDecision})
	}
}

// backtrack undoes the levels above the given one.
func (e *engine) backtrack(level int) {
	if level < e.level() {
		e.undo(level, e.levels[level])
	}
}

// undo returns to an earlier level and length of the trail, at which propagation was complete.
func (e *engine) undo(level, length int) {
	if len(e.sums) > 0 {
		for _, l := range e.trail[length:max(length, e.propagated)] {
			for _, t := range e.terms[l.not()] {
				e.slack[t.sum] += t.weight
			}
		}
	}
	for _, l := range e.trail[length:] {
		v := l.variable()
		e.value[l], e.value[l.not()] = unassigned, unassigned
		e.phase[v] = l == positive(v)
		if e.order != nil {
			e.order.push(v)
		}
	}
	e.trail, e.levels, e.propagated = e.trail[:length], e.levels[:level], min(length, e.propagated)
}
