// Package gophersat is the one package that imports gophersat. It uses the few
// parts of that library that are reliable, and adds what it lacks: safe concurrent
// use, cancellation, a conflict limit, incremental solving and complete proofs.
//
// These parts of gophersat v1.4.0 give wrong answers or panic, and stay unused:
// CountModels and Enumerate (they repeat models), ParseCardConstrs (drops a
// group once a member is false), DetectAtMostOne, CuttingPlanes, Minimize,
// Optimal, ParseCNF, and its proof checker (accepts any text).
//
// Two more need care. Assume erases unit clauses, so there are none: the true
// literal implies them, and is always assumed. AppendClause simplifies a
// constraint by the current assignment, wrongly unless it is a clause and nothing
// is assumed, so it is called only while no variable is assigned.
package gophersat

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/crillab/gophersat/solver"

	"github.com/nqsat/nqsat/encode"
)

// ErrConflictLimit ends a search that has met as many conflicts as it may.
var ErrConflictLimit = errors.New("the conflict limit was reached")

// A Solver takes variables and constraints, before and between its searches, and
// keeps what it has learnt. It is for one goroutine.
type Solver struct {
	numbering
	constraints
	search *search // made by the first Solve

	// Learnt, if set, gets each learnt clause until it returns false. For a
	// formula of clauses, solved once, they and the empty clause are a DRAT proof.
	// It is called on another goroutine, and the slice is reused.
	Learnt func(clause []encode.Lit) bool
	ours   []encode.Lit // the inverse of the numbering, once Learnt needs it
}

// New returns a solver with no variables. The seed sets the order in which
// variables are tried.
func New(seed uint64) *Solver { return &Solver{numbering: newNumbering(seed)} }

// Solve returns the formula's own variables that are true in a model of the
// assumptions, in ascending order. It gives up at its first decision after
// maxConflicts more conflicts. After an error it may be called again.
func (s *Solver) Solve(
	ctx context.Context, assumptions []encode.Lit, maxConflicts uint64,
) (trueVars []encode.Lit, sat bool, err error) {
	if err := cmp.Or(checkVersion(), ctx.Err()); err != nil || s.unsat {
		return nil, false, err
	}
	for _, l := range assumptions {
		s.number(l.Var())
	}
	s.load()
	if !s.assume(assumptions) {
		return nil, false, nil
	}
	status, err := s.run(ctx, s.search.conflicts+min(maxConflicts, math.MaxInt64))
	if err != nil {
		return nil, false, err
	}
	if status == solver.Unsat {
		s.unsat = len(assumptions) == 0
		return nil, false, nil
	}
	return s.trueVars(s.search.Model()), true, nil
}

// Conflicts returns the number of conflicts so far.
func (s *Solver) Conflicts() uint64 {
	if s.search == nil {
		return 0
	}
	return s.search.conflicts
}

// load hands the pending constraints over as they are. gophersat's parsers would
// simplify them, slowly for clauses and wrongly for groups.
func (s *Solver) load() {
	switch {
	case s.search == nil:
		s.search = newSearch(s.vars)
		s.search.reserveWatches(s.pending)
	case s.vars > s.search.vars:
		s.search.grow(s.vars)
	}
	s.search.Assume(nil)
	for _, c := range s.pending {
		s.search.AppendClause(c)
	}
	s.pending = nil
}

// assume reports false if the assumptions conflict at once. gophersat would
// accept a literal together with its negation.
func (s *Solver) assume(assumptions []encode.Lit) bool {
	lits := []solver.Lit{trueLit}
	for _, l := range assumptions {
		lits = append(lits, s.lit(l))
	}
	slices.Sort(lits)
	lits = slices.Compact(lits)
	for i, l := range lits[1:] {
		if l.Var() == lits[i].Var() {
			return false
		}
	}
	return s.search.Assume(lits) != solver.Unsat
}

// run searches until it has a verdict, or the total of conflicts has reached
// limit. Each turn ends in a restart, whether or not another search waits, so
// the outcome does not depend on the load.
func (s *Solver) run(ctx context.Context, limit uint64) (solver.Status, error) {
	for s.search.conflicts < limit {
		finish := s.watchLearnt()
		status := s.search.takeTurn(ctx, int(min(conflictsPerTurn, limit-s.search.conflicts)))
		finish()
		if status != solver.Indet || ctx.Err() != nil {
			return status, ctx.Err()
		}
		s.search.restart()
	}
	return solver.Indet, ErrConflictLimit
}
