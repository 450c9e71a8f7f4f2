package optimize

import (
	"container/heap"
	"math"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A branchingSearch is branch and bound, with bounds from the linear relaxation. It
// takes the open node of least bound, and searches depth first from there for a while.
type branchingSearch struct {
	*worker
	lp    *simplex
	queue queue
	last  lagrangian // of the last relaxation
	root  lagrangian // it fixes more variables as cheaper models are found
	gains pseudocosts

	saved     []*basis // by depth: where to go back to for a sibling
	nodesLeft int      // of this dive
	gaveUp    bool
}

// A node stands for the models that make its choice, and those of its ancestors.
type node struct {
	parent *node // nil for the root, which makes no choice
	choice
	bound    int64
	estimate float64 // the bound before it is rounded up
}

func (n *node) child(c choice) *node { return &node{n, c, n.bound, n.estimate} }

// Past these limits the search leaves the work to the others. They keep it to some 300 MB.
const (
	maxSize    = 2_000_000 // literals and variables
	maxTableau = 8_000_000 // entries
	maxNodes   = 500_000   // that are open
)

const (
	nodesPerDive  = 50
	pivotsPerNode = 1000
	stepsPerTick  = 30
	ticksPerTurn  = 10_000
)

func searchBranching(w *worker) {
	if w.size > maxSize {
		return
	}
	m := newMatrix(&w.Problem)
	if m == nil {
		return
	}
	b := &branchingSearch{worker: w, lp: newSimplex(m), gains: newPseudocosts(w.Vars)}
	if root := new(node); b.solveRoot(root) {
		b.queue = queue{root}
	}
	for len(b.queue) > 0 && b.goOn() && b.root.fix(m, b.most()) {
		n := heap.Pop(&b.queue).(*node)
		if b.prove(n.bound); n.bound > b.most() {
			break
		}
		b.lp.dropAssigned()
		length := len(m.trail)
		if b.nodesLeft = nodesPerDive; b.enter(n) {
			b.explore(n, 0)
		}
		m.undo(length)
	}
	if b.goOn() { // so no node was left undone
		b.conclude()
	}
}

// goOn ends a turn if that is due, and reports whether to go on. Once false, it stays so.
func (b *branchingSearch) goOn() bool {
	b.gaveUp = b.gaveUp || b.lp.size() > maxTableau || len(b.queue) > maxNodes
	if work := b.lp.steps / stepsPerTick; work > ticksPerTurn {
		b.lp.steps = 0
		b.spend(work)
	}
	return !b.gaveUp && b.running()
}

// most returns the greatest cost that is still of interest.
func (b *branchingSearch) most() int64 {
	if best := b.known().best; best != nil {
		return best.cost - 1
	}
	return int64(b.lp.total)
}

// solveRoot adds cuts for as long as they raise the bound. It reports false if there
// is no cheaper model.
func (b *branchingSearch) solveRoot(root *node) bool {
	const maxRounds, maxStalls, leastGain = 100, 3, 0.002
	m := b.lp.matrix
	stated, implied, stalls, first := len(m.rows), 0, 0, 0.0
	for round := 0; ; round++ {
		for ; implied < len(m.rows); implied++ {
			if !m.imply(&m.rows[implied]) {
				return false
			}
		}
		before := root.estimate
		if !m.propagate() || !b.relax(root, pivotsPerNode+20*len(m.rows)) {
			return false
		}
		b.prove(root.bound)
		b.root, b.root.reduced = b.last, slices.Clone(b.last.reduced)
		b.lp.dropLooseRows(stated)
		b.round()
		if stalls++; round == 0 {
			first, stalls = root.estimate, 0
		} else if root.estimate-before > leastGain*(before-first)+1e-3 {
			stalls = 0
		}
		if implied = len(m.rows); round == maxRounds || stalls == maxStalls || !b.goOn() {
			return true
		}
		b.lp.dropAssigned()
		for _, c := range b.lp.cuts(b.goOn) {
			m.add(c.entries, c.degree)
		}
	}
}

// relax raises the node's bound by the relaxation under the trail, and fixes what that
// allows. It reports false if there is no cheaper model.
func (b *branchingSearch) relax(n *node, pivots int) bool {
	most, m := b.most(), b.lp.matrix
	if !b.lp.solve(float64(most)+0.1, func() bool { pivots--; return pivots >= 0 && b.goOn() }) {
		if b.last.combine(m, b.lp.multipliers, false) && b.last.least > 0 {
			return false
		}
		b.lp.readMultipliers(b.lp.reduced, 1)
	}
	if !b.last.combine(m, b.lp.multipliers, true) {
		b.last.combine(m, nil, true)
	}
	n.bound, n.estimate = max(n.bound, b.last.bound()), math.Ldexp(float64(b.last.least), -b.last.shift)
	return n.bound <= most && b.last.fix(m, most)
}

// enter makes the choices of a node, and solves its relaxation.
func (b *branchingSearch) enter(n *node) bool {
	for a := n; a.parent != nil; a = a.parent {
		if !b.lp.assign(a.choice) {
			return false
		}
	}
	return b.lp.propagate() && b.relax(n, pivotsPerNode)
}

// explore goes depth first below a node whose relaxation is solved. Once the dive has
// had its nodes it only goes on down, and the siblings are queued.
func (b *branchingSearch) explore(n *node, depth int) {
	lp := b.lp
	for ok := true; ok && b.goOn(); ok = b.try(n, pivotsPerNode) {
		c, forced := b.chooseBranch(n, depth)
		if c.variable < 0 {
			return
		}
		if b.nodesLeft--; !forced && b.nodesLeft > 0 && (depth+2)*lp.size() < maxTableau {
			length := len(lp.trail)
			b.save(depth)
			if child := n.child(c); b.try(child, pivotsPerNode) {
				b.explore(child, depth+1)
			}
			if lp.undo(length); b.nodesLeft <= 0 {
				heap.Push(&b.queue, n.child(c.other()))
				return
			}
			lp.copyBasis(&lp.basis, b.saved[depth])
			c = c.other()
		} else if !forced {
			heap.Push(&b.queue, n.child(c.other()))
		}
		n = n.child(c)
	}
}

func (b *branchingSearch) save(depth int) {
	if depth == len(b.saved) {
		b.saved = append(b.saved, new(basis))
	}
	b.lp.copyBasis(b.saved[depth], &b.lp.basis)
}

// try is relax for a child, from the basis of its parent. It notes the gain.
func (b *branchingSearch) try(child *node, pivots int) bool {
	moved := b.lp.share(child.other())
	if !b.lp.choose(child.choice) {
		return false
	}
	ok := b.relax(child, pivots)
	if moved > tolerance {
		b.gains.note(child.choice, max(0, child.estimate-child.parent.estimate)/moved)
	}
	return ok
}

// round gives each open variable the value nearest to x, and offers the result if it is a model.
func (b *branchingSearch) round() {
	lp := b.lp
	defer lp.undo(len(lp.trail))
	for v, x := range lp.x {
		c := choice{int32(v), 0}
		if x > 0.5 {
			c.value = 1
		}
		if lp.values[v] == open && !lp.choose(c) {
			return
		}
	}
	b.offer(func(l encode.Lit) bool { return (lp.values[l.Var()-1] == 1) == (l > 0) })
}

// A queue is a heap of nodes.
type queue []*node

func (q queue) Len() int { return len(q) }

func (q queue) Less(i, j int) bool {
	return q[i].bound < q[j].bound || q[i].bound == q[j].bound && q[i].estimate < q[j].estimate
}

func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }

func (q *queue) Push(n any) { *q = append(*q, n.(*node)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
