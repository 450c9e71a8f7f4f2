package encode

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/bitset"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

// A Board is the formula of an N-queens problem. A variable is true when a
// queen stands on its cell. More constraints may be added.
type Board struct{ Formula }

// cells returns the map from variables to cells. The zero Board has none.
func (b *Board) cells() *varmap.Map { return b.description.header }

// Queens returns the formula of p with a variable for every cell: cell (r, c)
// is variable r·n + c + 1. Givens, blocked cells and excluded diagonals are
// unit clauses. It takes boards up to n = 3,000.
func Queens(p board.Problem) (*Board, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	if p.N > varmap.MaxRows {
		return nil, fmt.Errorf("n = %d is %w for a formula of every cell: the limit is %d",
			p.N, board.ErrTooLarge, varmap.MaxRows)
	}
	b := newBoard(&varmap.Map{Problem: p})
	b.addLines(nil, nil)
	unit := func(sign Lit, c board.Cell) { b.add(kindClause, []Lit{sign * Lit(b.cells().Var(c))}) }
	b.Label("given queens")
	for _, c := range p.Queens {
		unit(+1, c)
	}
	b.Label("blocked cells")
	for _, c := range p.Blocked {
		unit(-1, c)
	}
	b.Label("excluded diagonals")
	done := map[board.Diagonal]bool{}
	for _, d := range p.Excluded {
		for row := 0; row < p.N && !done[d]; row++ {
			col := row + p.N - 1 - d.Index
			if d.Rising {
				col = d.Index - row
			}
			if 0 <= col && col < p.N {
				unit(-1, board.Cell{Row: row, Col: col})
			}
		}
		done[d] = true
	}
	b.Label("")
	return b, nil
}

// newBoard keeps lists of its own, since the caller may change the problem's.
func newBoard(cells *varmap.Map) *Board {
	cells.Problem = cloneProblem(cells.Problem)
	return &Board{Formula{vars: cells.Vars(), description: describeBoard(cells)}}
}

func describeBoard(cells *varmap.Map) description {
	name := func(v Lit) string { return "a queen on " + cells.Cell(int(v)).String() }
	return description{header: cells, names: []varNames{{1, Lit(cells.Vars()), name}}}
}

// Clone is [Formula.Clone] for a board.
func (b *Board) Clone() *Board { return &Board{b.clone()} }

// Problem returns the problem that the board's formula was made from.
func (b *Board) Problem() board.Problem {
	if b.cells() == nil {
		return board.Problem{}
	}
	return cloneProblem(b.cells().Problem)
}

func cloneProblem(p board.Problem) board.Problem {
	p.Queens, p.Blocked, p.Excluded = slices.Clone(p.Queens), slices.Clone(p.Blocked), slices.Clone(p.Excluded)
	return p
}

// Var returns the variable of cell c. After [Presolve], only open cells have one.
func (b *Board) Var(c board.Cell) (v Lit, ok bool) {
	if b.cells() == nil {
		return 0, false
	}
	v = Lit(b.cells().Var(c))
	return v, v != 0
}

// Cell returns the cell that variable v stands for, if it stands for one.
func (b *Board) Cell(v Lit) (c board.Cell, ok bool) {
	if b.cells() == nil || v < 1 || int(v) > b.cells().Vars() {
		return board.Cell{}, false
	}
	return b.cells().Cell(int(v)), true
}

// Decode returns the queens on the board, givens included, when exactly the
// listed variables are true. Package verify tells whether they are a solution.
func (b *Board) Decode(trueVars []Lit) []board.Cell {
	if b.cells() == nil {
		return nil
	}
	return varmap.Queens(b.cells(), trueVars)
}

// addLines states the rules: exactly one queen in each row and column but the
// filled ones, and at most one on each diagonal.
func (b *Board) addLines(filledRows, filledCols bitset.Set) {
	n := b.cells().Problem.N
	b.lits = slices.Grow(b.lits, 4*b.vars)
	b.addFamily(kindExactlyOne, "row", n, filledRows, func(c board.Cell) int { return c.Row })
	b.addFamily(kindExactlyOne, "column", n, filledCols, func(c board.Cell) int { return c.Col })
	b.addFamily(kindAtMostOne, "rising diagonal", 2*n-1, nil, func(c board.Cell) int { return c.Row + c.Col })
	b.addFamily(kindAtMostOne, "falling diagonal", 2*n-1, nil, func(c board.Cell) int { return c.Row - c.Col + n - 1 })
	b.Label("")
}

// addFamily adds a constraint for each of some parallel lines. A counting sort
// gathers the variables of each line.
func (b *Board) addFamily(k kind, name string, lines int, filled bitset.Set, lineOf func(board.Cell) int) {
	cells := b.cells()
	starts := make([]int32, lines+1)
	for v := 1; v <= b.vars; v++ {
		starts[lineOf(cells.Cell(v))]++
	}
	for line := range lines {
		starts[line+1] += starts[line]
	}
	sorted := make([]Lit, b.vars)
	for v := b.vars; v >= 1; v-- {
		line := lineOf(cells.Cell(v))
		starts[line]--
		sorted[starts[line]] = Lit(v)
	}
	var added []int32 // the line of each constraint
	b.labelEach(func(i int) string { return name + " " + strconv.Itoa(int(added[i])+1) })
	for line := range lines {
		if before := b.Len(); filled == nil || !filled.Has(line) {
			if b.add(k, sorted[starts[line]:starts[line+1]]); b.Len() > before {
				added = append(added, int32(line))
			}
		}
	}
}
