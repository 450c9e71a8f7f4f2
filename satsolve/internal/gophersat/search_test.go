package gophersat

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/crillab/gophersat/solver"

	"github.com/nqsat/nqsat/encode"
)

// pigeonholes puts more pigeons than fit in the holes, which takes many conflicts to see.
func pigeonholes(holes int) *Solver {
	s := New(0)
	declare(s, holes*(holes+1))
	notInHole := make([][]encode.Lit, holes)
	for pigeon := range holes + 1 {
		var somewhere []encode.Lit
		for hole := range holes {
			v := encode.Lit(pigeon*holes + hole + 1)
			somewhere, notInHole[hole] = append(somewhere, v), append(notInHole[hole], -v)
		}
		s.AddClause(somewhere)
	}
	for _, group := range notInHole {
		s.AddAtLeast(group, nil, holes)
	}
	return s
}

// This fails if a new gophersat breaks the way that a search is stopped.
func TestAnInterruptedSearchStopsAtItsFirstDecision(t *testing.T) {
	s := New(0)
	declare(s, 1000)
	s.load()
	s.assume(nil)
	s.search.Stats.NbConflicts = -conflictsPerTurn
	s.search.interrupt()
	if status := s.search.solve(); status != solver.Indet || s.search.Stats.NbDecisions != 1 {
		t.Errorf("got %v after %d decisions", status, s.search.Stats.NbDecisions)
	}
}

func TestTheLimitEndsASearchAtTheSamePoint(t *testing.T) {
	for _, limit := range []uint64{1, 50, 3000} {
		s, again := pigeonholes(14), pigeonholes(14)
		done := make(chan struct{})
		go func() {
			_, _, _ = again.Solve(t.Context(), nil, limit)
			close(done)
		}()
		_, _, err := s.Solve(t.Context(), nil, limit)
		<-done
		if !errors.Is(err, ErrConflictLimit) || s.Conflicts() < limit || s.Conflicts() > limit+14 || s.search.Stats != again.search.Stats {
			t.Errorf("limit %d: got %v after %d conflicts, with %+v and then %+v", limit, err, s.Conflicts(), s.search.Stats, again.search.Stats)
		}
		if reduced := s.search.Stats.NbDeleted > 0; reduced != (limit > firstReduction) {
			t.Errorf("limit %d: %d clauses were deleted", limit, s.search.Stats.NbDeleted)
		}
	}
}

func TestAStoppedSearchGoesOn(t *testing.T) {
	s, stops := pigeonholes(6), 0
	_, ok, err := s.Solve(t.Context(), nil, 10)
	for ; errors.Is(err, ErrConflictLimit); stops++ {
		_, ok, err = s.Solve(t.Context(), nil, 10)
	}
	if ok || err != nil || stops < 10 {
		t.Errorf("got %v, %v after %d stops", ok, err, stops)
	}
}

func TestCancellingKeepsTheTrueCountOfConflicts(t *testing.T) {
	s := pigeonholes(14)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, _, err := s.Solve(ctx, nil, math.MaxUint64); !errors.Is(err, context.DeadlineExceeded) || s.Conflicts() >= falseConflicts/2 {
		t.Errorf("got %v after %d conflicts", err, s.Conflicts())
	}
}

func declare(s *Solver, vars int) {
	used := make([]encode.Lit, vars)
	for i := range used {
		used[i] = encode.Lit(i + 1)
	}
	s.Declare(slices.Values(used), vars, vars, nil)
}
