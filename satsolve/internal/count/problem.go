package count

import (
	"fmt"
	"math"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

// The limits keep every literal, and every offset into the clauses, within 32 bits.
const (
	maxVars = 1_000_000_000
	maxSize = 500_000_000 // literals and constraints together
)

// A Problem is a formula whose models are wanted. A search does not change it.
type Problem struct {
	// Vars is the number of variables, whether they occur in a constraint or not.
	Vars int

	// Projection lists, in any order, the variables that tell models apart.
	// Nil means all variables, and an empty slice none.
	Projection []encode.Lit

	clauses []encode.Lit // each ends in 0
	sums    []statedSum
	size    int
	err     error // the first fault in what was added, which a search returns
}

type statedSum struct {
	lits    []encode.Lit
	weights []int64
	degree  int64
}

// AddClause requires at least one of the literals to be true. They are copied, and may repeat.
func (p *Problem) AddClause(lits ...encode.Lit) {
	if p.admit(lits) {
		p.clauses = append(append(p.clauses, lits...), 0)
	}
}

// AddAtLeast requires the weights of the true literals to sum to at least degree.
// The variables must be distinct, and the weights positive, or nil if all are 1,
// as the normal form of a constraint has them. The slices are copied.
func (p *Problem) AddAtLeast(lits []encode.Lit, weights []int64, degree int64) {
	if weights != nil && len(weights) != len(lits) {
		p.err = fmt.Errorf("a sum has %d literals but %d weights", len(lits), len(weights))
	}
	if degree == 1 && weights == nil {
		p.AddClause(lits...)
		return
	}
	if degree <= 0 || !p.admit(lits) {
		return
	}
	capped := make([]int64, len(lits)) // weight beyond the degree makes no difference
	var total int64
	for i := range capped {
		capped[i] = 1
		if weights != nil {
			capped[i] = min(weights[i], degree)
		}
		if capped[i] <= 0 || capped[i] > math.MaxInt64-total {
			p.err = fmt.Errorf("the weights of a sum must be positive, and add up to at most %d", int64(math.MaxInt64))
			return
		}
		total += capped[i]
	}
	p.sums = append(p.sums, statedSum{slices.Clone(lits), capped, degree})
}

func (p *Problem) admit(lits []encode.Lit) bool {
	switch {
	case p.err != nil:
	case slices.Contains(lits, 0):
		p.err = p.check(0)
	case len(lits) >= maxSize-p.size:
		p.err = fmt.Errorf("the formula is %w to count: the limit is %d literals", board.ErrTooLarge, maxSize)
	default:
		p.size += len(lits) + 1
	}
	return p.err == nil
}

func (p *Problem) check(l encode.Lit) error {
	if l == 0 || int(l) > p.Vars || int(l) < -p.Vars {
		return fmt.Errorf("literal %d is not of the variables 1 to %d", l, p.Vars)
	}
	return nil
}
