package cdcl

import "github.com/nqsat/nqsat/encode"

// An order says which variable to decide next: one from recent conflicts. The
// focused mode takes the queue, which follows the very last conflicts. The stable
// mode takes the heap, whose scores (VSIDS) remember longer.
type order struct {
	stable    bool
	queue     queue
	heap      heap
	increment float64 // it grows, which is as if all scores decayed
	shuffle   bool    // new variables come in a random order
}

const scoreDecay = 0.95

// enqueueFrom adds the variables from first on. The caller's last comes first,
// since an encoding tends to define its outputs last.
func (s *Solver) enqueueFrom(first uint32) {
	o, n := &s.order, len(s.variables)
	o.queue.links = extended(o.queue.links, n)
	o.heap.extend(n)
	o.increment = max(o.increment, 1)
	keys := s.sorter.keys[:0]
	for v := first; int(v) < n; v++ {
		rank := uint32(s.variables[v].external)
		if o.shuffle {
			rank = s.random.Uint32()
		}
		keys = append(keys, pair(rank, v))
		s.phases.saved[v] = s.firstPhase(v)
	}
	for _, key := range s.sorter.sort(keys) {
		o.add(uint32(key))
		o.heap.setScore(uint32(key), 1-1/float64(o.queue.stamp))
	}
}

func (o *order) add(v uint32) {
	o.queue.moveToFront(v)
	o.queue.search = v
	if o.stable {
		o.heap.push(v)
	}
}

// Promote makes the literals' variables the next to be decided, in this order,
// until conflicts bring others forward.
func (s *Solver) Promote(lits ...encode.Lit) {
	s.Freeze(lits...)
	s.activate()
	s.backtrack(0)
	o := &s.order
	for i := len(lits) - 1; i >= 0; i-- {
		v := s.imported(lits[i]).variable()
		o.add(v)
		o.heap.setScore(v, o.increment*(2-float64(i)/float64(len(lits)))/(1-scoreDecay))
	}
}

// bump brings forward the variables of a conflict, which are all assigned.
func (o *order) bump(variables []uint32, sorter *sorter) {
	if !o.stable {
		keys := sorter.keys[:0]
		for _, v := range variables {
			keys = append(keys, pair(o.queue.links[v].stamp, v))
		}
		for _, key := range sorter.sort(keys) { // they keep their order
			o.queue.moveToFront(uint32(key))
		}
		return
	}
	for _, v := range variables {
		o.heap.setScore(v, o.heap.scores[v]+o.increment)
	}
	if o.increment /= scoreDecay; o.increment > 1e150 {
		for v := range o.heap.scores {
			o.heap.scores[v] /= o.increment
		}
		o.increment = 1
	}
}

// reopen takes note of literals that are no longer assigned.
func (o *order) reopen(lits []lit) {
	if !o.stable {
		o.queue.reopen(lits)
		return
	}
	for _, l := range lits {
		if o.heap.places[l.variable()] == 0 {
			o.heap.push(l.variable())
		}
	}
}

func (o *order) precedes(u, v uint32) bool {
	if o.stable {
		return o.heap.scores[u] > o.heap.scores[v]
	}
	return o.queue.links[u].stamp > o.queue.links[v].stamp
}

// isComplete reports whether no variable is left to decide.
func (s *Solver) isComplete() bool { return len(s.trail)+s.removed.count == len(s.variables)-1 }

// nextVariable returns the first active variable. There must be one.
func (s *Solver) nextVariable() uint32 {
	if h := &s.order.heap; s.order.stable {
		for !s.isActive(h.top()) {
			h.pop()
			s.ticks++
		}
		return h.top()
	}
	q := &s.order.queue
	v := q.search
	for s.values[positive(v)] != isOpen {
		v = q.links[v].older
	}
	q.search = v
	return v
}

// setMode brings the order that was not in use up to date.
func (s *Solver) setMode(stable bool) {
	o := &s.order
	o.stable, o.queue.search = stable, o.queue.newest()
	for v := o.queue.newest(); stable && v != 0; v = o.queue.links[v].older {
		o.heap.push(v)
	}
}
