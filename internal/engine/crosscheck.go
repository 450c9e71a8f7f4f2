package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/native"
	"github.com/nqsat/nqsat/verify"
)

// The backtracker gets checkFactor times what the SAT side took, and at least leastCheck.
const (
	checkFactor = 5
	leastCheck  = 2 * time.Second
)

func (r *run) isCrossChecked() bool { return r.usesSAT && !r.options.NoCheck }

func (r *run) backtracker() native.Solver { return native.Solver{Threads: r.options.Threads} }

// crossCheck has the backtracker confirm an answer of the SAT side. If time
// runs out, be it the user's, the answer stands as unconfirmed.
func (r *run) crossCheck(ctx context.Context, confirm func(context.Context) error) error {
	if !r.isCrossChecked() {
		return nil
	}
	start := time.Now()
	ctx, cancel := context.WithTimeout(ctx, max(leastCheck, checkFactor*start.Sub(r.start)))
	defer cancel()
	err := confirm(ctx)
	r.summary.CheckTime += time.Since(start)
	switch {
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, board.ErrTooLarge):
		r.summary.Unconfirmed = true
		r.summary.CheckedBy = slices.DeleteFunc(r.summary.CheckedBy, func(c Checker) bool { return c == Backtracker })
		return nil
	case err == nil && !r.summary.Unconfirmed:
		r.summary.checked(Backtracker)
	}
	return err
}

// confirmSolution gives the backtracker all the queens as givens.
func (r *run) confirmSolution(ctx context.Context, solution board.Solution) error {
	p := r.problem
	p.Queens = append(make([]board.Cell, 0, len(p.Queens)+p.N), p.Queens...)
	for row, col := range solution {
		p.Queens = append(p.Queens, board.Cell{Row: row, Col: col})
	}
	_, ok, err := r.backtracker().First(ctx, p)
	if err == nil && !ok {
		return r.wrong("the backtracker rejects its solution")
	}
	return err
}

func (r *run) confirmNone(ctx context.Context) error {
	_, ok, err := r.backtracker().First(ctx, r.problem)
	if ok {
		return r.wrong("it found no solution, but the backtracker found one")
	}
	return err
}

func (r *run) confirmSet(ctx context.Context, found []board.Solution) error {
	var want []board.Solution
	for solution, err := range r.backtracker().All(ctx, r.problem) {
		if err != nil {
			return err
		}
		if want = append(want, solution); len(want) > len(found) {
			return r.wrong("its count is %d, but the backtracker found more", len(found))
		}
	}
	if d := verify.Compare(found, want); !d.IsEmpty() {
		return r.wrong("beside the backtracker's solutions it has %d missing, %d extra and %d repeated",
			len(d.Missing), len(d.Extra), len(d.Repeated))
	}
	return nil
}
