// Package verify judges answers: a solution, a set of solutions, or a proof
// that a formula has no model.
//
// It works by its own plain arithmetic and shares no logic with any solver or
// encoder, so that one mistake cannot both make an answer and pass it.
package verify

import (
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/board"
)

// A Fault is the first reason found why some queens are not a solution.
type Fault struct {
	// Cells are the cells at fault: two queens that attack each other, a queen
	// where none may stand, or a given that is missing. There may be none.
	Cells []board.Cell

	reason string
}

// Error describes the fault, counting rows and columns from 1.
func (f *Fault) Error() string { return f.reason }

func faultAt(format string, c board.Cell) *Fault {
	return &Fault{Cells: []board.Cell{c}, reason: fmt.Sprintf(format, c)}
}

// A Verifier judges any number of boards against one problem, each in linear
// time. It is not safe for concurrent use.
type Verifier struct {
	n        int
	givens   []board.Cell
	blocked  map[board.Cell]bool
	excluded map[board.Diagonal]bool
	taken    []uint64 // a bit for each line: whether a queen of the current board is on it
}

// New returns a verifier for p, or an error if p is invalid.
func New(p board.Problem) (*Verifier, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	return &Verifier{
		n:        p.N,
		givens:   slices.Clone(p.Queens),
		blocked:  setOf(p.Blocked),
		excluded: setOf(p.Excluded),
		taken:    make([]uint64, 6*p.N/64+1),
	}, nil
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// Solution returns nil if s solves the problem, and otherwise a [*Fault].
func (v *Verifier) Solution(s board.Solution) error {
	if len(s) != v.n {
		return &Fault{reason: fmt.Sprintf("the board has %d rows, not %d", len(s), v.n)}
	}
	clear(v.taken)
	queen := func(row int) board.Cell { return board.Cell{Row: row, Col: s[row]} }
	for row := range s {
		if c := queen(row); !v.place(c) {
			return v.misplaced(row, queen)
		}
	}
	for _, given := range v.givens {
		if s[given.Row] != given.Col {
			return faultAt("the given queen at %v is missing", given)
		}
	}
	return nil
}

// Queens returns the solution that the queens form, in whatever order they are
// listed, or a [*Fault] if they do not solve the problem.
func (v *Verifier) Queens(queens []board.Cell) (board.Solution, error) {
	if err := v.peaceful(queens); err != nil {
		return nil, err
	}
	for row := range v.n {
		if !v.isTaken(row) {
			return nil, &Fault{reason: fmt.Sprintf("row %d has no queen", row+1)}
		}
	}
	s := make(board.Solution, v.n)
	for _, q := range queens {
		s[q.Row] = q.Col
	}
	if err := v.Solution(s); err != nil {
		return nil, err
	}
	return s, nil
}

// Givens returns a [*Fault] if the problem's own queens attack each other or
// stand where no queen may, and otherwise nil.
func (v *Verifier) Givens() error { return v.peaceful(v.givens) }

// peaceful places the queens on an empty board. A queen listed twice is one queen.
func (v *Verifier) peaceful(queens []board.Cell) error {
	clear(v.taken)
	cols := make([]int32, v.n)
	for i, q := range queens {
		if v.onBoard(q) && v.isTaken(q.Row) && int(cols[q.Row]) == q.Col {
			continue
		}
		if !v.place(q) {
			return v.misplaced(i, func(i int) board.Cell { return queens[i] })
		}
		cols[q.Row] = int32(q.Col)
	}
	return nil
}

func (v *Verifier) onBoard(c board.Cell) bool {
	return 0 <= c.Row && c.Row < v.n && 0 <= c.Col && c.Col < v.n
}

// place puts a queen on c, and reports whether she may stand there. The lines
// are numbered rows first, then columns, rising diagonals and falling ones.
func (v *Verifier) place(c board.Cell) bool {
	if !v.onBoard(c) || len(v.blocked) > 0 && v.blocked[c] || len(v.excluded) > 0 && v.isExcluded(c) {
		return false
	}
	row, col, rising, falling := c.Row, v.n+c.Col, 2*v.n+c.Row+c.Col, 5*v.n+c.Row-c.Col
	if v.isTaken(row) || v.isTaken(col) || v.isTaken(rising) || v.isTaken(falling) {
		return false
	}
	v.take(row)
	v.take(col)
	v.take(rising)
	v.take(falling)
	return true
}

func (v *Verifier) isTaken(line int) bool { return v.taken[line>>6]>>(line&63)&1 != 0 }

func (v *Verifier) take(line int) { v.taken[line>>6] |= 1 << (line & 63) }

func (v *Verifier) isExcluded(c board.Cell) bool {
	return v.excluded[board.Diagonal{Rising: true, Index: c.Row + c.Col}] ||
		v.excluded[board.Diagonal{Index: c.Row - c.Col + v.n - 1}]
}

// misplaced says why queen i could not be placed after those before her.
func (v *Verifier) misplaced(i int, queen func(int) board.Cell) *Fault {
	c := queen(i)
	switch {
	case !v.onBoard(c):
		return faultAt("the queen at %v is off the board", c)
	case v.blocked[c]:
		return faultAt("the queen at %v is on a blocked cell", c)
	case v.isExcluded(c):
		return faultAt("the queen at %v is on an excluded diagonal", c)
	}
	for earlier := 0; ; earlier++ {
		other := queen(earlier)
		if line := sharedLine(other, c); line != "" {
			return &Fault{
				Cells:  []board.Cell{other, c},
				reason: fmt.Sprintf("the queens at %v and %v attack each other along %s", other, c, line),
			}
		}
	}
}

// sharedLine names the line through a and b, if there is one.
func sharedLine(a, b board.Cell) string {
	switch {
	case a.Row == b.Row:
		return fmt.Sprintf("row %d", a.Row+1)
	case a.Col == b.Col:
		return fmt.Sprintf("column %d", a.Col+1)
	case a.Row+a.Col == b.Row+b.Col:
		return "a rising diagonal"
	case a.Row-a.Col == b.Row-b.Col:
		return "a falling diagonal"
	}
	return ""
}
