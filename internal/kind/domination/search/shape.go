package search

import "math/bits"

// k queens leave at least n−k columns and n−k rows empty, and only diagonals can
// reach the cells in which those cross. The box is the least rectangle around
// these cells, and the shape says which lines of the box are empty.
//
// Whether a few diagonals cover a shape does not depend on where the box lies,
// nor on how it is turned. So the search goes through each shape once, and only
// layout.go asks for its place on the board.

// A box has its own coordinates x and y, from 0. Cell (x, y) lies on the rising
// diagonal x+y and the falling diagonal x−y+last[rows].
type box struct {
	last  [2]int     // the greatest x and y
	lines []line     // those to decide; the four on the border are empty
	cross [64]uint64 // the falling diagonals that cross each rising one inside the box
}

// A line is a column or row of a box.
type line struct{ axis, at int }

// reset lists the lines from the outside in. Those near the border cross in the
// corners, on short diagonals that few other cells share, so the bound grows early.
// If alternate, the odd lines are left out, and so stay occupied.
func (b *box) reset(span [2]int, alternate bool) {
	*b = box{last: [2]int{span[cols] - 1, span[rows] - 1}, lines: b.lines[:0]}
	for i := 1; i < MaxN/2; i++ {
		if alternate && i%2 == 1 {
			continue
		}
		for axis, last := range b.last {
			if i <= last-i {
				b.lines = append(b.lines, line{axis, i})
			}
			if i < last-i {
				b.lines = append(b.lines, line{axis, last - i})
			}
		}
	}
	for x := range span[cols] {
		for y := range span[rows] {
			b.cross[x+y] |= 1 << (x - y + b.last[rows])
		}
	}
}

// A node is a shape of which some lines are still open.
type node struct {
	empty, open [2]uint32 // by axis
	flow        flow
}

// root returns the node in which only the border is decided.
func (b *box) root() node {
	root := node{empty: [2]uint32{1 | 1<<b.last[cols], 1 | 1<<b.last[rows]}}
	for _, l := range b.lines {
		root.open[l.axis] |= 1 << l.at
	}
	root.flow.reset(b)
	return root
}

func (w *worker) searchBox() {
	w.box.reset(w.task.span, w.alternate)
	if w.nodes[0] = w.box.root(); w.withinFlowBound(&w.nodes[0]) {
		w.searchShapes(0)
	}
}

// searchShapes decides the line at the given depth, and all after it.
func (w *worker) searchShapes(depth int) {
	parent := &w.nodes[depth]
	if depth == len(w.box.lines) {
		w.searchCovers(parent)
		return
	}
	l, child := w.box.lines[depth], &w.nodes[depth+1]
	for empty := range uint32(2) {
		if depth < w.task.decided && empty != w.task.empty>>depth&1 {
			continue
		}
		if w.decide(child, parent, l, empty == 1) {
			w.searchShapes(depth + 1)
		}
	}
}

// decide makes child the parent with one more line decided, and reports whether
// it passes the bounds. Once an axis needs all its open lines empty, they are
// made so at once, which lets the flow see their cells.
func (w *worker) decide(child, parent *node, l line, empty bool) bool {
	*child = *parent
	vacated := uint32(1) << l.at
	if child.open[l.axis]&vacated == 0 {
		return empty
	}
	child.open[l.axis] &^= vacated
	if !empty {
		switch surplus := bits.OnesCount32(child.empty[l.axis]|child.open[l.axis]) - (w.n - w.k); {
		case surplus < 0:
			return false
		case surplus == 0:
			vacated, child.open[l.axis] = child.open[l.axis], 0
		default:
			vacated = 0
		}
		child.flow.occupy(&w.box, l)
	}
	child.empty[l.axis] |= vacated
	if !w.mayBeGreatest(child, l.axis) || !w.meter.Step(1) {
		return false
	}
	for at := range members(vacated) {
		child.flow.vacate(&w.box, line{l.axis, at})
	}
	return w.withinFlowBound(child)
}

// mayBeGreatest breaks the symmetry, after a decision on the given axis. Read as
// a number, the mask of empty lines must be no less than its mirror image, and in
// a square box that of the columns no less than that of the rows.
func (w *worker) mayBeGreatest(nd *node, axis int) bool {
	if !w.uses(symmetryBound) {
		return true
	}
	span := w.task.span
	return nd.empty[axis]|nd.open[axis] >= mirror(nd.empty[axis], span[axis]) &&
		(span[cols] != span[rows] || nd.empty[cols]|nd.open[cols] >= nd.empty[rows])
}

// withinFlowBound reports whether the 2k diagonals have room for the flow, and
// for two more units from each line that must yet be empty.
func (w *worker) withinFlowBound(nd *node) bool {
	if !w.uses(flowBound) {
		return true
	}
	toCome := max(w.n-w.k-bits.OnesCount32(nd.empty[cols]), 0) + max(w.n-w.k-bits.OnesCount32(nd.empty[rows]), 0)
	return nd.flow.staysWithin(&w.box, 4*w.k-2*toCome)
}
