package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
)

var realSolvers = []string{"cadical", "minisat", "cryptominisat5", "picosat", "clasp"}

func TestExportSolveAndDecode(t *testing.T) {
	for _, solver := range realSolvers {
		t.Run(solver, func(t *testing.T) {
			program, dir := testkit.Program(t, solver), t.TempDir()
			cnf, result := filepath.Join(dir, "queens.cnf"), filepath.Join(dir, "result")
			solve := func(problem string, flags ...string) outcome {
				nqsat("", append(strings.Fields("export "+problem), append(flags, "-o", cnf)...)...).expect(t, 0)
				if solver == "minisat" {
					_ = exec.Command(program, cnf, result).Run() // its exit code is its verdict
					return nqsat("", "decode", "--cnf", cnf, result)
				}
				said, _ := exec.Command(program, cnf).Output()
				return nqsat(string(said), "decode", "--cnf", cnf)
			}
			for _, encoding := range encode.Encodings() {
				for _, presolve := range []string{"--presolve=false", "--presolve"} {
					const problem = "-n 10 --queen 5,2 --block 1,1"
					board := solve(problem, "--encoding", string(encoding), presolve).expect(t, 0)
					nqsat(board.stdout, strings.Fields("verify "+problem)...).expect(t, 0)
				}
			}
			for _, puzzle := range []string{"domination -n 6 --size 3", "peaceable -n 5 --size 4", "regions testdata/puzzles/regions.txt"} {
				solve("--puzzle "+puzzle).expect(t, 0)
			}
			// Formulas with an empty clause, and with no variable.
			solve("-n 6 --queen 1,1").expect(t, 1)
			solve("-n 4 --queen 1,1 --queen 2,2 --presolve").expect(t, 1)
			solve("-n 1 --queen 1,1 --presolve").expect(t, 0)
		})
	}
}

func TestExternalSolversListAndCount(t *testing.T) {
	for _, solver := range realSolvers {
		t.Run(solver, func(t *testing.T) {
			testkit.Program(t, solver)
			if got := nqsat("", "-n", "7", "--count", "--solver", solver, "--encoding", "sequential").expect(t, 0); got.stdout != "40\n" {
				t.Errorf("counted %s", got.stdout)
			}
			nqsat("", "-n", "3", "--solver", solver).expect(t, 1)
			nqsat("", "-n", "1", "--queen", "1,1", "--all", "--solver", solver).expect(t, 0)
			nqsat("", "-n", "500", "--engine", "hybrid", "--solver", solver).expect(t, 0)
		})
	}
}

func TestProofsFitTheExport(t *testing.T) {
	for _, solver := range []string{"gophersat", "cadical"} {
		t.Run(solver, func(t *testing.T) {
			dir := t.TempDir()
			cnf, proof := filepath.Join(dir, "queens.cnf"), filepath.Join(dir, "proof")
			solve := []string{"--proof", proof}
			if solver != "gophersat" {
				solve = append(solve, "--solver", testkit.Program(t, solver))
			}
			for _, encoding := range append(encode.Encodings(), encode.Auto) {
				for _, problem := range []string{"-n 2", "-n 3", "-n 6 --queen 1,1", "-n 1 --block 1,1", "-n 40 --queen 1,1 --queen 3,3",
					"-n 10 --queen 1,1 --queen 2,10 --queen 10,2"} {
					flags := append(strings.Fields(problem), "--encoding", string(encoding))
					nqsat("", append(flags, solve...)...).expect(t, 1)
					nqsat("", append([]string{"export", "-o", cnf}, flags...)...).expect(t, 0)
					nqsat("", "check", cnf, proof).expect(t, 0)
				}
			}
		})
	}
}

func TestDecodeReadsRealOutput(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "data/solver-output"), "*.txt"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no output to read", err)
	}
	for _, path := range paths {
		name := filepath.Base(path)
		n, code, boards := "8", 3, 0
		switch {
		case name == "gophersat-8-all.txt", name == "minisat-8-sat.txt": // neither shows a model
		case strings.Contains(name, "-8-sat"):
			code, boards = 0, 1
		case strings.Contains(name, "-8-all"):
			code, boards = 0, 92
		case strings.Contains(name, "-3-unsat"):
			n, code = "3", 1
		}
		if got := nqsat("", "decode", "-n", n, "--format", "list", path); got.code != code || strings.Count(got.stdout, "\n") != boards {
			t.Errorf("%s: got %+v, want exit %d and %d boards", name, got, code, boards)
		}
	}
}

func TestBrokenSolversNeverGiveAWrongAnswer(t *testing.T) {
	testkit.Program(t, "sh")
	const model = "echo s SATISFIABLE; echo v 2 8 9 15 0; exit 10"
	for _, c := range []struct {
		script, goal string
		code         int
		want         string
	}{
		{"echo out of cheese; kill -SEGV $$", "--first", 3, "out of cheese"},
		{"echo hello", "--first", 3, "hello"},
		{"echo s SATISFIABLE; echo v 1 2 3 4 0; exit 10", "--first", 4, "attack each other"},
		{"echo s UNSATISFIABLE; exit 20", "--first", 4, "the second search found one"},
		{"echo s UNSATISFIABLE; exit 20", "--count", 4, "the second search found one"},
		{model, "--count", 4, "repeats an earlier model"},
		{"sleep 60", "--first", 3, "timed out"},
	} {
		solver := filepath.Join(t.TempDir(), "solver")
		if err := os.WriteFile(solver, []byte("#!/bin/sh\n"+c.script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
		timeout := "1m"
		if c.want == "timed out" {
			timeout = "100ms"
		}
		got := nqsat("", "-n", "4", c.goal, "--solver", solver, "--timeout", timeout)
		if got.code != c.code || got.stdout != "" || !strings.Contains(got.stderr, c.want) {
			t.Errorf("%s: got %+v, want exit %d and %q", c.script, got, c.code, c.want)
		}
	}
}
