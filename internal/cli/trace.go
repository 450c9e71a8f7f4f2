package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

const (
	maxTraceSteps    = 250 // enough for the backtracker's way to the first solution of 8-queens
	maxTraceLiterals = 24  // of one clause
)

// A tracer prints the steps of --trace on standard error.
type tracer struct {
	console *console
	steps   atomic.Int32 // an engine may still be at work when the command ends
}

func (t *tracer) hooks() *kind.Trace {
	return &kind.Trace{
		Queen:  func(c board.Cell, placed bool) bool { return t.print(queenStep(c, placed)) },
		Learnt: func(clause []encode.Lit, cells kind.Numbering) bool { return t.print(learntStep(clause, cells)) },
	}
}

// print reports whether more steps are wanted.
func (t *tracer) print(step string) bool {
	steps := t.steps.Add(1)
	switch {
	case steps <= maxTraceSteps:
		t.console.say(plain, step)
	case steps == maxTraceSteps+1:
		t.console.say(plain, fmt.Sprintf("The trace ends after %d steps. The search goes on.", maxTraceSteps))
	}
	return steps <= maxTraceSteps
}

// finish explains a trace that is empty.
func (t *tracer) finish(r engine.Result) {
	switch {
	case t.steps.Load() > 0:
	case r.Engine.UsesSAT():
		t.console.say(plain, r.Solver+" reached its answer without learning a clause.")
	default:
		t.console.say(plain, "The first row has no open cell, so no queen was placed.")
	}
}

// queenStep is indented by its row, which draws the search tree.
func queenStep(c board.Cell, placed bool) string {
	if placed {
		return fmt.Sprintf("%*splace %v", c.Row, "", c)
	}
	return fmt.Sprintf("%*stake back %v", c.Row, "", c)
}

// learntStep puts the negative literals first, since they tell which queens are to blame.
func learntStep(clause []encode.Lit, cells kind.Numbering) string {
	clause = slices.SortedFunc(slices.Values(clause), func(x, y encode.Lit) int {
		return cmp.Or(cmp.Compare(x/x.Var(), y/y.Var()), cmp.Compare(x.Var(), y.Var()))
	})
	var names []string
	for _, l := range clause[:min(len(clause), maxTraceLiterals)] {
		name := fmt.Sprintf("x%d", l.Var())
		if cells != nil {
			if cell, isCell := cells.Cell(l.Var()); isCell {
				name = cell.String()
			}
		}
		if l < 0 {
			name = "not " + name
		}
		names = append(names, name)
	}
	if more := len(clause) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	return "learn " + strings.Join(names, " or ")
}
