package satsolve

import (
	"context"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/refusal"
	"github.com/nqsat/nqsat/internal/sat/normal"
)

// A load is a formula in the form that a built-in solver is to get: as clauses, with its
// constraints whole, or some of each. It stores no clause.
type load struct {
	formula       *encode.Formula
	whole         func(part) bool // tells the parts that go whole; nil if none does
	cnf           *encode.CNF     // of the others; nil if there are none
	vars, clauses int             // the latter only of the CNF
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
		return load{formula: f, whole: func(part) bool { return true }, vars: f.Vars()}, nil
	}
	cnf, err := f.CNF(options)
	if err != nil {
		return load{}, err
	}
	vars, clauses := cnf.Size()
	return load{f, nil, cnf, vars, clauses}, nil
}

// feed gives a solver each constraint, unless the context ends. The slices are reused.
func (c *call) feed(
	ctx context.Context, l load, clause func([]encode.Lit), atLeast func([]encode.Lit, []int64, int64),
) error {
	fed, encoding := 0, encode.PB
	if l.cnf != nil {
		encoding = l.cnf.Encoding()
	}
	defer func() { c.noteSize(encoding, l.vars, l.clauses) }()
	if l.whole != nil {
		var buffer []encode.Lit
		for p := range partsOf(l.formula) {
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case !l.whole(p):
				continue
			case p.Shape == normal.Clause:
				clause(p.Lits)
			default:
				encoding = encode.PB
				atLeast(p.AtLeast(&buffer))
			}
			l.clauses++
		}
	}
	if l.cnf != nil {
		for lits := range l.cnf.Clauses() {
			if fed++; fed%4096 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			clause(lits)
		}
	}
	return nil
}
