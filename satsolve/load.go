package satsolve

import (
	"context"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/refusal"
	"github.com/nqsat/nqsat/internal/sat/normal"
)

// A load is a formula in the form that a built-in solver is to get: its
// constraints whole, or their CNF. It stores no clause.
type load struct {
	formula       *encode.Formula
	cnf           *encode.CNF // nil if the constraints go whole
	vars, clauses int         // the latter only of a CNF
}

// loadFor chooses the form. Where the user has not, auto gives PB or an encoding for "at most one".
func (c *call) loadFor(f *encode.Formula, auto func(*encode.Formula) encode.Encoding) (load, error) {
	options := c.cnfOptions()
	switch {
	case c.Encoding == encode.PB && c.namesSumEncoding():
		return load{}, refusal.Unsupported(
			"encoding pb keeps every constraint whole, so no encoding for at most k or for weighted sums applies")
	case c.Proof != nil: // it is for the CNF that a file would hold
	case isAuto(c.Encoding):
		options.Encoding = auto(f)
	}
	if options.Encoding == encode.PB && c.Proof == nil {
		return load{formula: f, vars: f.Vars()}, nil
	}
	cnf, err := f.CNF(options)
	if err != nil {
		return load{}, err
	}
	vars, clauses := cnf.Size()
	return load{f, cnf, vars, clauses}, nil
}

// feed gives a solver each constraint, unless the context ends. The slices are reused.
func (c *call) feed(
	ctx context.Context, l load, clause func([]encode.Lit), atLeast func([]encode.Lit, []int64, int64),
) error {
	fed := 0
	if l.cnf != nil {
		c.noteSize(l.cnf.Encoding(), l.vars, l.clauses)
		for lits := range l.cnf.Clauses() {
			if fed++; fed%4096 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			clause(lits)
		}
		return nil
	}
	var buffer []encode.Lit
	for p := range partsOf(l.formula) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if fed++; p.Shape == normal.Clause {
			clause(p.Lits)
		} else {
			atLeast(p.AtLeast(&buffer))
		}
	}
	c.noteSize(encode.PB, l.vars, fed)
	return nil
}
