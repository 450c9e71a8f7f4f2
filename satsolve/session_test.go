package satsolve_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
)

// checkSession mixes queries with additions, and compares each verdict, model and core with brute force.
func checkSession(t *rapid.T, s satsolve.Solver, steps int) {
	table := newTruthTable(t)
	session := s.NewSession(&table.Formula)
	for range steps {
		switch rapid.IntRange(0, 5).Draw(t, "step") {
		case 4:
			table.addConstraint(t)
		case 5:
			if table.Vars() < 10 {
				table.addVar()
			}
		}
		assumptions := table.drawLits(t, 5)
		m, ok, err := session.Solve(context.Background(), assumptions...)
		if err != nil || ok != table.allows(assumptions) || ok && (!table.has(m) || !holdsAll(m, assumptions)) {
			t.Fatalf("assuming %v: %v, %v, %v", assumptions, m, ok, err)
		}
		core, err := session.Core(context.Background())
		if ok != (err != nil) || !ok && table.allows(core) {
			t.Fatalf("assuming %v: core %v, %v", assumptions, core, err)
		}
		for i, l := range core {
			if !slices.Contains(assumptions, l) || !table.allows(slices.Concat(core[:i], core[i+1:])) {
				t.Fatalf("assuming %v: the core %v does not need %d", assumptions, core, l)
			}
		}
	}
}

func TestSessionsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkSession(t, drawSolver(t), 30) })
}

func TestSessionsOfAnExternalSolver(t *testing.T) {
	testkit.Slow(t)
	s := satsolve.Solver{Command: []string{testkit.Program(t, "cadical")}}
	rapid.Check(t, func(t *rapid.T) { checkSession(t, s, 3) })
}

// Truth tables are too small for restarts and long learnt clauses. Boards are not.
func TestASessionCompletesBoardsAsTheBacktrackerDoes(t *testing.T) {
	p := board.Problem{N: 9}
	solutions := testkit.Solutions(p)
	for _, encoding := range []encode.Encoding{encode.PB, encode.Sequential} {
		b, err := encode.Queens(p)
		if err != nil {
			t.Fatal(err)
		}
		session, left := satsolve.Solver{Encoding: encoding}.NewSession(&b.Formula), slices.Clone(solutions)
		for i := range 729 {
			cols := []int{i % 9, i / 9 % 9, i / 81}
			fits := func(s board.Solution) bool { return s[1] == cols[0] && s[4] == cols[1] && s[6] == cols[2] }
			queens := []encode.Lit{encode.Lit(10 + cols[0]), encode.Lit(37 + cols[1]), encode.Lit(55 + cols[2])}
			if _, ok, err := session.Solve(t.Context(), queens...); err != nil || ok != slices.ContainsFunc(left, fits) {
				t.Fatalf("%s, queens %v: %v, %v", encoding, queens, ok, err)
			}
			if i%100 == 50 { // forbid a cell of the main diagonal
				row := i / 100
				b.Clause(-b.And(encode.Lit(10*row + 1)))
				left = slices.DeleteFunc(left, func(s board.Solution) bool { return s[row] == row })
			}
		}
	}
}

func TestASessionOutlivesItsErrors(t *testing.T) {
	b, err := encode.Queens(board.Problem{N: 40})
	if err != nil {
		t.Fatal(err)
	}
	var hard []encode.Lit
	for _, c := range pigeons().Blocked {
		v, _ := b.Var(c)
		hard = append(hard, -v)
	}
	var conflicts []uint64
	session := satsolve.Solver{Builtin: satsolve.Gophersat, MaxConflicts: 1000, Report: func(s satsolve.Stats) { conflicts = append(conflicts, s.Conflicts) }}.NewSession(&b.Formula)
	if _, _, err := session.Solve(t.Context(), hard...); !errors.Is(err, satsolve.ErrConflictLimit) {
		t.Errorf("got %v, want the conflict limit", err)
	}
	if core, err := session.Core(t.Context()); err == nil {
		t.Errorf("an undecided query has the core %v", core)
	}
	if _, _, err := session.Solve(t.Context(), 1601); err == nil {
		t.Error("a variable that does not exist was assumed")
	}
	if _, ok, err := session.Solve(t.Context(), 1); !ok || conflicts[0] < 1000 || conflicts[3] >= 1000 {
		t.Errorf("got %v, %v, with conflicts %v", ok, err, conflicts)
	}
}

func TestOptionsThatCannotApplyAreRefused(t *testing.T) {
	var f encode.Formula
	_, _, session := satsolve.Solver{Proof: io.Discard}.NewSession(&f).Solve(t.Context())
	_, _, optimize := satsolve.Solver{Proof: io.Discard}.Optimize(t.Context(), &f)
	_, _, whole := satsolve.Solver{Encoding: encode.PB, CardEncoding: encode.Network}.Solve(t.Context(), &f)
	_, _, unknown := satsolve.Solver{PBEncoding: encode.Ladder}.Solve(t.Context(), &f)
	for i, err := range []error{session, optimize, whole, unknown} {
		if !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("case %d: %v", i, err)
		}
	}
}
