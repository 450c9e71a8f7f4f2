//go:build unix

package cli_test

import (
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/nqsat/nqsat/internal/testkit"
)

// csvRuns returns the rows of a study, each by the names of the columns.
func csvRuns(t *testing.T, text string) (runs []map[string]string) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("no rows: %v: %s", err, text)
	}
	for _, row := range rows[1:] {
		run := map[string]string{}
		for i, name := range rows[0] {
			run[name] = row[i]
		}
		runs = append(runs, run)
	}
	return runs
}

// A watchedSolver is a script that holds a named pipe open, as does whatever it
// starts. The pipe ends only when they have all ended.
type watchedSolver struct {
	path, temporary string
	started, ended  chan struct{}
}

func watchSolver(t *testing.T, script string) *watchedSolver {
	dir := t.TempDir()
	s := &watchedSolver{filepath.Join(dir, "solver"), t.TempDir(), make(chan struct{}), make(chan struct{})}
	pipe := filepath.Join(dir, "alive")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(s.path, fmt.Appendf(nil, "#!/bin/sh\nexec 3>'%s'\nsleep 600 &\n%s\n", pipe, script), 0o700); err != nil {
		t.Fatal(err)
	}
	go func() {
		if file, err := os.Open(pipe); err == nil {
			close(s.started)
			_, _ = io.Copy(io.Discard, file)
			_ = file.Close()
			close(s.ended)
		}
	}()
	return s
}

// study returns a command in which the solver follows the native engine.
func (s *watchedSolver) study(rows, timeout string) *exec.Cmd {
	cmd := exec.Command("nqsat", "compare", "-n", "4", "--engines", "native,sat", "--solvers", s.path, "--timeout", timeout, "-o", rows)
	cmd.Env = append(os.Environ(), "TMPDIR="+s.temporary)
	return cmd
}

func await(t *testing.T, event chan struct{}, complaint string) {
	t.Helper()
	select {
	case <-event:
	case <-time.After(20 * time.Second):
		t.Fatal(complaint)
	}
}

func (s *watchedSolver) expectNothingLeft(t *testing.T) {
	t.Helper()
	await(t, s.ended, "a process of the solver is left")
	if left, _ := os.ReadDir(s.temporary); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
}

func TestCompareSurvivesBrokenSolvers(t *testing.T) {
	for _, c := range []struct {
		script, timeout, status, note string
		code                          int
	}{
		{"trap '' TERM INT; wait", "1s", "timeout", "", 0},
		{"echo out of cheese; kill -SEGV $$", "1m", "failed", "out of cheese", 0},
		{"echo s SATISFIABLE; echo v 1 2 3 4 0; exit 10", "1m", "wrong", "attack each other", 4},
		{"echo s UNSATISFIABLE; exit 20", "1m", "wrong", "accepts a solution from native", 4},
	} {
		solver, path := watchSolver(t, c.script), filepath.Join(t.TempDir(), "runs.csv")
		cmd := solver.study(path, c.timeout)
		tables, _ := cmd.Output()
		rows, _ := os.ReadFile(path)
		run := csvRuns(t, string(rows))[1]
		code := cmd.ProcessState.ExitCode()
		if code != c.code || run["status"] != c.status || !strings.Contains(run["note"], c.note) {
			t.Errorf("%s: exit code %d and %v", c.script, code, run)
		}
		if strings.HasPrefix(string(tables), "DISAGREEMENT") != (c.code == 4) {
			t.Errorf("%s: the tables are\n%s", c.script, tables)
		}
		solver.expectNothingLeft(t)
	}
}

func TestCompareKeepsItsRowsWhenStopped(t *testing.T) {
	for name, stop := range map[string]func(pid int) error{
		"Ctrl-C":  func(pid int) error { return syscall.Kill(-pid, syscall.SIGINT) },
		"SIGTERM": func(pid int) error { return syscall.Kill(pid, syscall.SIGTERM) },
	} {
		solver, path := watchSolver(t, "wait"), filepath.Join(t.TempDir(), "runs.csv")
		var tables strings.Builder
		cmd := solver.study(path, "1m")
		cmd.Stdout, cmd.SysProcAttr = &tables, &syscall.SysProcAttr{Setpgid: true}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		await(t, solver.started, "the solver did not start")
		early, _ := os.ReadFile(path)
		if err := stop(cmd.Process.Pid); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Wait()
		rows, _ := os.ReadFile(path)
		if cmd.ProcessState.ExitCode() != 130 || len(csvRuns(t, string(early))) != 1 || string(rows) != string(early) ||
			!strings.Contains(tables.String(), "stopped after 1 of its 2 runs") {
			t.Errorf("%s: %v\n%s%s", name, cmd.ProcessState, rows, &tables)
		}
		solver.expectNothingLeft(t)
	}
}

func TestCompareMeasuresTheMemoryOfEachRunAlone(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		t.Skip("the system does not tell")
	}
	ballast := []byte(strings.Repeat("x", 200<<20))
	runs := csvRuns(t, nqsat("", "compare", "-n", "8,2000000", "--engines", "construct", "--format", "csv", "--timeout", "1m").expect(t, 0).stdout)
	small, _ := strconv.Atoi(runs[0]["peak_bytes"])
	large, _ := strconv.Atoi(runs[1]["peak_bytes"])
	if small == 0 || small > len(ballast) || large < small+8_000_000 {
		t.Errorf("n = 8 took %d bytes and two million queens %d, beside a parent of %d", small, large, len(ballast))
	}
	runtime.KeepAlive(ballast)
}

func TestDefaultTablesFitATerminal(t *testing.T) {
	for _, args := range []string{"-n 8..20:4", "-n 6,9 --count", "-n 8,12 --seeds 2", "-n 4,5 --puzzle peaceable"} {
		for line := range strings.Lines(nqsat("", strings.Fields("compare "+args)...).expect(t, 0).stdout) {
			if utf8.RuneCountInString(line) > 80+1 {
				t.Errorf("%s: %s", args, line)
			}
		}
	}
}

func TestCompareHandsAProgramTheConstraintsWhole(t *testing.T) {
	testkit.Program(t, "clasp")
	rows := nqsat("", "compare", released("../v2/knapsack.opb"), "--solvers", "cdcl,opb=clasp", "--format", "csv")
	run := csvRuns(t, rows.expect(t, 0).stdout)[1]
	if run["solver"] != "opb=clasp" || run["cost"] != "-7" || run["clauses"] != "1" {
		t.Errorf("got %v", run)
	}
}

// publishedSolvable is how many of 1,000 boards of side 10 have a solution, with 1
// to 12 diagonals excluded. It is from Gent, Jefferson and Nightingale, "Complexity of
// n-Queens Completion", JAIR 59 (2017).
var publishedSolvable = []int{1000, 1000, 988, 901, 729, 502, 309, 168, 72, 31, 14, 7}

func TestCompareReproducesThePublishedSweep(t *testing.T) {
	testkit.Slow(t)
	folder := testkit.Shared(t, "data/csplib/diagonals/10")
	tables := nqsat("", "compare", folder, "--diagonals", "1..12", "--engines", "sat", "--timeout", "1m").expect(t, 0).stdout
	for i, solvable := range publishedSolvable {
		want := fmt.Sprintf(" %d %d/1000 sat ", i+1, solvable)
		if !strings.Contains(strings.Join(strings.Fields(tables), " "), want) {
			t.Errorf("no %q in\n%s", want, tables)
		}
	}
}
