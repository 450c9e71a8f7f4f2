package engine_test

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/testkit"
)

// A lying problem's own solver gives these answers, whatever is asked. Its second opinion is honest.
type lying struct {
	kind.Problem
	answers []kind.Answer
	then    func() // may be nil
}

func (l lying) Solver(s kind.Setup) (kind.Solver, error) {
	if s.Engine == "" { // nobody has asked for an opinion's engine
		return l.Problem.Solver(s)
	}
	return l, nil
}

func (l lying) First(context.Context) (*kind.Answer, error) {
	if l.then != nil {
		l.then()
	}
	if len(l.answers) == 0 {
		return nil, nil
	}
	return &l.answers[0], nil
}

func (l lying) All(context.Context) iter.Seq2[kind.Answer, error] {
	return func(yield func(kind.Answer, error) bool) {
		for _, a := range l.answers {
			if !yield(a, nil) {
				return
			}
		}
	}
}

func (l lying) Optimize(_ context.Context, improved func(kind.Answer), _ func(int64)) error {
	for _, a := range l.answers {
		improved(a)
	}
	return nil
}

func lie(t *testing.T, p kind.Problem, o kind.Options, answers ...kind.Answer) (engine.Result, error) {
	return engine.Solve(t.Context(), engine.Request{Problem: lying{Problem: p, answers: answers}, Options: o})
}

func TestLiesAreCaughtForEveryKind(t *testing.T) {
	for name, p := range samples(t) {
		truth, traits := bruteForce(t, p), p.Traits()
		if len(truth) < 2 || traits.Objective != nil || traits.File != nil && traits.File.Projection != nil {
			continue
		}
		engines := []kind.Engine{kind.SAT}
		if traits.Puzzle != "" {
			engines = traits.Engines
		}
		for _, e := range engines {
			o := kind.Options{Engine: e, Goal: kind.Count, Solver: kind.SATSolver{}}
			for lieName, answers := range map[string][]kind.Answer{
				"none": nil, "one missing": truth[1:], "one repeated": append([]kind.Answer{truth[1]}, truth[1:]...), "one wrong": append([]kind.Answer{{}}, truth[1:]...),
			} {
				if lieName == "one missing" && (len(truth) > 200 && e == kind.Native || e == kind.SAT && traits.Puzzle == "peaceable") {
					continue // there is no second opinion on such a count
				}
				if r, err := lie(t, p, o, answers...); !errors.Is(err, engine.ErrWrongAnswer) || r.Status != engine.Unknown {
					t.Errorf("%s, %s, %s: got %+v, %v", name, e, lieName, r, err)
				}
			}
			if _, err := lie(t, p, o, truth...); err != nil {
				t.Errorf("%s, %s: the truth was rejected: %v", name, e, err)
			}
		}
	}
}

func TestLiesAboutOneSolutionAreCaught(t *testing.T) {
	p, truth := testkit.Nauck()
	for name, answers := range map[string][]kind.Answer{
		"none":           nil,
		"attacking":      {{Solution: board.Solution{0, 1, 2, 3, 4, 5, 6, 7}}},
		"short":          {{Solution: truth[0][:7]}},
		"ignores givens": {{Solution: board.Solution{0, 4, 7, 5, 2, 6, 1, 3}}},
	} {
		if _, err := lie(t, catalog.OfBoard(p), kind.Options{Engine: kind.SAT}, answers...); !errors.Is(err, engine.ErrWrongAnswer) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for name, p := range map[string]kind.Problem{"queens": catalog.OfBoard(p), "puzzle": samples(t)["domination of 2"]} {
		r, err := lie(t, p, kind.Options{Engine: kind.Native, Certify: true})
		if !errors.Is(err, engine.ErrWrongAnswer) || !strings.Contains(err.Error(), "the search for a proof") || len(r.CheckedBy) > 0 {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
}

func TestAFalseOptimumIsCaught(t *testing.T) {
	for _, name := range []string{"wcnf", "opb", "domination"} {
		p := samples(t)[name]
		objective, solutions := p.Traits().Objective, bruteForce(t, p)
		_, optimum := best(objective, solutions)
		worse := solutions[slices.IndexFunc(solutions, func(s kind.Answer) bool { return objective.Cost(s) != optimum })]
		if r, err := lie(t, p, kind.Options{Engine: kind.SAT}, worse); !errors.Is(err, engine.ErrWrongAnswer) || r.Answer != nil {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
}

func TestNoCheckSkipsTheSecondOpinionButNotTheVerifierOrTheOEIS(t *testing.T) {
	p, o := catalog.OfBoard(board.Problem{N: 4}), kind.Options{Engine: kind.SAT, NoCheck: true}
	if r, err := lie(t, p, o); err != nil || len(r.CheckedBy) > 0 || !slices.Equal(r.Unchecked, []engine.Claim{engine.NoSolution}) {
		t.Errorf("got %+v, %v", r, err)
	}
	if _, err := lie(t, p, o, kind.Answer{Solution: board.Solution{0, 1, 2, 3}}); !errors.Is(err, engine.ErrWrongAnswer) {
		t.Errorf("got %v", err)
	}
	o.Goal = kind.Count
	if _, err := lie(t, p, o, kind.Answer{Solution: board.Solution{1, 3, 0, 2}}); !errors.Is(err, engine.ErrWrongAnswer) {
		t.Errorf("got %v", err)
	}
}

func TestAnUnfinishedCheckIsUnconfirmed(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	p := lying{Problem: catalog.OfBoard(board.Problem{N: 8})}
	r, err := engine.Solve(ctx, engine.Request{Problem: p, Options: kind.Options{Engine: kind.SAT}})
	if err != nil || r.Unconfirmed != engine.Backtracker || len(r.CheckedBy) > 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestACheckThatNeverRanIsNotCalledUnfinished(t *testing.T) {
	p := problemOf(t, catalog.Spec{Puzzle: "domination", N: 60, Size: new(2)}, "")
	if r, err := lie(t, p, kind.Options{Engine: kind.SAT}); err != nil || r.Unconfirmed != "" || len(r.Unchecked) != 1 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAStoppedProofTellsWhatWasKnown(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := lying{Problem: catalog.OfBoard(board.Problem{N: 3}), then: cancel}
	r, err := engine.Solve(ctx, engine.Request{Problem: p, Options: kind.Options{Engine: kind.Native, Certify: true}})
	if !errors.Is(err, context.Canceled) || r.Status != engine.Unknown || r.Unproved != engine.NoSolution {
		t.Errorf("got %+v, %v", r, err)
	}
}
