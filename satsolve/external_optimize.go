package satsolve

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"time"

	"github.com/nqsat/nqsat/encode"
)

// takesObjective reports whether the solver is a program whose format has an objective.
func (c *call) takesObjective() bool {
	return len(c.Command) > 0 && c.Format != "" && c.Format != encode.DIMACS
}

// handOver gives a program the objective with the constraints, and runs it once.
func (o *optimum) handOver(ctx context.Context) error {
	c, p := o.call, o.call.newProgram()
	if err := p.prepare(o.formula); err != nil {
		return err
	}
	var last Model
	var fault error
	start := time.Now()
	answer, err := p.solver.Optimize(ctx, func(w io.Writer) error { return o.formula.Write(w, c.writeOptions()) },
		func(trueVars []int) error {
			last = modelOf(trueVars, o.formula)
			if fault = last.Check(o.formula); fault != nil || o.found && last.Cost(o.formula) >= o.best.Cost {
				return fault
			}
			return o.improve(last)
		})
	addTime(&c.stats.SolveTime, start)
	c.stats.Conflicts, c.lastOutput = c.stats.Conflicts+answer.Conflicts, answer.Tail
	if fault != nil {
		return c.blame(fault)
	}
	if answer.Sat {
		fault = o.checkClaims(last.Cost(o.formula), answer.Cost, answer.Optimum, err != nil)
	}
	switch {
	case fault != nil:
		return c.blame(fault)
	case err == nil && answer.Optimum && !o.isProved():
		o.raise(o.best.Cost)
	case err == nil && !answer.Sat && o.found:
		o.found = false
		return fmt.Errorf("%w: %s finds no model, though it has given one", ErrWrongAnswer, c.name())
	case o.isProved():
		return nil
	case err == nil && answer.Sat:
		return fmt.Errorf("%w %q: it ended without saying that its model is optimal; its last output:\n%s",
			ErrNoVerdict, c.name(), answer.Tail)
	}
	return err
}

// checkClaims holds what a program says of its last model against that model's cost.
// One that is stopped may have found a better model than it has told the cost of.
func (o *optimum) checkClaims(cost int64, claimed *big.Rat, isOptimal, wasStopped bool) error {
	if claimed != nil {
		if order := claimed.Cmp(new(big.Rat).SetInt64(cost)); order < 0 || order > 0 && !wasStopped {
			return fmt.Errorf("it costs %d, but the solver says %s", cost, claimed.RatString())
		}
	}
	if isOptimal && cost > o.best.Cost {
		return fmt.Errorf("it is called optimal at a cost of %d, but another costs %d", cost, o.best.Cost)
	}
	return nil
}
