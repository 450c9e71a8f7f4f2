package optimize

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve/internal/cdcl"
)

// An oracle is a search's own SAT solver. Each model that it finds is offered as the best.
type oracle struct {
	*worker
	solver *cdcl.Solver
	vars   int
	random *rand.Rand
	cheap  []encode.Lit // the negations of the cost's literals, heaviest first
}

const (
	conflictsPerTurn = 300
	ticksPerLoad     = 3 // for each literal
)

// newOracle returns nil if the search is to end.
func newOracle(w *worker) *oracle {
	o := &oracle{worker: w, random: rand.New(rand.NewPCG(w.Seed, 0))}
	if err := o.load(); err != nil {
		w.fail(err)
		return nil
	}
	w.work += ticksPerLoad * w.size
	for _, t := range heaviestFirst(w.Terms) {
		o.cheap = append(o.cheap, -t.Lit)
	}
	return o
}

func (o *oracle) load() (err error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.solver, o.vars, err = o.Load(o.ctx)
	return err
}

func heaviestFirst(terms []encode.Term) []encode.Term {
	terms = slices.Clone(terms)
	slices.SortStableFunc(terms, func(a, b encode.Term) int { return cmp.Compare(b.Weight, a.Weight) })
	return terms
}

func (o *oracle) newVar() encode.Lit {
	o.vars++
	return encode.Lit(o.vars)
}

func (o *oracle) clause(lits ...encode.Lit) { o.solver.AddClause(lits) }

// solve takes turns until it has an answer or has met so many conflicts. If the
// constraints alone have no model, it concludes the run.
func (o *oracle) solve(assumptions []encode.Lit, conflicts uint64) cdcl.Status {
	for {
		turn := min(conflicts, conflictsPerTurn)
		if o.MaxConflicts > 0 {
			if turn = min(turn, o.MaxConflicts-min(o.conflicts.Load(), o.MaxConflicts)); turn == 0 {
				o.fail(ErrBudget)
				return cdcl.Unknown
			}
		}
		met, work := o.solver.Conflicts(), o.solver.Work()
		status, err := o.solver.Solve(o.ctx, assumptions, turn)
		met, work = o.solver.Conflicts()-met, o.solver.Work()-work+uint64(len(assumptions))/2+1
		o.conflicts.Add(met)
		conflicts -= min(met, conflicts)
		switch {
		case err != nil:
			o.fail(err)
		case status == cdcl.Unsat && len(o.solver.Failed()) == 0:
			o.conclude()
		case status == cdcl.Sat:
			if work += uint64(len(o.Terms)) / 2; o.offer(o.solver.Value) {
				work += o.size / 2 // for the check
			}
		}
		if !o.spend(work) {
			return cdcl.Unknown
		}
		if status != cdcl.Unknown || conflicts == 0 {
			return status
		}
	}
}
