package replay

import (
	"slices"

	"github.com/nqsat/nqsat/board"
)

// A mark is what a cell shows. The page's script has the same list.
type mark int

const (
	open     mark = iota
	attacked      // by a queen, though the search has not ruled it out
	struck        // ruled out
	queen
	forced // a queen that the search had no choice about
	given
	blocked
)

// A position is what a search knows of the board. It numbers the cells row by row.
type position struct {
	n     int
	start []mark // of the problem alone
	facts []fact // in the order of their depths

	isFull bool // then every cell is attacked, which is not worth showing
}

// A fact holds until the search goes back above its depth.
type fact struct {
	cell  board.Cell
	mark  mark
	depth int
}

func newPosition(p board.Problem) position {
	start := position{n: p.N, start: make([]mark, p.N*p.N)}
	for _, q := range p.Queens {
		start.shade(start.start, q, struck)
	}
	for i := range start.start {
		c := board.Cell{Row: i / p.N, Col: i % p.N}
		rising, falling := p.Diagonals(c)
		isExcluded := slices.Contains(p.Excluded, rising) || slices.Contains(p.Excluded, falling)
		if slices.Contains(p.Queens, c) {
			start.start[i] = given
		} else if isExcluded || slices.Contains(p.Blocked, c) {
			start.start[i] = blocked
		}
	}
	return start
}

func (p *position) number(c board.Cell) int { return c.Row*p.n + c.Col }

func (p *position) numbers(cells []board.Cell) (numbers []int) {
	for _, c := range cells {
		numbers = append(numbers, p.number(c))
	}
	return numbers
}

func (p *position) row(row int) (cells []board.Cell) {
	for col := range p.n {
		cells = append(cells, board.Cell{Row: row, Col: col})
	}
	return cells
}

func (p *position) set(m mark, depth int, cells ...board.Cell) {
	for _, c := range cells {
		p.facts = append(p.facts, fact{c, m, depth})
	}
}

func (p *position) backTo(depth int) {
	p.facts = slices.DeleteFunc(p.facts, func(f fact) bool { return f.depth > depth })
}

// marks returns what each cell shows.
func (p *position) marks() []mark {
	marks := slices.Clone(p.start)
	for _, f := range p.facts {
		if i := p.number(f.cell); marks[i] != given {
			marks[i] = f.mark
		}
		if f.mark != struck && !p.isFull {
			p.shade(marks, f.cell, attacked)
		}
	}
	return marks
}

// shade marks the open cells that a queen attacks.
func (p *position) shade(marks []mark, q board.Cell, m mark) {
	for i := range marks {
		down, across := i/p.n-q.Row, i%p.n-q.Col
		if marks[i] == open && (down == 0 || across == 0 || down == across || down == -across) {
			marks[i] = m
		}
	}
}
