package solverout

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/internal/textio"
)

func readAll(in io.Reader) (Result, [][]int, error) { return readFor(Formula{}, in) }

func readFor(formula Formula, in io.Reader) (result Result, models [][]int, err error) {
	result, err = Read(in, formula, func(m Model) error {
		models = append(models, m.TrueVars)
		return nil
	}, nil)
	return result, models, err
}

type outputCase struct {
	name, text string
	want       Result
	models     [][]int
}

func goodOutputs() []outputCase {
	one, two := [][]int{{1, 3}}, [][]int{{1, 3}, {2}}
	sat := Result{Verdict: Sat, Models: 1}
	costly := Result{Verdict: Sat, Models: 1, Cost: "4"}
	all := Result{Verdict: Sat, Models: 2, Exhausted: true}
	unsat := Result{Verdict: Unsat, Exhausted: true}
	return []outputCase{
		{"competition", "c banner\ns SATISFIABLE\nv 1 -2\nc between\nv 3\nv 0\n", sat, one},
		{"only the true ones, in any order", "s SATISFIABLE\nv 3 1 3 0\n", sat, one},
		{"no variables", "s SATISFIABLE\nv 0\n", sat, [][]int{nil}},
		{"model first", "v 1 -2 3 0\ns SATISFIABLE\nc Models : 1+\n", sat, one},
		{"result file", "SAT\n1 -2 3 0\n", sat, one},
		{"result file of Glucose", "1 -2 3 0\n", sat, one},
		{"bare and wrapped, under a title", "8 queens\n1 -2\n3 0\n", sat, one},
		{"bare and cut off", "1 -2 3\n", Result{}, nil},
		{"part of a proof", "1 -2 0\n3 0\n", Result{}, nil},
		{"a proof", "0\ns UNSATISFIABLE\n", unsat, nil},
		{"a lemma before the model", "-1 2 0\ns SATISFIABLE\nv 1 3 0\n", sat, one},
		{"the verdict inside the model", "v 1 -2\ns SATISFIABLE\nv 3 0\n", sat, one},
		{"pseudo-Boolean", "v x1 -x2\nv x3\ns SATISFIABLE\n", sat, one},
		{"pseudo-Boolean, with the verdict added", "s SATISFIABLE\nv x1 -x2\nv x3\ns SATISFIABLE\n", sat, one},
		{"optimum", "v x1 x3\no 2\nv x2\no 1\ns OPTIMUM FOUND\nc Models : 2\nc Calls : 1\n", Result{Verdict: Sat, Models: 2, Optimum: true, Cost: "1"}, two},
		{"MaxSAT, in literals", "v 1 -2 3 0\no 4\ns SATISFIABLE\nc Models : 1\nc Calls : 1\n", costly, one},
		{"MaxSAT, in bits", "o 4\ns OPTIMUM FOUND\nv 101\nc done\n", Result{Verdict: Sat, Models: 1, Optimum: true, Cost: "4"}, one},
		{"many bits", "s SATISFIABLE\nv 101" + strings.Repeat("0", 200) + "1\nc done\n", sat, [][]int{{1, 3, 204}}},
		{"a literal like bits", "o 4\ns SATISFIABLE\nv 10 11 0\n", costly, [][]int{{10, 11}}},
		{"model elsewhere", "conflicts : 19 (inf /sec)\n\nSATISFIABLE\n", Result{Verdict: Sat, Conflicts: 19}, nil},
		{"unsatisfiable", "c 7 conflicts\ns UNSATISFIABLE\n", Result{Verdict: Unsat, Exhausted: true, Conflicts: 7}, nil},
		{"result file, unsatisfiable", "UNSAT\n", unsat, nil},
		{"no solutions counted", "s SOLUTIONS 0\n", unsat, nil},
		{"all, counted", "s SATISFIABLE\nv 1 3 0\ns SATISFIABLE\nv 2 0\ns SOLUTIONS 2\n", all, two},
		{"all, then none", "s SATISFIABLE\nv 1 3 0\ns SATISFIABLE\nv 2 0\ns UNSATISFIABLE\n", all, two},
		{"all, by clasp", "c Answer: 1\nv 1 3 0\nc Answer: 2\nv 2 0\ns SATISFIABLE\nc Models : 2\nc Calls : 1\n", all, two},
		{"some, then out of time", "s SATISFIABLE\nv 1 3 0\ns INDETERMINATE\n", sat, one},
		{"a model but no verdict", "v 1 3 0\n", Result{Models: 1}, one},
		{"MaxSAT before 2020", "o 4\ns SATISFIABLE\nv 1 -2\nv 3\nc done\n", costly, one},
		{"MiniSat+", "s SATISFIABLE\nv x3 x1\nc restarts : 2\n", sat, one},
		{"out of time, by RoundingSat", "s TIMELIMIT\n", Result{}, nil},
		{"nothing", "", Result{}, nil},
		{"unknown", "s UNKNOWN\n", Result{}, nil},
		{"a verdict in a comment", "c s UNSATISFIABLE\nc UNSAT\n", Result{}, nil},
		{"prose", "it is not UNSATISFIABLE\nUNSAT cores: 0\n", Result{}, nil},
	}
}

func TestReadsEachDialectInEachForm(t *testing.T) {
	for _, c := range goodOutputs() {
		forms := testkit.Retyped(c.text)
		forms["clean"], forms["title"] = c.text, "Output of my run\n"+c.text
		for form, text := range forms {
			if got, models, err := readAll(strings.NewReader(text)); err != nil || got != c.want || !reflect.DeepEqual(models, c.models) {
				t.Errorf("%s, %s: got %+v, %v, %v", c.name, form, got, models, err)
			}
		}
	}
}

func badOutputs() map[string]string {
	return map[string]string{
		"s SATISFIABLE\nv 1 2":                       "line 2: the model may be cut off, since it has no closing 0",
		"s SATISFIABLE\nv 1\nv 2\n":                  "line 3: the model may be cut off, since it has no closing 0",
		"v x1 -x2\nv x3\n":                           `line 2: the model may be cut off, since no verdict follows it: if you know that it is whole, add the line "s SATISFIABLE"`,
		"v x1 -x":                                    "cut off: the text ends inside a literal",
		"v 1 -":                                      "cut off: the text ends inside a literal",
		"v 1 - 2 0\n":                                `"-" is not a literal`,
		"* #variable= 1 #constraint= 1\n":            "a formula, not a solver's output",
		"p inccnf\n1 0\n":                            "a formula, not a solver's output",
		"v 1 2\ns SATISFIABLE\n":                     "no closing 0",
		"v 1 2\nc Answer: 2\nv 3 0\n":                "no closing 0",
		"s SATISFIABLE\nv 1\ns SATISFIABLE\nv 2 0\n": "no closing 0",
		"o 4\nv 101":                                 "cut off, since its line has no end",
		"v 1 -1 0\n":                                 "variable 1 both true and false",
		"v 1 \x1b[2J 0\n":                            `"\x1b[2J" is not a literal`,
		"v 4294967297 0\n":                           "not a literal",
		"s MAYBE\n":                                  `"s MAYBE" is no verdict`,
		"s UNSATISFIABLE\nv 1 0\n":                   "after saying that none is left",
		"s UNSATISFIABLE\ns SATISFIABLE\n":           "after saying that no model is left",
		"s UNSATISFIABLE\ns UNKNOWN\n":               "gives up",
		"s UNKNOWN\ns UNSATISFIABLE\n":               "after giving up",
		"s SATISFIABLE\ns UNSATISFIABLE\n":           "only 0 of the 1",
		"s SATISFIABLE\nv 1 0\ns SOLUTIONS 92\n":     "counts 92 solutions, but the output holds 1",
		"c\np cnf 1 1\n1 0\n":                        "a formula, not a solver's output",
		"a\x02\x00a\x00":                             "binary data",
		testkit.Gzip("s UNSATISFIABLE\n\n")[:30]:     "gzip",
	}
}

func TestBadOutputIsNamed(t *testing.T) {
	for text, want := range badOutputs() {
		got, _, err := readAll(strings.NewReader(text))
		if err == nil || !strings.Contains(err.Error(), want) || got.Verdict != Unknown {
			t.Errorf("%q: got %+v, %v, want %q", text, got, err, want)
		}
	}
}

func TestOtherLinesAreNoted(t *testing.T) {
	var lines []int
	var got Model
	_, err := Read(strings.NewReader("c fine\nbanner\n7 0\n8 queens\n\ns SATISFIABLE\nv 1 -2\nw 3\nv -4 0\n"),
		Formula{}, func(m Model) error { got = m; return nil }, func(n textio.Note) { lines = append(lines, n.Line) })
	if slices.Sort(lines); err != nil || !slices.Equal(lines, []int{2, 3, 4, 8}) || got.Vars != 4 {
		t.Errorf("got %+v, %v, and notes on lines %v", got, err, lines)
	}
}

func TestTheCalleeCanStop(t *testing.T) {
	enough := errors.New("enough")
	got, err := Read(testkit.Endless("", "v 1 0\n"), Formula{}, func(Model) error { return enough }, nil)
	if !errors.Is(err, enough) || got.Models != 1 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	testkit.Slow(t)
	for start, unit := range map[string]string{"c": "x", "v": " 1", "s": " "} {
		if _, _, err := readAll(testkit.Endless(start, unit)); !errors.Is(err, board.ErrTooLarge) {
			t.Errorf("%q, then %q for ever: got %v", start, unit, err)
		}
	}
}

// isEightQueens reports whether the variables are cells of a solution.
func isEightQueens(trueVars []int) bool {
	lines := map[[2]int]bool{}
	for _, v := range trueVars {
		row, col := (v-1)/8, (v-1)%8
		for kind, line := range []int{row, col, row + col, row - col} {
			lines[[2]int{kind, line}] = true
		}
	}
	return len(trueVars) == 8 && len(lines) == 4*8
}

func TestRealOutput(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "data/solver-output"), "*.txt"))
	if len(paths) == 0 {
		t.Fatal("no solver output")
	}
	for _, path := range paths {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			var want Result
			switch {
			case name == "gophersat-8-all.txt": // a bare count, and a wrong one
			case name == "minisat-8-sat.txt":
				want = Result{Verdict: Sat}
			case strings.Contains(name, "-sat"):
				want = Result{Verdict: Sat, Models: 1}
			case strings.Contains(name, "-all"):
				want = Result{Verdict: Sat, Models: 92, Exhausted: true}
			case strings.Contains(name, "-unsat"):
				want = Result{Verdict: Unsat, Exhausted: true}
			}
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			got, models, err := readAll(strings.NewReader(string(content)))
			if got.Conflicts = 0; err != nil || got != want {
				t.Fatalf("got %+v, %v, want %+v", got, err, want)
			}
			for i, model := range models {
				if !isEightQueens(model) || slices.ContainsFunc(models[:i], func(m []int) bool { return slices.Equal(m, model) }) {
					t.Errorf("model %d is wrong or a repeat: %v", i+1, model)
				}
			}
			if len(models) > 0 {
				checkCuts(t, string(content), models)
			}
		})
	}
}

// checkCuts cuts output at each byte of its first and last models. No cut may
// change a model, or make fewer models pass for all.
func checkCuts(t *testing.T, text string, whole [][]int) {
	first := max(strings.Index(text, "\nv ")-20, 0)
	for length := first; length < len(text); length++ {
		if length > first+600 && length < len(text)-150 {
			continue
		}
		got, models, _ := readFor(Formula{Vars: 64}, strings.NewReader(text[:length]))
		if got.Verdict == Unsat || got.Exhausted && len(models) < len(whole) || len(models) > 0 && !reflect.DeepEqual(models, whole[:len(models)]) {
			t.Fatalf("cut to %d bytes: got %+v, %v", length, got, models)
		}
	}
}

func TestModelWithNoClosingZero(t *testing.T) {
	_, models, err := readAll(strings.NewReader("s SATISFIABLE\nv 1 -2 3 \n"))
	if err != nil || !reflect.DeepEqual(models, [][]int{{1, 3}}) {
		t.Errorf("Z3's one whole line: got %v, %v", models, err)
	}
	wrapped := "s SATISFIABLE\nv -1 -2 -3 -4 5 -6 -7 -8 -9 10 -11 -12 -13 -14 -15 -16 -17 -18 -19 20 -21 -22\n"
	if _, _, err := readFor(Formula{Vars: 64}, strings.NewReader(wrapped)); !errors.Is(err, ErrCutOff) {
		t.Errorf("the first line of a wrapped model: got %v", err)
	}
}

func TestCutVerdictIsUndecided(t *testing.T) {
	for _, text := range []string{"s", "s UNS", "s SATISF", "s SOLUTIONS", "s SOLUTIONS 9"} {
		if got, _, err := readAll(strings.NewReader(text)); err != nil || got != (Result{}) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range goodOutputs() {
		f.Add(c.text, uint8(3))
	}
	for text := range badOutputs() {
		f.Add(text, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, vars uint8) {
		got, models, err := readFor(Formula{Vars: int(vars % 16), OrMore: vars > 127}, strings.NewReader(text))
		if err != nil {
			testkit.CheckPrintable(t, err)
		}
		if got.Models != len(models) || (got.Verdict == Unsat) != (got.Exhausted && got.Models == 0) || got.Exhausted && got.Verdict == Unknown {
			t.Errorf("%+v, with %d models, contradicts itself", got, len(models))
		}
		for _, model := range models {
			for i, v := range model {
				if v < 1 || i > 0 && v <= model[i-1] {
					t.Errorf("the model %v does not rise from 1", model)
				}
			}
		}
	})
}
