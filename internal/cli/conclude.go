package cli

import (
	"github.com/nqsat/nqsat/internal/cli/output"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

// newPrinter returns the printer of a request's answer, on standard output.
func (c *console) newPrinter(request engine.Request, o output.Options) (*output.Printer, error) {
	o.Color = c.colors(c.stdout)
	return output.New(c.stdout, request, o)
}

// conclude prints the end of an answer, and returns the command's error or exit
// code. An error voids the result: whatever it was, it is now unknown, but
// for the best answer so far to an optimisation.
func (c *console) conclude(printer *output.Printer, r engine.Result, err error, summarize func()) error {
	printErr := finish(printer, r, err)
	// A reader may leave when it has had enough. That changes no verdict.
	readerLeft := isClosedPipe(printErr)
	switch {
	case readerLeft && isClosedPipe(err): // while a solution was being listed
		return verdictCode(printer, engine.Result{Status: engine.Sat})
	case printErr != nil && !readerLeft && codeOf(err) != exitWrong:
		return printErr
	case !readerLeft && (err == nil || r.Answer != nil && r.Cost != nil):
		summarize()
	}
	switch stopped := printer.Format == output.Competition && c.isOutOfTime(err); {
	case stopped && r.Answer != nil && r.Cost != nil:
		return exitError{exitSat, err}
	case stopped:
		return exitError{exitUnknown, err}
	case err != nil:
		return err
	}
	return verdictCode(printer, r)
}

// isOutOfTime reports whether a competition would take the error for "unknown".
func (c *console) isOutOfTime(err error) bool {
	return codeOf(err) == exitUndecided || codeOf(err) == exitInterrupted && c.terminated()
}

func finish(printer *output.Printer, r engine.Result, cause error) error {
	switch {
	case cause == nil:
		return printer.Finish(r)
	case codeOf(cause) == exitUsage && r.Cost == nil:
		return printer.Flush()
	}
	return printer.Finish(r.Void())
}

func verdictCode(printer *output.Printer, r engine.Result) exitCode {
	switch {
	case printer.Format == output.Competition && r.Optimal && printer.Goal() == kind.Optimum:
		return exitOptimum
	case printer.Format == output.Competition && r.Status == engine.Sat:
		return exitSat
	case printer.Format == output.Competition && r.Status == engine.Unsat:
		return exitUnsat
	case printer.Format == output.Competition:
		return exitUnknown
	case r.Status == engine.Unknown && printer.Goal() == kind.First: // a refuted shard
		return exitUndecided
	case r.Status == engine.Unsat && printer.Goal() != kind.Count:
		return exitNo
	}
	return exitOK
}
