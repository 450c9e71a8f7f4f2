// Package native solves N-queens problems without SAT.
//
// The zero [Solver] picks the best method for each problem and uses all cores.
// The other methods are there to be compared with it.
package native

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/search"
	"github.com/nqsat/nqsat/internal/native/symmetry"
	"github.com/nqsat/nqsat/internal/refusal"
)

// ErrGaveUp is returned when [Local] stops without a solution. There may be one.
var ErrGaveUp = errors.New("local search gave up")

// A Solver solves problems by one method. The zero value works, and a Solver is
// safe for concurrent use.
//
// A goal or a problem that the method cannot do gives an error that wraps
// [errors.ErrUnsupported], and a problem past its limit one that wraps
// [board.ErrTooLarge]. When the context ends, its error is returned.
type Solver struct {
	Method Method

	// Threads is the most cores that [Best] uses; 0 means all. The other methods use one.
	Threads int

	// Seed varies the solutions that [Best] and [Local] find first.
	Seed uint64

	// Unique makes All and Count take one solution for each class under the
	// rotations and reflections that leave the problem unchanged.
	Unique bool

	// Progress, if set, is told now and then which part of the work is done, from
	// 0 to 1, by the methods that can estimate it. Calls do not overlap.
	Progress func(fraction float64)

	// Trace, if set, is shown each queen that [Backtrack] places or takes back,
	// until it returns false. The other methods refuse it.
	Trace func(c board.Cell, placed bool) bool

	// Report, if set, is called once at the end of each First, All and Count.
	Report func(Stats)
}

// Stats describe the work of one call.
type Stats struct {
	Method string // what ran, for people to read: "search", "local" and so on
	Nodes  uint64 // queens placed or moves tried; the unit differs between methods
}

// First returns a solution of p, or false if there is none. On one thread, the
// same seed always gives the same solution.
func (s Solver) First(ctx context.Context, p board.Problem) (board.Solution, bool, error) {
	c := s.newCall(p)
	defer c.report()
	m, err := c.method(ctx)
	if err != nil {
		return nil, false, err
	}
	solution, err := m.first(ctx, c)
	return solution, solution != nil, err
}

// All yields the solutions of p one by one, in constant memory, and at most one
// error, which comes last. The caller owns each solution. Their order depends
// on the seed but not on the number of threads.
func (s Solver) All(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return func(yield func(board.Solution, error) bool) {
		c := s.newCall(p)
		defer c.report()
		wanted := true
		m, err := c.completeMethod(ctx, "list")
		if err == nil {
			var stopped error
			err = m.all(ctx, c, func(solution board.Solution) bool {
				if stopped = ctx.Err(); stopped != nil {
					return false
				}
				wanted = yield(slices.Clone(solution), nil)
				return wanted
			})
			if err == nil {
				err = stopped
			}
		}
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

// Count returns the number of solutions of p.
func (s Solver) Count(ctx context.Context, p board.Problem) (*big.Int, error) {
	c := s.newCall(p)
	defer c.report()
	m, err := c.completeMethod(ctx, "count")
	if err != nil {
		return nil, err
	}
	return m.count(ctx, c)
}

// A call is one run of a solver on a problem.
type call struct {
	Solver
	problem board.Problem
	stats   Stats
}

func (s Solver) newCall(p board.Problem) *call {
	return &call{Solver: s, problem: p, stats: Stats{Method: string(s.Method)}}
}

func (c *call) report() {
	if c.Report != nil {
		c.Report(c.stats)
	}
}

// method returns the solver's method once it is clear that it can start.
func (c *call) method(ctx context.Context) (method, error) {
	m, known := c.lookUp()
	if !known {
		return m, fmt.Errorf("unknown method %q: %w", c.Method, errors.ErrUnsupported)
	}
	if c.Trace != nil && c.Method != Backtrack {
		return m, refusal.Unsupported("only the backtrack method has a trace")
	}
	if c.Threads < 0 {
		return m, fmt.Errorf("threads must be at least 0, not %d", c.Threads)
	}
	if err := c.problem.Validate(); err != nil {
		return m, err
	}
	if m.maxN > 0 && c.problem.N > m.maxN {
		return m, fmt.Errorf("n = %d is %w for the %s method, whose limit is %d",
			c.problem.N, board.ErrTooLarge, c.Method, m.maxN)
	}
	return m, ctx.Err()
}

// completeMethod is like method for a goal that needs every solution.
func (c *call) completeMethod(ctx context.Context, goal string) (method, error) {
	m, err := c.method(ctx)
	if err == nil && m.all == nil {
		err = refusal.Unsupported("the %s method finds one solution and cannot %s them", c.Method, goal)
	}
	return m, err
}

func (c *call) searchOptions() search.Options {
	return search.Options{Threads: c.Threads, Seed: c.Seed, Progress: c.Progress, Nodes: &c.stats.Nodes}
}

// A visitor is shown each solution, which it must not keep, and returns false to stop.
type visitor = func(board.Solution) bool

// filtered hides from visit the solutions that Unique leaves out.
func (c *call) filtered(visit visitor) visitor {
	if !c.Unique {
		return visit
	}
	group := symmetry.Of(c.problem)
	return func(s board.Solution) bool { return !group.IsCanonical(s) || visit(s) }
}
