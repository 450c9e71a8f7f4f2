package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/nqsat/nqsat/internal/sat/solverout"
)

// A statement is what a solver said.
type statement struct {
	solverout.Result
	formula  solverout.Formula
	trueVars []int // of the first model

	each    func(trueVars []int) error // gets every model; may be nil
	refusal error                      // what it returned
}

func (s *statement) read(r io.Reader) (err error) {
	s.Models = 0
	s.Result, err = solverout.Read(r, s.formula, func(m solverout.Model) error {
		s.add(m.TrueVars)
		return s.refusal
	}, nil)
	if err != nil {
		return fmt.Errorf("its output makes no sense: %w", err)
	}
	return nil
}

func (s *statement) add(trueVars []int) {
	if s.Models++; s.Models == 1 {
		s.trueVars = trueVars
	}
	if s.each != nil {
		s.refusal = s.each(trueVars)
	}
}

// readResultFile replaces what was said on standard output by the file, if the
// solver got as far as making it.
func (s *statement) readResultFile(ctx context.Context, path string) error {
	printed := s.Result
	err := readFile(ctx, path, s.read)
	switch {
	case errors.Is(err, errNoFile):
		return nil
	case err == nil && printed.Verdict != solverout.Unknown && printed.Verdict != s.Verdict:
		return errors.New("its result file contradicts its output")
	}
	s.Conflicts = printed.Conflicts
	return err
}

// judge checks that the statement agrees with the way the solver ended.
func (s *statement) judge(d dialect, state *os.ProcessState) error {
	const exitSat, exitUnsat = 10, 20
	code := state.ExitCode()
	switch {
	case !state.Exited():
		return fmt.Errorf("it crashed or was killed (%v)", state)
	case s.Verdict == solverout.Unknown:
		return fmt.Errorf("it ended with exit code %d, saying neither satisfiable nor unsatisfiable", code)
	case s.Verdict == solverout.Sat && s.Models == 0:
		return errors.New("it says satisfiable, but gives no model: it may need an option to print one")
	case code == exitSat && s.Verdict == solverout.Sat, code == exitUnsat && s.Exhausted:
		return nil
	case slices.Contains(d.alsoExits, code) && (code == 0 || s.Verdict == solverout.Sat):
		return nil
	case s.Verdict == solverout.Sat:
		return fmt.Errorf("it says satisfiable, but its exit code is %d", code)
	}
	return fmt.Errorf("it says unsatisfiable, but its exit code is %d", code)
}
