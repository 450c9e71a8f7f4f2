package satsolve

import (
	"cmp"
	"context"
	"slices"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve/internal/cdcl"
)

// A learner is the CDCL solver, which keeps what it has learnt from one model to the next.
type learner struct {
	call      *call
	solver    *cdcl.Solver // made by the first add
	preferred []encode.Lit // for the next solve

	// The first formula's variables keep their numbers, as a proof needs. Its
	// auxiliary variables follow, so those that the formula gains are renumbered.
	first int
	later []encode.Lit // the solver's numbers for them, which ascend
	vars  int          // the solver's

	buffer []encode.Lit
}

func (b *learner) add(ctx context.Context, f *encode.Formula) error {
	c := b.call
	l, err := c.loadForCDCL(f)
	if err != nil {
		return err
	}
	if b.solver == nil {
		options := cdcl.Options{Seed: c.Seed, Proof: c.Proof, Hints: c.LRAT, GivenClauses: l.clauses}
		if c.traces() {
			options.Trace = b.trace
			c.trace(Step{Kind: Started})
		}
		b.solver, b.first, b.vars = cdcl.New(options), f.Vars(), l.vars
		b.solver.Grow(l.vars)
		return c.feed(ctx, l, b.solver.AddClause, b.solver.AddAtLeast)
	}
	for b.own() < f.Vars() {
		b.vars++
		b.later = append(b.later, encode.Lit(b.vars))
	}
	b.vars += l.vars - f.Vars()
	return c.feed(ctx, l,
		func(lits []encode.Lit) { b.solver.AddClause(b.inner(lits, l.vars)) },
		func(lits []encode.Lit, weights []int64, degree int64) {
			b.solver.AddAtLeast(b.inner(lits, l.vars), weights, degree)
		})
}

// own returns the number of the formula's variables.
func (b *learner) own() int { return b.first + len(b.later) }

// inner returns the solver's literals, until its next call. The variables after the
// formula's own, up to last, are the newest auxiliary ones.
func (b *learner) inner(lits []encode.Lit, last int) []encode.Lit {
	b.buffer = append(b.buffer[:0], lits...)
	for i, l := range lits {
		if v := int(l.Var()); v > b.own() {
			b.buffer[i] = signedLike(l, b.vars-(last-v))
		} else if v > b.first {
			b.buffer[i] = signedLike(l, int(b.later[v-b.first-1]))
		}
	}
	return b.buffer
}

// outer turns the solver's literals into the formula's, in place. Auxiliary
// variables are numbered in order, after all the formula's own.
func (b *learner) outer(lits []encode.Lit) []encode.Lit {
	for i, l := range lits {
		if before, isOwn := slices.BinarySearch(b.later, l.Var()); isOwn {
			lits[i] = signedLike(l, b.first+before+1)
		} else if v := int(l.Var()); v > b.first {
			lits[i] = signedLike(l, v+len(b.later)-before)
		}
	}
	return lits
}

func signedLike(l encode.Lit, v int) encode.Lit {
	if l < 0 {
		v = -v
	}
	return encode.Lit(v)
}

func (b *learner) prefer(lits []encode.Lit) { b.preferred = append(b.preferred, lits...) }

func (b *learner) solve(ctx context.Context, assumptions []encode.Lit) (bool, error) {
	budget, before := b.call.conflictsLeft(), b.solver.Conflicts()
	if budget == 0 {
		return false, ErrConflictLimit
	}
	if len(b.preferred) > 0 {
		b.solver.Prefer(b.inner(b.preferred, 0)...)
		b.preferred = nil
	}
	status, err := b.solver.Solve(ctx, b.inner(assumptions, 0), budget)
	b.call.stats.Conflicts += b.solver.Conflicts() - before
	if status == cdcl.Unknown {
		return false, cmp.Or(err, ErrConflictLimit)
	}
	if status == cdcl.Sat {
		b.call.trace(Step{Kind: Satisfied})
	}
	return status == cdcl.Sat, nil
}

func (b *learner) model() (m Model) {
	for v := encode.Lit(1); int(v) <= b.first; v++ {
		if b.solver.Value(v) {
			m = append(m, v)
		}
	}
	for i, v := range b.later {
		if b.solver.Value(v) {
			m = append(m, encode.Lit(b.first+i+1))
		}
	}
	return m
}

func (b *learner) failed() []encode.Lit { return b.outer(slices.Clone(b.solver.Failed())) }

var stepKinds = [...]StepKind{
	cdcl.Decision: Decided, cdcl.Propagation: Propagated, cdcl.Conflict: Conflicted,
	cdcl.Learnt: Learnt, cdcl.Backjump: Jumped, cdcl.Restart: Restarted,
}

func (b *learner) trace(e cdcl.Event) bool {
	lit := b.outer([]encode.Lit{e.Lit})[0]
	b.call.trace(Step{Kind: stepKinds[e.Kind], Lit: lit, Clause: b.outer(e.Clause), Level: e.Level})
	return b.call.traces()
}
