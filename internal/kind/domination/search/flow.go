package search

import "math/bits"

// A flow bounds the number of diagonals of one colour that cover a shape.
//
// Take the diagonals as the vertices of a bipartite graph, and each cell to cover
// as an edge from its rising diagonal to its falling one. Send units along the
// edges, at most two through any vertex. Every unit passes a vertex of any cover,
// so a flow of more than 4q units refutes q queens.
//
// The flow also counts lines that are still open. No diagonal meets the box's
// border more than twice, so at the root every cell of the border carries a unit.
// An open line has two such cells. Their units are on loan: they may be moved to
// cells to cover, but each cell owes one, which is due if its line gets a queen.
// Whichever lines turn out empty, each then adds two units to the balance.
//
// A node starts from its parent's flow, and seldom needs more than one augmenting path.
type flow struct {
	color   int
	balance int             // the units, less one for each open line's cell on the border
	room    [2]room         // by direction
	mates   [2][64][2]uint8 // for each diagonal, by direction, the other ends of its units

	// Once the flow is a maximum one, these are by direction the diagonals that are
	// in no minimum cut, and those that are in every one.
	off, on [2]uint64
}

// nowhere is the other end of a unit that does not flow. No box has such a diagonal.
const nowhere = 63

// A room tells which diagonals can take one more unit, and which two.
type room struct{ one, two uint64 }

func (r *room) take(diagonal uint8) {
	r.one &^= 1 << (diagonal & 63) &^ r.two
	r.two &^= 1 << (diagonal & 63)
}

func (r *room) free(diagonal uint8) {
	r.two |= 1 << (diagonal & 63) & r.one
	r.one |= 1 << (diagonal & 63)
}

// reset leaves no unit flowing.
func (f *flow) reset(b *box, color int) {
	*f = flow{color: color}
	for direction := range f.room {
		count := (b.diagonals() + 1 - b.diagonal(color, direction, 0)) / 2
		f.room[direction] = room{below(count), below(count)}
		for i := range count {
			f.mates[direction][i] = [2]uint8{nowhere, nowhere}
		}
	}
}

// rematch changes the other end of one of a diagonal's units.
func (f *flow) rematch(direction int, diagonal, from, to uint8) {
	if mates := &f.mates[direction][diagonal&63]; mates[0] == from {
		mates[0] = to
	} else {
		mates[1] = to
	}
}

func (f *flow) carries(p place) bool {
	mates := &f.mates[rising][p.rising&63]
	return mates[0] == p.falling || mates[1] == p.falling
}

// send puts a unit on a cell whose diagonals have room.
func (f *flow) send(p place) {
	f.room[rising].take(p.rising)
	f.room[falling].take(p.falling)
	f.rematch(rising, p.rising, nowhere, p.falling)
	f.rematch(falling, p.falling, nowhere, p.rising)
}

// withdraw undoes send.
func (f *flow) withdraw(p place) {
	f.room[rising].free(p.rising)
	f.room[falling].free(p.falling)
	f.rematch(rising, p.rising, p.falling, nowhere)
	f.rematch(falling, p.falling, p.rising, nowhere)
}

// A graph has the cells to cover.
type graph struct {
	*box
	cols uint64    // the empty ones
	rows [2]uint64 // likewise, in the order in which a diagonal of each direction meets them
}

// neighbors returns the diagonals that cross the given one in a cell to cover. A
// step along it changes x, y and the bit of the other diagonal by one each.
func (g *graph) neighbors(color, direction, bit int) uint64 {
	v := g.diagonal(color, direction, bit)
	shift := g.last[rows] - v
	return bits.RotateLeft64(g.cols&bits.RotateLeft64(g.rows[direction], -shift)&g.columns[v&127], shift>>1)
}

// maximize makes the flow a maximum one, unless its balance passes the limit first.
func (f *flow) maximize(g *graph, limit int) bool {
	unvisited := ^uint64(0)
	for starts := f.room[rising].one; starts != 0 && f.balance <= limit; {
		// What a failed attempt has visited leads to no room, now or later.
		s, before := uint8(lowest(starts)), unvisited
		next := g.neighbors(f.color, rising, int(s)) & unvisited
		if next != 0 && f.augment(g, s, nowhere, next, &unvisited) {
			f.room[rising].take(s)
			f.balance++
			starts &= f.room[rising].one
			unvisited = before
		} else {
			starts &= starts - 1
		}
	}
	f.on[falling] = ^unvisited
	return f.balance <= limit
}

// augment moves a unit of s from its old end to one of next. If none of them has
// room, it sends a unit that arrives there elsewhere, and takes its place.
func (f *flow) augment(g *graph, s, old uint8, next uint64, unvisited *uint64) bool {
	if withRoom := next & f.room[falling].one; withRoom != 0 {
		d := uint8(lowest(withRoom))
		f.room[falling].take(d)
		f.rematch(falling, d, nowhere, s)
		f.rematch(rising, s, old, d)
		return true
	}
	*unvisited &^= next
	for ; next != 0; next &= next - 1 {
		d := uint8(lowest(next))
		for i, other := range f.mates[falling][d&63] {
			further := g.neighbors(f.color, rising, int(other)) & *unvisited
			if further != 0 && f.augment(g, other, d, further, unvisited) {
				f.mates[falling][d&63][i] = s
				f.rematch(rising, s, old, d)
				return true
			}
		}
	}
	return false
}

// findCuts follows maximize, which has searched the residual graph from the rising
// side. It does so from the falling side: a diagonal with room is off, the
// neighbours of one that is off are on, and their mates are off.
func (f *flow) findCuts(g *graph) {
	f.off[rising] = f.room[rising].one | f.matesOf(falling, f.on[falling])
	var on, off uint64
	for fresh := f.room[falling].one; fresh != 0; {
		var reached uint64
		for d := range members(fresh) {
			reached |= g.neighbors(f.color, falling, d)
		}
		off |= fresh
		fresh = f.matesOf(rising, reached&^on) &^ off
		on |= reached
	}
	f.on[rising], f.off[falling] = on, off
}

func (f *flow) matesOf(direction int, diagonals uint64) (mates uint64) {
	for v := range members(diagonals) {
		pair := f.mates[direction][v&63]
		mates |= 1<<(pair[0]&63) | 1<<(pair[1]&63)
	}
	return mates
}
