package cli

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/step"
)

const (
	maxTraceSteps  = 250 // enough for the backtracker's way to the first solution of 8-queens
	maxTraceIndent = 64
)

// A tracer prints the steps of --trace on standard error.
type tracer struct {
	console *console
	steps   atomic.Int32 // an engine may still be at work when the command ends
}

func (t *tracer) hooks() *kind.Trace { return &kind.Trace{Tracer: t.print} }

// print indents a step by its depth, which draws the search tree. A learnt clause
// holds at every depth, so it stands at the margin.
func (t *tracer) print(s step.Step) (wantsMore bool) {
	steps, indent := t.steps.Add(1), min(s.Depth, maxTraceIndent)
	if s.Kind == step.Learn {
		indent = 0
	}
	switch {
	case steps <= maxTraceSteps:
		t.console.say(plain, strings.Repeat(" ", indent)+s.String())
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
		t.console.say(plain, "The problem leaves too few open cells for the search to begin.")
	}
}
