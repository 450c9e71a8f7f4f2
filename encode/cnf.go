package encode

import (
	"fmt"
	"iter"

	"github.com/nqsat/nqsat/board"
)

// maxClauses keeps a CNF within what solvers read: they count in 32 bits.
const maxClauses = 1_000_000_000

// CNFOptions say how groups become clauses. The zero value lets Auto choose.
type CNFOptions struct {
	Encoding Encoding

	// OneToOne defines every auxiliary variable by the formula's own, so that
	// the CNF has exactly as many models as the formula.
	OneToOne bool
}

// A CNF is a formula seen as clauses. It stores none of them.
type CNF struct {
	formula *Formula
	options CNFOptions
	expand  expander
	vars    int
	clauses int64
}

// CNF returns the formula, as it stands now, in conjunctive normal form.
func (f *Formula) CNF(o CNFOptions) (*CNF, error) {
	if f.err != nil {
		return nil, f.err
	}
	if o.Encoding == "" || o.Encoding == Auto {
		o.Encoding = f.autoEncoding()
	}
	expand, err := o.Encoding.expander()
	if err != nil {
		return nil, err
	}
	c := &CNF{formula: f.Clone(), options: o, expand: expand}
	c.measure()
	if c.clauses > maxClauses {
		return nil, fmt.Errorf("%w: encoding %s needs %d clauses and the limit is %d: use encoding product",
			board.ErrTooLarge, o.Encoding, c.clauses, maxClauses)
	}
	return c, nil
}

// measure finds the size of the CNF by a dry run of one group of each length.
func (c *CNF) measure() {
	c.vars = c.formula.vars
	costs := map[int]*sink{}
	for kind, lits := range c.formula.Constraints() {
		if kind != AtMostOne {
			c.clauses++
		}
		if kind == AtLeastOne {
			continue
		}
		cost := costs[len(lits)]
		if cost == nil {
			cost = &sink{oneToOne: c.options.OneToOne}
			c.expand(cost, lits)
			costs[len(lits)] = cost
		}
		c.vars += cost.vars
		c.clauses += cost.clauses
	}
}

// Encoding returns the encoding in use, which is never Auto.
func (c *CNF) Encoding() Encoding { return c.options.Encoding }

// Size returns the number of variables, auxiliary ones included, and of clauses.
func (c *CNF) Size() (vars, clauses int) { return c.vars, int(c.clauses) }

// Clauses yields the clauses, always in the same order. A slice is valid only
// until the next one is yielded.
func (c *CNF) Clauses() iter.Seq[[]Lit] {
	return func(yield func([]Lit) bool) {
		out := &sink{vars: c.formula.vars, oneToOne: c.options.OneToOne, yield: yield}
		for kind, lits := range c.formula.Constraints() {
			if kind != AtMostOne {
				out.clause(lits...)
			}
			if kind != AtLeastOne {
				c.expand(out, lits)
			}
			if out.yield == nil {
				return
			}
		}
	}
}
