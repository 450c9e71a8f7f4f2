package count

import "slices"

// A decomposition ranks the variables so that assigning those of rank 0 splits the
// formula about in half, those of rank 1 split the halves, and so on.
//
// It comes from a tree decomposition of the graph in which variables are
// neighbours if they share a constraint. A variable with the fewest neighbours is
// removed, and these become neighbours of each other, again and again. A variable
// and its last neighbours are a bag, which separates the subtrees around it.
type decomposition struct {
	rank  []int32 // by variable
	ranks int32   // above every rank
	vars  int     // how many have neighbours
	width int     // the size of the largest bag
}

func decompose(e *engine) decomposition {
	work := e.tuning.orderWork
	neighbours, ok := primalGraph(e, work/4)
	if !ok {
		return decomposition{}
	}
	d := decomposition{rank: make([]int32, len(neighbours))}
	queue := newHeap(len(neighbours))
	for v, list := range neighbours {
		queue.set(variable(v), -float64(len(list)))
		d.vars += min(len(list), 1)
	}
	var order, merged []variable
	for len(queue.items) > 0 && work > 0 && e.ctx.Err() == nil {
		v := queue.pop()
		order = append(order, v)
		d.width = max(d.width, len(neighbours[v])+1)
		for _, u := range neighbours[v] {
			merged = union(merged[:0], neighbours[u], neighbours[v], u, v)
			neighbours[u] = append(neighbours[u][:0], merged...)
			queue.set(u, -float64(len(merged)))
			work -= len(merged)
		}
	}
	d.width = max(d.width, len(queue.items)) // what there was no time for is one bag, of rank 0
	d.halve(order, neighbours)
	return d
}

// primalGraph returns the neighbours of each variable in ascending order, unless there are too many.
func primalGraph(e *engine, limit int) ([][]variable, bool) {
	neighbours := make([][]variable, len(e.names))
	var vars []variable
	for id := range e.constraints() {
		if id < e.clauses() && unassignedIn(e.litsOf(id), e.value) == 0 {
			continue
		}
		vars = vars[:0]
		for _, l := range e.litsOf(id) {
			if e.value[l] == unassigned {
				vars = append(vars, l.variable())
			}
		}
		if len(vars) > limit/max(len(vars), 1) {
			return nil, false
		}
		limit -= len(vars) * len(vars)
		for i, v := range vars {
			neighbours[v] = append(append(neighbours[v], vars[:i]...), vars[i+1:]...)
		}
	}
	for v, list := range neighbours {
		slices.Sort(list)
		neighbours[v] = slices.Compact(list)
	}
	return neighbours, true
}

// union appends the members of two ascending lists in ascending order, without u and v.
func union(to, a, b []variable, u, v variable) []variable {
	for len(a) > 0 || len(b) > 0 {
		var next variable
		switch {
		case len(b) == 0 || len(a) > 0 && a[0] < b[0]:
			next, a = a[0], a[1:]
		case len(a) == 0 || b[0] < a[0]:
			next, b = b[0], b[1:]
		default:
			next, a, b = a[0], a[1:], b[1:]
		}
		if next != u && next != v {
			to = append(to, next)
		}
	}
	return to
}

// halve cuts each tree at its centroid, round after round. A variable's rank is the
// first round that cuts a bag with it. Nodes are indexes into order, so parents follow their children.
func (d *decomposition) halve(order []variable, neighbours [][]variable) {
	const unranked = -1
	n := len(order)
	node := slices.Repeat([]int{n}, len(neighbours))
	for i, v := range order {
		node[v], d.rank[v] = i, unranked
	}
	parent := slices.Repeat([]int{n}, n) // n stands for none, and counts as cut
	for i, v := range order {
		for _, u := range neighbours[v] {
			parent[i] = min(parent[i], node[u])
		}
	}
	cut := append(make([]bool, n), true)
	for ; slices.Contains(cut, false); d.ranks++ {
		for _, i := range centroids(parent, cut) {
			cut[i] = true
			for _, v := range append(neighbours[order[i]], order[i]) {
				if d.rank[v] == unranked {
					d.rank[v] = d.ranks
				}
			}
		}
	}
}

// centroids returns, for each tree of uncut nodes, the lowest node whose subtree has more than half of them.
func centroids(parent []int, cut []bool) (nodes []int) {
	size, root := make([]int, len(cut)), make([]int, len(cut))
	for i, p := range parent {
		if !cut[i] {
			size[i]++
			size[p] += size[i]
		}
	}
	for i, p := range slices.Backward(parent) {
		if root[i] = i; !cut[p] {
			root[i] = root[p]
		}
	}
	found := make([]bool, len(cut))
	for i := range parent {
		if !cut[i] && !found[root[i]] && 2*size[i] > size[root[i]] {
			found[root[i]] = true
			nodes = append(nodes, i)
		}
	}
	return nodes
}
