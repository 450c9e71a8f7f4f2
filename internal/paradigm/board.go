package paradigm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/native/symmetry"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/sat/external"
)

// A drawable problem can be stated as a grid, and still can with more givens.
type drawable interface {
	kind.Problem
	kind.Restater
	kind.Completion
}

// A boardSolver is somebody's own program, which completes a board or says that it cannot be done.
type boardSolver struct {
	program
	whole drawable
}

func newBoardSolver(p program) (kind.Solver, error) {
	whole, ok := p.problem.(drawable)
	if !ok {
		return nil, fmt.Errorf("the %s format cannot state %s: choose a solver that reads another",
			kind.Grid, p.traits.Name)
	}
	return boardSolver{p, whole}, nil
}

func (s boardSolver) First(ctx context.Context) (*kind.Answer, error) {
	return s.complete(ctx, s.whole)
}

// complete runs the program once. Every board that it prints must solve the problem.
func (s boardSolver) complete(ctx context.Context, p drawable) (*kind.Answer, error) {
	source, err := p.Restate(kind.Grid)
	if err != nil || p.Clash() != nil { // a grid cannot show a queen on a blocked cell
		return nil, err
	}
	var output []byte
	var boards []notation.Placement
	err = s.call(ctx, source, external.Call{
		Ending: "txt",
		Args:   func(input, _ string) []string { return slices.Concat(s.Attempt.Solver.Command[1:], []string{input}) },
		Read: func(r io.Reader) (err error) {
			if output, err = io.ReadAll(io.LimitReader(r, maxOutput)); len(output) == maxOutput {
				return errors.New("it prints too much")
			}
			return err
		},
		Judge: func(exitCode int) (err error) {
			boards, err = readBoards(output, s.traits.Board, exitCode)
			return err
		},
	})
	if err != nil {
		return nil, err
	}
	var first *kind.Answer
	verify := p.Verifier()
	for _, b := range boards {
		if b.N != s.traits.N {
			return nil, s.wrong(fmt.Errorf("its board has a side of %d, not %d", b.N, s.traits.N))
		}
		a := s.traits.BoardOf(b.Queens, b.Black)
		if fault := verify(a); fault != nil {
			return nil, s.wrong(fault)
		}
		first = cmp.Or(first, &a)
	}
	return first, nil
}

// readBoards returns no board if the program says that there is none, and an error if it says neither.
func readBoards(output []byte, on kind.Board, exitCode int) (boards []notation.Placement, err error) {
	said, exits := statement{none: slices.ContainsFunc(strings.Split(string(output), "\n"), saysNone)}, []int{0, 10}
	if said.none {
		exits = []int{0, 1, 20}
	}
	if !slices.Contains(exits, exitCode) {
		return nil, fmt.Errorf("it ended with exit code %d", exitCode)
	}
	for b, err := range notation.ReadBoards(bytes.NewReader(output), on.Form, on.N, nil) {
		switch err = cmp.Or(err, b.Fault); {
		case err == nil:
			boards = append(boards, b)
		case !said.none:
			return nil, fmt.Errorf(`it prints neither a board nor the line "no solution" (%w)`, err)
		}
	}
	said.solutions = len(boards)
	return boards, said.judge(kind.First)
}

// saysNone goes by the whole line, since "no solution in 100 tries" is no verdict.
func saysNone(line string) bool {
	return slices.Contains([]string{
		"no solution", "no solutions", "no solution exists", "there is no solution",
		"none", "unsat", "unsatisfiable", "s unsatisfiable", "infeasible",
	}, strings.ToLower(strings.Trim(line, " \t\r.!=")))
}

func (s boardSolver) All(ctx context.Context) iter.Seq2[kind.Answer, error] {
	return listing(func(take func(kind.Answer) error) error {
		var symmetries symmetry.Group
		if s.Unique {
			symmetries = s.traits.Symmetries()
		}
		return s.list(ctx, s.whole, func(a kind.Answer) error {
			if symmetries != nil && !symmetries.IsCanonical(a.Solution) {
				return nil
			}
			return take(a)
		})
	})
}

// list splits what is left after a solution, as Lawler does: each part keeps that solution's
// first few queens, and blocks the cell of the next one.
func (s boardSolver) list(ctx context.Context, p drawable, take func(kind.Answer) error) error {
	a, err := s.complete(ctx, p)
	if a == nil {
		return err
	}
	if err := take(*a); err != nil {
		return err
	}
	kept := p.Givens()
	for _, queen := range a.Position().Queens {
		if slices.Contains(kept.Queens, queen) {
			continue
		}
		part := kept
		part.Blocked = append(slices.Clip(kept.Blocked), queen)
		if err := s.list(ctx, p.WithGivens(part).(drawable), take); err != nil {
			return err
		}
		kept.Queens = append(slices.Clip(kept.Queens), queen)
	}
	return nil
}
