package kind

import (
	"cmp"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/step"
	"github.com/nqsat/nqsat/satsolve"
)

// A Trace takes the steps of one request.
type Trace struct {
	step.Tracer

	hasStarted bool       // a SAT solver has
	pending    *step.Step // it may be joined by the next
}

var stepKinds = map[satsolve.StepKind]step.Kind{
	satsolve.Started: step.Reload, satsolve.Decided: step.Decide, satsolve.Propagated: step.Imply,
	satsolve.Conflicted: step.Conflict, satsolve.Learnt: step.Learn, satsolve.Jumped: step.Jump,
	satsolve.Restarted: step.Restart, satsolve.Flipped: step.Flip, satsolve.Satisfied: step.Model,
}

// showSAT shows a SAT solver's step, and reports whether more are wanted. All that one
// cause rules out in a row becomes one step, as it is for forward checking.
func (t *Trace) showSAT(event satsolve.Step, cells Numbering) bool {
	s := inCells(event, cells)
	rulesOut := s.Kind == step.Imply && s.Lits[0].Not && len(s.Clause) > 0
	if p := t.pending; rulesOut && p != nil && slices.Equal(p.Clause, s.Clause) {
		p.Lits = append(p.Lits, s.Lits...)
		return true
	}
	switch t.flush(); {
	case rulesOut:
		t.pending = &s
	case s.Kind != step.Reload || t.hasStarted:
		t.Show(s)
	}
	t.hasStarted = true
	return t.Tracer != nil
}

func (t *Trace) flush() {
	if t != nil && t.pending != nil {
		slices.SortFunc(t.pending.Lits, negativeFirst)
		t.Show(*t.pending)
		t.pending = nil
	}
}

// inCells takes a nil numbering if there is no board.
func inCells(event satsolve.Step, cells Numbering) step.Step {
	if event.Board != nil {
		cells = event.Board
	}
	named := func(l encode.Lit) step.Lit {
		lit := step.Lit{Not: l < 0, Var: int(l.Var())}
		if cells != nil {
			lit.Cell, lit.IsCell = cells.Cell(l.Var())
		}
		return lit
	}
	s := step.Step{Kind: stepKinds[event.Kind], Depth: event.Level}
	if event.Lit != 0 {
		s.Lits = []step.Lit{named(event.Lit)}
	}
	for _, l := range event.Clause {
		if l != event.Lit {
			s.Clause = append(s.Clause, named(l))
		}
	}
	slices.SortFunc(s.Clause, negativeFirst)
	if s.Kind == step.Decide {
		s.Depth--
	} else if s.Kind == step.Reload && event.Board != nil {
		s.Cells = event.Board.Problem().Queens
	}
	return s
}

// negativeFirst starts a clause with the queens that are to blame.
func negativeFirst(x, y step.Lit) int {
	switch {
	case x.Not == y.Not:
		return cmp.Compare(x.Var, y.Var)
	case x.Not:
		return -1
	}
	return +1
}
