package optimize

// pseudocosts are the average gains in the bound from moving a variable by 1, down and
// up. Until a variable has a few, both ways are tried before it is chosen (Achterberg,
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

func (p *pseudocosts) isReliable(v int32) bool {
	return min(p.of[v][0].count, p.of[v][1].count) >= float64(kRel)
}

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
