package kind

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/native/symmetry"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/satsolve"
	"github.com/nqsat/nqsat/verify"
)

// An Answer claims to solve a problem. It is plain data.
type Answer struct {
	// A board with one queen in each row is a Solution, which is compact enough for
	// millions of rows. Any other has Queens, the white ones if there are two armies.
	Solution      board.Solution
	Queens, Black []board.Cell

	Model   satsolve.Model // of a formula; that of an export comes with its board
	Broken  []int          // the soft clauses that the model breaks, from 1; nil if the formula has none
	NoBoard string         // why the model of an export that was changed comes without a board

	Values []int // of integers, and of Booleans as 0 and 1
}

// BoardOf returns the answer that has these queens.
func (b Board) BoardOf(queens, black []board.Cell) Answer {
	loose := Answer{Queens: append([]board.Cell{}, queens...), Black: black}
	if b.Form != notation.OneInEachRow || len(queens) != b.N {
		return loose
	}
	solution := slices.Repeat(board.Solution{-1}, b.N)
	for _, q := range queens {
		if min(q.Row, q.Col) < 0 || q.Row >= b.N || solution[q.Row] >= 0 {
			return loose
		}
		solution[q.Row] = q.Col
	}
	return Answer{Solution: solution}
}

// HasBoard reports whether the answer has a board, be it empty.
func (a Answer) HasBoard() bool { return a.Solution != nil || a.Queens != nil }

// Position returns the answer's queens as cells.
func (a Answer) Position() puzzle.Position {
	if a.Solution == nil {
		return puzzle.Position{Queens: a.Queens, Black: a.Black}
	}
	queens := make([]board.Cell, len(a.Solution))
	for row, col := range a.Solution {
		queens[row] = board.Cell{Row: row, Col: col}
	}
	return puzzle.Position{Queens: queens}
}

// CellsAtFault returns the cells that a verifier's error is about, if it is about any.
func CellsAtFault(err error) []board.Cell {
	if fault, ok := errors.AsType[*verify.Fault](err); ok {
		return fault.Cells
	}
	if fault, ok := errors.AsType[*puzzle.Fault](err); ok {
		return fault.Cells
	}
	return nil
}

// A Key stands for an answer in a set. It is 128 bits of a hash, so a set's memory
// does not grow with the size of the answers.
type Key [16]byte

// Key tells valid answers apart. The images of a board under the symmetries get the same key.
func (t Traits) Key(a Answer, symmetries symmetry.Group) Key {
	var numbers []int
	switch {
	case t.File != nil:
		for _, v := range t.File.Shown(a.Model, true) {
			numbers = append(numbers, int(v))
		}
	case t.Variables != nil:
		for _, v := range t.Variables {
			for _, place := range v.Places {
				numbers = append(numbers, a.Values[place])
			}
		}
	case a.Solution != nil && symmetries != nil:
		numbers = symmetries.Canonical(a.Solution)
	case a.Solution != nil:
		numbers = a.Solution
	default:
		numbers = leastImage(t.N, a.Position(), symmetries)
	}
	packed := binary.AppendUvarint(make([]byte, 0, 2*len(numbers)+4), uint64(t.N))
	for _, number := range numbers {
		packed = binary.AppendUvarint(packed, uint64(number))
	}
	sum := sha256.Sum256(packed)
	return Key(sum[:])
}

func leastImage(n int, p puzzle.Position, symmetries symmetry.Group) []int {
	least := p.Numbers(n)
	for _, s := range symmetries {
		move := func(cells []board.Cell) (moved []board.Cell) {
			for _, c := range cells {
				moved = append(moved, s.Cell(n, c))
			}
			return moved
		}
		image := puzzle.Position{Queens: move(p.Queens), Black: move(p.Black)}.Numbers(n)
		if slices.Compare(image, least) < 0 {
			least = image
		}
	}
	return least
}

// Shown returns the true variables of a model that are the file's own, and not gates
// that the reader added. If projected is set, they are those of the projection.
func (f *File) Shown(m satsolve.Model, projected bool) []encode.Lit {
	if projected && f.Projection != nil {
		return slices.DeleteFunc(slices.Clone(m), func(v encode.Lit) bool {
			_, isListed := slices.BinarySearch(f.Projection, v)
			return !isListed
		})
	}
	own, _ := slices.BinarySearch(m, encode.Lit(f.Vars+1))
	return m[:own]
}
