package satsolve

import (
	"context"
	"io"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/refusal"
	"github.com/nqsat/nqsat/internal/sat/external"
)

// A program is an external solver. It is run afresh for each model.
type program struct {
	call    *call
	solver  external.Solver
	formula encode.Formula // all that was added

	assumptions []encode.Lit // of the last run
	trueVars    []int
}

func (c *call) newProgram() *program {
	return &program{call: c, solver: external.Solver{Program: c.Command[0], Args: c.Command[1:], Seed: c.Seed}}
}

func (p *program) add(_ context.Context, f *encode.Formula) error {
	c := p.call
	if c.MaxConflicts > 0 || c.Trace != nil {
		return refusal.Unsupported("a conflict limit and a trace are for the built-in solvers, not for an external one")
	}
	if c.stats.Encoding == "" { // the first formula, which is refused before it is copied
		cnf, err := f.CNF(c.cnfOptions())
		if err != nil {
			return err
		}
		vars, clauses := cnf.Size()
		c.noteSize(cnf.Encoding(), vars, clauses)
		if err := p.solver.Check(c.Proof != nil); err != nil {
			return err
		}
	}
	restate(&p.formula, f, 0)
	return nil
}

func (p *program) solve(ctx context.Context, assumptions []encode.Lit) (bool, error) {
	c, f := p.call, p.formula.Clone()
	for _, l := range assumptions {
		f.Clause(l)
	}
	options := encode.WriteOptions{
		Encoding: c.Encoding, CardEncoding: c.CardEncoding, PBEncoding: c.PBEncoding, ProjectStyle: encode.ProjectNone,
	}
	answer, err := p.solver.Solve(ctx, func(w io.Writer) error { return f.Write(w, options) }, c.Proof)
	p.assumptions, p.trueVars, c.lastOutput = slices.Clone(assumptions), answer.TrueVars, answer.Tail
	c.stats.Conflicts += answer.Conflicts
	return answer.Sat, err
}

func (p *program) model() (m Model) {
	for _, v := range p.trueVars {
		if v <= p.formula.Vars() {
			m = append(m, encode.Lit(v))
		}
	}
	slices.Sort(m)
	return slices.Compact(m)
}

func (p *program) failed() []encode.Lit { return p.assumptions }
