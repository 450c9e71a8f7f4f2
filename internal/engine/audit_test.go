package engine_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
)

// A cnf is an export, as clauses that a test can change.
type cnf struct {
	vars    int
	clauses [][]encode.Lit
}

func export(tb rapid.TB, p board.Problem, encoding encode.Encoding) (c cnf) {
	b, err := encode.Queens(p)
	if err != nil {
		tb.Fatal(err)
	}
	clauses, err := b.CNF(encode.CNFOptions{Encoding: encoding})
	if err != nil {
		tb.Fatal(err)
	}
	c.vars, _ = clauses.Size()
	for clause := range clauses.Clauses() {
		c.clauses = append(c.clauses, slices.Clone(clause))
	}
	return c
}

func (c cnf) with(clause ...encode.Lit) cnf {
	return cnf{c.vars, append(slices.Clip(c.clauses), clause)}
}

func (c cnf) without(drop func(clause []encode.Lit) bool) cnf {
	return cnf{c.vars, slices.DeleteFunc(slices.Clone(c.clauses), drop)}
}

func (c cnf) formula() *encode.Formula {
	f := new(encode.Formula)
	for range c.vars {
		f.NewVar()
	}
	for _, clause := range c.clauses {
		f.Clause(clause...)
	}
	return f
}

// allows evaluates a CNF that has no auxiliary variables.
func (c cnf) allows(n int, queens []board.Cell) bool {
	holds := func(l encode.Lit) bool {
		return slices.Contains(queens, board.Cell{Row: int(l.Var()-1) / n, Col: int(l.Var()-1) % n}) == (l > 0)
	}
	return !slices.ContainsFunc(c.clauses, func(clause []encode.Lit) bool { return !slices.ContainsFunc(clause, holds) })
}

func check(tb rapid.TB, c cnf, p board.Problem) engine.Verdict {
	tb.Helper()
	v, err := engine.Audit(context.Background(), catalog.OfBoard(p), c.formula())
	if err != nil {
		tb.Fatal(err)
	}
	return v
}

func cellsOf(s board.Solution) (cells []board.Cell) {
	for row, col := range s {
		cells = append(cells, board.Cell{Row: row, Col: col})
	}
	return cells
}

func TestOurExportsAreRight(t *testing.T) {
	for _, encoding := range encode.Encodings() {
		if v := check(t, export(t, board.Problem{N: 8}, encoding), board.Problem{N: 8}); v.IsWrong() || v.Tried != 92 || v.IsUndecided() {
			t.Errorf("%s: %+v", encoding, v)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(7).Draw(t, "problem")
		c := export(t, p, rapid.SampledFrom(encode.Encodings()).Draw(t, "encoding"))
		if v := check(t, c, p); v.IsWrong() || v.Tried != len(testkit.Solutions(p)) {
			t.Fatalf("%+v", v)
		}
		// The same formula is wrong for the empty board, and the reverse, if their solutions differ.
		plain := board.Problem{N: p.N}
		same := len(testkit.Solutions(p)) == len(testkit.Solutions(plain))
		if a, b := check(t, c, plain), check(t, export(t, plain, encode.Pairwise), p); (a.Lost == nil) != same || (b.Fault == nil) != same {
			t.Fatalf("%+v and %+v", a, b)
		}
	})
}

// checkMutants drops each clause, and adds each unit, and compares all models with all solutions.
func checkMutants(t *testing.T, n int) {
	p := board.Problem{N: n}
	whole, solutions := export(t, p, encode.Pairwise), testkit.Solutions(p)
	var mutants []cnf
	for i := range whole.clauses {
		mutants = append(mutants, cnf{whole.vars, slices.Concat(whole.clauses[:i], whole.clauses[i+1:])})
	}
	for v := range encode.Lit(n * n) {
		mutants = append(mutants, whole.with(v+1), whole.with(-v-1))
	}
	right := 0
	for i, c := range mutants {
		models := 0
		for _, err := range (satsolve.Solver{}).Models(t.Context(), c.formula()) {
			if models++; err != nil {
				t.Fatal(err)
			} else if models > len(solutions) {
				break
			}
		}
		loses := slices.ContainsFunc(solutions, func(s board.Solution) bool { return !c.allows(n, cellsOf(s)) })
		v := check(t, c, p)
		if v.IsWrong() == (models == len(solutions) && !loses) || v.Fault != nil && !c.allows(n, v.Extra.Position().Queens) || v.Lost != nil && c.allows(n, v.Lost.Position().Queens) {
			t.Fatalf("mutant %d has %d models, and loses a solution: %v; got %+v", i, models, loses, v)
		}
		if !v.IsWrong() {
			right++
		}
	}
	if right == 0 || right == len(mutants) {
		t.Errorf("%d of %d mutants are right", right, len(mutants))
	}
}

func TestMutantsOfSixQueens(t *testing.T) { checkMutants(t, 6) }

func TestMutantsOfEightQueens(t *testing.T) {
	testkit.Slow(t)
	checkMutants(t, 8)
}

func TestALargeBoard(t *testing.T) {
	testkit.Slow(t)
	const n = 30
	p := board.Problem{N: n}
	pairwise, product := export(t, p, encode.Pairwise), export(t, p, encode.Product)
	onLine := func(line func(row, col int) int, which ...int) func([]encode.Lit) bool {
		of := func(l encode.Lit) int { return line(int(l.Var()-1)/n, int(l.Var()-1)%n) }
		return func(c []encode.Lit) bool {
			return len(c) == 2 && of(c[0]) == of(c[1]) && (which == nil || of(c[0]) == which[0])
		}
	}
	if v := check(t, pairwise.without(onLine(func(r, c int) int { return r + c }, 41)), p); v.Fault == nil {
		t.Errorf("without a diagonal: %+v", v)
	}
	// Only counting shows that no row has two queens.
	if v := check(t, pairwise.without(onLine(func(r, _ int) int { return r })), p); v.IsWrong() || v.IsUndecided() {
		t.Errorf("without the rows' at-most-one: %+v", v)
	}
	if v := check(t, pairwise.with(-2, -100, -500), p); v.Lost == nil || v.Lost.Solution[0] != 1 || v.Lost.Solution[3] != 9 || v.Lost.Solution[16] != 19 {
		t.Errorf("with a clause that few solutions break: %+v", v)
	}
	if v := check(t, product, p); v.IsWrong() || !v.IsUndecided() || v.Tried < n {
		t.Errorf("with auxiliary variables: %+v", v)
	}
	product.vars++
	y := encode.Lit(product.vars)
	if v := check(t, product.with(y).with(-y, -500), p); v.Lost == nil || v.Lost.Solution[16] != 19 {
		t.Errorf("with a cell that an auxiliary variable forbids: %+v", v)
	}
}

// With too many solutions for a first look, each constraint is judged by itself.
func TestAConstraintThatNamesALiteralTwiceIsJudgedByWhatItSays(t *testing.T) {
	p := board.Problem{N: 13}
	for name, c := range map[string]struct {
		add   func(f *encode.Formula)
		loses bool
	}{
		"nothing": {func(*encode.Formula) {}, false},
		"a sum":   {func(f *encode.Formula) { f.AtLeast(1, -5, -5) }, true},
		"a linear sum": {func(f *encode.Formula) {
			f.Linear([]encode.Term{{Weight: 1, Lit: -5}, {Weight: 1, Lit: -5}}, 1, math.MaxInt64)
		}, true},
		"both signs":     {func(f *encode.Formula) { f.AtLeast(1, -5, 5) }, false},
		"an at-most-one": {func(f *encode.Formula) { f.AtMostOne(1, 2, 18) }, true},
	} {
		b, _ := encode.Queens(p)
		c.add(&b.Formula)
		if v, err := engine.Audit(t.Context(), catalog.OfBoard(p), &b.Formula); err != nil || (v.Lost != nil) != c.loses || v.IsUndecided() {
			t.Errorf("%s: got %+v, %v", name, v, err)
		}
	}
}

func TestAPuzzlesFormulaIsJudged(t *testing.T) {
	for _, name := range []string{"regions", "domination of 2", "domination of 3", "peaceable of 1"} {
		p := samples(t)[name]
		judge := func(o kind.ModelOptions) engine.Verdict {
			m, _ := p.Model(t.Context(), o)
			v, err := engine.Audit(t.Context(), p, m.Formula)
			if err != nil {
				t.Fatal(err)
			}
			return v
		}
		if v := judge(kind.ModelOptions{}); v.IsWrong() || !v.All || v.Tried != len(bruteForce(t, p)) {
			t.Errorf("%s: %+v", name, v)
		}
		if v := judge(kind.ModelOptions{Unique: true}); name != "regions" && v.Lost == nil {
			t.Errorf("%s, unique: %+v", name, v)
		}
		if v := judge(kind.ModelOptions{Reduced: true}); name == "domination of 3" && v.Extra == nil {
			t.Errorf("%s, reduced: %+v", name, v)
		}
	}
}
