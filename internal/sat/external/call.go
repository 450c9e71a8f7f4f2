package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

// callGrace is how long a program that is asked to stop may take. MiniZinc needs to be
// asked, since only it can end its solver, which is in a process group of its own.
const callGrace = time.Second

// A Call is one run of a program whose input and output only the caller understands.
type Call struct {
	Ending string                // of the input's file, such as "mzn"
	Write  func(io.Writer) error // writes that file

	// Args returns all the arguments, given the paths of the input and of a result file.
	Args       func(input, result string) []string
	ResultFile bool // Read gets that file once the program has ended, and not its standard output

	// Read may be called from another goroutine. Its error, as that of Judge, says why there is no verdict.
	Read func(io.Reader) error
	// Judge is called last, unless the program was killed or Read has failed.
	Judge func(exitCode int) error
}

// Run makes the call. Of the solver, it uses only the Program. When ctx ends, the error
// is ctx.Err(). As with [Solver.Solve], no process and no file outlives the call.
func (s Solver) Run(ctx context.Context, c Call) error {
	if err := s.Check(false); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "nqsat-")
	if err != nil {
		return fmt.Errorf("making a folder for the solver's files: %w", err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // the answer stands, whatever becomes of the folder

	if err = s.runIn(ctx, dir, c); err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (s Solver) runIn(ctx context.Context, dir string, c Call) error {
	input, result := filepath.Join(dir, "problem."+c.Ending), filepath.Join(dir, "result")
	if err := writeFile(ctx, input, c.Write); err != nil {
		return fmt.Errorf("writing the problem for the solver: %w", err)
	}
	wanted, stop := context.WithCancel(ctx)
	defer stop()
	var fault error
	read := func(r io.Reader) error {
		if !c.ResultFile {
			fault = c.Read(r)
		}
		if fault != nil {
			stop()
		}
		_, _ = io.Copy(io.Discard, r) // so that the program is not held up
		return nil
	}
	program, args := s.command()
	env := []string{"TMPDIR=" + dir, "TMP=" + dir} // so that the program's own temporary files go with ours
	ended, err := run(wanted, program, append(args, c.Args(input, result)...), callGrace, read, env...)
	switch {
	case ctx.Err() != nil: // a program that was asked to stop may end as if all were well
		return ctx.Err()
	case err != nil:
		return s.cannotStart(err)
	case fault != nil:
	case !ended.state.Exited():
		fault = fmt.Errorf("it crashed or was killed (%v)", ended.state)
	case c.ResultFile:
		if fault = readFile(ctx, result, c.Read); errors.Is(fault, errNoFile) {
			fault = nil // Judge finds that nothing was said
		}
	}
	if fault == nil {
		fault = c.Judge(ended.state.ExitCode())
	}
	if fault != nil {
		return s.noVerdict(fault, ended.tail)
	}
	return nil
}
