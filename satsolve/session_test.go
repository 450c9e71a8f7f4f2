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

// checkSession mixes queries with additions, and compares each answer with brute force.
func checkSession(t *rapid.T, s satsolve.Solver, steps int) {
	table := newTruthTable(t)
	var c course
	c.follow(&s)
	session := s.NewSession(&table.Formula)
	for range steps {
		step := rapid.IntRange(0, 11).Draw(t, "step")
		switch {
		case step == 4 || step == 5:
			table.addConstraint(t)
		case step == 6 && table.Vars() < 10:
			table.addVar()
		case step == 7 && len(table.soft) < 3:
			table.addCosts(t)
		case step == 8:
			session.Prefer(table.drawLits(t, 4)...)
		}
		assumptions := table.drawLits(t, 5)
		if step == 9 || step == 10 {
			best, ok, err := session.Optimize(context.Background(), assumptions...)
			c.check(t, table, assumptions, best, ok, err)
		} else if m, ok, err := session.Solve(context.Background(), assumptions...); err != nil ||
			ok != table.allows(assumptions) || ok && (!table.has(m) || !holdsAll(m, assumptions)) {
			t.Fatalf("assuming %v: %v, %v, %v", assumptions, m, ok, err)
		}
		checkCore(t, table, session, assumptions)
	}
}

func checkCore(t *rapid.T, table *truthTable, session *satsolve.Session, assumptions []encode.Lit) {
	failed, ok := session.Failed(), table.allows(assumptions)
	core, err := session.Core(context.Background())
	if ok != (err != nil) || ok && failed != nil || !ok && table.allows(core) {
		t.Fatalf("assuming %v: %v failed, with the core %v, %v", assumptions, failed, core, err)
	}
	if slices.ContainsFunc(failed, func(l encode.Lit) bool { return !slices.Contains(assumptions, l) }) {
		t.Fatalf("assuming %v: %v failed", assumptions, failed)
	}
	for i, l := range core {
		if !slices.Contains(failed, l) || !table.allows(slices.Concat(core[:i], core[i+1:])) {
			t.Fatalf("%v failed, but the core %v does not need %d", failed, core, l)
		}
	}
}

func TestHintsAreFollowedAndFailedLeavesOutWhatIsNotAtFault(t *testing.T) {
	var f encode.Formula
	a, b, c, d := f.NewVar(), f.NewVar(), f.NewVar(), f.NewVar()
	f.ExactlyOne(a, b, c)
	session := satsolve.Solver{}.NewSession(&f)
	for _, hints := range [][]encode.Lit{{-a, b, -c, d}, {a, -b, -c, -d}, {-a, -b, c, d}} {
		session.Prefer(hints...)
		if m, _, err := session.Solve(t.Context()); err != nil || !holdsAll(m, hints) {
			t.Errorf("with the hints %v: %v, %v", hints, m, err)
		}
	}
	_, _, err := session.Solve(t.Context(), d, c, a)
	if err != nil || !slices.Equal(session.Failed(), []encode.Lit{c, a}) {
		t.Errorf("%v failed, and %v", session.Failed(), err)
	}
	session.Prefer(5)
	if _, _, err := session.Solve(t.Context()); err == nil {
		t.Error("a variable that does not exist was preferred")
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
	for k, encoding := range []encode.Encoding{encode.PB, encode.PB, encode.Sequential, encode.Sequential} {
		b, err := encode.Queens(p)
		if err != nil {
			t.Fatal(err)
		}
		session := satsolve.Solver{Builtin: builtins[k%2], Encoding: encoding}.NewSession(&b.Formula)
		left := slices.Clone(solutions)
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
	for _, builtin := range builtins {
		t.Run(string(builtin), func(t *testing.T) { checkErrorsOfASession(t, builtin) })
	}
}

func checkErrorsOfASession(t *testing.T, builtin satsolve.Builtin) {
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
	report := func(s satsolve.Stats) { conflicts = append(conflicts, s.Conflicts) }
	session := satsolve.Solver{Builtin: builtin, MaxConflicts: 1000, Report: report}.NewSession(&b.Formula)
	if _, _, err := session.Solve(t.Context(), hard...); !errors.Is(err, satsolve.ErrConflictLimit) {
		t.Errorf("got %v, want the conflict limit", err)
	}
	if core, err := session.Core(t.Context()); err == nil {
		t.Errorf("an undecided query has the core %v", core)
	}
	if _, _, err := session.Solve(t.Context(), 1601); err == nil {
		t.Error("a variable that does not exist was assumed")
	}
	var easy []encode.Lit // most of a solution, by the staircase construction
	for row := range 20 {
		easy = append(easy, encode.Lit(40*row+2*row+2), encode.Lit(40*(20+row)+2*row+1))
	}
	if _, ok, err := session.Solve(t.Context(), easy[6:]...); !ok || conflicts[0] < 1000 || conflicts[3] >= 1000 {
		t.Errorf("got %v, %v, with conflicts %v", ok, err, conflicts)
	}
}

func TestOptionsThatCannotApplyAreRefused(t *testing.T) {
	var f encode.Formula
	_, _, session := satsolve.Solver{Proof: io.Discard}.NewSession(&f).Solve(t.Context())
	_, _, optimize := satsolve.Solver{Proof: io.Discard}.Optimize(t.Context(), &f)
	_, _, whole := satsolve.Solver{Encoding: encode.PB, CardEncoding: encode.Network}.Solve(t.Context(), &f)
	_, _, unknown := satsolve.Solver{PBEncoding: encode.Ladder}.Solve(t.Context(), &f)
	_, count := satsolve.Solver{Proof: io.Discard}.CountModels(t.Context(), &f, nil)
	_, both := satsolve.Solver{Builtin: satsolve.CDCL, Command: []string{"cadical"}}.CountModels(t.Context(), &f, nil)
	_, _, nameless := satsolve.Solver{Builtin: "minisat"}.Solve(t.Context(), &f)
	_, _, lrat := satsolve.Solver{Proof: io.Discard, LRAT: true}.First(t.Context(), board.Problem{N: 3})
	for i, err := range []error{session, optimize, whole, unknown, count, both, nameless, lrat} {
		if !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("case %d: %v", i, err)
		}
	}
}
