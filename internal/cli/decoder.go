package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/nqsat/nqsat/internal/cli/source"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/sat/solverout"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

// A decoder turns models into verified answers to one problem.
type decoder struct {
	*engine.Export
	optimizes int // the step to a better size, or 0 if there is no objective
	formula   solverout.Formula
}

func (c *console) newDecoder(ctx context.Context, cnfPath string, spec source.Spec) (d decoder, err error) {
	variables, err := c.readVariables(ctx, cnfPath, spec)
	if err != nil {
		return d, err
	}
	if d.Export, err = engine.NewExport(variables); err != nil { // the flags' problem is valid already
		return d, fmt.Errorf("%s: %w", cnfPath, err)
	}
	d.formula = solverout.Formula{Vars: variables.FileVars}
	if variables.FileVars == 0 {
		d.formula = solverout.Formula{Vars: variables.Vars(), OrMore: true}
	}
	if z, ok := d.Problem.(engine.Puzzle); ok && z.IsOpen(z.Problem) {
		d.optimizes = z.Objective.Step
	}
	return d, nil
}

// readVariables learns what the variables mean from an exported file, or else from the flags.
func (c *console) readVariables(ctx context.Context, cnfPath string, spec source.Spec) (*varmap.Map, error) {
	if (cnfPath == "") == (spec.N == 0) {
		return nil, errors.New("give one of --cnf FILE and -n N, to say what the variables mean")
	}
	if cnfPath == "" {
		problem, err := spec.Alone()
		if err != nil {
			return nil, err
		}
		if z, ok := problem.(engine.Puzzle); ok { // export may have broken its symmetry
			return mapOfPuzzle(z, true), nil
		}
		return &varmap.Map{Problem: problem.(engine.Queens).Problem}, nil
	}
	variables, err := readFile(ctx, c, cnfPath, varmap.Read)
	if errors.Is(err, varmap.ErrNoMap) {
		err = fmt.Errorf("%w: give -n N instead for a file with the plain numbering", err)
	}
	if err != nil {
		return nil, err
	}
	z := variables.Puzzle
	if spec.IsPuzzle() && (z == nil || z.Name != spec.Puzzle) || spec.Size != nil && (z == nil || z.Size == nil || *z.Size != *spec.Size) {
		return nil, fmt.Errorf("%s describes another puzzle or size: with --cnf, leave out --puzzle and --size", cnfPath)
	}
	return variables, nil
}
