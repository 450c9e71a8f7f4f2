// Package explain finds out why a problem has no solution.
package explain

import (
	"context"
	"slices"

	"github.com/nqsat/nqsat/board"
)

// A Decider reports whether a problem has a solution.
type Decider func(context.Context, board.Problem) (bool, error)

// Core takes a problem with no solution, and returns one with only some of its queens,
// blocked cells and excluded diagonals. That has no solution either, but has one if
// any of them is taken away.
//
// progress is told the share of the constraints that have been tried.
func Core(ctx context.Context, p board.Problem, decide Decider, progress func(float64)) (board.Problem, error) {
	s := &shrinker{ctx: ctx, decide: decide, progress: progress, core: p}
	s.total = len(s.core.Queens) + len(s.core.Blocked) + len(s.core.Excluded)
	// Queens go last, since each one that stays keeps the trials small.
	if err := shrink(s, &s.core.Blocked, withQueenOn); err != nil {
		return board.Problem{}, err
	}
	if err := shrink(s, &s.core.Excluded, nil); err != nil {
		return board.Problem{}, err
	}
	if err := shrink(s, &s.core.Queens, nil); err != nil {
		return board.Problem{}, err
	}
	return s.core, nil
}

// A shrinker holds a problem without a solution, and keeps it so.
type shrinker struct {
	ctx          context.Context
	decide       Decider
	core         board.Problem
	progress     func(float64)
	tried, total int
}

// shrink drops from one of the core's lists all that it can. It tries runs of
// items, longer after a success and shorter after a failure, so a long list with
// few needed items takes few trials. An item that is needed once stays needed,
// since later trials only lose constraints.
//
// narrow, if not nil, makes the trial without one item easier but no different.
func shrink[T comparable](s *shrinker, list *[]T, narrow func(board.Problem, T) board.Problem) error {
	untried := distinct(*list)
	s.tried += len(*list) - len(untried)
	var needed []T
	for run := 1; len(untried) > 0; {
		run = min(run, len(untried))
		*list = slices.Concat(needed, untried[run:])
		trial := s.core
		if run == 1 && narrow != nil {
			trial = narrow(trial, untried[0])
		}
		solvable, err := s.decide(s.ctx, trial)
		switch {
		case err != nil:
			return err
		case solvable && run > 1:
			run /= 2
			continue
		case solvable:
			needed = append(needed, untried[0])
		}
		untried, s.tried = untried[run:], s.tried+run
		s.progress(float64(s.tried) / float64(s.total))
		if !solvable {
			run *= 2
		}
	}
	*list = needed
	return nil
}

// withQueenOn narrows the trial that unblocks c. There was no solution while c
// was blocked, so any solution now has a queen on it.
func withQueenOn(p board.Problem, c board.Cell) board.Problem {
	p.Queens = append(slices.Clip(p.Queens), c)
	return p
}

func distinct[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
