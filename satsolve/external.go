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

// programFormats are those that a program may take.
var programFormats = map[encode.Format]external.Format{
	"": "", encode.DIMACS: "", encode.OPB: external.OPB, encode.OPB24: external.OPB, encode.WCNF: external.WCNF,
}

// checkFormat refuses a format that does not go with the other options.
func (c *call) checkFormat() error {
	switch format, known := programFormats[c.Format]; {
	case !known:
		return refusal.Unsupported("a program is not given the format %q: choose %s, %s, %s or %s",
			c.Format, encode.DIMACS, encode.OPB, encode.OPB24, encode.WCNF)
	case format != "" && len(c.Command) == 0:
		return refusal.Unsupported("the format %s is for a program, not for a built-in solver", c.Format)
	case format != "" && c.Proof != nil:
		return refusal.Unsupported("a proof is for a program that takes %s, not %s", encode.DIMACS, c.Format)
	}
	return nil
}

func (c *call) newProgram() *program {
	return &program{call: c, solver: external.Solver{
		Program: c.Command[0], Args: c.Command[1:], Seed: c.Seed, Format: programFormats[c.Format],
	}}
}

func (c *call) writeOptions() encode.WriteOptions {
	return encode.WriteOptions{
		Format: c.Format, ProjectStyle: encode.ProjectNone,
		Encoding: c.Encoding, CardEncoding: c.CardEncoding, PBEncoding: c.PBEncoding,
	}
}

// prepare refuses what the program cannot be given, and notes the size of the call's first formula.
func (p *program) prepare(f *encode.Formula) error {
	c := p.call
	switch {
	case c.MaxConflicts > 0 || c.traces():
		return refusal.Unsupported("a conflict limit and a trace are for the built-in solvers, not for an external one")
	case c.stats.Encoding != "":
		return nil
	case p.solver.Format == external.OPB:
		if err := new(encode.Formula).Write(io.Discard, c.writeOptions()); err != nil {
			return err
		}
		bounds := 0
		for range partsOf(f) {
			bounds++
		}
		c.noteSize(encode.PB, f.Vars(), bounds)
	default:
		cnf, err := f.CNF(c.cnfOptions())
		if err != nil {
			return err
		}
		vars, clauses := cnf.Size()
		c.noteSize(cnf.Encoding(), vars, clauses)
	}
	return p.solver.Check(c.Proof != nil)
}

func (p *program) add(_ context.Context, f *encode.Formula) error {
	if err := p.prepare(f); err != nil { // before the formula is copied
		return err
	}
	restate(&p.formula, f, 0)
	return nil
}

func (p *program) solve(ctx context.Context, assumptions []encode.Lit) (bool, error) {
	c, f := p.call, p.formula.Clone()
	for _, l := range assumptions {
		f.Clause(l)
	}
	answer, err := p.solver.Solve(ctx, func(w io.Writer) error { return f.Write(w, c.writeOptions()) }, c.Proof)
	p.assumptions, p.trueVars, c.lastOutput = slices.Clone(assumptions), answer.TrueVars, answer.Tail
	c.stats.Conflicts += answer.Conflicts
	return answer.Sat && err == nil, err
}

func (p *program) model() Model { return modelOf(p.trueVars, &p.formula) }

// modelOf leaves out the auxiliary variables of a program's model.
func modelOf(trueVars []int, f *encode.Formula) (m Model) {
	for _, v := range trueVars {
		if v <= f.Vars() {
			m = append(m, encode.Lit(v))
		}
	}
	return m
}

func (p *program) failed() []encode.Lit { return p.assumptions }
