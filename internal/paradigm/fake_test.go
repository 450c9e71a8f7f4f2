//go:build unix

package paradigm_test

import (
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/testkit"
)

// script returns the path of a program that runs a shell script.
func script(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+text+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWhatProgramsSay(t *testing.T) {
	const sat, unsat, undecided, wrong, refused = "sat", "unsat", "undecided", "wrong", "refused"
	const right, optimal = `q_1_2 1\nq_2_4 0.9999999\nq_3_1 1\nq_4_3 1\nq_4_4 1e-9\n`, kind.Optimum
	four, costly := queens(4), file("min: +1 x1 +2 x2;\n+1 x1 +1 x2 >= 1;\n")
	for _, c := range []struct {
		format, prints, then string
		problem              kind.Problem
		goal                 kind.Goal
		want                 string
	}{
		{"mzn", `[2, 4, 1, 3]\n----------\n`, "", four, kind.First, sat},
		{"mzn", `[2, 4, 1, 3]\n----------\n`, "", four, kind.Count, undecided},
		{"mzn", `[2, 4, 3, 1]\n----------\n`, "sleep 60", four, kind.First, wrong},
		{"mzn", `[2, 4, 1, -3]\n----------\n`, "", four, kind.First, wrong},
		{"mzn", `[2, 4, 1`, "", four, kind.First, undecided},
		{"mzn", `=====UNKNOWN=====\n`, "", four, kind.First, undecided},
		{"mzn", `=====UNSATISFIABLE=====\n`, "", four, kind.First, unsat},
		{"mzn", `=====UNSATISFIABLE=====\n`, "exit 1", four, kind.First, undecided},
		{"mzn", `=====UNSATISFIABLE=====\n`, "kill -KILL $$", four, kind.First, undecided},
		{"mzn", `[1]\n----------\n`, "", costly, optimal, undecided},
		{"mzn", `[2]\n----------\n[1]\n----------\n==========\n`, "", costly, optimal, sat},
		{"mzn", `[1]\n----------\n[2]\n----------\n==========\n`, "", costly, optimal, wrong},
		{"mzn", `[7]\n----------\n==========\n`, "", costly, optimal, undecided},

		{"asp", `Answer: 1\nx(1)\nOPTIMUM FOUND\n`, "exit 30", costly, optimal, sat},
		{"asp", `Answer: 1\nx(1)\nSATISFIABLE\nModels : 1+\n`, "exit 10", costly, kind.Count, undecided},
		{"asp", `Answer: 1\nx(1)\nSATISFIABLE\nModels : 3\n`, "exit 30", costly, kind.Count, undecided},
		{"asp", `Answer: 1\nx(1)\nAnswer: 2\nx(1)\nModels : 2\n`, "exit 30", costly, kind.Count, wrong},
		{"asp", `Answer: 1\nx(1)\nUNSATISFIABLE\n`, "exit 20", costly, kind.First, undecided},
		{"asp", `Answer: 1\n\nSATISFIABLE\n`, "exit 10", costly, kind.First, wrong},
		{"asp", `Answer: 1\nqueen(1,2) queen(2,4)`, "", four, kind.First, undecided},
		{"asp", `UNKNOWN\nModels : 0+\n`, "", four, kind.Count, undecided},

		{"lp", `Optimal\n` + right, "", four, kind.First, sat},
		{"lp", `Optimal\nq_1_1 0.6\n` + right, "", four, kind.First, wrong},
		{"lp", `Optimal\nq_1_1 NaN\n` + right, "", four, kind.First, undecided},
		{"lp", `Stopped on time (no integer solution - continuous used)\nq_1_1 0.5\n`, "", four, kind.First, undecided},
		{"lp", `Status: INTEGER UNDEFINED\n`, "", four, kind.First, undecided},
		{"lp", `Integer infeasible - objective value 0\n0 q_1_1 0.5 0\n`, "", four, kind.First, unsat},
		{"lp", `Optimal (within gap tolerance) - objective value 2\n1 x2 1 2\n`, "", costly, optimal, undecided},
		{"lp", `Status: INTEGER NON-OPTIMAL\n1 x2 * 1 0 1\n`, "", costly, optimal, undecided},
		{"lp", `Optimal\nx1 1`, "", file("+50000 x1 +3 x2 >= 4;\n"), kind.First, sat},
		{"lp", `Optimal\nx1 1`, "", file("+50001 x1 +3 x2 >= 4;\n"), kind.First, refused},
		{"lp", `Optimal\nx1 1`, "", file("+50001 x1 +3 x2 >= 4;\n"), kind.Count, refused},

		{"board", `Here it is:\n.Q..\n...Q\nQ...\n..Q.\n`, "", four, kind.First, sat},
		{"board", `[1, 3, 0, 2]`, "", four, kind.First, sat},
		{"board", `2 4 1 3\n`, "exit 1", four, kind.First, undecided},
		{"board", `1 2 3 4\n`, "", four, kind.First, wrong},
		{"board", `2 4 1 3 5\n`, "", four, kind.First, wrong},
		{"board", `2 4 1 3\nno solution\n`, "", four, kind.First, undecided},
		{"board", `No solution.\n`, "exit 1", four, kind.First, unsat},
		{"board", `no solution\n`, "exit 3", four, kind.First, undecided},
		{"board", `no solution in 100 tries\n`, "", four, kind.First, undecided},
		{"board", ``, "", four, kind.First, undecided},
		{"board", `2 4 1 3\n`, "", four, kind.Count, wrong}, // it does not heed a blocked cell
		{"board", ``, "", costly, kind.First, refused},
	} {
		program := script(t, "fake", "printf -- '"+c.prints+"'\n"+c.then)
		result, err := engine.Solve(t.Context(), request(c.problem, c.format+"="+program, c.goal))
		got := string(result.Status)
		if err != nil {
			got = string(engine.FailureOf(err))
		}
		if got != c.want {
			t.Errorf("%s %q, then %q, for %s: %s (%v), want %s", c.format, c.prints, c.then, c.goal, got, err, c.want)
		}
	}
}

func TestAFalseNoSolutionIsCaught(t *testing.T) {
	r := request(queens(6), "board="+script(t, "fake", "echo no solution"), kind.First)
	r.NoCheck = false
	if _, err := engine.Solve(t.Context(), r); engine.FailureOf(err) != engine.Wrong {
		t.Error(err)
	}
}

func TestAProgramThatWritesNoResultIsUndecided(t *testing.T) {
	_, err := engine.Solve(t.Context(), request(queens(4), script(t, "cbc-2.10", "echo Infeasible"), kind.First))
	if engine.FailureOf(err) != engine.Undecided {
		t.Error(err)
	}
}

// backtracker is a student's program. It heeds the givens and the blocked cells.
const backtracker = `exec awk '
function place(r,    c) {
	if (r > NR) return 1
	for (c = 1; c <= NR; c++) {
		sign = substr(row[r], c, 1)
		if (sign == "#" || sign != "Q" && row[r] ~ /Q/ || column[c] || rising[r+c] || falling[r-c]) continue
		queen[r] = c; column[c] = rising[r+c] = falling[r-c] = 1
		if (place(r + 1)) return 1
		column[c] = rising[r+c] = falling[r-c] = 0
	}
}
{ row[NR] = $0 }
END { if (!place(1)) print "no solution"; else for (r = 1; r <= NR; r++) printf "%d ", queen[r] }' "$1"`

func TestAnOwnProgramListsAndCounts(t *testing.T) {
	testkit.Program(t, "awk")
	solver, random := "board="+script(t, "mine", backtracker), rand.New(rand.NewPCG(5, 6))
	onABlock := board.Problem{N: 4, Queens: []board.Cell{{Col: 1}}, Blocked: []board.Cell{{Col: 1}}}
	for _, p := range []board.Problem{{N: 1}, onABlock, randomBoard(random), randomBoard(random), randomBoard(random)} {
		got, want := list(t, request(catalog.OfBoard(p), solver, kind.All)), testkit.Solutions(p)
		if !testkit.SameSolutions(got, want) {
			t.Errorf("%+v: got %v, want %v", p, got, want)
		}
	}
	classes := request(queens(5), solver, kind.Count)
	classes.Unique = true
	if got := solve(t, classes).Count; got.Int64() != 2 {
		t.Errorf("n = 5 has %v classes", got)
	}
}

func TestTheGridReadsBackAsTheProblem(t *testing.T) {
	random, kept := rand.New(rand.NewPCG(7, 8)), filepath.Join(t.TempDir(), "kept")
	solver := "board=" + script(t, "copy", `cp "$1" '`+kept+`'; echo none`)
	inACorner := board.Problem{N: 5, Queens: []board.Cell{{}}}
	for _, p := range []board.Problem{{N: 1}, {N: 2}, inACorner, randomBoard(random), randomBoard(random)} {
		_, _ = engine.Solve(t.Context(), request(catalog.OfBoard(p), solver, kind.First)) // only the file matters
		read := file(string(must(os.ReadFile(kept)))).(kind.Completion).Givens()
		if read.N != p.N || !testkit.SameSolutions(testkit.Solutions(read), testkit.Solutions(p)) {
			t.Errorf("%+v reads back as %+v", p, read)
		}
	}
}

func TestASlowReaderGetsTheWholeList(t *testing.T) {
	testkit.Slow(t)
	program := script(t, "fake", `printf '[2,4,1,3]\n----------\n'; sleep 0.2
		printf '[3,1,4,2]\n----------\n==========\n'`)
	r, pause := request(queens(4), "mzn="+program, kind.All), 2500*time.Millisecond
	r.List = func(kind.Answer) error {
		time.Sleep(pause)
		pause = 0
		return nil
	}
	if got := solve(t, r).Count; got.Int64() != 2 {
		t.Errorf("listed %v", got)
	}
}

// stopOnce ends a run once the program has written a process's id to a file. It then
// looks for that process, and for temporary files.
func stopOnce(t *testing.T, r engine.Request, idFile string) {
	ps, temporary := testkit.Program(t, "ps"), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	id := func() string {
		text, _ := os.ReadFile(idFile) // it is not there at first
		return strings.TrimSpace(string(text))
	}
	go func() {
		for id() == "" && ctx.Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		time.Sleep(100 * time.Millisecond)
		cancel()
	}()
	result, err := engine.Solve(ctx, r)
	if engine.FailureOf(err) != engine.Interrupted || result.Status == engine.Unsat {
		t.Errorf("%s: %v", result.Status, err)
	}
	if id() == "" {
		t.Fatal("the program did not start")
	}
	for waited := 0; ; waited++ {
		state, _ := exec.Command(ps, "-o", "stat=", "-p", id()).Output() // fails if it is gone
		if len(state) == 0 || strings.Contains(string(state), "Z") {
			break
		} else if waited == 100 {
			t.Fatalf("process %s is still there", id())
		}
		time.Sleep(20 * time.Millisecond)
	}
	if left := must(os.ReadDir(temporary)); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestAStopEndsTheChildrenAndLeavesNoFile(t *testing.T) {
	idFile := filepath.Join(t.TempDir(), "id")
	program := script(t, "fake", `trap 'echo no solution; exit 0' TERM; mktemp
		sleep 60 & echo $! > '`+idFile+`'; wait`)
	stopOnce(t, request(queens(3), "board="+program, kind.First), idFile)
}

// MiniZinc starts its solver in a process group of its own.
func TestAStopEndsTheSolverOfMiniZinc(t *testing.T) {
	testkit.Slow(t)
	testkit.Program(t, "minizinc")
	idFile := filepath.Join(t.TempDir(), "id")
	r := request(queens(8), "minizinc", kind.First)
	backend := script(t, "backend", `echo $$ > '`+idFile+`'; exec sleep 60`)
	r.Solver.Command = append(r.Solver.Command, "--fzn-cmd", backend)
	stopOnce(t, r, idFile)
}
