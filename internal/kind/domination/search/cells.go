package search

import "slices"

// A plainSearch goes cell by cell. Some queen must reach the first open cell, so it
// tries each cell from which one does. A cell that has been tried is not allowed
// again, and so no set comes twice.
type plainSearch struct {
	*worker
	queens        set
	open, allowed []set // by the number of queens that are placed
}

func (w *worker) searchCells() {
	whole := slices.Repeat(set{below(w.n)}, w.n)
	p := plainSearch{w, make(set, w.n), []set{whole}, []set{slices.Clone(whole)}}
	p.search(0, w.n*w.n)
}

func (p *plainSearch) search(placed, allowedCells int) {
	if !p.meter.Step(1) || allowedCells < p.k-placed {
		return
	}
	open, allowed := p.open[placed], p.allowed[placed]
	firstRow := slices.IndexFunc(open, func(row uint64) bool { return row != 0 })
	if placed == p.k {
		if firstRow < 0 {
			p.report(p.queens)
		}
		return
	}
	if len(p.open) == placed+1 {
		p.open, p.allowed = append(p.open, make(set, p.n)), append(p.allowed, make(set, p.n))
	}
	for r, choices := range allowed {
		if firstRow >= 0 {
			choices &= reach(firstRow, lowest(open[firstRow]), r)
		}
		for c := range members(choices) {
			allowed[r] &^= 1 << c
			allowedCells--
			copy(p.allowed[placed+1], allowed)
			for i, row := range open {
				p.open[placed+1][i] = row &^ reach(r, c, i)
			}
			p.queens[r] ^= 1 << c
			p.search(placed+1, allowedCells)
			p.queens[r] ^= 1 << c
		}
	}
}

// reach returns the cells of a row that a queen at (r, c) occupies or attacks, and
// some beyond the board's edge.
func reach(r, c, row int) uint64 {
	if row == r {
		return ^uint64(0)
	}
	queen, distance := uint64(1)<<c, max(row-r, r-row)
	return queen | queen<<distance | queen>>distance
}
