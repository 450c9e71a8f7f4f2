package search

import "math/bits"

// k queens leave at least n−k columns and n−k rows empty, and only diagonals can
// reach the cells in which those cross. The box is the least rectangle around
// these cells, and the shape says which lines of the box are empty.
//
// Whether a few diagonals cover a shape does not depend on where the box lies,
// nor on how it is turned. So the search goes through each shape once, and only
// layout.go asks for its place on the board.

// A node is a shape of which some lines are still open.
type node struct {
	empty, open [2]uint64    // by axis
	byParity    [2][2]uint64 // the empty lines again: line 2i+p is bit i of [axis][p]
	flows       [2]flow      // by colour
}

// root returns the node in which only the border is decided.
func (b *box) root() (nd node) {
	for color := range nd.flows {
		nd.flows[color].reset(b, color)
	}
	for axis, last := range b.last {
		nd.open[axis] = below(last) &^ 1
		nd.markEmpty(line{axis, 0})
		nd.markEmpty(line{axis, last})
		for _, ends := range b.ends[axis][1:last] {
			nd.flows[ends[0].color].send(ends[0])
			nd.flows[ends[1].color].send(ends[1])
		}
		for _, corner := range b.ends[cols][axis*b.last[cols]] {
			nd.flows[corner.color].send(corner)
			nd.flows[corner.color].balance++
		}
	}
	return nd
}

func (nd *node) markEmpty(l line) {
	nd.empty[l.axis] |= 1 << l.at
	nd.byParity[l.axis][l.at&1] |= 1 << (l.at / 2)
}

// decide makes an open line empty or occupied. Either way, its cells on the border
// owe nothing more: the one kind keeps its units, and the other gives back what it has.
func (nd *node) decide(b *box, l line, empty bool) {
	nd.open[l.axis] &^= 1 << l.at
	if empty {
		nd.markEmpty(l)
	}
	for _, end := range b.ends[l.axis][l.at] {
		if f := &nd.flows[end.color]; !empty && f.carries(end) {
			f.withdraw(end)
		} else {
			f.balance++
		}
	}
}

func (nd *node) decideAll(b *box, axis int, lines uint64, empty bool) {
	for at := range members(lines) {
		nd.decide(b, line{axis, at}, empty)
	}
}

func (nd *node) graph(b *box) graph {
	return graph{b, nd.empty[cols], [2]uint64{mirror(nd.empty[rows], b.last[rows]+1), nd.empty[rows]}}
}

// searchBox calls visit with each shape of the task that passes the bounds.
func (w *worker) searchBox(visit func(*node)) {
	w.box.reset(w.task.span)
	w.nodes = append(w.nodes[:0], w.box.root())
	depth := 0
	for l := range w.box.inwards {
		if w.alternate && l.at%2 == 1 {
			w.nodes[0].decide(&w.box, l, false)
		} else if depth < w.task.decided {
			w.nodes[0].decide(&w.box, l, w.task.empty>>depth&1 == 1)
			depth++
		}
	}
	w.searchShapes(depth, visit)
}

// searchShapes searches below the last of the worker's nodes, and removes it.
func (w *worker) searchShapes(depth int, visit func(*node)) {
	top := len(w.nodes) - 1
	for ; w.meter.Step(1); depth++ {
		nd := &w.nodes[top]
		l, ok := w.propagate(nd, depth)
		if !ok {
			break
		}
		if nd.open == [2]uint64{} {
			visit(nd)
			break
		}
		w.nodes = append(w.nodes, *nd)
		w.nodes[top+1].decide(&w.box, l, false)
		w.searchShapes(depth+1, visit)
		w.nodes[top].decide(&w.box, l, true)
	}
	w.nodes = w.nodes[:top]
}

// leaveEnoughEmpty fails if an axis has too few lines left, and makes them empty
// if it needs them all.
func (w *worker) leaveEnoughEmpty(nd *node) bool {
	for axis, open := range nd.open {
		switch surplus := bits.OnesCount64(nd.empty[axis]|open) - (w.n - w.k); {
		case surplus < 0:
			return false
		case surplus == 0:
			nd.decideAll(&w.box, axis, open, true)
		}
	}
	return true
}

// mayBeGreatest breaks the symmetry. Read as a number, each axis's mask of empty
// lines must be no less than its mirror image, and in a square box that of the
// columns no less than that of the rows.
func (w *worker) mayBeGreatest(nd *node) bool {
	span, most := w.task.span, [2]uint64{nd.empty[cols] | nd.open[cols], nd.empty[rows] | nd.open[rows]}
	return !w.uses(symmetryBound) ||
		most[cols] >= mirror(nd.empty[cols], span[cols]) && most[rows] >= mirror(nd.empty[rows], span[rows]) &&
			(span[cols] != span[rows] || most[cols] >= nd.empty[rows])
}
