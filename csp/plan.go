package csp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/board"
)

// The direct and order encodings propagate well, and their size grows with the domains.
// The log encoding is small and propagates little. Auto takes the first two while they
// stay within a budget, which counts each value of each integer of each constraint.
const (
	fullBudget = 10_000_000 // about 5 million clauses
	leanBudget = 400_000    // for the first steps of an optimization, which are easy

	leastNarrow, widestNarrow = 1 << 8, 1 << 14 // values of a variable; the budget decides in between
	alwaysSplit, largestSplit = 500, 100_000    // clauses of a sum

	// longestLadder is the most values that a variable brings to a whole sum as a literal each.
	longestLadder = 64

	// maxForced is the most values of a variable under Direct and Order.
	maxForced = 1_000_000
)

// A plan says which variables and sums get which encoding.
type plan struct {
	encoding Encoding
	budget   int
	widest   int  // a variable with more values is wide: it has only binary digits
	sumLimit int  // a sum that would take more clauses stays whole
	isCut    bool // the budget has made some variable wide, or some sum whole
}

func (e *encoder) isWide(x Int) bool { return e.size(x) > e.widest }

// uses returns how often the constraints go through each variable's values, and the
// number of sums of more than two terms.
func (e *encoder) uses() (uses []int, sums int) {
	uses = make([]int, len(e.domains))
	for _, c := range e.constraints {
		times := 1
		if repeater, ok := c.constraint.(interface{ repeats() int }); ok {
			times = repeater.repeats()
		}
		if l, ok := c.constraint.(*linear); ok && len(l.normal.terms) > 2 {
			sums++
		}
		for _, x := range c.ints() {
			if x.scale != 0 {
				uses[x.id] += times
			}
		}
	}
	return uses, sums
}

// estimate returns what the variables of up to so many values take of a budget.
func (e *encoder) estimate(uses []int, widest int) (total int) {
	for id, times := range uses {
		if size := e.domains[id].size(); size <= widest {
			total = add(total, mul(size, times+1))
		}
	}
	return total
}

// choose makes the plan.
func (e *encoder) choose(budget int) error {
	uses, sums := e.uses()
	e.plan = plan{encoding: cmp.Or(e.model.Encoding, Auto), budget: budget, widest: 2}
	switch e.encoding {
	case Log:
	case Auto:
		for e.widest = widestNarrow; e.widest > leastNarrow && e.estimate(uses, e.widest) > budget; {
			e.widest /= 2
		}
		for e.widest > 2 && e.estimate(uses, e.widest) > maxClauses {
			e.widest /= 2
		}
		e.sumLimit = min(max(budget/4/(sums+1), alwaysSplit), largestSplit)
		e.isCut = e.estimate(uses, e.widest) < e.estimate(uses, widestNarrow)
	default:
		e.widest = maxForced
		for id := range e.domains {
			if size := e.domains[id].size(); size > maxForced {
				return fmt.Errorf("%s, with %d values, is %w for the %s encoding: the limit is %d; use auto or log",
					e.model.nameOf(id), size, board.ErrTooLarge, e.encoding, maxForced)
			}
		}
		e.hasRoomFor(max(e.estimate(uses, maxForced)/2, e.costOfSums()))
	}
	return e.err
}

// costOfSums estimates the clauses of the stated sums, if all are split.
func (e *encoder) costOfSums() (clauses int) {
	for _, c := range e.constraints {
		if l, ok := c.constraint.(*linear); ok && len(l.normal.terms) > 1 && e.sumFits(l.normal.terms, l.normal.bound) {
			s := sum{slices.Clone(l.normal.terms), l.normal.relation, l.normal.bound}
			if e.size(e.largestLast(s.terms)) > 2 {
				clauses = add(clauses, max(e.splitCost(s), 0))
			}
		}
	}
	return clauses
}

// A literal of a whole sum takes about as much memory as half a clause. A comparison of
// two wide integers has some 30.
const litsPerClause, clausesPerPair = 2, 15

// hasRoomFor refuses the model if so many more clauses would pass the limit.
func (e *encoder) hasRoomFor(clauses int) bool {
	if e.err == nil && clauses > maxClauses-e.formula.Len()-e.wholeLits/litsPerClause {
		e.err = e.tooManyClauses()
	}
	return e.err == nil
}

// expectPairs refuses the model if each pair of so many integers cannot be compared both ways.
func (e *encoder) expectPairs(n int) { e.hasRoomFor(mul(mul(n, n), clausesPerPair)) }

func (e *encoder) isOverBudget() bool { return e.formula.Len() >= e.budget/2 }

// affords reports whether a sum may take so many clauses. Under Direct and Order it
// has no other way, so the model is refused if not.
func (e *encoder) affords(clauses int) bool {
	switch {
	case e.encoding == Log:
		return false
	case e.encoding != Auto:
		return e.hasRoomFor(clauses)
	case clauses <= alwaysSplit, clauses <= e.sumLimit && !e.isOverBudget():
		return true
	}
	e.isCut = e.isCut || clauses <= largestSplit
	return false
}
