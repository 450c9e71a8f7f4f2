package encode

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/sat/normal"
)

const (
	// maxClauses keeps a CNF within what solvers read: they count in 32 bits.
	maxClauses = 1_000_000_000

	// maxSteps bounds the time and memory of the encodings whose size only their
	// construction shows. A step is a state of a BDD, or a pair of sums in a
	// weighted totalizer.
	maxSteps = 10_000_000
)

// CNFOptions say how constraints become clauses. The zero value lets Auto choose.
//
// A constraint goes by its simplest form: "at least 4 of 5" is "at most one" of
// the negations, and a sum with equal weights is a cardinality constraint.
type CNFOptions struct {
	Encoding Encoding // for "at most one": one of [Encodings]

	// OneToOne defines every auxiliary variable by the formula's own, so that
	// the CNF has exactly as many models as the formula.
	OneToOne bool

	CardEncoding Encoding // for "at most k": one of [CardEncodings]
	PBEncoding   Encoding // for weighted sums: one of [PBEncodings]
}

// A CNF is a formula's constraints seen as clauses. It stores none of them.
type CNF struct {
	formula *Formula
	options CNFOptions
	whole   func(part) bool // tells the parts that a file keeps as one line; may be nil

	atMostOne   atMostOneEncoder
	cardinality cardinalityEncoder
	weighted    weightedEncoder

	size
	byShape [normal.Weighted + 1]int64 // the clauses of each shape
}

// CNF returns the constraints, as they stand now, in conjunctive normal form. A
// CNF of over 1,000,000,000 clauses is refused with [board.ErrTooLarge].
func (f *Formula) CNF(o CNFOptions) (*CNF, error) { return f.cnf(o, nil) }

func (f *Formula) cnf(o CNFOptions, whole func(part) bool) (*CNF, error) {
	if f.err != nil {
		return nil, f.err
	}
	c := &CNF{formula: f.Clone(), whole: whole}
	if err := c.plan(o, f.vars, c.tally()); err != nil {
		return nil, err
	}
	return c, nil
}

// A batch is some parts that each take the same number of variables and clauses.
type batch struct {
	part
	count int64
}

// tally gathers the parts in batches, so that one dry run serves many.
func (c *CNF) tally() []batch {
	type key struct {
		shape        normal.Shape
		lits, unless int
		bound        int64
	}
	batches, places := []batch{{part: part{Shape: normal.Clause}}}, map[key]int{}
	for _, p := range c.formula.parts() {
		switch p.Shape {
		case normal.Clause:
			batches[0].count++
		case normal.AtMostOne, normal.Cardinality:
			k := key{p.Shape, len(p.Lits), len(p.Unless), p.Bound}
			if places[k] == 0 {
				places[k], batches = len(batches), append(batches, batch{part: p})
			}
			batches[places[k]].count++
		case normal.Weighted:
			batches = append(batches, batch{p, 1})
		}
	}
	return batches
}

// plan chooses the encoders and finds the size. It refuses a CNF that is too large.
func (c *CNF) plan(o CNFOptions, vars int, batches []batch) error {
	fits, err := c.measure(o, vars, batches)
	if fits || err != nil {
		return err
	}
	problem := fmt.Sprintf("its %d or more clauses pass the limit of %d", c.clauses, maxClauses)
	switch {
	case c.byShape[normal.Weighted] < 0:
		problem = fmt.Sprintf("encoding %s needs more than its limit of %d steps", o.PBEncoding, maxSteps)
	case c.clauses <= maxClauses:
		problem = fmt.Sprintf("its %d variables pass the limit of %d", c.vars, always-1)
	}
	return fmt.Errorf("the CNF is %w: %s: %s", board.ErrTooLarge, problem, c.advice(vars, batches))
}

func (c *CNF) measure(o CNFOptions, vars int, batches []batch) (fits bool, err error) {
	if o.Encoding.isAuto() {
		longest := 0
		for _, b := range batches {
			if b.Shape == normal.AtMostOne {
				longest = max(longest, len(b.Lits))
			}
		}
		o.Encoding = autoAtMostOne(longest)
	}
	var errs [3]error
	c.atMostOne, errs[0] = atMostOneEncodings.find(o.Encoding, nil, "at most one")
	c.cardinality, errs[1] = cardinalityEncodings.find(o.CardEncoding, autoCardinality, "at most k")
	c.weighted, errs[2] = weightedEncodings.find(o.PBEncoding, autoWeighted, "weighted sums")
	if err := cmp.Or(errs[:]...); err != nil {
		return false, err
	}
	c.options, c.size = o, size{vars: int64(vars)}
	clear(c.byShape[:])
	out := &sink{size: c.size, oneToOne: o.OneToOne, steps: maxSteps}
	for _, b := range batches {
		var cost size
		if cost, out.steps = out.dryRun(func(out *sink) { c.expand(out, b.part) }); out.steps < 0 {
			c.byShape[b.Shape] = -1
			return false, nil
		}
		c.add(size{b.count * cost.vars, b.count * cost.clauses})
		c.byShape[b.Shape] += b.count * cost.clauses
	}
	return c.clauses <= maxClauses && c.vars < int64(always), nil
}

// advice names encodings that fit. It turns to the smallest of each family,
// starting with the family that takes the most clauses.
func (c *CNF) advice(vars int, batches []batch) string {
	o := c.options
	type change struct {
		clauses  uint64 // an encoding that gave up comes first
		option   *Encoding
		smallest Encoding
		purpose  string
	}
	changes := []change{
		{uint64(c.byShape[normal.AtMostOne]), &o.Encoding, Product, ""},
		{uint64(c.byShape[normal.Cardinality]), &o.CardEncoding, Modulo, " for at most k"},
		{uint64(c.byShape[normal.Weighted]), &o.PBEncoding, Adder, " for weighted sums"},
	}
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(b.clauses, a.clauses) })
	advice, joint := "", "use encoding "
	for _, change := range changes {
		if *change.option == change.smallest {
			continue
		}
		*change.option = change.smallest
		advice, joint = advice+joint+string(change.smallest)+change.purpose, " and "
		trial := CNF{whole: c.whole}
		if fits, _ := trial.measure(o, vars, batches); fits {
			return advice
		}
	}
	return "no encoding fits, so the constraints must stay whole"
}

func (c *CNF) expand(out *sink, p part) {
	if c.whole != nil && c.whole(p) {
		out.clauses++
		return
	}
	out.unless = p.Unless
	switch p.Shape {
	case normal.Clause:
		out.clause(p.Lits...)
	case normal.AtMostOne:
		c.atMostOne(out, p.Lits)
	case normal.Cardinality:
		c.cardinality(out, p.Lits, int(p.Bound))
	case normal.Weighted:
		c.weighted(out, p.Terms(), p.Bound)
	}
}

// Encoding returns the encoding in use for "at most one", which is never Auto.
func (c *CNF) Encoding() Encoding { return c.options.Encoding }

// Size returns the number of variables, auxiliary ones included, and of clauses.
func (c *CNF) Size() (vars, clauses int) { return int(c.vars), int(c.clauses) }

// Clauses yields the clauses, always in the same order. A slice is valid only
// until the next one is yielded.
func (c *CNF) Clauses() iter.Seq[[]Lit] {
	return func(yield func([]Lit) bool) { c.stream(nil, yield) }
}

// stream yields the clauses, and calls before, if there is one, ahead of each
// part.
func (c *CNF) stream(before func(out *sink, constraint int, p part), yield func([]Lit) bool) {
	out := &sink{size: size{vars: int64(c.formula.vars)}, oneToOne: c.options.OneToOne, steps: maxSteps, yield: yield}
	for i, p := range c.formula.parts() {
		if before != nil {
			before(out, i, p)
		}
		if c.expand(out, p); out.yield == nil {
			return
		}
	}
}
