package queens

import (
	"context"
	"errors"
	"io"
	"iter"
	"math/big"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/queens/hybrid"
	"github.com/nqsat/nqsat/internal/native/prove"
	"github.com/nqsat/nqsat/internal/step"
	"github.com/nqsat/nqsat/native"
	"github.com/nqsat/nqsat/satsolve"
)

// Solver implements [kind.Problem].
func (p Problem) Solver(s kind.Setup) (kind.Solver, error) {
	switch s.Attempt.Engine {
	case kind.SAT: // it counts by listing, so that each solution is checked
		return solver{p.Problem, s.SAT(nil)}, nil
	case kind.Hybrid:
		return solver{p.Problem, hybridMethod{s.SAT(nil), s.Attempt.MaxRounds}}, nil
	case kind.Native:
		return p.nativeSolver(s, native.Best), nil
	}
	return p.nativeSolver(s, native.Method(s.Attempt.Engine)), nil
}

// SecondOpinion implements [kind.Problem]. SAT is too slow to confirm the native side.
func (Problem) SecondOpinion(s kind.Setup) (kind.Attempt, bool) {
	return kind.Attempt{Engine: kind.Native}, s.Attempt.Engine.UsesSAT()
}

// A method is what the public solvers have in common.
type method interface {
	First(context.Context, board.Problem) (board.Solution, bool, error)
	All(context.Context, board.Problem) iter.Seq2[board.Solution, error]
}

type solver struct {
	problem board.Problem
	method  method
}

func (s solver) First(ctx context.Context) (*kind.Answer, error) {
	solution, ok, err := s.method.First(ctx, s.problem)
	if !ok {
		return nil, err
	}
	return &kind.Answer{Solution: solution}, err
}

func (s solver) All(ctx context.Context) iter.Seq2[kind.Answer, error] {
	return func(yield func(kind.Answer, error) bool) {
		for solution, err := range s.method.All(ctx, s.problem) {
			if !yield(kind.Answer{Solution: solution}, err) {
				return
			}
		}
	}
}

// hybridMethod is asked for First only.
type hybridMethod struct {
	satsolve.Solver
	maxRounds int
}

func (h hybridMethod) First(ctx context.Context, p board.Problem) (board.Solution, bool, error) {
	return hybrid.First(ctx, p, h.Seed, h.maxRounds, hybrid.Using(h.Solver))
}

// nativeMethod shows its steps to the tracer, which may be nil.
type nativeMethod struct {
	native.Solver
	tracer step.Tracer
}

func (m nativeMethod) First(ctx context.Context, p board.Problem) (board.Solution, bool, error) {
	return m.Solver.First(step.WithTracer(ctx, m.tracer), p)
}

func (m nativeMethod) All(ctx context.Context, p board.Problem) iter.Seq2[board.Solution, error] {
	return m.Solver.All(step.WithTracer(ctx, m.tracer), p)
}

type nativeSolver struct {
	solver
	native nativeMethod
	work   *kind.Work
}

func (p Problem) nativeSolver(s kind.Setup, m native.Method) nativeSolver {
	n := nativeMethod{Solver: native.Solver{
		Method: m, Threads: s.Threads, Seed: s.Seed, Unique: s.Unique, Progress: s.Progress,
		Report: func(stats native.Stats) {
			s.Work.Method, s.Work.Seeded = stats.Method, s.Goal != kind.Count && (m == native.Best || m == native.Local)
			s.Work.Nodes += stats.Nodes
		},
	}}
	if s.Trace != nil {
		n.tracer = s.Trace.Tracer
	}
	return nativeSolver{solver{p.Problem, n}, n, s.Work}
}

func (s nativeSolver) Count(ctx context.Context) (*big.Int, error) {
	return s.native.Count(step.WithTracer(ctx, s.native.tracer), s.problem)
}

func (s nativeSolver) Refute(ctx context.Context, m *kind.Model, proof io.Writer) (refuted bool, err error) {
	return s.refute(ctx, m, nil, proof)
}

func (nativeSolver) CanHint(m *kind.Model) bool { return m.Formula.Vars() <= prove.MaxHintedCells }

func (s nativeSolver) RefuteWithHints(ctx context.Context, m *kind.Model, proof io.Writer) (refuted bool, err error) {
	cnf, err := m.Formula.CNF(encode.CNFOptions{Encoding: encode.Pairwise})
	if err != nil {
		return false, err
	}
	return s.refute(ctx, m, cnf, proof)
}

func (s nativeSolver) refute(ctx context.Context, m *kind.Model, hintsFor *encode.CNF, proof io.Writer) (bool, error) {
	variable := func(c board.Cell) int {
		v, _ := m.Cells.Var(c) // if an open cell had none, the checker would reject the proof
		return int(v)
	}
	nodes, err := prove.Refute(ctx, s.problem, variable, hintsFor, proof)
	s.work.Nodes += nodes
	if errors.Is(err, prove.ErrSolvable) {
		return false, nil
	}
	return err == nil, err
}
