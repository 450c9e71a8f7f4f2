package catalog

import (
	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/native/checkpoint"
)

// Checkpointed returns the problem that a checkpoint names. That of a puzzle comes with its plan.
func Checkpointed(p board.Problem, named checkpoint.Puzzle) (kind.Problem, *checkpoint.PuzzlePlan, error) {
	if named == (checkpoint.Puzzle{}) {
		return OfBoard(p), nil, nil
	}
	z, err := rulesOf(named.Name)
	if err != nil {
		return nil, nil, err
	}
	return z.Checkpointed(p.N, named.Size)
}
