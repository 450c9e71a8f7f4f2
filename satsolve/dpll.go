package satsolve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/normal"
	"github.com/nqsat/nqsat/satsolve/internal/dpll"
)

// Each of these limits is about 2 GB inside DPLL.
const maxDPLLClauses, maxDPLLVars = 10_000_000, 5_000_000

// A backtracker is the DPLL solver. Since a formula may gain variables, the solver
// has even numbers for those, and odd ones for the auxiliary variables.
type backtracker struct {
	call           *call
	solver         dpll.Solver
	own, auxiliary int // how many variables there are of each sort
	assumptions    []encode.Lit
	hasStarted     bool
	proof          *bufio.Writer
}

func (c *call) newDPLL() *backtracker {
	b := &backtracker{call: c}
	if c.Proof != nil {
		b.proof = bufio.NewWriter(c.Proof)
	}
	return b
}

func (b *backtracker) add(ctx context.Context, f *encode.Formula) error {
	l, err := b.call.loadFor(f, b.call.wholeIfAny)
	if err != nil {
		return err
	}
	if l.vars > maxDPLLVars || l.clauses > maxDPLLClauses {
		return fmt.Errorf("the formula is %w for %s, whose limits are %d variables and %d clauses: use the solver %s",
			board.ErrTooLarge, DPLL, maxDPLLVars, maxDPLLClauses, CDCL)
	}
	if b.own = f.Vars(); !b.hasStarted {
		b.hasStarted = true
		b.call.trace(Step{Kind: Started})
	}
	atLeast := func(lits []encode.Lit, weights []int64, degree int64) {
		b.solver.AddAtLeast(b.inner(lits), weights, degree)
	}
	err = b.call.feed(ctx, l, func(clause []encode.Lit) { atLeast(clause, nil, 1) }, atLeast)
	b.auxiliary += l.vars - b.own
	return err
}

// inner returns the solver's literals. Auxiliary variables are those of the formula that is being added.
func (b *backtracker) inner(lits []encode.Lit) []encode.Lit {
	lits = slices.Clone(lits)
	for i, l := range lits {
		if lits[i] = 2 * l; int(l.Var()) > b.own {
			lits[i] = signedLike(l, 2*(b.auxiliary+int(l.Var())-b.own)+1)
		}
	}
	return lits
}

// outer turns the solver's literals into the formula's, in place. Auxiliary variables follow its own.
func (b *backtracker) outer(lits ...encode.Lit) []encode.Lit {
	for i, l := range lits {
		if lits[i] = l / 2; l%2 != 0 {
			lits[i] += signedLike(l, b.own)
		}
	}
	return lits
}

func (b *backtracker) solve(ctx context.Context, assumptions []encode.Lit) (bool, error) {
	c, s := b.call, &b.solver
	b.assumptions, s.Hooks = slices.Clone(assumptions), b.hooks()
	ok, err := s.Solve(ctx, b.inner(assumptions), c.conflictsLeft())
	c.stats.Nodes, c.stats.Conflicts = c.stats.Nodes+s.Nodes, c.stats.Conflicts+s.Conflicts
	s.Nodes, s.Conflicts = 0, 0
	switch {
	case errors.Is(err, dpll.ErrBudget):
		return false, ErrConflictLimit
	case ok:
		c.trace(Step{Kind: Satisfied})
	case err == nil && b.proof != nil:
		if err := b.proof.Flush(); err != nil {
			return false, fmt.Errorf("writing the proof: %w", err)
		}
	}
	return ok, err
}

// listByDPLL is listDirectly for DPLL.
func (c *call) listByDPLL(ctx context.Context, f *encode.Formula, vars []encode.Lit, yield func(Model) bool) error {
	start, b := time.Now(), c.newDPLL()
	err := b.add(ctx, f)
	if addTime(&c.stats.EncodeTime, start); err != nil {
		return err
	}
	if vars == nil {
		vars = variables(f)
	}
	defer addTime(&c.stats.SolveTime, time.Now())
	for b.solver.Project(b.inner(vars)); ctx.Err() == nil; b.solver.Skip() {
		if ok, err := b.solve(ctx, nil); !ok || !yield(b.model()) {
			return err
		}
	}
	return ctx.Err()
}

func (b *backtracker) hooks() (h dpll.Hooks) {
	if b.proof != nil || b.call.Steps != nil {
		h.Refuted = b.refuted
	}
	if b.call.Steps == nil {
		return h
	}
	h.Decided = func(l encode.Lit, level int) { b.trace(Step{Kind: Decided, Lit: b.outer(l)[0], Level: level}) }
	h.Propagated = func(clause []encode.Lit, level int) {
		clause = b.outer(clause...)
		b.trace(Step{Kind: Propagated, Lit: clause[0], Clause: clause, Level: level})
	}
	h.Conflict = func(clause []encode.Lit, level int) {
		b.trace(Step{Kind: Conflicted, Clause: b.outer(clause...), Level: level})
	}
	return h
}

// trace drops the hooks once the steps are no longer wanted.
func (b *backtracker) trace(s Step) {
	if b.call.trace(s); b.call.Steps == nil {
		b.solver.Hooks = b.hooks()
	}
}

// refuted writes the lemma that forbids some decisions. By the lemmas before it, the
// checker's unit propagation repeats each flip, and so meets the same conflict.
func (b *backtracker) refuted(decisions []encode.Lit) {
	lemma := normal.AppendNegated(nil, b.outer(decisions...))
	if b.proof != nil {
		writeLemma(b.proof, lemma)
	}
	if level := len(lemma) - 1; level >= 0 {
		b.call.trace(Step{Kind: Flipped, Lit: lemma[level], Level: level})
	}
}

func (b *backtracker) model() (m Model) {
	for v := encode.Lit(1); int(v) <= b.own; v++ {
		if b.solver.IsTrue(2 * v) {
			m = append(m, v)
		}
	}
	return m
}

// failed can leave nothing out, since DPLL does not look for the causes of a conflict.
func (b *backtracker) failed() []encode.Lit { return slices.Clone(b.assumptions) }
