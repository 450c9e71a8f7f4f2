//go:build unix

package compare

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
)

// What a faulty nqsat might say.
const (
	saysUnsat  = `echo '{"status":"unsat"}'`
	saysSolved = `echo '{"status":"sat","answer":{"solution":[1,3,0,2]}}'`
)

func saysCount(count int) string { return fmt.Sprintf(`echo '{"status":"sat","count":%d}'`, count) }

// A part is a shell command that plays an engine.
type part struct {
	engine kind.Engine
	script string
}

// staged returns a study whose runs are played by a shell script.
func staged(t *testing.T, parts ...part) *Study {
	s := &Study{Seeds: 1, Timeout: time.Minute, Program: filepath.Join(t.TempDir(), "nqsat")}
	script := "#!/bin/sh\ncase \"$*\" in\n"
	for _, p := range parts {
		s.Contestants = append(s.Contestants, Contestant{Engine: p.engine})
		script += fmt.Sprintf("*'\"Engine\":\"%s\"'*) %s;;\n", p.engine, p.script)
	}
	if err := os.WriteFile(s.Program, []byte(script+"esac\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return s
}

func addBoards(t *testing.T, s *Study, sizes ...int) {
	for _, n := range sizes {
		instance, err := EmptyBoard(catalog.Spec{}, n)
		if err != nil {
			t.Fatal(err)
		}
		s.Instances = append(s.Instances, instance)
	}
}

// statuses runs a study, and lists how its runs ended.
func statuses(t *testing.T, s *Study) string {
	if err := s.Run(t.Context(), func(*Run) error { return nil }); err != nil {
		t.Fatal(err)
	}
	var list []string
	for _, run := range s.Runs {
		list = append(list, string(run.Status))
	}
	return strings.Join(list, " ")
}

func TestTheRefereeTrustsNoChild(t *testing.T) {
	const oneSolution = "letting n = 4\nletting blocks = [[1, 3]]\n" // 2 4 1 3
	for _, c := range []struct {
		problem      string // empty for the plain board of side 4
		count        bool
		parts        []part
		statuses     string
		disagreement string
	}{
		{oneSolution, false, []part{{"native", saysSolved}, {"sat", saysSolved}}, "sat sat", ""},
		{oneSolution, false, []part{{"native", `echo '{"status":"sat","answer":{"solution":[2,0,3,1]}}'`}}, "wrong",
			"the verifier rejects"},
		{oneSolution, false, []part{{"native", `echo '{"status":"sat"}'`}}, "wrong", "the verifier rejects"},
		{oneSolution, false, []part{{"native", saysUnsat}, {"sat", saysSolved}}, "wrong sat", "accepts a solution from sat"},
		{oneSolution, false, []part{{"sat", saysUnsat}, {"hybrid", saysUnsat}}, "wrong wrong",
			"the native engine finds a solution"},
		{oneSolution, true, []part{{"sat", saysCount(2)}}, "wrong", "it counts 2, but the native engine counts 1"},
		{oneSolution, true, []part{{"native", saysCount(1)}, {"permute", saysCount(2)}}, "sat sat",
			"native counts 1, permute counts 2"},
		{"", true, []part{{"native", saysCount(3)}, {"permute", saysCount(2)}}, "wrong sat", "OEIS A000170 has 2"},
		{"", false, []part{{"native", saysUnsat}}, "wrong", "OEIS A000170 has 2"},
		{"", false, []part{{"native", "echo panic: oops >&2; exit 2"}, {"sat", "exit 0"}, {"local", "exit 1"}},
			"failed failed failed", ""},
		{"", false, []part{{"native", "kill -KILL $$"}, {"sat", `echo '{"failure":"refused"}'`}}, "failed refused", ""},
	} {
		s := staged(t, c.parts...)
		if c.count {
			s.Goal = kind.Count
		}
		if addBoards(t, s, 4); c.problem != "" {
			instance, _, err := ReadInstance(catalog.Spec{}, "problem", strings.NewReader(c.problem), nil)
			if err != nil {
				t.Fatal(err)
			}
			s.Axis, s.Instances[0] = Files, instance
		}
		got, said := statuses(t, s), strings.Join(s.Disagreements, "\n")
		if got != c.statuses || !strings.Contains(said, c.disagreement) || (said == "") != (c.disagreement == "") {
			t.Errorf("%v: got %s and %q, want %s and %q", c.parts, got, said, c.statuses, c.disagreement)
		}
	}
}

func TestOneContestantAloneIsUnconfirmed(t *testing.T) {
	for contestants, want := range map[int]int{1: 1, 2: 0} {
		s := staged(t, []part{{"native", saysCount(7)}, {"backtrack", saysCount(7)}}[:contestants]...)
		s.Goal = kind.Count
		addBoards(t, s, 60)
		if statuses(t, s); s.Unconfirmed != want {
			t.Errorf("%d contestants: %d unconfirmed, want %d", contestants, s.Unconfirmed, want)
		}
	}
}

func TestLargerBoardsAreSkippedOnceEverySeedTimesOut(t *testing.T) {
	const timesOut = `echo '{"failure":"timed out"}'`
	for axis, want := range map[Axis]string{
		Sides: "timeout timeout timeout unsat skipped timeout skipped unsat",
		Files: "timeout timeout timeout unsat timeout timeout timeout unsat",
	} {
		s := staged(t, part{"backtrack", timesOut}, part{"native", `case "$*" in *'"Seed":0'*) ` + timesOut + "; exit; esac; " + saysUnsat})
		s.Axis, s.Seeds, s.Timeout = axis, 2, 10*time.Millisecond
		addBoards(t, s, 2, 3)
		if got := statuses(t, s); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAChildThatWillNotStopIsKilledAndItsFilesGo(t *testing.T) {
	s := staged(t, part{"native", saysUnsat}, part{"sat", `trap '' TERM; touch "$TMPDIR/litter"; exec sleep 600`})
	addBoards(t, s, 3)
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for litter := []string(nil); litter == nil && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			litter, _ = filepath.Glob(filepath.Join(temporary, "*", "litter"))
		}
	}()
	err := s.Run(ctx, func(*Run) error { return nil })
	if left, _ := os.ReadDir(temporary); !errors.Is(err, context.Canceled) || len(s.Runs) != 1 || len(left) > 0 {
		t.Errorf("got %v after %d runs, leaving %v", err, len(s.Runs), left)
	}
}

// judged runs a staged study on one file, and returns its statuses and disagreements.
func judged(t *testing.T, s *Study, spec catalog.Spec, text string) string {
	instance, _, err := ReadInstance(spec, "f", strings.NewReader(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	s.Axis, s.Instances = Files, []*Instance{instance}
	return fmt.Sprint(statuses(t, s), " ", s.Disagreements)
}

func says(fields string) string { return `echo '{"status":"sat",` + fields + `}'` }

func TestOptimaAreJudgedToo(t *testing.T) {
	const costs = " +2 x1 +3 x2 ;\n+1 x1 +1 x2 = 1 ;\n"
	optimum := func(model string, cost int) string {
		return says(fmt.Sprintf(`"answer":{"model":[%s]},"cost":%d,"optimal":true`, model, cost))
	}
	for _, c := range []struct{ sense, other, want string }{
		{"min:", optimum("1", 2), "sat sat []"},
		{"min:", optimum("2", 3), "sat wrong [f: auto is wrong with seed 0: it finds the optimum 3, but the verifier"},
		{"max:", optimum("2", 3), "wrong sat [f: sat is wrong with seed 0: it finds the optimum 2, but the verifier"},
		{"min:", optimum("2", 2),
			"sat wrong [f: auto is wrong with seed 0: it finds the optimum 2, but its solution costs 3"},
		{"min:", optimum("", 0), "sat wrong [f: auto is wrong with seed 0: the verifier rejects"},
		{"min:", saysUnsat, "sat wrong"},
		{"min:", says(`"answer":{"model":[2]},"cost":3,"failure":"timed out"`), "sat timeout []"},
	} {
		s := staged(t, part{"sat", optimum("1", 2)}, part{"auto", c.other})
		got := judged(t, s, catalog.Spec{}, "* #variable= 2 #constraint= 1\n"+c.sense+costs)
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s %s: got %s, want %s", c.sense, c.other, got, c.want)
		}
	}
}

func TestAPuzzlesOptimumIsHeldAgainstThePublishedOne(t *testing.T) {
	const threeQueens = `"answer":{"queens":[{"row":0,"col":0},{"row":1,"col":1},{"row":2,"col":2}]}`
	s := staged(t, part{"native", says(threeQueens + `,"cost":3,"optimal":true`)})
	instance, err := EmptyBoard(catalog.Spec{Puzzle: "domination"}, 3)
	if err != nil {
		t.Fatal(err)
	}
	s.Instances = []*Instance{instance}
	if got := statuses(t, s); got != "wrong" || !strings.Contains(s.Runs[0].Note, "OEIS A075458 has 1") {
		t.Errorf("got %s: %s", got, s.Runs[0].Note)
	}
}

func TestWeightedCountsAreCompared(t *testing.T) {
	for other, want := range map[string]string{
		says(`"weight":"2/8"`):                   "sat sat []",
		says(`"weight":"1/3"`):                   "sat sat [f: sat counts 0.25, auto counts 1/3]",
		says(`"weight":"0"`):                     "sat sat [f: sat counts 0.25, auto counts 0 (sat)]",
		`echo '{"status":"unsat","weight":"0"}'`: "sat unsat [f: sat counts 0.25, auto counts 0]",
	} {
		s := staged(t, part{"sat", says(`"weight":"1/4"`)}, part{"auto", other})
		s.Goal = kind.Count
		if got := judged(t, s, catalog.Spec{}, "p cnf 1 1\nc p weight 1 0.25 0\n1 0\n"); got != want {
			t.Errorf("%s: got %s, want %s", other, got, want)
		}
	}
}
