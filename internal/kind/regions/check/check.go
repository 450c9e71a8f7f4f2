// Package check is the verifier of the puzzle with coloured regions.
package check

import (
	"fmt"

	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/placement"
)

// Board returns nil if each row, column and region of the valid problem p holds
// one queen, and no two touch. Otherwise it names the first fault.
func Board(p puzzle.Description, b puzzle.Position) error {
	if err := Partial(p, b); err != nil {
		return err
	}
	if len(b.Queens) != p.N {
		return fmt.Errorf("the number of queens is %d, not %d", len(b.Queens), p.N)
	}
	return nil
}

// Partial is Board for a position that may still lack queens.
func Partial(p puzzle.Description, b puzzle.Position) error {
	if err := placement.Check(p, b); err != nil {
		return err
	}
	// Of any n + 1 queens two share a row, so the loop never gets further.
	for i, second := range b.Queens {
		for _, first := range b.Queens[:i] {
			var fault string
			switch rows, cols := first.Row-second.Row, first.Col-second.Col; {
			case rows == 0:
				fault = "share a row"
			case cols == 0:
				fault = "share a column"
			case rows*rows == 1 && cols*cols == 1:
				fault = "touch"
			case p.Regions[first.Row*p.N+first.Col] == p.Regions[second.Row*p.N+second.Col]:
				fault = "share a region"
			default:
				continue
			}
			return puzzle.FaultAt("the queens at %v and %v "+fault, first, second)
		}
	}
	return nil
}
