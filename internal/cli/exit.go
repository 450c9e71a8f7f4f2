package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/nqsat/nqsat/internal/engine"
)

type exitCode int

// The exit codes are promised. docs/command-line.md lists them.
const (
	exitOK          exitCode = 0
	exitNo          exitCode = 1 // no solution, or something rejected
	exitUsage       exitCode = 2
	exitUndecided   exitCode = 3
	exitWrong       exitCode = 4
	exitInterrupted exitCode = 130

	// With --format competition, as SAT solvers do:
	exitSat     exitCode = 10
	exitUnsat   exitCode = 20
	exitUnknown exitCode = 0
)

// An exitError is an error that names its own exit code.
type exitError struct {
	code exitCode
	error
}

func (e exitError) Unwrap() error { return e.error }

func codeOf(err error) exitCode {
	if coded, ok := errors.AsType[exitError](err); ok {
		return coded.code
	}
	switch {
	case errors.Is(err, engine.ErrWrongAnswer):
		return exitWrong
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	case engine.IsUndecided(err):
		return exitUndecided
	}
	return exitUsage
}

// isClosedPipe reports whether the reader of our output has left, as head does.
func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// fail words an error, even under --quiet, and returns its exit code.
func (c *console) fail(err error) exitCode {
	message := strings.ReplaceAll(err.Error(), errors.ErrUnsupported.Error()+": ", "") // Go's words, not a user's
	switch {
	case isClosedPipe(err):
		return codeOf(err)
	case errors.Is(err, context.Canceled):
		message = "interrupted"
	case errors.Is(err, context.DeadlineExceeded):
		message = fmt.Sprintf("undecided: timed out after %v", c.timeout)
	case engine.IsUndecided(err):
		message = "undecided: " + message
	}
	c.say(plain, "nqsat: "+message)
	return codeOf(err)
}
