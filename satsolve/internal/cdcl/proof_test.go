package cdcl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/verify"
)

func dimacs(vars int, clauses [][]encode.Lit) *bytes.Buffer {
	text := bytes.NewBufferString(fmt.Sprintf("p cnf %d %d\n", vars, len(clauses)))
	for _, clause := range clauses {
		for _, l := range clause {
			fmt.Fprint(text, l, " ")
		}
		text.WriteString("0\n")
	}
	return text
}

// checkCertified solves in both formats, after some techniques, and checks the model or the proof.
func checkCertified(t tester, vars int, clauses [][]encode.Lit, first ...func(*Solver)) {
	for _, hints := range []bool{false, true} {
		var proof bytes.Buffer
		s := loaded(hurried(Options{Proof: &proof, Hints: hints, GivenClauses: len(clauses)}), clauses)
		for _, technique := range first {
			force(s, technique)
		}
		for polls := range 5 {
			interrupt(t, s, nil, polls*polls*len(clauses))
		}
		if mustSolve(t, s, nil, 0) == Sat {
			checkModel(t, s, asConstraints(clauses)...)
		} else if err := verify.Proof(context.Background(), dimacs(vars, clauses), &proof); err != nil {
			t.Fatalf("with hints %v: %v\n%s", hints, err, dimacs(vars, clauses))
		}
	}
}

func TestProofsAreAccepted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		for _, vars := range []int{2, 4, 6, 10, 20, 40, 90} {
			g := newGenerator(seed, vars)
			clauses := g.formula(2*vars + g.IntN(2*vars))
			for range g.IntN(3) {
				clauses = append(clauses, g.lits(1))
			}
			var first []func(*Solver)
			for range g.IntN(4) {
				first = append(first, techniques[g.IntN(len(techniques))])
			}
			checkCertified(t, vars, clauses, first...)
		}
	})
}

func TestProofsOfEdgeCases(t *testing.T) {
	for _, clauses := range [][][]encode.Lit{
		{{}},
		{{1}, {-1}},
		{{1, 1}, {2, -2}, {-1, -1, -1}},
		{{1, 2}, {-1, 2}, {1, -2}, {-1, -2}},
		{{-1, 2}, {-2, 3}, {-3, -1}, {1, 4}, {-4, 5}, {-5, 1}},
		pigeons(5),
	} {
		for _, technique := range techniques {
			checkCertified(t, 30, clauses, technique)
		}
	}
}

func TestAProofDoesNotChangeTheSearch(t *testing.T) {
	clauses := pigeons(7)
	plain := loaded(New(Options{}), clauses)
	proving := loaded(New(Options{Proof: io.Discard, Hints: true, GivenClauses: len(clauses)}), clauses)
	mustSolve(t, plain, nil, 0)
	mustSolve(t, proving, nil, 0)
	if plain.Work() != proving.Work() || plain.simplifier.eliminations == 0 {
		t.Errorf("work %d and %d, with %d eliminations", plain.Work(), proving.Work(), plain.simplifier.eliminations)
	}
}

func TestAFailedWriteEndsTheSearch(t *testing.T) {
	reader, writer := io.Pipe()
	full := errors.New("the disk is full")
	reader.CloseWithError(full)
	status, err := loaded(New(Options{Proof: writer}), pigeons(14)).Solve(t.Context(), nil, 0)
	if status != Unknown || !errors.Is(err, full) {
		t.Errorf("Solve = %v, %v", status, err)
	}
}

func TestWhatNoProofCanCoverIsRefused(t *testing.T) {
	for want, add := range map[error]func(*Solver){
		errProofOfClauses: func(s *Solver) { s.AddAtLeast([]encode.Lit{1, 2, 3}, nil, 2) },
		errTooManyClauses: func(s *Solver) { s.AddClause([]encode.Lit{1}) },
	} {
		s := New(Options{Proof: io.Discard, Hints: true})
		add(s)
		if status, err := s.Solve(t.Context(), nil, 0); status != Unknown || !errors.Is(err, want) {
			t.Errorf("Solve = %v, %v, want %v", status, err, want)
		}
	}
}
