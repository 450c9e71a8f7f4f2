package count

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A sample is a problem in a form that tests can read, shrink and print.
type sample struct {
	vars       int
	rows       []row
	projection []encode.Lit
	weights    map[encode.Lit]string
}

// A row says that the weights of its true literals reach the degree. Nil weights are all 1.
type row struct {
	lits    []encode.Lit
	weights []int64
	degree  int64
}

func clause(lits ...encode.Lit) row { return row{lits, nil, 1} }

func (r row) weight(i int) int64 {
	if r.weights == nil {
		return 1
	}
	return r.weights[i]
}

func (s sample) problem() *Problem {
	p := &Problem{Vars: s.vars, Projection: s.projection}
	for _, r := range s.rows {
		p.AddAtLeast(r.lits, r.weights, r.degree)
	}
	return p
}

func (s sample) rationals() map[encode.Lit]*big.Rat {
	weights := map[encode.Lit]*big.Rat{}
	for l, text := range s.weights {
		weights[l], _ = new(big.Rat).SetString(text)
	}
	return weights
}

// A source draws formulas.
type source struct{ *rand.Rand }

func newSource(seed int) source { return source{rand.New(rand.NewPCG(uint64(seed), 1850))} }

func (r source) signed(v encode.Lit) encode.Lit { return v * encode.Lit(1-2*r.IntN(2)) }

// lits returns literals of up to n distinct variables from the pool.
func (r source) lits(pool []encode.Lit, n int) (lits []encode.Lit) {
	for _, i := range r.Perm(len(pool))[:min(n, len(pool))] {
		lits = append(lits, r.signed(pool[i]))
	}
	return lits
}

// sample returns blocks of constraints that share a few variables, so that assigning those splits it.
// The density is about the number of constraints for each variable.
func (r source) sample(vars int, density float64) sample {
	s := sample{vars: vars}
	var names []encode.Lit
	for _, v := range r.Perm(vars) {
		names = append(names, encode.Lit(v+1))
	}
	shared, blocks, mixed := r.IntN(vars/4+1), 1+r.IntN(4), r.IntN(2) == 0
	for block := range slices.Chunk(names[shared:], vars/blocks+1) {
		pool := slices.Concat(names[:shared], block)
		for range int(density * float64(len(block))) {
			s.rows = append(s.rows, r.rows(pool, mixed)...)
		}
	}
	if r.IntN(2) == 0 {
		s.projection = append([]encode.Lit{}, r.lits(names, r.IntN(vars+1))...)
	}
	s.weights = map[encode.Lit]string{}
	for range r.IntN(2*vars + 1) {
		choices := []string{"0", "1", "-1", "0.3", "0.7", "2/3", "5", "-1/7", "1e20"}
		s.weights[r.signed(names[r.IntN(vars)])] = choices[r.IntN(len(choices))]
	}
	return s
}

func (r source) rows(pool []encode.Lit, mixed bool) []row {
	switch kind := r.IntN(100); {
	case !mixed || kind >= 25:
		return []row{clause(r.lits(pool, 3+r.IntN(5)/4)...)}
	case kind < 1:
		return []row{clause(r.lits(pool, 1)...)}
	case kind < 7:
		return []row{clause(r.lits(pool, 2)...)}
	case kind < 9: // literals may repeat or oppose each other
		return []row{clause(slices.Concat(r.lits(pool, 2), r.lits(pool, 2))...)}
	case kind < 13: // an AND gate, or an equivalence
		lits := r.lits(pool, 2+r.IntN(2))
		rows := []row{clause(lits...)}
		for _, l := range lits[1:] {
			rows = append(rows, clause(-lits[0], -l))
		}
		return rows
	case kind < 15: // at most one is false
		lits := r.lits(pool, 3+r.IntN(3))
		return []row{{lits, nil, int64(len(lits) - 1)}}
	case kind < 19:
		lits := r.lits(pool, 4+r.IntN(6))
		return []row{{lits, nil, int64(r.IntN(len(lits)/2 + 2))}}
	}
	sum := row{lits: r.lits(pool, 3+r.IntN(7))}
	scale := int64(1) << (50 * r.IntN(2))
	for range sum.lits {
		w := scale + r.Int64N(9*scale)
		sum.weights, sum.degree = append(sum.weights, w), sum.degree+r.Int64N(w)
	}
	return []row{sum}
}

// tuned returns a search in which every technique starts early, or is left out.
func (r source) tuned() *Search {
	pick := func(choices ...int) int { return choices[r.IntN(len(choices))] }
	return &Search{CacheBytes: pick(0, 1, 300, 2000), tuning: &tuning{
		reduceEvery: int64(pick(0, 2, 100)), restartEvery: int64(pick(1, 4)), modeLength: int64(pick(1, 1000)),
		pairwiseUpTo: pick(0, 32),
		listUpTo:     int64(pick(0, 0, 0, 150, 5000)), orderWork: pick(0, 40, 1000, 1e6),
		failureWindow: float64(pick(2, 1024)), productWords: pick(0, 64),
		eliminateWork: pick(0, 0, 500, 1e6), simplifyWork: int64(pick(0, 300, 1e6)),
	}}
}
