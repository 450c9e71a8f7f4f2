// Package model states the puzzle with coloured regions as a formula.
package model

import (
	"fmt"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/modeling"
)

// MaxN is the side of the largest board.
const MaxN = 200

// Formula has one model for each solution of p. Regions are seldom symmetric, so
// it breaks no symmetry.
func Formula(p puzzle.Description, _ puzzle.Keep) *encode.Formula {
	f := new(encode.Formula)
	queens := modeling.NewGrid(f, p.N, "a queen on %v")
	oneInEach := func(kind string, groups [][]encode.Lit) {
		for i, group := range groups {
			f.Label(fmt.Sprintf("%s %d", kind, i+1))
			f.ExactlyOne(group...)
		}
	}
	regions := make([][]encode.Lit, p.N)
	for cell, region := range p.Regions {
		regions[region] = append(regions[region], queens.Vars[cell])
	}
	oneInEach("row", queens.Lines(modeling.Rows))
	oneInEach("column", queens.Lines(modeling.Columns))
	oneInEach("region", regions)

	f.Label("no two queens touch at a corner")
	for _, line := range append(queens.Lines(modeling.Rising), queens.Lines(modeling.Falling)...) {
		for i := 1; i < len(line); i++ {
			f.Clause(-line[i-1], -line[i])
		}
	}
	f.Label("given queens and blocked cells")
	for _, c := range p.Queens {
		f.Clause(queens.At(c))
	}
	for _, c := range p.Blocked {
		f.Clause(-queens.At(c))
	}
	return f
}
