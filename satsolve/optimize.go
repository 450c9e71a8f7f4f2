package satsolve

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// gapShare is the part of the gap between the best cost and the lower bound that
// one step tries to close: a 16th, and at least 1. Small costs so come down one
// by one, which meets only one hard proof, and large ones in few steps.
const gapShare = 16

// Best is the best model that [Solver.Optimize] found.
type Best struct {
	Model   Model
	Cost    int64 // the objective's value
	Bound   int64 // the solver has shown that no model costs less
	Optimal bool  // Cost equals Bound
}

// Optimize returns a model of f that makes the objective least. If f has no
// model, ok is false and err is nil. With no objective, every model costs 0.
//
// If the context ends, or the search fails otherwise, once a model is known, it
// returns the best so far with ok true, together with the error. A solver that
// contradicts its own lower bound gives only [ErrWrongAnswer].
func (s Solver) Optimize(ctx context.Context, f *encode.Formula) (best Best, ok bool, err error) {
	c := &call{Solver: s}
	defer c.report()
	if s.Proof != nil {
		return best, false, errProofOfMany
	}
	f = f.Clone()
	objective, _ := f.Objective()
	lower, cheap := cheapest(objective)
	search := c.newSearch(f.Clone(), cheap)
	for bound := int64(math.MaxInt64); ; {
		m, found, err := search.checked(ctx) // the check covers the bound
		if err != nil || !found && !ok {
			return best, ok, err
		}
		if found {
			cost := m.Cost(f)
			if cost < lower {
				return Best{}, false, c.blame(fmt.Errorf("it costs %d, though the solver had ruled out all costs below %d", cost, lower))
			}
			best, ok = Best{Model: m, Cost: cost}, true
			if s.Improved != nil {
				s.Improved(slices.Clone(m), best.Cost)
			}
		} else {
			lower = bound + 1
		}
		if best.Bound, best.Optimal = lower, best.Cost == lower; best.Optimal {
			return best, true, nil
		}
		if !found || search.outgrown() {
			// Start near the best model, with the objective's literals at their cheapest.
			search = c.newSearch(f.Clone(), append(best.Model.literals(variables(f)), cheap...))
		}
		bound = best.Cost - max(1, (best.Cost-lower)/gapShare)
		search.formula.Linear(objective, math.MinInt64, bound)
	}
}

// cheapest returns a lower bound on the cost, and the literals that keep each term at its least.
func cheapest(objective []encode.Term) (lower int64, lits []encode.Lit) {
	for _, t := range objective {
		if t.Weight < 0 {
			lower, lits = lower+t.Weight, append(lits, t.Lit)
		} else {
			lits = append(lits, -t.Lit)
		}
	}
	return lower, lits
}
