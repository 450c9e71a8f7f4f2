package search

import "math/bits"

// lines says how many queens each line of one direction lacks.
type lines struct {
	mask  uint64 // the lines that lack any
	count [64]uint8
}

func (l *lines) add(at int) {
	l.count[at&63]++
	l.mask |= 1 << (at & 63)
}

func (l *lines) remove(at int) {
	if l.count[at&63]--; l.count[at&63] == 0 {
		l.mask &^= 1 << (at & 63)
	}
}

// diagonals are lines that need two words.
type diagonals [2]lines

func (d *diagonals) add(at int)    { d[at>>6&1].add(at) }
func (d *diagonals) remove(at int) { d[at>>6&1].remove(at) }

// from returns the mask of the 64 diagonals that begin with one of the first word.
func (d *diagonals) from(first int) uint64 {
	if d[1].mask == 0 { // as on any board up to n = 32
		return d[0].mask >> (first & 63)
	}
	return d[0].mask>>(first&63) | d[1].mask<<1<<(^first&63)
}

// folded lays the two words over each other.
func (d *diagonals) folded() uint64 { return d[0].mask | d[1].mask }

// A placer puts queens on the board so that every line has its number of them.
// That is an exact cover problem, with multiplicities. Cell (r, c) lies on the
// rising diagonal c+r and the falling diagonal c−r+n−1.
type placer struct {
	worker     *worker
	cols, rows lines
	diagonals  [2]diagonals

	// These have a mask of columns for each row. A search leaves the first two empty.
	queens [64]uint64
	tried  [64]uint64 // cells that take no further queen
	free   [64]uint64 // for choose
}

// search branches on one cell: it has a queen, or it has none.
func (p *placer) search() {
	if p.rows.mask == 0 {
		p.worker.report(p.queens[:p.worker.n])
		return
	}
	r, c, ok := p.choose()
	if !ok || !p.worker.meter.Step(1) {
		return
	}
	s, d := c+r, c-r+p.worker.n-1
	p.tried[r] ^= 1 << c
	p.queens[r] ^= 1 << c
	p.rows.remove(r)
	p.cols.remove(c)
	p.diagonals[rising].remove(s)
	p.diagonals[falling].remove(d)
	p.search()
	p.diagonals[falling].add(d)
	p.diagonals[rising].add(s)
	p.cols.add(c)
	p.rows.add(r)
	p.queens[r] ^= 1 << c
	p.search()
	p.tried[r] ^= 1 << c
}

// A tally tells which lines have at least one, two and three free cells.
type tally struct{ one, two, three uint64 }

func (t tally) with(lines uint64) tally {
	return tally{t.one | lines, t.two | t.one&lines, t.three | t.two&lines}
}

// choose returns a free cell on a line that has few. It fails if a line that
// lacks a queen has none. Diagonals that are 64 apart share a tally, which can only
// put that failure off.
func (p *placer) choose() (r, c int, ok bool) {
	var byCol, byRising, byFalling tally
	free, last, fewest := &p.free, p.worker.n-1, MaxN+1
	for m := p.rows.mask; m != 0; m &= m - 1 {
		i := lowest(m)
		cells := p.cols.mask & p.diagonals[rising].from(i) & p.diagonals[falling].from(last-i) &^ p.tried[i&63]
		free[i&63] = cells
		byCol = byCol.with(cells)
		byRising = byRising.with(bits.RotateLeft64(cells, i))
		byFalling = byFalling.with(bits.RotateLeft64(cells, last-i))
		if count := bits.OnesCount64(cells); count < fewest {
			r, fewest = i, count
		}
	}
	if fewest == 0 || byCol.one != p.cols.mask || byRising.one != p.diagonals[rising].folded() ||
		byFalling.one != p.diagonals[falling].folded() {
		return 0, 0, false
	}
	scarceCols, scarceRising, scarceFalling :=
		byCol.one&^byCol.two, byRising.one&^byRising.two, byFalling.one&^byFalling.two
	if scarceCols|scarceRising|scarceFalling == 0 && fewest > 2 {
		scarceCols, scarceRising, scarceFalling =
			byCol.one&^byCol.three, byRising.one&^byRising.three, byFalling.one&^byFalling.three
	}
	for i := range members(p.rows.mask) {
		scarce := scarceCols | bits.RotateLeft64(scarceRising, -i) | bits.RotateLeft64(scarceFalling, i-last)
		if cells := free[i] & scarce; cells != 0 {
			return i, lowest(cells), true
		}
	}
	return r, lowest(free[r]), true
}
