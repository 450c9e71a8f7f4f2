package search

import "math/bits"

// The minimum cuts of the flows tell what a decision would cost, without trying it.
// An empty line adds a unit if it brings a cell whose diagonals are both off. An
// occupied line adds one if it frees a diagonal that is on, or owes a unit that has
// been moved. Where the queens cannot afford one choice, the other is forced.
//
// Each choice also gets a weight, which guesses how much it narrows the search. The
// terms of the weights are tuned, and have no say in the answer.

// outerLines is how many decisions go from the outside in, whatever they weigh. They
// break the symmetry early, and their lines cross in the corners, on short diagonals
// that few other cells share.
const outerLines = 8

// units holds up to three units of each colour, in two bits each.
type units uint

func unitsOf(color, count int) units { return units(count) << (color & 1 * 2) }

// lookAhead returns the lines that must be occupied and those that must be empty,
// by axis, and the line whose two choices weigh most.
func (w *worker) lookAhead(nd *node, depth int) (branch line, occupied, empty [2]uint64) {
	var tooMany uint64
	if b := w.budget(nd); w.uses(flowBound) && w.uses(forcingBound) {
		tooMany = ^b.affordable()
	}
	best := 0
	for axis, open := range nd.open {
		crossing := w.crossing(nd, axis)
		for ; open != 0; open &= open - 1 {
			at := lowest(open)
			ifEmpty, emptyWeight := crossing.costIfEmpty(at)
			ifOccupied, occupiedWeight := nd.costIfOccupied(&w.box.ends[axis][at])
			occupied[axis] |= open & -open & -(tooMany >> (ifEmpty & 63) & 1)
			empty[axis] |= open & -open & -(tooMany >> (ifOccupied & 63) & 1)
			score := MaxN - min(at, w.box.last[axis]-at)
			if depth >= outerLines {
				score += emptyWeight * occupiedWeight / 10
			}
			if score > best {
				branch, best = line{axis, at}, score
			}
		}
	}
	return branch, occupied, empty
}

// costIfOccupied returns the units that a queen on the line adds at least.
func (nd *node) costIfOccupied(ends *[2]place) (_ units, weight int) {
	var owed, rerouted units // two units of one colour might need the same path, so they count as one
	for i := range ends {
		end := &ends[i]
		f, s, d := &nd.flows[end.color&1], end.rising&63, end.falling&63
		mates := &f.mates[rising][s]
		isMoved := min(int(mates[0]^d)*int(mates[1]^d), 1)
		isOn := int((f.on[rising]>>s|f.on[falling]>>d)&1) &^ isMoved
		owed += unitsOf(int(end.color), isMoved)
		rerouted |= unitsOf(int(end.color), isOn)
		weight += 10*(isMoved+isOn) + 3*int(^f.off[rising]>>s&1+^f.off[falling]>>d&1)
	}
	return owed + rerouted, 10 + weight
}

// A crossing has what is needed to see the cells that any line of one axis would add.
type crossing struct {
	lines    [2]uint64    // the empty ones of the other axis, as in [node.byParity]
	off      [2][2]uint64 // by colour and direction; the falling ones are arranged to move as the rising ones
	origin   int          // see costIfEmpty
	length   int          // from one end of a line to the other
	isEnough bool         // the axis has its empty lines, so the budget does not hold another
}

func (w *worker) crossing(nd *node, axis int) crossing {
	c := crossing{
		lines: nd.byParity[1-axis], off: [2][2]uint64{nd.flows[0].off, nd.flows[1].off},
		origin: w.box.last[rows], length: w.box.last[1-axis], isEnough: w.lacking(nd, axis) == 0,
	}
	if axis == cols { // down a column the falling diagonals decrease, so diagonal v becomes 127−v
		c.off[0][falling], c.off[1][falling] = bits.Reverse64(c.off[0][falling]), bits.Reverse64(c.off[1][falling])
		c.origin = 127 - c.origin
	}
	return c
}

// costIfEmpty returns the units that an empty line adds at least, beyond those in the
// budget. It meets the empty line j on the diagonals j+at and j−at+origin.
func (c *crossing) costIfEmpty(at int) (added units, weight int) {
	var bothOff, eitherOff int
	for color := range c.off {
		j := (at + color) & 1
		risings := c.lines[j] & (c.off[color][rising] >> ((j + at) >> 1 & 63))
		fallings := c.lines[j] & bits.RotateLeft64(c.off[color][falling], -((j-at+c.origin)>>1))
		cells := bits.OnesCount64(risings & fallings)
		added += unitsOf(color, min(cells, 1))
		bothOff, eitherOff = bothOff+cells, eitherOff+bits.OnesCount64(risings)+bits.OnesCount64(fallings)
	}
	if c.isEnough {
		added += unitsOf(at, 1) + unitsOf(at+c.length, 1)
		bothOff += 2
	}
	return added, 30 + 100*min(bothOff, 4) + 3*eitherOff
}
