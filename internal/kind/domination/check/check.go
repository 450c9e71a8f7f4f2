// Package check is the verifier of domination.
package check

import (
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/placement"
)

// Board returns nil if the queens occupy or attack every cell of the valid
// problem p, and are as many as it asks for. Otherwise it names the first fault.
func Board(p puzzle.Description, b puzzle.Position) error {
	if err := placement.Check(p, b); err != nil {
		return err
	}
	if p.Size != puzzle.AnySize && len(b.Queens) != p.Size {
		return fmt.Errorf("the number of queens is %d, not %d", len(b.Queens), p.Size)
	}
	n := p.N
	rows, cols, sums, differences := make([]bool, n), make([]bool, n), make([]bool, 2*n), make([]bool, 2*n)
	for _, q := range b.Queens {
		rows[q.Row], cols[q.Col], sums[q.Row+q.Col], differences[n+q.Row-q.Col] = true, true, true, true
	}
	for row := range n {
		for col := range n {
			if !rows[row] && !cols[col] && !sums[row+col] && !differences[n+row-col] {
				return puzzle.FaultAt("no queen attacks %v", board.Cell{Row: row, Col: col})
			}
		}
	}
	return nil
}
