package satsolve

import "github.com/nqsat/nqsat/encode"

// A StepKind names a step of a SAT solver.
type StepKind string

// The steps, with the fields of [Step] that each sets.
const (
	Started    StepKind = "start"     // a fresh solver takes up a formula
	Decided    StepKind = "decide"    // Lit opens Level
	Propagated StepKind = "propagate" // Clause forces Lit, its first literal, at Level
	Conflicted StepKind = "conflict"  // Clause is false at Level
	Learnt     StepKind = "learn"     // Clause follows from the conflict at Level
	Jumped     StepKind = "jump"      // CDCL goes back to Level, after a learnt clause
	Restarted  StepKind = "restart"   // CDCL goes back to Level, to search elsewhere
	Flipped    StepKind = "flip"      // DPLL goes back to Level and sets Lit, the opposite of its last decision
	Satisfied  StepKind = "satisfy"   // all constraints hold
)

// A Step is what [Solver.Steps] is shown. A level is a number of decisions. Where a
// constraint is propagated whole, Clause is one that it implies.
type Step struct {
	Kind   StepKind
	Lit    encode.Lit
	Clause []encode.Lit
	Level  int
	Board  *encode.Board // gives the cells of the variables for First, All and Count, and is otherwise nil
}

// traces reports whether any steps are still wanted.
func (c *call) traces() bool { return c.Trace != nil || c.Steps != nil }

// trace passes on a step, for as long as they are wanted.
func (c *call) trace(s Step) {
	s.Board = c.board
	if c.Steps != nil && !c.Steps(s) {
		c.Steps = nil
	}
	if s.Kind == Learnt && c.Trace != nil && !c.Trace(s.Clause, c.board) {
		c.Trace = nil
	}
}
