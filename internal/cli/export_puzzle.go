package cli

import (
	"errors"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

// puzzleFormula returns the formula that export writes for a puzzle. It breaks
// symmetry, as the SAT engine's does, unless the flags show that models are to be counted.
func (f *exportFlags) puzzleFormula(z engine.Puzzle) (*encode.Formula, error) {
	o, keep := f.options, puzzle.KeepAny
	switch {
	case f.unique:
		keep = puzzle.KeepOne
	case o.OneToOne || o.ProjectStyle != "":
		keep = puzzle.KeepAll
	}
	switch {
	case f.presolve:
		return nil, z.Refuse("--presolve", "its formula has a variable for every cell")
	case o.Format == encode.ICNF:
		return nil, z.Refuse("--format icnf", "only n-queens is split into cubes")
	case keep != puzzle.KeepAny && z.NoList != "":
		return nil, z.Refuse("--one-to-one, --project or --unique", z.NoList)
	case f.unique && z.NoClasses != "":
		return nil, z.Refuse("--unique", z.NoClasses)
	case z.IsOpen(z.Problem) && o.Format != "" && o.Format != encode.OPB && o.Format != encode.WCNF:
		return nil, errors.New("the " + string(o.Format) + " format has no place for an objective: give --size K, or use --format opb or wcnf")
	}
	formula, err := z.Formula(z.Problem, keep)
	if err == nil {
		mapOfPuzzle(z, keep != puzzle.KeepAll && z.NoClasses == "").Write(formula.Comment)
	}
	return formula, err
}

func mapOfPuzzle(z engine.Puzzle, breaksSymmetry bool) *varmap.Map {
	p := z.Problem
	m := &varmap.Map{
		Problem: board.Problem{N: p.N, Queens: p.Queens, Blocked: p.Blocked},
		Puzzle:  &varmap.Puzzle{Name: z.Name, Regions: p.Regions},
		Reduced: breaksSymmetry,
	}
	if p.Size != puzzle.AnySize {
		m.Puzzle.Size = &p.Size
	}
	return m
}
