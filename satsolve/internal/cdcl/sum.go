package cdcl

// A Sum is a linear constraint that is propagated whole, by a counter (Chai and
// Kuehlmann, "A Fast Pseudo-Boolean Constraint Solver", DAC 2003). Its slack is
// the weight that may still become false, so each heavier literal must be true.
// The clause that explains this is worked out only if a conflict needs it.
type Sum struct {
	slack     int64
	scanned   int32 // so many of the heaviest literals are known to be assigned
	index     int32 // in sums.all, or −1
	falsified []lit // in the order of the trail
	steps     []step
	weights   []int64 // descending, with a 0 at the end
	lits      []lit

	capacity       int64 // the slack before any of falsified
	plain          bool  // all weights are 1
	degree, wanted int64
	solver         *Solver
}

// A step goes with a falsified literal: its place in the sum, and scanned as it was before.
type step struct{ term, scanned int32 }

type term struct {
	sum    *Sum
	weight int64
	index  int32
}

const wordsPerTerm = 8 // what a term counts toward maxWords

type sums struct {
	terms     int
	all       []*Sum
	of        [][]term // by literal; nil until there is a sum
	counted   int      // the slacks have seen so much of the trail
	pending   []*Sum   // new, or with a new degree
	explained []lit    // a stack of explanations
}

func (t term) count(falsified lit) {
	c := t.sum
	c.slack -= t.weight
	c.falsified, c.steps = append(c.falsified, falsified), append(c.steps, step{t.index, c.scanned})
}

// countNext shows the sums the next literal of the trail.
func (s *Solver) countNext() bool {
	falsified, ok := s.trail[s.sums.counted].not(), true
	s.sums.counted++
	terms := s.sums.of[falsified]
	s.ticks += uint64(len(terms))
	for _, t := range terms {
		t.count(falsified)
		switch c := t.sum; {
		case !ok: // the rest are still counted, since uncount will add them back
		case c.slack < 0:
			s.conflict, ok = conflict{falsified, c.reason(t.index)}, false
		case c.slack < c.weights[c.scanned]:
			s.implyHeavy(c)
		}
	}
	return ok
}

func (c *Sum) reason(term int32) reason { return reason{bySum + ref(c.index), [1]lit{lit(term)}} }

func (s *Solver) implyHeavy(c *Sum) {
	i := c.scanned
	for ; c.weights[i] > c.slack; i++ {
		if l := c.lits[i]; s.values[l] == isOpen {
			s.assign(l, c.reason(i))
		}
	}
	s.ticks += uint64(i-c.scanned) >> 3
	c.scanned = i
}

// uncount takes the trail from start on out of the slacks.
func (s *Solver) uncount(start int) {
	for ; s.sums.counted > start; s.sums.counted-- {
		for _, t := range s.sums.of[s.trail[s.sums.counted-1].not()] {
			c := t.sum
			last := len(c.steps) - 1
			c.slack, c.scanned = c.slack+t.weight, c.steps[last].scanned
			c.falsified, c.steps = c.falsified[:last], c.steps[:last]
		}
	}
}

// forgetRoot, at the root, leaves what is false by now out of later explanations.
func (c *Sum) forgetRoot() { c.capacity, c.falsified, c.steps = c.slack, c.falsified[:0], c.steps[:0] }

// explainSum returns false literals that weigh too much for the implied one to
// be false as well. It takes the earliest that do, less any that can be spared.
func (s *Solver) explainSum(why *reason) []lit {
	c := s.sums.all[why.clause-bySum]
	if c.plain {
		return c.falsified[:c.capacity]
	}
	n, room := 0, c.capacity-c.weights[why.other[0]]
	for ; room >= 0; n++ {
		room -= c.weights[c.steps[n].term]
	}
	s.ticks += uint64(n) >> 2
	start := len(s.sums.explained)
	for i := n - 1; i >= 0; i-- {
		if weight := c.weights[c.steps[i].term]; room+weight < 0 {
			room += weight
		} else {
			s.sums.explained = append(s.sums.explained, c.falsified[i])
		}
	}
	return s.sums.explained[start:]
}
