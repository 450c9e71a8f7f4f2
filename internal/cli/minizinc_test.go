package cli_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/cli"
	"github.com/nqsat/nqsat/internal/testkit"
)

// pigeonholes is too hard to refute, for n pigeons in n − 1 holes. If they may use one more, that is the objective.
func pigeonholes(n int, optimizes bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "var 1..%d: holes :: output_var;\n", n)
	for i := range n {
		fmt.Fprintf(&text, "var 1..%d: p%d;\nconstraint int_le(p%[2]d, holes);\n", n, i)
		for j := range i {
			fmt.Fprintf(&text, "constraint int_ne(p%d, p%d);\n", i, j)
		}
	}
	if optimizes {
		return text.String() + "solve minimize holes;\n"
	}
	return text.String() + fmt.Sprintf("constraint int_lt(holes, %d);\nsolve satisfy;\n", n)
}

func TestMiniZincTimeLimitIsNoVerdict(t *testing.T) {
	for _, flag := range []string{"-f", "-a"} {
		o := nqsat(pigeonholes(20, false), "minizinc", flag, "-t", "50", "-").expect(t, 0)
		if o.stdout != "=====UNKNOWN=====\n" {
			t.Errorf("%s: got %q", flag, o.stdout)
		}
	}
	if o := nqsat(pigeonholes(20, false), "-", "--timeout", "50ms").expect(t, 3); o.stdout != "=====UNKNOWN=====\n" {
		t.Errorf("got %q", o.stdout)
	}
}

// An interrupter cancels at the first write.
type interrupter struct {
	text   bytes.Buffer
	cancel context.CancelFunc
}

func (w *interrupter) Write(p []byte) (int, error) {
	w.cancel()
	return w.text.Write(p)
}

func TestMiniZincInterruptKeepsTheBestSolution(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	out := &interrupter{cancel: cancel}
	code := cli.Run(ctx, []string{"minizinc", "-i", "-"}, strings.NewReader(pigeonholes(20, true)), out, io.Discard)
	if got := out.text.String(); code != 0 || got != "holes = 20;\n----------\n" {
		t.Errorf("got %q, with exit code %d", got, code)
	}
}

// realMiniZinc installs nqsat in a new folder, and returns what runs minizinc with that.
func realMiniZinc(t *testing.T) func(*testing.T, ...string) string {
	program, dir := testkit.Program(t, "minizinc"), filepath.Join(t.TempDir(), "my solvers")
	if out, err := exec.Command("nqsat", "minizinc", "--install", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return func(t *testing.T, args ...string) string {
		t.Helper()
		var stderr bytes.Buffer
		cmd := exec.Command(program, args...)
		cmd.Env, cmd.Stderr = append(os.Environ(), "MZN_SOLVER_PATH="+dir), &stderr
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %v: %s", args, err, &stderr)
		}
		return string(out)
	}
}

// countWith returns the number of solutions of a search that came to its end.
func countWith(t *testing.T, minizinc func(*testing.T, ...string) string, args ...string) int {
	t.Helper()
	out := minizinc(t, append([]string{"-a"}, args...)...)
	if !strings.HasSuffix(out, "==========\n") {
		t.Fatalf("%v ends in %q", args, out[max(0, len(out)-100):])
	}
	return strings.Count(out, "----------\n")
}

func example(name string) string { return filepath.Join(testkit.Root(), "examples", name+".mzn") }

func TestRealMiniZincRunsNqsat(t *testing.T) {
	out := realMiniZinc(t)(t, "--solver", "nqsat", "-n", "3", "-r", "5", "-t", "60000", "-s", "--int-encoding", "order",
		"-D", "n=7", example("toroidal"))
	if strings.Count(out, "column = [") != 3 || strings.Contains(out, "=====") ||
		!strings.Contains(out, "mzn-stat: clauses=") {
		t.Errorf("got %s", out)
	}
}

func TestRealMiniZincCountsTheExamplesAsGecodeDoes(t *testing.T) {
	minizinc := realMiniZinc(t)
	testkit.Slow(t)
	for name, test := range map[string]struct {
		data string
		want int
	}{
		"toroidal": {"n=7", 28}, "superqueens": {"n=10", 4}, "rectangle": {"rows=4; columns=6", 46},
		"pawns": {"n=6; queens=7; pawns=1", 16},
	} {
		for _, solver := range []string{"nqsat", "gecode"} {
			if got := countWith(t, minizinc, "--solver", solver, "-D", test.data, example(name)); got != test.want {
				t.Errorf("%s: %s has %d solutions, want %d", name, solver, got, test.want)
			}
		}
	}
}

// These reach each file of the solver's library, partial functions, and the built-ins that
// Gecode has only through MiniZinc. Package flatzinc compares the others directly.
func TestRealMiniZincCountsSmallModelsAsGecodeDoes(t *testing.T) {
	minizinc, path := realMiniZinc(t), filepath.Join(t.TempDir(), "model.mzn")
	testkit.Slow(t)
	const declarations = "array[1..3] of var 1..3: a; var -3..3: x; var {-2, 0, 1, 3}: y; var 0..2: d;\n"
	for _, test := range []struct{ includes, constraint string }{
		{"alldifferent", "alldifferent([x, y, a[1] - 2, d])"},
		{"disjunctive", "disjunctive([x, y, a[1]], [d, 2, a[2]])"},
		{"disjunctive_strict", "disjunctive_strict([x, y, a[1]], [d, 3, a[2] - 1])"},
		{"cumulative", "cumulative([x, y, 1], [d, 2, a[1]], [2, a[2], 1], a[3] + 1)"},
		{"table", "table([x, y, d], [|1, 0, 2|2, 2, 2|-3, 3, 0|]) /\\ not table([a[1], a[2]], [|1, 2|3, 3|])"},
		{"regular", "regular(a, 2, 3, [|1, 2, 0|0, 1, 2|], 1, {2})"},
		{"inverse", "inverse(a, [x, y, d])"},
		{"circuit", "circuit(a)"},
		{"", "max(a) - min([x, y, d]) = 3 /\\ (a[1] > 1 xor a[2] > 1)"},
		{"", "x div y = d \\/ x mod d = -1 \\/ a[x] = 2"},
		{"", "not (x div y = d) /\\ not (a[y] = 1)"},
		{"", "(x + y <= d \\/ x < y \\/ x + a[1] = y) /\\ (2 * x + y != d \\/ a[2] <= x)"},
		{"", "pow(x, 2) = a[1] + d + pow(y, 3)"},
		{"", "let { var set of 1..3: s; } in card(s) = d /\\ x in s /\\ forall (i in 1..3) (i in s <-> a[i] > 1)"},
	} {
		text := declarations + "constraint " + test.constraint + ";\noutput [show(a ++ [x, y, d])];\n"
		if test.includes != "" {
			text += "include \"" + test.includes + ".mzn\";\n"
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		got := countWith(t, minizinc, "--solver", "nqsat", path)
		if want := countWith(t, minizinc, "--solver", "gecode", "-G", "std", path); got != want {
			t.Errorf("%s: %d solutions, and Gecode has %d", test.constraint, got, want)
		}
	}
}
