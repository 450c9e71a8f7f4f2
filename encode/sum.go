package encode

import (
	"fmt"
	"math"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/sat/normal"
)

// A Term adds its weight to a sum when its literal is true, and otherwise 0.
type Term struct {
	Weight int64
	Lit    Lit
}

// A sum is what a constraint of kindSum has beside its literals.
type sum struct {
	conditions []Lit
	weights    []int64 // nil if all are 1
	min, max   int64
}

type objective struct {
	stated    bool
	terms     []Term
	magnitude int64 // the sum of the absolute weights
}

var errOverflow = fmt.Errorf("the weights are %w: their sum would overflow the limit of %d", board.ErrTooLarge,
	int64(math.MaxInt64))

// AtMost requires at most k of the literals to be true. Here, and in every
// other sum, a literal listed twice counts twice.
func (f *Formula) AtMost(k int, lits ...Lit) { f.addSum(lits, nil, math.MinInt64, int64(k)) }

// AtLeast requires at least k of the literals to be true.
func (f *Formula) AtLeast(k int, lits ...Lit) { f.addSum(lits, nil, int64(k), math.MaxInt64) }

// Exactly requires exactly k of the literals to be true.
func (f *Formula) Exactly(k int, lits ...Lit) { f.addSum(lits, nil, int64(k), int64(k)) }

// Linear requires the sum of the terms to be from least to most. To leave a side
// open, give [math.MinInt64] or [math.MaxInt64].
//
// The weights may have any sign. Their absolute values, taken once more for each
// condition of [Formula.If], must have a sum that fits in an int64; if not,
// [Formula.Err] says so.
func (f *Formula) Linear(terms []Term, least, most int64) {
	magnitude, fits := addMagnitudes(0, terms)
	if f.err == nil && (!fits || magnitude > math.MaxInt64/int64(1+len(f.conditions))) {
		f.err = errOverflow
	}
	lits, weights := splitTerms(terms)
	if !slices.ContainsFunc(weights, func(w int64) bool { return w != 1 }) {
		weights = nil
	}
	f.addSum(lits, weights, least, most)
}

func (f *Formula) addSum(lits []Lit, weights []int64, least, most int64) {
	if !f.owns(lits) {
		return
	}
	isGroup := most == 1 && least <= 1 && weights == nil && len(f.conditions) == 0 &&
		!normal.RepeatsVar(normal.SortByVar(slices.Clone(lits)))
	switch {
	case isGroup && least == 1:
		f.add(kindExactlyOne, lits)
	case isGroup:
		f.add(kindAtMostOne, lits)
	default:
		f.add(kindSum, lits)
		f.sums = append(f.sums, sum{f.conditions, weights, least, most})
	}
}

// Minimize adds the terms to the objective, the sum that a best model makes
// least. The weights may have any sign. Their absolute values must have a sum
// that fits in an int64; if not, [Formula.Err] says so.
func (f *Formula) Minimize(terms ...Term) {
	magnitude, fits := addMagnitudes(f.objective.magnitude, terms)
	if f.err == nil && !fits {
		f.err = errOverflow
	}
	if lits, _ := splitTerms(terms); f.owns(lits) {
		f.objective = objective{true, append(f.objective.terms, terms...), magnitude}
	}
}

// Objective returns the terms that were given to [Formula.Minimize], and
// whether it was ever called, even with no terms. The slice must not be changed.
func (f *Formula) Objective() (terms []Term, ok bool) {
	return slices.Clip(f.objective.terms), f.objective.stated
}

func addMagnitudes(total int64, terms []Term) (sum int64, fits bool) {
	for _, t := range terms {
		magnitude := max(t.Weight, -t.Weight)
		if magnitude < 0 || magnitude > math.MaxInt64-total {
			return 0, false
		}
		total += magnitude
	}
	return total, true
}

func splitTerms(terms []Term) (lits []Lit, weights []int64) {
	lits, weights = make([]Lit, len(terms)), make([]int64, len(terms))
	for i, t := range terms {
		lits[i], weights[i] = t.Lit, t.Weight
	}
	return lits, weights
}
