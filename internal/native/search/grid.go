package search

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/bitset"
	"github.com/nqsat/nqsat/internal/native/residual"
	"github.com/nqsat/nqsat/internal/native/search/bitboard"
)

// The limits of the search, on what the givens leave open.
const (
	maxRows  = 1 << 15
	maxCells = 1 << 20
)

// A cell's ID is its index in the grid.
type cell = bitboard.Cell

// A grid lists the open cells of a board. Its lines are numbered from 0: the
// open rows, the open columns, and then the diagonals that have an open cell.
type grid struct {
	rows, cols []int32 // their numbers on the board
	lines      int
	cells      []cell
}

// newGrid takes the rows and columns in an order that depends on the seed.
func newGrid(ctx context.Context, b *residual.Board, seed uint64) (*grid, error) {
	if len(b.Rows) > maxRows {
		return nil, tooLarge(maxRows, "rows")
	}
	g := &grid{rows: shuffled(b.Rows, seed, 1), cols: shuffled(b.Cols, seed, 2), lines: 2 * len(b.Rows)}
	g.cells = make([]cell, 0, min(len(g.rows)*len(g.cols), 1024))
	diagonals := make(map[int32]int32, 4*len(g.rows))
	number := func(key int32) int32 {
		line, known := diagonals[key]
		if !known {
			line = int32(g.lines)
			diagonals[key] = line
			g.lines++
		}
		return line
	}
	for i, row := range g.rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for j, col := range g.cols {
			if b.Allows(int(row), int(col)) {
				g.cells = append(g.cells, cell{
					Row: int32(i), Col: int32(len(g.rows) + j), ID: int32(len(g.cells)),
					Rising: number(row + col), Falling: number(row - col - int32(b.N)), // the one ≥ 0, the other < 0
				})
			}
		}
		if len(g.cells) > maxCells {
			return nil, tooLarge(maxCells, "cells")
		}
	}
	return g, nil
}

func tooLarge(limit int, what string) error {
	return fmt.Errorf("the board is %w for a complete search, with more than %d open %s", board.ErrTooLarge, limit,
		what)
}

// shuffled keeps the order for seed 0.
func shuffled(lines []int32, seed, stream uint64) []int32 {
	if seed != 0 {
		lines = slices.Clone(lines)
		rand.New(rand.NewPCG(seed, stream)).Shuffle(len(lines),
			func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	}
	return lines
}

// straights is the number of rows and columns, and so of the first diagonal.
func (g *grid) straights() int { return 2 * len(g.rows) }

func (g *grid) onBoard(c cell) board.Cell {
	return board.Cell{Row: int(g.rows[c.Row]), Col: int(g.cols[g.column(c)])}
}

// A column is an index of grid.cols. A solution is one for each of grid.rows.
type column uint16

func (g *grid) column(c cell) column { return column(int(c.Col) - len(g.rows)) }

// fill writes a solution of the grid into the open rows of s.
func (g *grid) fill(s board.Solution, solution []column) {
	for i, row := range g.rows {
		s[row] = int(g.cols[solution[i]])
	}
}

// setOf returns the IDs of the cells.
func (g *grid) setOf(lists ...[]cell) bitset.Set {
	set := bitset.New(len(g.cells))
	for _, cells := range lists {
		for _, c := range cells {
			set.Add(int(c.ID))
		}
	}
	return set
}
