package search

import "math/bits"

// A budget says how many more units the two flows may get.
//
// The queens of one colour have room for four units each. So each colour's units
// are rounded up to a multiple of four. While lines must yet be empty whose two
// units may go to either colour, they are rounded to a multiple of two.
type budget struct {
	units [2]int // by colour: the balance, and what is sure to be added to it
	step  int    // of the rounding
	limit int    // of the rounded sum
}

// lacking returns how many more lines of an axis must be empty.
func (w *worker) lacking(nd *node, axis int) int {
	return max(w.n-w.k-bits.OnesCount64(nd.empty[axis]), 0)
}

func (w *worker) budget(nd *node) budget {
	b := budget{[2]int{nd.flows[0].balance, nd.flows[1].balance}, 4, 4 * w.k}
	for axis := range nd.empty {
		if lines := w.lacking(nd, axis); w.box.last[1-axis]%2 == 1 { // their ends differ in colour
			b.units[0], b.units[1] = b.units[0]+lines, b.units[1]+lines
		} else if lines > 0 {
			b.step, b.limit = 2, b.limit-2*lines
		}
	}
	if !w.uses(roundingBound) {
		b.step = 1
	}
	return b
}

// spare returns how many more units one colour may get, if the other gets so many.
func (b *budget) spare(color, others int) int {
	return b.limit - (b.units[1-color]+others+b.step-1)&-b.step - b.units[color]
}

// affordable returns a mask with a bit for each number of [units] that the flows may get.
func (b *budget) affordable() (mask uint64) {
	for dark := range 4 {
		mask |= below(min(max(b.spare(0, dark)+1, 0), 4)) << unitsOf(1, dark)
	}
	return mask
}

// propagate makes the decisions that are forced, and reports whether the node
// passes the bounds. If a line is still open, it returns one to branch on.
func (w *worker) propagate(nd *node, depth int) (branch line, ok bool) {
	for w.leaveEnoughEmpty(nd) && w.mayBeGreatest(nd) && w.withinFlowBound(nd) {
		branch, occupied, empty := w.lookAhead(nd, depth)
		if occupied == [2]uint64{} && empty == [2]uint64{} {
			return branch, true
		}
		for axis := range nd.open {
			if occupied[axis]&empty[axis] != 0 {
				return line{}, false
			}
			nd.decideAll(&w.box, axis, occupied[axis], false)
			nd.decideAll(&w.box, axis, empty[axis], true)
		}
	}
	return line{}, false
}

func (w *worker) withinFlowBound(nd *node) bool {
	if !w.uses(flowBound) {
		return true
	}
	g := nd.graph(&w.box)
	for color := range nd.flows {
		if b, f := w.budget(nd), &nd.flows[color]; !f.maximize(&g, f.balance+b.spare(color, 0)) {
			return false
		}
	}
	if nd.open != [2]uint64{} {
		nd.flows[0].findCuts(&g)
		nd.flows[1].findCuts(&g)
	}
	return true
}
