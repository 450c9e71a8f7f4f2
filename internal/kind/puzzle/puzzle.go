// Package puzzle describes the puzzles other than n-queens. It is all that a
// puzzle's model, native solver and verifier may share, so it knows no rule of
// any puzzle. docs/puzzles.md is the manual.
package puzzle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
)

// MaxN is the side of the largest board that can be stated. The engines have
// lower limits.
const MaxN = 1000

// AnySize is the size of a problem that does not fix its number of queens.
const AnySize = -1

// A Description states one problem of a puzzle.
type Description struct {
	N    int
	Size int // the number of queens, in each army if there are two; or AnySize

	Regions []int        // the region of each cell, row by row, from 0 to N−1; or nil
	Labels  []string     // of the regions; may be nil
	Queens  []board.Cell // cells that must hold a queen
	Blocked []board.Cell // cells that must stay empty
}

// OfSize returns the same problem for another number of queens.
func (p Description) OfSize(size int) Description {
	p.Size = size
	return p
}

// Validate returns an error unless all that p names lies on its board.
func (p Description) Validate() error {
	if p.N > MaxN {
		return fmt.Errorf("n = %d is %w for a puzzle: the limit is %d", p.N, board.ErrTooLarge, MaxN)
	}
	if err := (board.Problem{N: p.N, Queens: p.Queens, Blocked: p.Blocked}).Validate(); err != nil {
		return err
	}
	if p.Size < AnySize || p.Size > p.N*p.N {
		return fmt.Errorf("the size must be from 0 to %d on the %d×%[2]d board, not %d", p.N*p.N, p.N, p.Size)
	}
	if p.Regions != nil && len(p.Regions) != p.N*p.N {
		return fmt.Errorf("the regions have %d cells, but the board has %d", len(p.Regions), p.N*p.N)
	}
	for _, region := range p.Regions {
		if region < 0 || region >= p.N {
			return fmt.Errorf("there is no region %d on a board of %d regions", region+1, p.N)
		}
	}
	return nil
}

// A Position claims to solve a problem. Solvers list its cells row by row.
type Position struct {
	Queens []board.Cell // the white ones, if there are two armies
	Black  []board.Cell
}

// Size returns the number of queens, in each army if there are two.
func (b Position) Size() int { return len(b.Queens) }

// Numbers lists the queens in ascending order. Cell (r, c) is r·n + c, and n² more
// for a black queen.
func (b Position) Numbers(n int) []int {
	numbers := make([]int, 0, len(b.Queens)+len(b.Black))
	for army, queens := range [][]board.Cell{b.Queens, b.Black} {
		for _, q := range queens {
			numbers = append(numbers, (army*n+q.Row)*n+q.Col)
		}
	}
	slices.Sort(numbers)
	return numbers
}

// A Fault is a verifier's reason to reject a position, where that lies in some cells.
type Fault struct {
	Cells  []board.Cell
	Reason string
}

// FaultAt returns a fault whose reason has a %v for each cell.
func FaultAt(reason string, cells ...board.Cell) error {
	for _, c := range cells {
		reason = strings.Replace(reason, "%v", c.String(), 1)
	}
	return &Fault{cells, reason}
}

func (f *Fault) Error() string { return f.Reason }

// Keep says which solutions a solver or a model must keep, of those that are
// rotations or reflections of each other.
type Keep uint8

// What to keep of each class.
const (
	KeepAll Keep = iota
	KeepOne      // exactly one
	KeepAny      // at least one, which is enough to decide the problem
)
