package cli

import (
	"github.com/nqsat/nqsat/internal/output"
)

func statusOf(solvable bool) output.Status {
	if solvable {
		return output.Sat
	}
	return output.Unsat
}

// conclude prints the end of an answer and picks the exit code. An error voids
// the result: whatever it was, it is now unknown.
func (c *console) conclude(printer *output.Printer, o output.Options, r output.Result, err error, summarize func()) (exitCode, error) {
	if err == nil {
		err = printer.Finish(r)
	} else if finishErr := finishUnknown(printer, r, err); finishErr != nil && codeOf(err) != exitWrong {
		err = finishErr
	}
	switch {
	case err == nil:
		summarize()
	case isClosedPipe(err) && o.Goal == output.All:
		r.Status = output.Sat // the reader has had all that it wants
	case o.Format == output.Competition && codeOf(err) == exitUndecided:
		return exitUnknown, exitError{exitUnknown, err}
	default:
		return codeOf(err), err
	}
	return verdictCode(o, r.Status), nil
}

func finishUnknown(printer *output.Printer, r output.Result, cause error) error {
	if codeOf(cause) == exitUsage {
		return printer.Flush()
	}
	r.CheckedBy = nil
	return printer.Finish(output.Result{Status: output.Unknown, Elapsed: r.Elapsed, Summary: r.Summary})
}

func verdictCode(o output.Options, status output.Status) exitCode {
	switch {
	case o.Format == output.Competition && status == output.Sat:
		return exitSat
	case o.Format == output.Competition:
		return exitUnsat
	case status == output.Unsat && o.Goal != output.Count:
		return exitNo
	}
	return exitOK
}
