package count

import "math/big"

// countAlone sets count if the component is only "at least k of these n literals",
// all projected and unweighted. Branching on such a constraint would take n² steps or more.
func (c *counter) countAlone(part component, count *big.Int) bool {
	if len(part.constraints) != 1 {
		return false
	}
	k := int64(1)
	if id := part.constraints[0]; id >= c.clauses() {
		if k = c.state[id]; c.sums[id-c.clauses()].weights[0] != 1 {
			return false
		}
	}
	for _, v := range part.vars {
		if !c.projected[v] || c.weights != nil && c.weights[v] != nil {
			return false
		}
		for _, u := range c.partners[v] {
			if c.value[positive(u)] == unassigned {
				return false
			}
		}
	}
	c.search.used.binomials++
	if n := int64(len(part.vars)); k > n/2 {
		count.Set(c.subsets(n, n-k))
	} else {
		count.Sub(count.Lsh(big.NewInt(1), uint(n)), c.subsets(n, k-1))
	}
	return true
}

// subsets returns how many subsets of n things have at most k. If it is cancelled, the next step says so.
func (e *engine) subsets(n, k int64) *big.Int {
	total, binomial := big.NewInt(1), big.NewInt(1)
	for i := int64(0); i < k && e.ctx.Err() == nil; i++ {
		binomial.Quo(binomial.Mul(binomial, big.NewInt(n-i)), big.NewInt(i+1))
		total.Add(total, binomial)
	}
	return total
}
