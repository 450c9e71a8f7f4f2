// Package placement holds the first step of every puzzle's verifier.
package placement

import (
	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
)

// Check returns an error unless the queens of b stand on different cells of
// the board, with every given among them and none on a blocked cell.
func Check(p puzzle.Description, b puzzle.Position) error {
	taken := make([]bool, p.N*p.N)
	for _, army := range [][]board.Cell{b.Queens, b.Black} {
		for _, q := range army {
			switch {
			case min(q.Row, q.Col) < 0 || max(q.Row, q.Col) >= p.N:
				return puzzle.FaultAt("the queen at %v is off the board", q)
			case taken[q.Row*p.N+q.Col]:
				return puzzle.FaultAt("two queens stand on %v", q)
			}
			taken[q.Row*p.N+q.Col] = true
		}
	}
	for _, c := range p.Queens {
		if !taken[c.Row*p.N+c.Col] {
			return puzzle.FaultAt("the given queen at %v is missing", c)
		}
	}
	for _, c := range p.Blocked {
		if taken[c.Row*p.N+c.Col] {
			return puzzle.FaultAt("the queen at %v is on a blocked cell", c)
		}
	}
	return nil
}
