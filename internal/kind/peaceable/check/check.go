// Package check is the verifier of peaceable armies.
package check

import (
	"fmt"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/placement"
)

// Board returns nil if the armies are equal, are as large as the valid problem p
// asks for, and share no line. Otherwise it names the first fault.
func Board(p puzzle.Description, b puzzle.Position) error {
	if err := placement.Check(p, b); err != nil {
		return err
	}
	switch white, black := len(b.Queens), len(b.Black); {
	case white != black:
		return fmt.Errorf("the armies are unequal: %d white and %d black", white, black)
	case p.Size != puzzle.AnySize && white != p.Size:
		return fmt.Errorf("the size of each army is %d, not %d", white, p.Size)
	}
	for _, direction := range []struct {
		name       string
		lineOfCell func(board.Cell) int
	}{
		{"row", func(c board.Cell) int { return c.Row }},
		{"column", func(c board.Cell) int { return c.Col }},
		{"rising diagonal", func(c board.Cell) int { return c.Row + c.Col }},
		{"falling diagonal", func(c board.Cell) int { return c.Row - c.Col }},
	} {
		whiteOn := map[int]board.Cell{}
		for _, white := range b.Queens {
			whiteOn[direction.lineOfCell(white)] = white
		}
		for _, black := range b.Black {
			if white, shared := whiteOn[direction.lineOfCell(black)]; shared {
				return puzzle.FaultAt("the white queen at %v and the black one at %v share a "+direction.name, white,
					black)
			}
		}
	}
	return nil
}
