package count

import "math"

// A chooser picks the variable to branch on. Its score adds how often it occurs in
// the component and in recent conflicts (Sang, Beame and Kautz, "Heuristics for
// Fast Exact Model Counting", SAT 2005), and how early it splits the formula
// (Korhonen and Järvisalo, "Integrating Tree Decompositions into Decision
// Heuristics of Propositional Model Counters", CP 2021).
type chooser struct {
	bonus []float64 // by variable
	score []float64 // by variable: scratch
}

func newChooser(e *engine) chooser {
	n := len(e.names)
	c := chooser{make([]float64, n), make([]float64, n)}
	d := decompose(e)
	// The narrower the decomposition, the more closely it is followed.
	trust := min(100*math.Exp(float64(d.vars)/float64(d.width+1))/float64(d.vars+1), 1e7)
	for v, rank := range d.rank {
		c.bonus[v] = trust * float64(d.ranks-rank) / float64(d.ranks+1)
	}
	return c
}

// choose returns a literal of the component, which is of a projected variable if it has any.
func (c *counter) choose(part component) lit {
	scale := 1 / c.bump
	for _, v := range part.vars {
		c.score[v] = c.bonus[v] + c.order.score[v]*scale
	}
	for _, id := range part.constraints {
		lits := c.litsOf(id)
		if id >= c.clauses {
			s := &c.sums[id-c.clauses]
			for k, l := range lits {
				c.score[l.variable()] += float64(s.weights[k]) / float64(s.weights[0])
			}
			continue
		}
		for _, l := range lits {
			c.score[l.variable()]++
		}
	}
	best := part.vars[0]
	for _, v := range part.vars[1:] {
		if c.better(v, best) {
			best = v
		}
	}
	if c.projected[best] || c.phase[best] {
		return positive(best)
	}
	return positive(best).not()
}

// better breaks ties by number, because branching in a steady order meets the same components again.
func (c *counter) better(a, b variable) bool {
	if c.projected[a] != c.projected[b] {
		return c.projected[a]
	}
	return c.score[a] > c.score[b] || c.score[a] == c.score[b] && a < b
}
