package engine

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine/grace"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/paradigm"
	"github.com/nqsat/nqsat/internal/sat/external"
	"github.com/nqsat/nqsat/satsolve"
)

// Solve answers a request. With an error the result is [Result.Void]. It returns
// soon after the context ends, even if an engine cannot be stopped.
func Solve(ctx context.Context, request Request) (Result, error) {
	request, err := request.Validated()
	if err != nil {
		return Result{Status: Unknown}, err
	}
	start := time.Now()
	var soFar progressSoFar
	soFar.Store(new(Result))
	returned, err := grace.Wait(ctx, grace.ForEngine+request.ExtraGrace(), func() (*Result, error) {
		result, err := request.tryInTurn(ctx, &soFar)
		return &result, err
	})
	if returned == nil {
		returned = soFar.Load()
	}
	result := *returned
	result.Elapsed = time.Since(start)
	if FailureOf(err) == Wrong {
		result.Cost, result.Unproved = nil, "" // nothing from that engine stands
	}
	if err != nil {
		return result.Void(), err
	}
	return result, nil
}

// progressSoFar has what would stand if a run ended now.
type progressSoFar = atomic.Pointer[Result]

// tryInTurn makes the attempts, until one does not give up.
func (r Request) tryInTurn(ctx context.Context, soFar *progressSoFar) (result Result, err error) {
	for i, attempt := range r.attempts() {
		earlier := result
		result, err = r.newRun(attempt, soFar).complete(ctx)
		if i > 0 {
			result.Tried = append(earlier.Tried, earlier.Engine) //nolint:gocritic // earlier is not used again
			result.addEarlier(earlier.Stats)
		}
		if FailureOf(err) != Undecided && !errors.Is(err, board.ErrTooLarge) {
			break
		}
	}
	return result, err
}

func (r Request) attempts() []kind.Attempt {
	switch {
	case r.Engine != kind.Auto:
		return []kind.Attempt{{Engine: r.Engine}}
	case r.WantsSAT() || r.Trace != nil:
		return []kind.Attempt{{Engine: kind.SAT}}
	}
	return r.Problem.Attempts(kind.Setup{Options: r.Options, Proves: r.wantsProof()})
}

// A run is an attempt under way.
type run struct {
	Request
	traits kind.Traits
	setup  kind.Setup
	result Result
	start  time.Time
	warned bool
	soFar  *progressSoFar // for Solve to read, if the run cannot be stopped
}

func (r Request) newRun(attempt kind.Attempt, soFar *progressSoFar) *run {
	t := r.Problem.Traits()
	switch attempt.Solver = r.Solver; {
	case r.Solver.IsChosen():
	case r.LRAT:
		attempt.Solver.Builtin = satsolve.CDCL
	default:
		attempt.Solver.Builtin = t.Builtin
	}
	made := &run{Request: r, traits: t, result: Result{Engine: attempt.Engine}, start: time.Now(), soFar: soFar}
	made.setup = kind.Setup{
		Options: r.Options, Attempt: attempt, Proves: r.wantsProof(),
		Progress: r.Progress, Trace: r.Trace, Work: &made.result.Work,
	}
	if made.usesSAT() {
		made.result.Solver = attempt.Solver.Name()
	}
	made.publish()
	return made
}

func (r *run) usesSAT() bool { return r.setup.Attempt.Engine.UsesSAT() }

// publish shows what would stand if the run ended now.
func (r *run) publish() { r.soFar.Store(new(r.result.Void())) }

func (r *run) complete(ctx context.Context) (Result, error) {
	err := r.admit(r.result.Engine, r.traits)
	if program := r.Solver.Command; err == nil && program != nil {
		// A first board that takes no search must not be credited to a solver that cannot start.
		err = external.Solver{Program: program[0], Args: program[1:]}.Check(r.wantsProof())
	}
	if err == nil {
		err = r.meetGoal(ctx)
	}
	if adviser, ok := r.Problem.(kind.Adviser); ok && err != nil {
		err = adviser.Advise(r.setup, err)
	}
	if f := r.traits.File; f != nil && (f.Format == encode.DIMACS || f.Format == encode.WCNF) &&
		r.Encoding != encode.PB {
		r.result.Encoding = "" // clauses need none
	}
	r.result.SolveTime = time.Since(r.start) - r.result.EncodeTime - r.result.CheckTime
	return r.result, err
}

func (r *run) wrong(format string, args ...any) error {
	return fmt.Errorf("%w from engine %s: %w", ErrWrongAnswer, r.result.Engine, fmt.Errorf(format, args...))
}

// A task is one of the problems that a run solves: the request's, or that of one cost.
type task struct {
	*run
	problem kind.Problem
	solver  kind.Solver
	verify  func(kind.Answer) error
}

func (r *run) newTask(p kind.Problem) (task, error) {
	solver, err := paradigm.Solver(p, r.setup)
	return task{r, p, solver, p.Verifier()}, err
}
