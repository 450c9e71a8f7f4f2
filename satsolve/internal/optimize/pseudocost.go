package optimize

import (
	"cmp"
	"slices"
)

// chooseBranch returns the choice to try first. It is forced if the other has no
// cheaper model. If neither has, the variable is −1.
func (b *branchingSearch) chooseBranch(n *node, depth int) (c choice, forced bool) {
	const lookahead = 8 // candidates in a row that are no better
	type candidate struct {
		variable int32
		score    float64
	}
	lp := b.lp
	var candidates []candidate
	for _, v := range lp.basic {
		if x := lp.x[v]; lp.values[v] == open && tolerance < x && x < 1-tolerance {
			candidates = append(candidates, candidate{v, b.gains.score(v, x)})
		}
	}
	if len(candidates) == 0 {
		if b.round(); n.bound > b.most() {
			return choice{variable: -1}, false
		}
		return choice{variable: int32(slices.Index(lp.values, open))}, false
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	best := 0
	for i := 0; i < len(candidates) && i <= best+lookahead; i++ {
		if k := &candidates[i]; !b.gains.isKnown(k.variable) {
			if c, forced := b.probe(n, k.variable, depth); forced {
				return c, true
			}
			k.score = b.gains.score(k.variable, lp.x[k.variable])
		}
		if candidates[i].score > candidates[best].score {
			best = i
		}
	}
	if c.variable = candidates[best].variable; lp.x[c.variable] > 0.3 { // a 1 tends to imply more
		c.value = 1
	}
	return c, false
}

// probe tries both values for a few pivots, which is strong branching. If one has no
// cheaper model, it returns the other.
func (b *branchingSearch) probe(n *node, v int32, depth int) (c choice, forced bool) {
	const pivotsPerProbe = 15
	length := len(b.lp.trail)
	b.save(depth)
	for _, c := range [...]choice{{v, 0}, {v, 1}} {
		ok := b.try(n.child(c), pivotsPerProbe)
		b.lp.undo(length)
		if b.lp.copyBasis(&b.lp.basis, b.saved[depth]); !ok {
			return c.other(), true
		}
	}
	return c, false
}

// pseudocosts are the average gains in the bound from moving a variable by 1, down and
// up. Until a variable has them, both ways are tried before it is chosen (Achterberg,
// Koch and Martin, "Branching Rules Revisited", 2005).
type pseudocosts struct {
	of  [][2]average // by variable and value
	all average
}

type average struct{ mean, count float64 }

func (a *average) add(x float64) {
	a.count++
	a.mean += (x - a.mean) / a.count
}

func newPseudocosts(vars int) pseudocosts { return pseudocosts{of: make([][2]average, vars)} }

func (p *pseudocosts) note(c choice, gain float64) {
	p.of[c.variable][c.value].add(gain)
	p.all.add(gain)
}

func (p *pseudocosts) isKnown(v int32) bool { return p.of[v][0].count > 0 && p.of[v][1].count > 0 }

// score is the product of the gains to expect from a variable that is now at x.
func (p *pseudocosts) score(v int32, x float64) float64 {
	score := 1.0
	for value, share := range [...]float64{x, 1 - x} {
		gain := p.of[v][value]
		if gain.count == 0 {
			gain = p.all
		}
		score *= share * (gain.mean + 1e-3*p.all.mean + tolerance)
	}
	return score
}
