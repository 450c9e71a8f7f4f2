package satsolve

import (
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/normal"
	"github.com/nqsat/nqsat/satsolve/internal/gophersat"
)

func isAuto(e encode.Encoding) bool { return e == "" || e == encode.Auto }

// namesSumEncoding reports whether the user has asked for clauses for some sort of sum.
func (c *call) namesSumEncoding() bool { return !isAuto(c.CardEncoding) || !isAuto(c.PBEncoding) }

// wholeIfAny returns PB if f has more than clauses, and its constraints may stay whole.
func (c *call) wholeIfAny(f *encode.Formula) encode.Encoding {
	for p := range partsOf(f) {
		if p.Shape != normal.Clause && !c.namesSumEncoding() {
			return encode.PB
		}
	}
	return encode.Auto
}

// The limits of Auto for CDCL. It takes constraints whole, but for small "at most k":
// their totalizers give it variables to learn about, which halves the time of hard proofs.
const (
	widestTotalizer   = 32        // the less of k and n − k
	largestTotalizers = 1_000_000 // the sum of n times that
)

// loadForCDCL is loadFor with those limits.
func (c *call) loadForCDCL(f *encode.Formula) (load, error) {
	l, err := c.loadFor(f, c.wholeIfAny)
	if err != nil || l.whole == nil || !isAuto(c.Encoding) || c.traces() {
		return l, err
	}
	width := func(p part) int64 { return min(p.Bound, int64(len(p.Lits))-p.Bound) }
	isWhole := func(p part) bool { return p.Shape != normal.Cardinality || width(p) > widestTotalizer }
	var small encode.Formula
	var size int64
	for p := range partsOf(f) {
		if isWhole(p) {
			continue
		}
		if size += width(p) * int64(len(p.Lits)); size > largestTotalizers {
			return l, nil
		}
		growTo(&small, f.Vars())
		state(&small, encode.Constraint{If: normal.AppendNegated(nil, p.Unless), Lits: p.Lits, Max: p.Bound})
	}
	if size > 0 {
		if l.cnf, err = small.CNF(encode.CNFOptions{CardEncoding: encode.Totalizer}); err == nil {
			l.whole = isWhole
			l.vars, l.clauses = l.cnf.Size()
		}
	}
	return l, err
}

// The limits of Auto for gophersat. Clauses prove more than whole constraints do,
// since they give it auxiliary variables to learn about, but they are slower to
// load and to propagate. For weighted sums they seldom pay.
const (
	longestPairwise = 16     // literals of an at-most-one
	longestCNF      = 32     // likewise
	largestCounters = 10_000 // the sum of n·k over the at-most-k-of-n constraints
)

// gophersatEncoding returns PB if gophersat is to take the constraints of f whole,
// and otherwise the at-most-one encoding of their CNF.
func (c *call) gophersatEncoding(f *encode.Formula) encode.Encoding {
	needsCNF := c.namesSumEncoding()
	var longest, counters int64
	weighted := false
	var buffer []encode.Lit
	for p := range partsOf(f) {
		switch n := int64(len(p.Lits)); {
		case p.Shape == normal.Clause:
		case p.Shape == normal.AtMostOne && len(p.Unless) == 0:
			longest = max(longest, n)
		default:
			_, weights, degree := p.AtLeast(&buffer)
			needsCNF = needsCNF || !gophersat.Fits(weights, degree)
			weighted = weighted || p.Shape == normal.Weighted
			counters += n * max(0, min(degree, n-degree))
		}
	}
	// A trace reads better without auxiliary variables.
	whole := weighted || counters > largestCounters || longest > longestCNF ||
		c.traces() && (longest > longestPairwise || counters > 0)
	switch {
	case whole && !needsCNF:
		return encode.PB
	case longest > longestPairwise:
		return encode.Product
	}
	return encode.Pairwise
}
