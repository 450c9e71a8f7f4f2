package satsolve_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
)

// A reader who follows the steps must find each reason false, and must end with the solution.
func TestStepsKeepToTheirReasons(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(8).Draw(t, "problem")
		s := satsolve.Solver{
			Builtin:  rapid.SampledFrom([]satsolve.Builtin{satsolve.CDCL, satsolve.DPLL}).Draw(t, "solver"),
			Encoding: rapid.SampledFrom([]encode.Encoding{encode.Auto, encode.Ladder}).Draw(t, "encoding"),
		}
		var levels [][]encode.Lit
		var last satsolve.Step
		isOpen := func(l encode.Lit) bool { return !slices.Contains(slices.Concat(levels...), -l) }
		s.Steps = func(step satsolve.Step) bool {
			if last = step; step.Kind == satsolve.Decided || step.Kind == satsolve.Started {
				levels = append(levels, nil)
			} else if step.Kind == satsolve.Jumped || step.Kind == satsolve.Restarted || step.Kind == satsolve.Flipped {
				levels = levels[:step.Level+1]
			}
			reason := slices.DeleteFunc(step.Clause, func(l encode.Lit) bool { return l == step.Lit })
			if step.Kind != satsolve.Satisfied && step.Level != len(levels)-1 || slices.ContainsFunc(reason, isOpen) {
				t.Fatalf("%+v does not follow from %v", step, levels)
			}
			if step.Lit != 0 {
				levels[step.Level] = append(levels[step.Level], step.Lit)
			}
			return true
		}
		solution, ok, err := s.First(t.Context(), p)
		if err != nil || ok && last.Kind != satsolve.Satisfied || !ok && last.Kind != satsolve.Conflicted {
			t.Fatalf("got %v, %v after %+v", ok, err, last)
		}
		for row, col := range solution {
			if v, hasVar := last.Board.Var(board.Cell{Row: row, Col: col}); hasVar && isOpen(-v) {
				t.Fatalf("no step set the queen of row %d in %v", row, solution)
			}
		}
	})
}
