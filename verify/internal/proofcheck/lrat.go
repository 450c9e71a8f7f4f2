package proofcheck

import (
	"context"
	"slices"

	"github.com/nqsat/nqsat/verify/internal/proofio"
)

// An lrat checks each added clause by its hints, with no search (Cruz-Filipe,
// Heule, Hunt, Kaufmann and Schneider-Kamp, "Efficient Certified RAT
// Verification", CADE 2017, defines the format).
type lrat struct {
	assignment
	given       []literal // the formula's clauses, side by side
	starts      []uint32  // clause id of the formula is given[starts[id-1]:starts[id]]
	dropped     []bool    // by id-1: whether that clause of the formula is deleted
	added       *lemmas
	occurrences map[literal][]int64 // nil until a RAT step needs them; may name deleted clauses
	deletions   int                 // since the occurrences were listed
}

// Given adds the next clause of the formula. They are numbered from 1.
func (c *lrat) Given(clause []int32) error {
	c.translate(clause)
	if len(c.given) > maxWords-len(c.clause) {
		return tooManyClauses()
	}
	c.given = append(c.given, c.clause...)
	c.starts = append(c.starts, uint32(len(c.given)))
	c.dropped = append(c.dropped, false)
	return nil
}

func (c *lrat) Check(ctx context.Context, step *proofio.Step) error {
	if step.Delete {
		c.remove(step.Hints)
		return nil
	}
	return c.add(ctx, step.ID, step.Literals, step.Hints)
}

// add adds a clause of the proof. Its hints are clauses that become unit in
// turn, up to a conflict. For RAT they stop short of one, and go on for each
// clause with the negated pivot: its negated number, then more such clauses.
func (c *lrat) add(ctx context.Context, id int64, clause []int32, hints []int64) error {
	if _, taken := c.added.get(id); taken || id <= int64(len(c.dropped)) {
		return rejectf("the new clause's number %d is taken", id)
	}
	c.translate(clause)
	err := c.justify(ctx, clause, hints)
	c.undo(0)
	if err != nil {
		return err
	}
	c.added.put(id, c.clause)
	if c.occurrences != nil {
		c.noteOccurrences(id)
	}
	return nil
}

// remove deletes clauses. To name one that is absent does no harm.
func (c *lrat) remove(ids []int64) {
	for _, id := range ids {
		if id <= int64(len(c.dropped)) {
			c.dropped[id-1] = true
		}
		c.added.remove(id)
	}
	if c.deletions += len(ids); c.deletions > len(c.dropped)+c.added.count {
		c.occurrences = nil
	}
}

func (c *lrat) lookUp(id int64) (clause []literal, present bool) {
	if id <= int64(len(c.dropped)) {
		return c.given[c.starts[id-1]:c.starts[id]], !c.dropped[id-1]
	}
	return c.added.get(id)
}

func (c *lrat) justify(ctx context.Context, clause []int32, hints []int64) error {
	if c.falsify(c.clause, 0) {
		return nil // a tautology
	}
	units, groups := splitHints(hints)
	if conflict, err := c.follow(ctx, units); conflict || err != nil {
		return err
	}
	if len(clause) == 0 {
		return rejectf("the hints for the empty clause lead to no conflict")
	}
	hintsFor := map[int64][]int64{}
	for len(groups) > 0 {
		partner := -groups[0]
		hintsFor[partner], groups = splitHints(groups[1:])
	}
	negatedPivot, shared := c.clause[0].not(), len(c.trail)
	for _, id := range c.holding(negatedPivot) {
		partner, _ := c.lookUp(id)
		if !c.falsify(partner, negatedPivot) {
			if conflict, err := c.follow(ctx, hintsFor[id]); err != nil {
				return err
			} else if !conflict {
				return rejectf("the hints for %s lead to no conflict, and it is not RAT on %d with clause %d",
					describe(clause), clause[0], id)
			}
		}
		c.undo(shared)
	}
	return nil
}

// splitHints cuts before the first negative hint.
func splitHints(hints []int64) (positive, rest []int64) {
	if i := slices.IndexFunc(hints, func(id int64) bool { return id < 0 }); i >= 0 {
		return hints[:i], hints[i:]
	}
	return hints, nil
}

// hintsAtOnce is how many hints are followed between two looks at the context.
const hintsAtOnce = 256

// follow propagates the hinted clauses in turn.
func (c *lrat) follow(ctx context.Context, hints []int64) (conflict bool, err error) {
	for some := range slices.Chunk(hints, hintsAtOnce) {
		if conflict, err = c.followSome(some); conflict || err != nil {
			return conflict, err
		} else if err = ctx.Err(); err != nil {
			return false, err
		}
	}
	return false, nil
}

// followSome has no branch on a literal's value, which the processor could not guess.
// It counts and sums those that are not false: if there is one, the sum is that one.
func (c *lrat) followSome(hints []int64) (conflict bool, err error) {
	given, starts, dropped, value, end := c.given, c.starts, c.dropped, c.value, len(c.trail)
	trail := slices.Grow(c.trail, len(hints))[:end+len(hints)]
	for _, id := range hints {
		var clause []literal
		if i := uint64(id - 1); i < uint64(len(dropped)) && !dropped[i] { // as lookUp does, without a call
			clause = given[starts[i]:starts[i+1]]
		} else if added, present := c.added.get(id); present {
			clause = added
		} else {
			err = rejectf("hint %d names a clause that is deleted or was never added", id)
			break
		}
		var count, sum literal
		if len(clause) == 2 {
			first, second := oneIf(value[clause[0]] != isFalse), oneIf(value[clause[1]] != isFalse)
			count, sum = first+second, first*clause[0]+second*clause[1]
		} else {
			for _, l := range clause {
				one := oneIf(value[l] != isFalse)
				count, sum = count+one, sum+one*l
			}
		}
		if count != 1 {
			if conflict = count == 0; !conflict {
				err = rejectf("hint %d names a clause that is neither unit nor false at that point", id)
			}
			break
		}
		trail[end] = sum
		end += int(oneIf(value[sum] == isOpen))
		value[sum], value[sum.not()] = isTrue, isFalse
	}
	c.trail = trail[:end]
	return conflict, err
}

// oneIf compiles to no branch.
func oneIf(condition bool) literal {
	if condition {
		return 1
	}
	return 0
}

// holding returns the clauses that hold l, in rising order.
func (c *lrat) holding(l literal) []int64 {
	if c.occurrences == nil {
		c.occurrences, c.deletions = map[literal][]int64{}, 0
		for i := range c.dropped {
			c.noteOccurrences(int64(i + 1))
		}
		for id := range c.added.all {
			c.noteOccurrences(id)
		}
	}
	ids := slices.DeleteFunc(c.occurrences[l], func(id int64) bool {
		clause, present := c.lookUp(id) // a deleted clause's number may be in use again
		return !present || !slices.Contains(clause, l)
	})
	slices.Sort(ids)
	c.occurrences[l] = slices.Compact(ids)
	return c.occurrences[l]
}

func (c *lrat) noteOccurrences(id int64) {
	clause, _ := c.lookUp(id)
	for _, l := range clause {
		c.occurrences[l] = append(c.occurrences[l], id)
	}
}
