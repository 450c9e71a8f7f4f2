package optimize

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A branchingSearch is branch and bound, with bounds from the linear relaxation. It
// takes the open node of least bound, and dives from there to a leaf.
type branchingSearch struct {
	*worker
	lp     *simplex
	queue  queue
	bound  lagrangian // of the last relaxation
	root   lagrangian // it fixes more variables as cheaper models are found
	gains  pseudocosts
	gaveUp bool
	left int
	saved []*basis
	probed basis

	nodes, pivots int
}

// A node stands for the models that make its choice, and those of its ancestors.
type node struct {
	parent *node // nil for the root, which makes no choice
	choice
	bound    int64
	estimate float64 // the parent's relaxation, which breaks ties
}

// Past these limits the search leaves the work to the others.
const (
	maxSize    = 2_000_000 // literals and variables
	maxTableau = 8_000_000 // entries
	maxNodes   = 500_000   // that are open
)

const stepsPerTick = 12

func searchBranching(w *worker) {
	if w.size > maxSize {
		return
	}
	m := newMatrix(&w.Problem)
	if m == nil {
		return
	}
	b := &branchingSearch{worker: w, lp: newSimplex(m), gains: newPseudocosts(w.Vars)}
	defer func() { logf("nodes %d pivots %d work %d open %d rows %d k %d cols %d", b.nodes, b.pivots, b.work, len(b.queue), len(m.rows), len(b.lp.basic), len(b.lp.nonbasic)) }()
	if root := new(node); b.solveRoot(root) {
		b.queue = queue{root}
	}
	for len(b.queue) > 0 && b.goOn() {
		n := heap.Pop(&b.queue).(*node)
		b.lagging = n.bound <= b.coreBound.Load()
		if b.raise(n.bound); !b.root.fix(m, b.most()) {
			b.queue = nil
			break
		}
		b.lp.dropAssigned()
		length := len(m.trail)
		b.dive(n)
		m.undo(length)
	}
	if b.goOn() {
		b.conclude()
	}
}

// goOn ends a turn, and reports whether there is to be another.
func (b *branchingSearch) goOn() bool {
	lp := b.lp
	b.gaveUp = b.gaveUp || len(lp.tableau)*len(lp.nonbasic) > maxTableau || len(b.queue) > maxNodes
	if work := lp.steps / stepsPerTick; work > 10_000 {
		lp.steps = 0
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

// solveRoot reports false if there is no cheaper model.
func (b *branchingSearch) solveRoot(root *node) bool {
	m := b.lp.matrix
	stated, from, stalls := len(m.rows), 0, 0
	var first float64
	for round := 0; ; round++ {
		for i := range m.rows[from:] {
			if !m.imply(&m.rows[from+i]) {
				return false
			}
		}
		before := root.estimate
		if !m.propagate() || !b.relax(root, math.MaxInt) {
			return false
		}
		b.raise(root.bound)
		b.root, b.root.reduced = b.bound, slices.Clone(b.bound.reduced)
		b.lp.dropLooseRows(stated)
		logf("root %.2f rows %d pivots %d", root.estimate, len(m.rows), b.pivots)
		if b.round(); round == 0 {
			first = root.estimate
		} else if root.estimate-before <= float64(kST)/1000*(before-first)+1e-3 {
			stalls++
		} else {
			stalls = 0
		}
		if from = len(m.rows); round >= kCuts || stalls == kB+3 || !b.goOn() {
			return true
		}
		b.lp.dropAssigned()
		for _, c := range b.lp.cuts() {
			m.add(c.entries, c.degree)
		}
	}
}

// relax raises the node's bound by the relaxation under the trail, and fixes what that
// allows. It reports false if there is no cheaper model.
func (b *branchingSearch) relax(n *node, pivots int) bool {
	most, m := b.most(), b.lp.matrix
	result := b.lp.solve(float64(most)+0.1, func() bool { pivots--; b.pivots++; return pivots >= 0 && b.goOn() })
	if result == infeasible {
		if b.bound.combine(m, b.lp.multipliers, false) && b.bound.least > 0 {
			return false
		}
		logf("false infeasible")
		b.lp.readMultipliers(b.lp.reduced, 1)
	}
	if !b.bound.combine(m, b.lp.multipliers, true) {
		b.bound.combine(m, nil, true)
	}
	n.bound, n.estimate = max(n.bound, b.bound.bound()), math.Ldexp(float64(b.bound.least), -b.bound.shift)
	return n.bound <= most && b.bound.fix(m, most)
}

const pivotsPerNode, pivotsPerProbe = 1000, 30

// dive makes the node's choices, and then goes down. It queues each sibling on the way.
func (b *branchingSearch) dive(n *node) {
	m := b.lp.matrix
	for a := n; a.parent != nil; a = a.parent {
		if !m.assign(a.choice) {
			return
		}
	}
	if b.left = kD; m.propagate() && b.relax(n, pivotsPerNode) {
		b.explore(n, 0)
	}
}

// explore goes depth first below a node whose relaxation is solved. Once the dive has
// had its share of nodes, it only goes on down, and queues the siblings.
func (b *branchingSearch) explore(n *node, depth int) {
	lp := b.lp
	for ok := true; ok && b.goOn(); b.nodes++ {
		c, share, forced := b.chooseBranch(n)
		if c.variable < 0 {
			return
		}
		child, sibling := &node{n, c, n.bound, n.estimate}, &node{n, c.other(), n.bound, n.estimate}
		if b.left--; !forced && b.left > 0 && (depth+1)*len(lp.tableau)*len(lp.nonbasic) < maxTableau {
			if depth == len(b.saved) {
				b.saved = append(b.saved, new(basis))
			}
			length := len(lp.trail)
			if lp.copyBasis(b.saved[depth], &lp.basis); b.try(child, share, pivotsPerNode) {
				b.explore(child, depth+1)
			}
			if lp.undo(length); b.left <= 0 {
				heap.Push(&b.queue, sibling)
				return
			}
			lp.copyBasis(&lp.basis, b.saved[depth])
			child, share = sibling, 1-share
		} else if !forced {
			heap.Push(&b.queue, sibling)
		}
		n, ok = child, b.try(child, share, pivotsPerNode)
	}
}

// try makes the choice of a child, which moves its variable by some share, and notes the gain.
func (b *branchingSearch) try(child *node, share float64, pivots int) bool {
	if !b.lp.choose(child.choice) {
		return false
	}
	ok := b.relax(child, pivots)
	if share > 0 {
		b.gains.note(child.choice, max(0, child.estimate-child.parent.estimate)/share)
	}
	return ok
}

type candidate struct {
	variable int32
	x, score float64
}

// chooseBranch returns the choice to dive by, and how far it moves its variable. It
// is forced if the other has no cheaper model. If neither has, the variable is −1.
func (b *branchingSearch) chooseBranch(n *node) (c choice, share float64, forced bool) {
	lp := b.lp
	var candidates []candidate
	for _, v := range lp.basic {
		if x := lp.x[v]; lp.values[v] == open && tolerance < x && x < 1-tolerance {
			candidates = append(candidates, candidate{v, x, b.gains.score(v, x)})
		}
	}
	if len(candidates) == 0 {
		b.round()
		if v := slices.Index(lp.values, open); n.bound <= b.most() {
			return choice{int32(v), 0}, 0, false
		}
		return choice{variable: -1}, 0, false
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	best, length := candidates[0], len(lp.trail)
	best.score = 0
	since := 0
	for _, k := range candidates {
		if since++; since > kL {
			break
		}
		if !b.gains.isReliable(k.variable) {
			lp.copyBasis(&b.probed, &lp.basis)
			for value, share := range [...]float64{k.x, 1 - k.x} {
				probe := node{n, choice{k.variable, int8(value)}, n.bound, n.estimate}
				ok := b.try(&probe, share, kP)
				lp.copyBasis(&lp.basis, &b.probed)
				if lp.undo(length); !ok {
					return probe.other(), 1 - share, true
				}
			}
			k.score = b.gains.score(k.variable, k.x)
		}
		if k.score > best.score {
			best, since = k, 0
		}
	}
	if best.x < 0.3 {
		return choice{best.variable, 0}, best.x, false
	}
	return choice{best.variable, 1}, 1 - best.x, false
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
func (q *queue) Push(n any)   { *q = append(*q, n.(*node)) }

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
