package count

import ("math";"os";"strconv")

func envf(n string, d float64) float64 { if x, err := strconv.ParseFloat(os.Getenv(n), 64); err == nil { return x }; return d }
var kRed, kList, kPh, kDec, kGrow = envf("RED",100), envf("LIST",1000), envf("PH",0), envf("DEC",0.95), envf("GROW",100)
var kAct, kTD, kShort, kLong = envf("ACT", 1), envf("TD", 100), envf("SHORT", 0), envf("LONG", 1)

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
	trust := min(kTD*math.Exp(float64(d.vars)/float64(d.width+1))/float64(d.vars+1), 1e7)
	for v, rank := range d.rank {
		c.bonus[v] = trust * float64(d.ranks-rank) / float64(d.ranks+1)
	}
	return c
}

// choose returns a literal of the component, which is of a projected variable if it has any.
func (c *counter) choose(part component) lit {
	scale := kAct / c.bump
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
		w := 1.0
		if len(lits) > 2 {
			n := 0
			for _, l := range lits { n += int(1+c.value[l]) }
			w = kLong + kShort/float64(n*n)
		}
		for _, l := range lits {
			c.score[l.variable()] += w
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
