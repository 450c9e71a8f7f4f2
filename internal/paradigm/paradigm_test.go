package paradigm_test

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/kind/formula"
	"github.com/nqsat/nqsat/internal/paradigm"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// request leaves out the second opinion, so that only the test judges.
func request(p kind.Problem, solver string, goal kind.Goal) engine.Request {
	options := kind.Options{Goal: goal, Solver: must(kind.ParseSolver(solver)), NoCheck: true}
	return engine.Request{Problem: p, Options: options}
}

func solve(t *testing.T, r engine.Request) engine.Result {
	t.Helper()
	result, err := engine.Solve(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func queens(n int) kind.Problem { return catalog.OfBoard(board.Problem{N: n}) }

func file(text string, assume ...string) kind.Problem {
	return must(catalog.Spec{Assume: assume}.Read(strings.NewReader(text), nil))
}

// withEachProgram tells a test how many rounds the program has time for.
func withEachProgram(t *testing.T, test func(t *testing.T, program string, rounds int)) {
	for program, rounds := range map[string]int{"minizinc": 4, "clingo": 25, "cbc": 4, "glpsol": 25} {
		t.Run(program, func(t *testing.T) {
			testkit.Program(t, program)
			test(t, program, rounds)
		})
	}
}

func TestNaucksPuzzle(t *testing.T) {
	withEachProgram(t, func(t *testing.T, program string, _ int) {
		problem, want := testkit.Nauck()
		if got := list(t, request(catalog.OfBoard(problem), program, kind.All)); !testkit.SameSolutions(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func list(t *testing.T, r engine.Request) (all []board.Solution) {
	t.Helper()
	r.List = func(a kind.Answer) error {
		all = append(all, a.Solution)
		return nil
	}
	solve(t, r)
	return all
}

func randomBoard(random *rand.Rand) board.Problem {
	p := board.Problem{N: 5 + random.IntN(3)}
	cell := func() board.Cell { return board.Cell{Row: random.IntN(p.N), Col: random.IntN(p.N)} }
	p.Blocked = []board.Cell{cell(), cell()}
	p.Excluded = []board.Diagonal{{Rising: true, Index: random.IntN(2*p.N - 1)}, {Index: random.IntN(2*p.N - 1)}}
	if random.IntN(3) == 0 {
		p.Queens = []board.Cell{cell()}
	}
	return p
}

func TestRandomBoards(t *testing.T) {
	testkit.Slow(t)
	withEachProgram(t, func(t *testing.T, program string, rounds int) {
		random := rand.New(rand.NewPCG(1, 2))
		for range rounds {
			p := randomBoard(random)
			want := testkit.Solutions(p)
			if got := list(t, request(catalog.OfBoard(p), program, kind.All)); !testkit.SameSolutions(got, want) {
				t.Errorf("%+v: got %v, want %v", p, got, want)
			}
			got := solve(t, request(catalog.OfBoard(p), program, kind.First))
			if got.Status != engine.StatusOf(want != nil) {
				t.Errorf("%+v is %s, with %d solutions", p, got.Status, len(want))
			}
		}
	})
}

func TestPublishedValues(t *testing.T) {
	testkit.Slow(t)
	withEachProgram(t, func(t *testing.T, program string, _ int) {
		classes := request(queens(5), program, kind.Count)
		classes.Unique = true
		if got := solve(t, classes).Count; got.Int64() != 2 {
			t.Errorf("n = 5 has %v classes", got)
		}
		domination := must(catalog.Spec{Puzzle: "domination", N: 3}.Alone())
		if got := solve(t, request(domination, program, kind.Count)); got.Cost.Int64() != 1 || got.Count.Int64() != 1 {
			t.Errorf("%v boards with %v queens dominate n = 3", got.Count, got.Cost)
		}
		optima := map[*catalog.Spec]int64{{Puzzle: "domination", N: 5}: 3, {Puzzle: "peaceable", N: 3}: 1}
		for spec, want := range optima {
			if got := solve(t, request(must(spec.Alone()), program, "")); !got.Optimal || got.Cost.Int64() != want {
				t.Errorf("%s has the optimum %v, want %d", spec.Puzzle, got.Cost, want)
			}
		}
		regions := must(catalog.Spec{Puzzle: "regions"}.Read(strings.NewReader("AAAB\nACBB\nCCBB\nCDDD\n"), nil))
		if got := solve(t, request(regions, program, kind.Count)).Count; got.Int64() != 1 {
			t.Errorf("the regions have %v solutions", got)
		}
	})
}

// randomFormula has conditions, repeated and opposed literals, and weights of both signs up to the scale.
func randomFormula(random *rand.Rand, vars int, scale int64) *encode.Formula {
	f := new(encode.Formula)
	for range vars {
		f.NewVar()
	}
	lit := func() encode.Lit { return encode.Lit((1 + random.IntN(vars)) * (1 - 2*random.IntN(2))) }
	terms := func() (terms []encode.Term) {
		for range random.IntN(6) {
			terms = append(terms, encode.Term{Weight: random.Int64N(2*scale+1) - scale, Lit: lit()})
		}
		return terms
	}
	linear := func() {
		least := -random.Int64N(scale + 1)
		choices := [][2]int64{{least, math.MaxInt64}, {math.MinInt64, -least}, {least, least + scale}, {least, least}}
		bounds := choices[random.IntN(len(choices))]
		f.Linear(terms(), bounds[0], bounds[1])
	}
	f.Clause(lit(), lit(), lit())
	f.AtMost(2, lit(), lit(), lit(), lit())
	linear()
	f.If(lit(), linear)
	f.If(lit(), func() { f.If(lit(), linear) })
	f.Minimize(terms()...)
	return f
}

// tryAll returns the number of models, projected on the first variables, and their least cost.
func tryAll(f *encode.Formula, projected int) (count int, least int64) {
	seen, least := map[int]bool{}, int64(math.MaxInt64)
	for bits := range 1 << f.Vars() {
		var m satsolve.Model
		for v := range f.Vars() {
			if bits>>v&1 == 1 {
				m = append(m, encode.Lit(v+1))
			}
		}
		if m.Check(f) == nil {
			seen[bits%(1<<projected)], least = true, min(least, m.Cost(f))
		}
	}
	return len(seen), least
}

func TestRandomFormulas(t *testing.T) {
	testkit.Slow(t)
	withEachProgram(t, func(t *testing.T, program string, rounds int) {
		random := rand.New(rand.NewPCG(3, 4))
		for round := range 2 * rounds {
			const vars = 4
			f, projected := randomFormula(random, vars, []int64{3, 10_000}[round%2]), vars
			read := &encode.File{Formula: f, Format: encode.OPB, Vars: vars}
			if round%4 == 3 {
				projected = round / 4 % 3
				read.Projection = kind.FirstVars(projected)
			}
			p := must(formula.New(read, nil, nil))
			count, least := tryAll(f, projected)
			if got := solve(t, request(p, program, kind.Count)).Count; got.Int64() != int64(count) {
				t.Errorf("round %d: counted %v, want %d", round, got, count)
			}
			got := solve(t, request(p, program, kind.Optimum))
			if got.Optimal != (count > 0) || count > 0 && got.Cost.Int64() != least {
				t.Errorf("round %d: the optimum is %v, want %d", round, got.Cost, least)
			}
		}
	})
}

func TestWhatOnlyAFileAsks(t *testing.T) {
	testkit.Program(t, "clingo")
	weighted := file("c t pwmc\np cnf 3 1\nc p show 1 2 0\nc p weight 1 0.25 0\nc p weight -1 0.75 0\n1 2 0\n")
	if got := solve(t, request(weighted, "clingo", kind.Count)).Weight; got.Cmp(big.NewRat(5, 4)) != 0 {
		t.Errorf("the models weigh %v", got)
	}
	assuming := file("p cnf 3 1\n-1 -3 0\n", "1", "2", "3")
	if got := solve(t, request(assuming, "clingo", kind.First)).Core; fmt.Sprint(got) != "[1 3]" {
		t.Errorf("the core is %v", got)
	}
	for text, want := range map[string]int64{"p cnf 0 0\n": 1, "p cnf 2 1\n0\n": 0, "p cnf 2 0\nc p show 0\n": 1} {
		if got := solve(t, request(file(text), "clingo", kind.Count)).Count; got.Int64() != want {
			t.Errorf("%q has %v models", text, got)
		}
	}
}

// The programs read an export as a user would give it to them. Names must not get out of their comments.
func TestExportsKeepTheProjectionAndTheNames(t *testing.T) {
	testkit.Slow(t)
	f := new(encode.Formula)
	f.Clause(f.NewVar(), f.NewVar(), f.NewVar())
	names := []string{"a\n:- #true.\nconstraint false;\nEnd", "*% %* /* \\ \"", strings.Repeat("größe End ", 500)}
	p := must(formula.New(&encode.File{Formula: f, Vars: 3, Names: names, Projection: []encode.Lit{1, 3}}, nil, nil))
	for _, c := range []struct {
		format        encode.Format
		command, mark string
		times         int
	}{
		{kind.MiniZinc, "minizinc -a FILE", "----------", 4},
		{kind.ASP, "clingo 0 --project FILE", "Answer:", 4},
		{kind.LP, "cbc FILE -solve", "Optimal solution found", 1},
		{kind.LP, "glpsol --lp FILE", "INTEGER OPTIMAL", 1},
	} {
		var text bytes.Buffer
		err := must(paradigm.Export(t.Context(), p, c.format, kind.ModelOptions{}))(&text)
		path := filepath.Join(t.TempDir(), "model."+string(c.format))
		if err != nil || os.WriteFile(path, text.Bytes(), 0o600) != nil {
			t.Fatal("cannot write", err)
		}
		words := strings.Fields(c.command)
		for i := range words {
			words[i] = strings.Replace(words[i], "FILE", path, 1)
		}
		out, _ := exec.Command(testkit.Program(t, words[0]), words[1:]...).CombinedOutput() // clingo's code is its verdict
		if strings.Count(string(out), c.mark) != c.times {
			t.Errorf("%s printed\n%s", c.command, out)
		}
	}
}

func TestExportRefusesWeightsThatItsLanguageCannotHold(t *testing.T) {
	for _, c := range []struct {
		weight  int64
		refused string
	}{{1 << 30, ""}, {1 << 31, "asp"}, {1<<53 + 1, "asp lp"}} {
		for _, text := range []string{"min: -%d x1;\n+1 x1 >= 0;\n", "+%d x1 +3 x2 >= 4;\n"} {
			for _, format := range paradigm.Formats() {
				p := file(fmt.Sprintf(text, c.weight))
				_, err := paradigm.Export(t.Context(), p, format, kind.ModelOptions{})
				if (err != nil) != strings.Contains(c.refused, string(format)) {
					t.Errorf("%s with %d in %q: %v", format, c.weight, text, err)
				}
			}
		}
	}
}
