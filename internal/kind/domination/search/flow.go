package search

import "math/bits"

// A flow bounds the number of diagonals that cover a shape.
//
// Take the diagonals as the vertices of a bipartite graph, and each cell to
// cover as an edge from its rising diagonal to its falling one. Send units along
// the edges, at most two through any vertex. Every unit passes a vertex of any
// cover, so a flow of more than 4k units refutes k queens.
//
// The flow also counts lines that are still open. No diagonal meets the box's
// border more than twice, so every cell of the border can carry a unit. An open
// line has two such cells, and each keeps room for its unit on both its
// diagonals. Whichever lines turn out empty, each then adds two units.
//
// A decision only adds edges or frees room, so a node starts from its parent's flow.
type flow struct {
	units  int
	spread [2]uint64    // the empty lines: bit 2x for a column, 2(last−y) for a row
	room   [2]room      // by direction
	source [64][2]uint8 // for each falling diagonal, the rising ones that its units come from
}

// nowhere is the source of a unit that does not flow. No box has such a diagonal.
const nowhere = 63

// A room tells which diagonals can take one more unit, and which two.
type room struct{ one, two uint64 }

func (r *room) take(diagonals uint64) {
	r.one &^= diagonals &^ r.two
	r.two &^= diagonals
}

func (r *room) free(diagonals uint64) {
	r.two |= diagonals & r.one
	r.one |= diagonals
}

// reset leaves every inner line of the box open.
func (f *flow) reset(b *box) {
	all := uint64(1)<<(b.last[cols]+b.last[rows]+1) - 1
	*f = flow{room: [2]room{{all, all}, {all, all}}}
	for d := range f.source {
		f.source[d] = [2]uint8{nowhere, nowhere}
	}
	for axis, last := range b.last {
		f.spread[axis] = 1 | 1<<(2*last)
	}
	for _, l := range b.lines {
		s, d := b.ends(l)
		f.room[rising].take(1<<s[0] | 1<<s[1])
		f.room[falling].take(1<<d[0] | 1<<d[1])
	}
}

// ends returns the rising and the falling diagonals of a line's two border cells.
func (b *box) ends(l line) (s, d [2]uint) {
	at, right, bottom := uint(l.at), uint(b.last[cols]), uint(b.last[rows])
	if l.axis == cols {
		return [2]uint{at, at + bottom}, [2]uint{at + bottom, at}
	}
	return [2]uint{at, at + right}, [2]uint{bottom - at, bottom - at + right}
}

// occupy frees the room that an open line has kept.
func (f *flow) occupy(b *box, l line) {
	s, d := b.ends(l)
	f.room[rising].free(1<<s[0] | 1<<s[1])
	f.room[falling].free(1<<d[0] | 1<<d[1])
}

// vacate makes an open line empty. Its two units take the room that it has kept.
func (f *flow) vacate(b *box, l line) {
	s, d := b.ends(l)
	f.arrive(int(s[0]), int(d[0]))
	f.arrive(int(s[1]), int(d[1]))
	if l.axis == cols {
		f.spread[cols] |= 1 << (2 * l.at)
	} else {
		f.spread[rows] |= 1 << (2 * (b.last[rows] - l.at))
	}
}

// arrive records a new unit from s to d.
func (f *flow) arrive(s, d int) {
	f.source[d&63] = [2]uint8{uint8(s), f.source[d&63][0]}
	f.units++
}

// neighbors returns the falling diagonals that cross the rising diagonal s in a
// cell to cover. A step along s changes x and y by one and the falling diagonal
// by two, which is why the lines are kept at every other bit.
func (f *flow) neighbors(b *box, s int) uint64 {
	shift := b.last[rows] - s
	return bits.RotateLeft64(f.spread[cols], shift) & bits.RotateLeft64(f.spread[rows], -shift) & b.cross[s&63]
}

// staysWithin makes the flow a maximum one, unless it passes the limit first.
func (f *flow) staysWithin(b *box, limit int) bool {
	unvisited := ^uint64(0)
	for starts := f.room[rising].one; starts != 0 && f.units <= limit; {
		// What a failed attempt has visited leads to no room, now or later.
		s, before := lowest(starts), unvisited
		if next := f.neighbors(b, s) & unvisited; next != 0 && f.augment(b, s, next, &unvisited) {
			f.room[rising].take(1 << s)
			starts &= f.room[rising].one
			unvisited = before
		} else {
			starts &= starts - 1
		}
	}
	return f.units <= limit
}

// augment sends one more unit from s to one of next. If none of them has room,
// it sends a unit that arrives there elsewhere, and takes its place.
func (f *flow) augment(b *box, s int, next uint64, unvisited *uint64) bool {
	if withRoom := next & f.room[falling].one; withRoom != 0 {
		f.room[falling].take(withRoom & -withRoom)
		f.arrive(s, lowest(withRoom))
		return true
	}
	*unvisited &^= next
	for ; next != 0; next &= next - 1 {
		sources := &f.source[lowest(next)&63]
		for i, other := range sources {
			if further := f.neighbors(b, int(other)) & *unvisited; further != 0 && f.augment(b, int(other), further, unvisited) {
				sources[i] = uint8(s)
				return true
			}
		}
	}
	return false
}
