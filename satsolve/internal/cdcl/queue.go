package cdcl

import "math"

// A queue orders variables by their last conflict: variable move-to-front (Biere
// and Fröhlich, "Evaluating CDCL Variable Scoring Schemes", SAT 2015). It is a
// ring through variable 0, whose next is the oldest.
type queue struct {
	links  []link
	stamp  uint32 // of the newest
	search uint32 // all that are newer than this variable are assigned
}

type link struct {
	older, newer uint32
	stamp        uint32 // 0 outside the queue
}

func (q *queue) newest() uint32 { return q.links[0].older }

func (q *queue) remove(v uint32) {
	if l := q.links[v]; l.stamp != 0 {
		q.links[l.older].newer, q.links[l.newer].older = l.newer, l.older
		if q.links[v].stamp = 0; q.search == v {
			q.search = l.older
		}
	}
}

// moveToFront leaves it to the caller to mend q.search if v is open.
func (q *queue) moveToFront(v uint32) {
	q.remove(v)
	if q.stamp == math.MaxUint32 {
		q.stamp = 0
		for u := q.links[0].newer; u != 0; u = q.links[u].newer {
			q.stamp++
			q.links[u].stamp = q.stamp
		}
	}
	q.stamp++
	last := q.newest()
	q.links[v] = link{older: last, stamp: q.stamp}
	q.links[last].newer, q.links[0].older = v, v
}

func (q *queue) reopen(lits []lit) {
	links, search := q.links, q.search
	newest := links[search].stamp
	for _, l := range lits {
		if stamp := links[l.variable()].stamp; stamp > newest {
			search, newest = l.variable(), stamp
		}
	}
	q.search = search
}
