package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/native/checkpoint"
	"github.com/nqsat/nqsat/internal/native/count"
	"github.com/nqsat/nqsat/native"
	"github.com/nqsat/nqsat/satsolve"
)

// ErrWrongAnswer is wrapped when an answer failed a check.
var ErrWrongAnswer = satsolve.ErrWrongAnswer

// A Failure says why there is no result.
type Failure string

// The failures.
const (
	Refused     Failure = "refused" // bad input, a limit passed, a failed write
	TimedOut    Failure = "timed out"
	Undecided   Failure = "undecided" // the engine ended without a verdict
	Wrong       Failure = "wrong"
	Interrupted Failure = "interrupted"
)

// FailureOf sorts an error. It is empty for nil.
func FailureOf(err error) Failure {
	is := func(causes ...error) bool {
		return slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) })
	}
	switch {
	case err == nil:
		return ""
	case is(ErrWrongAnswer, checkpoint.ErrDisagreement, checkpoint.ErrWrongSolution, count.ErrImpossibleTotal):
		return Wrong
	case is(context.Canceled):
		return Interrupted
	case is(context.DeadlineExceeded):
		return TimedOut
	case is(satsolve.ErrNoVerdict, satsolve.ErrConflictLimit, kind.ErrGaveUp, native.ErrGaveUp,
		checkpoint.ErrIncomplete):
		return Undecided
	}
	return Refused
}
