package satsolve

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A Session solves one formula again and again, under changing assumptions.
// Between calls the formula may gain variables and constraints, and only those
// are encoded. A built-in solver keeps what it has learnt; an external solver
// starts afresh each time.
//
// A Session is for one goroutine. It holds nothing but memory, and may be used
// again after a call that was cancelled or ran out of conflicts.
type Session struct {
	search  *search
	refuted bool         // whether the last Solve found no model
	failed  []encode.Lit // the assumptions at fault, if so
	hints   []encode.Lit // for the next search
}

// NewSession returns a session on f itself, not on a copy. Only Optimize heeds
// the objective. MaxConflicts and Report apply to each call of the session.
func (s Solver) NewSession(f *encode.Formula) *Session {
	c := &call{Solver: s}
	return &Session{search: c.newSearch(f)}
}

// Solve returns a model in which the assumptions are true. If there is none, ok
// is false and err is nil, and [Session.Core] tells which are at fault.
func (s *Session) Solve(ctx context.Context, assumptions ...encode.Lit) (m Model, ok bool, err error) {
	defer s.report()
	return s.solve(ctx, assumptions)
}

func (s *Session) solve(ctx context.Context, assumptions []encode.Lit) (m Model, ok bool, err error) {
	f, hints := s.search.formula, s.hints
	s.refuted, s.failed, s.hints = false, nil, nil
	err = cmp.Or(s.search.call.checkForMany(), checkOwn(f, "assume", assumptions), checkOwn(f, "prefer", hints))
	if err != nil {
		return nil, false, err
	}
	s.search.prefer(hints)
	m, ok, err = s.search.checked(ctx, assumptions...)
	if s.refuted = !ok && err == nil; s.refuted {
		s.failed = inOrderOf(assumptions, s.search.failed())
	}
	return m, ok, err
}

// Prefer makes the next search try these literals first. A hint never changes
// whether there is a model, only which is found, and how soon. gophersat takes hints
// only for variables that it has not met yet, and an external solver takes none.
// A literal that is not the formula's is an error of that search.
func (s *Session) Prefer(lits ...encode.Lit) { s.hints = append(s.hints, lits...) }

// Optimize is like [Solver.Optimize] for the models in which the assumptions are
// true. It starts as Solve does, so if there is no such model, [Session.Failed] and
// [Session.Core] tell why. The search for cheaper models leaves the session as it is.
func (s *Session) Optimize(ctx context.Context, assumptions ...encode.Lit) (best Best, ok bool, err error) {
	defer s.report()
	m, ok, err := s.solve(ctx, assumptions)
	if !ok {
		return Best{}, false, err
	}
	f := s.search.formula.Clone()
	for _, l := range assumptions {
		f.Clause(l)
	}
	o := s.search.call.newOptimum(f)
	if err := o.improve(m); err != nil {
		return Best{}, false, err
	}
	return o.find(ctx)
}

// Failed returns some of the assumptions of the last Solve, in their order, that
// cannot hold together, or nil if it did not show that. It takes no search, but unlike
// [Session.Core] it may list more than are needed: only CDCL leaves any out.
func (s *Session) Failed() []encode.Lit { return slices.Clone(s.failed) }

// Core returns some of the assumptions of the last Solve, in their order, that
// cannot hold together. It is minimal: without any one of them the rest can hold.
// It is empty if the formula has no model at all. Core is an error unless the
// last Solve found no model.
//
// A core of k out of n failed assumptions takes about 2k·log₂(n/k) more searches.
func (s *Session) Core(ctx context.Context) ([]encode.Lit, error) {
	defer s.report()
	if !s.refuted {
		return nil, errors.New("there is no core: the last Solve did not show that its assumptions cannot hold")
	}
	return s.needed(ctx, nil, s.failed)
}

// needed returns a minimal part of the candidates that cannot hold together with
// the rest, given that all of them cannot. It deletes them all if it can, and
// otherwise deals with each half.
func (s *Session) needed(ctx context.Context, rest, candidates []encode.Lit) ([]encode.Lit, error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	if _, ok, err := s.search.checked(ctx, rest...); !ok {
		return nil, err
	}
	if len(candidates) == 1 {
		return slices.Clone(candidates), nil
	}
	front, back := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	back, err := s.needed(ctx, slices.Concat(rest, front), back)
	if err == nil {
		front, err = s.needed(ctx, slices.Concat(rest, back), front)
	}
	if err != nil {
		return nil, err
	}
	return slices.Concat(front, back), nil
}

// report ends a call. The next one starts with the same size and no cost.
func (s *Session) report() {
	c := s.search.call
	c.report()
	c.stats.Conflicts, c.stats.Nodes, c.stats.EncodeTime, c.stats.SolveTime = 0, 0, 0, 0
}

// inOrderOf returns some of a list's literals, each once, in the order of the list.
func inOrderOf(list, some []encode.Lit) (ordered []encode.Lit) {
	wanted := map[encode.Lit]bool{}
	for _, l := range some {
		wanted[l] = true
	}
	for _, l := range list {
		if wanted[l] {
			ordered, wanted[l] = append(ordered, l), false
		}
	}
	return ordered
}
