package count

import "math"

// A chooser picks the variable to branch on. Its score adds how much it occurs in
// the component and in recent conflicts (Sang, Beame and Kautz, "Heuristics for
// Fast Exact Model Counting", SAT 2005), and how early it splits the formula
// (Korhonen and Järvisalo, "Integrating Tree Decompositions into Decision
// Heuristics of Propositional Model Counters", CP 2021).
type chooser struct {
	bonus    []float64 // by variable: its score from the decomposition
	wide     bool      // the decomposition is too wide to be of use
	failures float64   // the share of recent branches that ended in a conflict
}

// What each thing adds to a score.
const (
	perBinary      = 1
	perClause      = 20   // divided by the square of its unassigned literals
	perDenseClause = 1000 // the same, in a dense search
	perSumPlace    = 100  // for each literal after it in a sum: in a steady order, the same needs recur
	perConflict    = 5    // for the latest one; older ones fade
)

func newChooser(e *engine) chooser {
	c := chooser{bonus: make([]float64, len(e.names))}
	d := decompose(e)
	// The narrower the decomposition, the more closely it is followed.
	trust := min(300*math.Exp(float64(d.vars)/float64(d.width+1))/float64(d.vars+1), 1e7)
	if c.wide = float64(d.width) > 0.6*float64(d.vars); c.wide {
		return c
	}
	for v, rank := range d.rank {
		c.bonus[v] = trust * float64(d.ranks-rank) / float64(d.ranks+1)
	}
	return c
}

func (c *counter) noteBranch(failed bool) {
	share := 0.0
	if failed {
		share = 1
	}
	c.failures += (share - c.failures) / c.tuning.failureWindow
}

// tight tells whether many branches fail, as in a puzzle.
func (c *chooser) tight() bool { return c.failures > 0.28 }

// dense tells whether splits are rare. Then it pays to branch on the shortest clause: a
// failure shows soonest there, and the search settles one clause before it starts on the next.
func (c *chooser) dense() bool { return c.wide || c.tight() }

// choose returns a literal of the component, which is of a projected variable if it has any.
func (c *counter) choose(part component) lit {
	scale := perConflict / c.bump
	best, highest := part.vars[0], math.Inf(-1)
	for _, v := range part.vars {
		score := c.bonus[v] + c.presence[v] + c.activity[v]*scale
		// Ties go by number, because branching in a steady order meets the same components again.
		better := score > highest || score == highest && v < best
		if c.projected[v] != c.projected[best] {
			better = c.projected[v]
		}
		if better {
			best, highest = v, score
		}
	}
	if c.projected[best] || c.phase[best] {
		return positive(best)
	}
	return positive(best).not()
}
