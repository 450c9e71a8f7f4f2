package satsolve

import (
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/refusal"
	"github.com/nqsat/nqsat/internal/sat/normal"
	"github.com/nqsat/nqsat/satsolve/internal/gophersat"
)

func isAuto(e encode.Encoding) bool { return e == "" || e == encode.Auto }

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
func (c *call) gophersatEncoding(f *encode.Formula) (encode.Encoding, error) {
	needsCNF := !isAuto(c.CardEncoding) || !isAuto(c.PBEncoding)
	if c.Encoding == encode.PB && needsCNF {
		return "", refusal.Unsupported("encoding pb keeps every constraint whole, so no encoding for at most k or for weighted sums applies")
	}
	if !isAuto(c.Encoding) || c.Proof != nil { // a proof is for the CNF that a file would hold
		return c.Encoding, nil
	}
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
	whole := weighted || counters > largestCounters || longest > longestCNF || c.Trace != nil && (longest > longestPairwise || counters > 0)
	switch {
	case whole && !needsCNF:
		return encode.PB, nil
	case longest > longestPairwise:
		return encode.Product, nil
	}
	return encode.Pairwise, nil
}
