package paradigm

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/sat/external"
	"github.com/nqsat/nqsat/satsolve"
)

// Solver returns the solver of a setup's attempt: the problem's own, unless the attempt
// names a program of another paradigm.
func Solver(p kind.Problem, s kind.Setup) (kind.Solver, error) {
	chosen := s.Attempt.Solver
	isEncoding := func(e encode.Encoding) bool { return e != "" && e != encode.Auto && e != encode.PB }
	switch {
	case !chosen.IsOtherParadigm():
		return p.Solver(s)
	case s.Attempt.Engine != kind.SAT:
		return nil, fmt.Errorf("engine %s needs a SAT solver, and %s gets the %s format: use engine %s",
			s.Attempt.Engine, chosen.Name(), chosen.Format, kind.SAT)
	case isEncoding(s.Encoding) || isEncoding(s.CardEncoding) || isEncoding(s.PBEncoding):
		return nil, fmt.Errorf("the %s format keeps every constraint whole, so no encoding applies", chosen.Format)
	}
	base := program{s, p, p.Traits(), p.Verifier()}
	if chosen.Format == kind.Grid {
		return newBoardSolver(base)
	}
	general := solver{base, languages[chosen.Format]}
	if base.traits.File != nil {
		return fileSolver{general}, nil
	}
	return general, nil
}

// A program is at work on one problem.
type program struct {
	kind.Setup
	problem kind.Problem
	traits  kind.Traits
	verify  func(kind.Answer) error
}

func (p program) name() string { return p.Attempt.Solver.Name() }

func (p program) wrong(fault error) error {
	return fmt.Errorf("%w from %s: %w", satsolve.ErrWrongAnswer, p.name(), fault)
}

// check stops a program at its first wrong answer, before anything is built on that.
func (p program) check(a kind.Answer) error {
	if fault := p.verify(a); fault != nil {
		return p.wrong(fault)
	}
	return nil
}

// call runs the program on a source.
func (p program) call(ctx context.Context, source *kind.Source, c external.Call) error {
	c.Write = func(w io.Writer) error {
		defer p.timeEncoding(time.Now())
		return flushed(w, source.Write)
	}
	return external.Solver{Program: p.name()}.Run(ctx, c)
}

func (p program) timeEncoding(start time.Time) { p.Work.EncodeTime += time.Since(start) }

// A solver is a program that reads a language.
type solver struct {
	program
	language
}

// errEnough ends a run whose caller wants no more answers.
var errEnough = errors.New("enough answers")

// ask runs the program once, and gives take each checked answer. It returns nil if the goal
// is met, be it by no answer at all. An error of take ends the run, and is returned.
func (s solver) ask(ctx context.Context, goal kind.Goal, source *kind.Source, take func(kind.Answer) error) error {
	var stopped error
	said := &statement{take: func(numbers []int) error {
		a, err := source.Read(numbers)
		if err != nil {
			return fmt.Errorf("its solution makes no sense: %w", err)
		}
		if stopped = s.check(a); stopped == nil {
			stopped = take(a)
		}
		return stopped
	}}
	how := s.invoke(question{goal, s.Attempt.Solver, s.Seed})
	err := s.call(ctx, source, external.Call{
		Ending: string(s.Attempt.Solver.Format), Args: how.args, ResultFile: how.resultFile,
		Read: func(r io.Reader) error { return s.read(r, said) },
		Judge: func(exitCode int) error {
			if !slices.Contains(s.exits, exitCode) {
				return fmt.Errorf("it ended with exit code %d", exitCode)
			}
			return said.judge(goal)
		},
	})
	s.Work.Conflicts, s.Work.Seeded = s.Work.Conflicts+said.conflicts, how.seeded
	return cmp.Or(stopped, err)
}

// source states the problem for one run.
func (s solver) source(ctx context.Context, goal kind.Goal) (*kind.Source, error) {
	o := kind.ModelOptions{Reduced: true}
	if goal == kind.All {
		o = kind.ModelOptions{Unique: s.Unique}
	}
	if restater, ok := s.problem.(kind.Restater); ok && !o.Unique {
		return restater.Restate(s.Attempt.Solver.Format)
	}
	m, err := s.model(ctx, o)
	if err != nil {
		return nil, err
	}
	t := text{formula: m.Formula, optimizes: goal == kind.Optimum}
	if goal == kind.All {
		t.projection = projectionOf(s.traits, m)
	}
	return s.sourceOf(t, m.Decode), t.fits(s.solved, s.name())
}

func (s solver) model(ctx context.Context, o kind.ModelOptions) (*kind.Model, error) {
	defer s.timeEncoding(time.Now())
	m, err := s.problem.Model(ctx, o)
	if err != nil {
		return nil, err
	}
	if !o.Reduced { // a repair could make one board of two models
		m.Repair = nil
	}
	s.Work.Vars, s.Work.Clauses = m.Formula.Vars(), m.Formula.Len()
	return m, nil
}

func (s solver) sourceOf(t text, decode func([]encode.Lit) kind.Answer) *kind.Source {
	read := func(numbers []int) (kind.Answer, error) {
		trueVars := make([]encode.Lit, len(numbers))
		for i, v := range numbers {
			if trueVars[i] = encode.Lit(v); v < 1 || v > t.formula.Vars() {
				return kind.Answer{}, fmt.Errorf("there is no variable %d", v)
			}
		}
		slices.Sort(trueVars)
		return decode(slices.Compact(trueVars)), nil
	}
	return &kind.Source{Write: func(w *bufio.Writer) { s.write(w, t) }, Read: read}
}

func (s solver) First(ctx context.Context) (*kind.Answer, error) {
	source, err := s.source(ctx, kind.First)
	if err != nil {
		return nil, err
	}
	return s.first(ctx, source)
}

func (s solver) first(ctx context.Context, source *kind.Source) (answer *kind.Answer, err error) {
	err = s.ask(ctx, kind.First, source, func(a kind.Answer) error {
		answer = cmp.Or(answer, &a)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return answer, nil
}

func (s solver) All(ctx context.Context) iter.Seq2[kind.Answer, error] {
	return listing(func(take func(kind.Answer) error) error {
		isProjected := s.traits.File != nil && s.traits.File.Projection != nil
		// Integers are decoded from a whole model, which a projected list does not show.
		if !s.lists || isProjected && !s.projects || s.traits.Variables != nil {
			return s.listByBlocking(ctx, take)
		}
		source, err := s.source(ctx, kind.All)
		if err != nil {
			return err
		}
		return s.ask(ctx, kind.All, source, take)
	})
}

// listing makes a sequence of the answers that list gives to take.
func listing(list func(take func(kind.Answer) error) error) iter.Seq2[kind.Answer, error] {
	return func(yield func(kind.Answer, error) bool) {
		err := list(func(a kind.Answer) error {
			if !yield(a, nil) {
				return errEnough
			}
			return nil
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(kind.Answer{}, err)
		}
	}
}

// listByBlocking runs the program once for each solution, which a blocking clause then rules out.
func (s solver) listByBlocking(ctx context.Context, take func(kind.Answer) error) error {
	m, err := s.model(ctx, kind.ModelOptions{Unique: s.Unique})
	if err != nil {
		return err
	}
	t, vars := text{formula: m.Formula.Clone()}, projectionOf(s.traits, m)
	if vars == nil {
		vars = kind.FirstVars(s.traits.File.Vars)
	}
	if err := t.fits(s.solved, s.name()); err != nil {
		return err
	}
	source := s.sourceOf(t, m.Decode)
	for {
		a, err := s.first(ctx, source)
		if a == nil {
			return err
		}
		if err := take(*a); err != nil {
			return err
		}
		t.formula.Clause(s.blocking(*a, vars)...)
	}
}

// blocking returns a clause that only this solution breaks. The boards of a list all have
// the same number of queens, so it is enough that one of them moves.
func (s solver) blocking(a kind.Answer, vars []encode.Lit) (clause []encode.Lit) {
	if !s.traits.IsFromFile() {
		for _, cell := range a.Position().Numbers(s.traits.N) {
			clause = append(clause, -encode.Lit(cell+1))
		}
		return clause
	}
	for _, v := range vars {
		if a.Model.Holds(v) {
			v = -v
		}
		clause = append(clause, v)
	}
	return clause
}

// Optimize gives the program the objective with the constraints, and runs it once.
func (s solver) Optimize(ctx context.Context, improved func(kind.Answer), bounded func(int64)) error {
	source, err := s.source(ctx, kind.Optimum)
	if err != nil {
		return err
	}
	var best, last *int64
	err = s.ask(ctx, kind.Optimum, source, func(a kind.Answer) error {
		if last = new(s.traits.Objective.Cost(a)); best == nil || s.traits.Objective.IsBetter(*last, *best) {
			best = last
			improved(a)
		}
		return nil
	})
	switch {
	case err != nil || best == nil:
		return err
	case *last != *best:
		return s.wrong(fmt.Errorf("it calls a cost of %d optimal, but has found one of %d", *last, *best))
	}
	bounded(*best)
	return nil
}
