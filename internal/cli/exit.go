package cli

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/nqsat/nqsat/internal/engine"
)

// An exitCode is also the error of a command that has said all there is to say.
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
	exitOptimum exitCode = 30
	exitUnknown exitCode = 0
)

func (code exitCode) Error() string { return fmt.Sprintf("exit code %d", int(code)) }

// An exitError is an error with an exit code other than its cause's.
type exitError struct {
	code exitCode
	error
}

func (e exitError) Unwrap() error { return e.error }

func codeOf(err error) exitCode {
	if coded, ok := errors.AsType[exitError](err); ok {
		return coded.code
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return code
	}
	switch engine.FailureOf(err) {
	case engine.Refused:
		return exitUsage
	case engine.TimedOut, engine.Undecided:
		return exitUndecided
	case engine.Wrong:
		return exitWrong
	case engine.Interrupted:
		return exitInterrupted
	}
	return exitOK
}

// isClosedPipe reports whether the reader of our output has left, as head does.
func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// exit prints an error, even under --quiet, and returns its exit code.
func (c *console) exit(err error) exitCode {
	if _, isSaid := errors.AsType[exitCode](err); err == nil || isSaid || isClosedPipe(err) {
		return codeOf(err)
	}
	message := inFlags(err)
	switch engine.FailureOf(err) {
	case engine.Interrupted:
		message = "interrupted"
	case engine.TimedOut:
		message = fmt.Sprintf("undecided: timed out after %v", c.timeout)
	case engine.Undecided:
		message = "undecided: " + message
	}
	c.say(plain, "nqsat: "+message)
	return codeOf(err)
}
