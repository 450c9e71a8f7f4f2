package cli

import (
	"context"
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/native/cubes"
)

// maxCubes keeps the cubes of an export within about a gigabyte of memory.
const maxCubes = 1_000_000

func validateCubes(count int, format encode.Format) error {
	return firstConflict(
		conflict{count > 0 && format != encode.ICNF, "--cubes goes with --format icnf"},
		conflict{count > maxCubes, fmt.Sprintf("--cubes takes at most %d", maxCubes)},
	)
}

// cubesOf splits the formula of p into at least so many cubes, if it can.
func (c *console) cubesOf(ctx context.Context, formula *encode.Board, p board.Problem, count int) ([][]encode.Lit, error) {
	list, err := cubes.AtLeast(ctx, p, count)
	if err != nil {
		return nil, err
	}
	if len(list) < count {
		c.say(doubtful, fmt.Sprintf("nqsat: the problem is too small for %d cubes, so the file has %d", count, len(list)))
	}
	literals := make([][]encode.Lit, len(list))
	for i, cube := range list {
		// A cube's cells are open, so they have variables in a presolved formula too.
		for _, cell := range cube.Queens {
			v, _ := formula.Var(cell)
			literals[i] = append(literals[i], v)
		}
		for _, cell := range cube.Empty {
			v, _ := formula.Var(cell)
			literals[i] = append(literals[i], -v)
		}
	}
	return literals, nil
}
