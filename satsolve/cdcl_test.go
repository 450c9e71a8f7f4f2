package satsolve_test

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
	"github.com/nqsat/nqsat/verify"
)

func TestProofsAreForTheDIMACSThatTheFormulaWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table, s := newTruthTable(t), drawSolver(t)
		for len(table.models) > 0 { // each clause rules out at least the first model
			m, clause := table.models[0], table.drawLits(t, 4)
			for i, l := range clause {
				if m.Holds(l) {
					clause[i] = -l
				}
			}
			table.Clause(clause...)
			table.models = slices.DeleteFunc(table.models, func(m satsolve.Model) bool {
				return !slices.ContainsFunc(clause, m.Holds)
			})
		}
		if s.Encoding == encode.PB {
			s.Encoding = encode.Auto
		}
		var cnf, proof bytes.Buffer
		s.Proof, s.LRAT = &proof, cmp.Or(s.Builtin, satsolve.CDCL) == satsolve.CDCL && rapid.Bool().Draw(t, "LRAT")
		if _, ok, err := s.Solve(context.Background(), &table.Formula); ok || err != nil {
			t.Fatalf("got %v, %v; want no model", ok, err)
		}
		options := encode.WriteOptions{Encoding: s.Encoding, CardEncoding: s.CardEncoding, PBEncoding: s.PBEncoding}
		if err := cmp.Or(table.Write(&cnf, options), verify.Proof(context.Background(), &cnf, &proof)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestCDCLProvesThatABoardHasNoSolution(t *testing.T) {
	p := board.Problem{N: 6, Queens: []board.Cell{{Row: 0, Col: 0}}}
	b, err := encode.Queens(p)
	if err != nil {
		t.Fatal(err)
	}
	var cnf, proof bytes.Buffer
	s := satsolve.Solver{Builtin: satsolve.CDCL, Proof: &proof, LRAT: true}
	if _, ok, err := s.First(t.Context(), p); ok || err != nil {
		t.Fatalf("got %v, %v; want no solution", ok, err)
	}
	if err := cmp.Or(b.Write(&cnf, encode.WriteOptions{}), verify.Proof(t.Context(), &cnf, &proof)); err != nil {
		t.Error(err)
	}
}

func TestStatsNameTheSolverAndTheEncoding(t *testing.T) {
	var got satsolve.Stats
	report := func(s satsolve.Stats) { got = s }
	expect := func(err error, solver string, encoding encode.Encoding) {
		t.Helper()
		if err != nil || got.Solver != solver || got.Encoding != encoding || got.Clauses == 0 {
			t.Errorf("got %+v, %v; want %s and %s", got, err, solver, encoding)
		}
	}
	_, _, err := satsolve.Solver{Report: report}.First(t.Context(), board.Problem{N: 8})
	expect(err, "gophersat", encode.Pairwise)
	_, _, err = satsolve.Solver{Report: report, Builtin: satsolve.CDCL}.First(t.Context(), board.Problem{N: 8})
	expect(err, "cdcl", encode.PB)

	var f encode.Formula
	lits := []encode.Lit{f.NewVar(), f.NewVar(), f.NewVar(), f.NewVar(), f.NewVar()}
	f.Exactly(2, lits...)
	_, _, err = satsolve.Solver{Report: report}.Solve(t.Context(), &f)
	expect(err, "cdcl", encode.Pairwise)
	f.AtMostOne(lits[:3]...)
	_, _, err = satsolve.Solver{Report: report}.Optimize(t.Context(), &f)
	expect(err, "cdcl", encode.PB)
	_, err = satsolve.Solver{Report: report, Encoding: encode.Ladder}.CountModels(t.Context(), &f, nil)
	expect(err, "cdcl", encode.Ladder)
}

// The board's variables come after auxiliary ones, so the solver knows them by other numbers.
func TestASessionTracesClausesInTheFormulasVariables(t *testing.T) {
	var f encode.Formula
	f.AtMostOne(f.NewVar(), f.NewVar(), f.NewVar(), f.NewVar(), f.NewVar())
	var traced [][]encode.Lit
	session := satsolve.Solver{Encoding: encode.Sequential, Trace: func(clause []encode.Lit, _ *encode.Board) bool {
		traced = append(traced, slices.Clone(clause))
		return true
	}}.NewSession(&f)
	if _, ok, err := session.Solve(t.Context()); !ok {
		t.Fatal(err)
	}
	a, b, c := f.NewVar(), f.NewVar(), f.NewVar()
	for _, clause := range [][]encode.Lit{{a, b, c}, {a, b, -c}, {a, -b, c}, {a, -b, -c}} {
		f.Clause(clause...)
	}
	traced = nil
	if _, ok, err := session.Solve(t.Context(), -a); ok || err != nil || len(traced) == 0 {
		t.Fatalf("got %v, %v, with the clauses %v", ok, err, traced)
	}
	for _, clause := range traced {
		if !slices.Contains(clause, a) {
			t.Errorf("%v does not follow from the formula", clause)
		}
	}
}
