package satsolve

import (
	"context"
	"errors"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A Session solves one formula again and again, under changing assumptions.
// Between calls the formula may gain variables and constraints, and only those
// are encoded. gophersat keeps what it has learnt; an external solver starts
// afresh each time.
//
// A Session is for one goroutine. It holds nothing but memory, and may be used
// again after a call that was cancelled or ran out of conflicts.
type Session struct {
	search  *search
	refuted bool         // whether the last Solve found no model
	failed  []encode.Lit // the assumptions at fault, if so
}

// NewSession returns a session on f itself, not on a copy. It ignores the
// objective. MaxConflicts and Report apply to each call of the session.
func (s Solver) NewSession(f *encode.Formula) *Session {
	c := &call{Solver: s}
	return &Session{search: c.newSearch(f, nil)}
}

// Solve returns a model in which the assumptions are true. If there is none, ok
// is false and err is nil, and [Session.Core] tells which are at fault.
func (s *Session) Solve(ctx context.Context, assumptions ...encode.Lit) (m Model, ok bool, err error) {
	defer s.report()
	s.refuted = false
	if s.search.call.Proof != nil {
		return nil, false, errProofOfMany
	}
	if err := checkOwn(s.search.formula, "assume", assumptions); err != nil {
		return nil, false, err
	}
	m, ok, err = s.search.checked(ctx, assumptions...)
	if s.refuted = !ok && err == nil; s.refuted {
		s.failed = inOrderOf(assumptions, s.search.failed())
	}
	return m, ok, err
}

// Core returns some of the assumptions of the last Solve, in their order, that
// cannot hold together. It is minimal: without any one of them the rest can hold.
// It is empty if the formula has no model at all. Core is an error unless the
// last Solve found no model.
//
// A core of k out of n assumptions takes about 2k·log₂(n/k) more searches.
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
	c.stats.Conflicts, c.stats.EncodeTime, c.stats.SolveTime = 0, 0, 0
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
