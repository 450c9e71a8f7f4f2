// Package optimize finds a model of least cost. Three searches work on it, and
// share the best model and the lower bound:
//
//   - core-guided search raises the bound (cores.go, totalizer.go, cliques.go);
//   - solution-improving search finds cheaper models (improve.go);
//   - branch and bound does both, by linear programming (branch.go and what it uses).
//
// Each is complete by itself. docs/methods/optimization.md tells what each is good at.
package optimize

import (
	"context"
	"errors"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/normal"
	"github.com/nqsat/nqsat/satsolve/internal/cdcl"
)

// ErrBudget says that the searches gave up after MaxConflicts conflicts.
var ErrBudget = errors.New("the budget of conflicts is spent")

// A Problem is a formula and a cost. Its functions are called one at a time.
type Problem struct {
	Vars  int
	Parts iter.Seq[normal.Part[encode.Lit]] // the constraints; any goroutine may read them

	// Terms are the cost. They have distinct variables, and positive weights whose sum fits in an int64.
	Terms []encode.Term

	// Load returns a new solver that holds the constraints, and its number of
	// variables, auxiliary ones included.
	Load func(context.Context) (*cdcl.Solver, int, error)

	Start []encode.Lit // unless nil, the true variables of a model that is known

	// Improved gets the true variables of each cheaper model, in ascending order. It
	// may keep them. An error ends the search.
	Improved func(trueVars []encode.Lit) error
	Bounded  func(lower int64) // gets each higher lower bound

	Seed         uint64
	Threads      int    // with 1 or less, every run is the same
	MaxConflicts uint64 // over all solvers; 0 is no limit
}

// A search is one way to the optimum.
type search struct {
	run func(*worker)

	// delay is the work that the others do before it starts, for each literal of the
	// formula. So an easy problem is loaded only once.
	delay uint64
}

var searches = []search{{searchCores, 0}, {searchImproving, 4}, {searchBranching, 30}}

// Minimize searches until the lower bound meets the best cost, or it is clear that
// there is no model. Only then is the error nil. It returns the number of conflicts.
func Minimize(ctx context.Context, p Problem) (uint64, error) {
	if len(p.Terms) == 0 { // any model will do
		return minimize(ctx, p, searches[:1])
	}
	return minimize(ctx, p, searches)
}

// A run is what the searches share.
type run struct {
	Problem
	ctx       context.Context
	stop      context.CancelFunc
	conflicts atomic.Uint64
	unit      int64  // the weights have been divided by it
	size      uint64 // of the formula, in literals and variables

	mutex sync.Mutex // for what follows, and the problem's functions
	bounds
	ended bool
	err   error
}

func minimize(ctx context.Context, p Problem, searches []search) (uint64, error) {
	r := &run{Problem: p, size: uint64(p.Vars)}
	r.ctx, r.stop = context.WithCancel(ctx)
	defer r.stop()
	for part := range p.Parts {
		r.size += uint64(len(part.Lits))
	}
	r.divideWeights()
	r.start()
	r.takeTurns(searches)
	if !r.ended {
		r.err = ctx.Err()
	}
	return r.conflicts.Load(), r.err
}

// end stops all searches, with the verdict (nil) or the error that came first.
// The mutex must be held.
func (r *run) end(err error) {
	if !r.ended {
		r.ended, r.err = true, err
		r.stop()
	}
}

func (r *run) fail(err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.end(err)
}
