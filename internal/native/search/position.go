package search

import (
	"context"

	"github.com/nqsat/nqsat/internal/native/bitset"
)

// A position is a grid with some queens on it.
type position struct {
	*grid
	queens  []cell
	open    []cell
	taken   []bool  // by line
	cellsOn []int32 // by line: how many are open
}

func newPosition(g *grid) position {
	return position{grid: g, taken: make([]bool, g.lines), cellsOn: make([]int32, g.lines)}
}

// load opens exactly the cells of the set, and places no queen.
func (p *position) load(set bitset.Set) {
	p.queens, p.open = p.queens[:0], p.open[:0]
	clear(p.taken)
	for id := range set.All() {
		p.open = append(p.open, p.cells[id])
	}
}

// save returns the position for load. Each queen is then alone in her row, so
// propagate places her again.
func (p *position) save() bitset.Set { return p.setOf(p.queens, p.open) }

func (p *position) place(c cell) {
	p.queens = append(p.queens, c)
	p.taken[c.Row], p.taken[c.Col], p.taken[c.Rising], p.taken[c.Falling] = true, true, true, true
}

func (p *position) isSafe(c cell) bool {
	return !p.taken[c.Row] && !p.taken[c.Col] && !p.taken[c.Rising] && !p.taken[c.Falling]
}

func (p *position) rowsLeft() int { return len(p.rows) - len(p.queens) }

// propagate closes the attacked cells and places each queen that is alone in her
// row or column, until nothing changes. It reports false if a line runs empty,
// or if the context ends.
func (p *position) propagate(ctx context.Context) bool {
	for ctx.Err() == nil {
		p.closeAttacked()
		for line, count := range p.cellsOn[:p.straights()] {
			if count == 0 && !p.taken[line] {
				return false
			}
		}
		before := len(p.queens)
		for _, c := range p.open {
			if (p.cellsOn[c.Row] == 1 || p.cellsOn[c.Col] == 1) && p.isSafe(c) {
				p.place(c)
			}
		}
		if len(p.queens) == before {
			return true
		}
	}
	return false
}

func (p *position) closeAttacked() {
	clear(p.cellsOn)
	safe := p.open[:0]
	for _, c := range p.open {
		if p.isSafe(c) {
			safe = append(safe, c)
			p.cellsOn[c.Row]++
			p.cellsOn[c.Col]++
			p.cellsOn[c.Rising]++
			p.cellsOn[c.Falling]++
		}
	}
	p.open = safe
}
