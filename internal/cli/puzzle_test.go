package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/kind/puzzle/rules"
	"github.com/nqsat/nqsat/internal/testkit"
)

// sample returns the flags of a small problem of a puzzle, for solve and for verify.
func sample(t *testing.T, row rules.Puzzle) (solve, verify []string) {
	name := []string{"--puzzle", row.Name}
	if row.Read == nil {
		return append(name, "-n", "5"), append(name, "-n", "5")
	}
	path := filepath.Join("testdata", "puzzles", row.Name+".txt")
	if _, err := os.Stat(path); err != nil {
		t.Fatal(err)
	}
	return append(name, path), append(name, "--problem", path)
}

func succeed(t *testing.T, stdin string, args ...[]string) outcome {
	t.Helper()
	return nqsat(stdin, slices.Concat(args...)...).expect(t, 0)
}

func TestEveryPuzzleEngineGoalAndFormat(t *testing.T) {
	words := strings.Fields
	for _, row := range catalog.Rules() {
		solve, verify := sample(t, row)
		for _, flags := range []string{"--engine native", "--engine sat", "--engine native --all --limit 3", "--engine sat --all --limit 3"} {
			want := "The board is valid"
			if strings.Contains(flags, "--all") {
				if want = "All 3 boards are valid"; row.Native.All == nil && strings.Contains(flags, "native") {
					continue
				}
			}
			t.Run(row.Name+" "+flags, func(t *testing.T) {
				for _, format := range []string{"text", "text --color always", "list", "json"} {
					printed := succeed(t, "", solve, words(flags+" --format "+format)).stdout
					if verdict := succeed(t, printed, words("verify"), verify); !strings.HasPrefix(verdict.stderr, want) {
						t.Errorf("%s: verify says %s", format, verdict.stderr)
					}
				}
				checkPicture(t, row, slices.Concat(solve, words(flags)))
			})
		}
	}
}

func checkPicture(t *testing.T, row rules.Puzzle, solve []string) {
	text, svg := succeed(t, "", solve).stdout, succeed(t, "", solve, []string{"--format", "svg"}).stdout
	for glyph, shape := range map[string]string{"Q": "found", "W": "white", "B": "black"} {
		got, want := strings.Count(svg, `<use href="#`+shape+`" x`), strings.Count(text, glyph)
		if isLabel := row.Read != nil && glyph != "Q"; got != want && !isLabel {
			t.Errorf("the picture has %d %s queens, and the text %d", got, shape, want)
		}
	}
}

func TestRealSolversOnEveryPuzzle(t *testing.T) {
	words := strings.Fields
	// decoded exports a problem, and decodes what a solver makes of it.
	decoded := func(t *testing.T, file, solver string, flags ...[]string) outcome {
		path, command := filepath.Join(t.TempDir(), file), words(solver)
		succeed(t, "", append([][]string{{"export", "-o", path}}, flags...)...)
		said, _ := exec.Command(testkit.Program(t, command[0]), append(command[1:], path)...).Output() // the verdict is its exit code
		return nqsat(string(said), "decode", "--cnf", path, "--format", "json")
	}
	for _, test := range []struct{ flags, file, solver, want string }{
		{"domination -n 6 --size 3", "f.cnf", "cadical", `"size":3,"status":"sat"`},
		{"domination -n 6 --size 2", "f.cnf", "cadical", `"status":"unsat"`},
		{"domination -n 5 --size 3 --one-to-one", "f.cnf", "picosat --all", `"count":"186","complete":true`},
		{"domination -n 5 --size 3 --one-to-one --unique", "f.cnf", "picosat --all", `"count":"37","reduced":true,"complete":false`},
		{"domination -n 7", "f.opb", "clasp", `"cost":"4","optimal":true`},
		{"peaceable -n 6 --size 5", "f.cnf", "cadical", `"size":5,"status":"sat"`},
		{"peaceable -n 5 --size 5", "f.cnf", "cadical", `"status":"unsat"`},
		{"peaceable -n 6", "f.opb", "clasp", `"cost":"5","optimal":true`},
		{"regions testdata/puzzles/regions.txt", "f.cnf", "picosat --all", `"count":"14","complete":true`},
	} {
		t.Run(test.flags, func(t *testing.T) {
			got := decoded(t, test.file, test.solver, words("--puzzle "+test.flags))
			if !strings.Contains(got.stdout, test.want) || strings.Contains(got.stderr, " models") && strings.Contains(test.solver, "--all") {
				t.Errorf("got %+v, want %s and a model for each board", got, test.want)
			}
		})
	}
	for _, row := range catalog.Rules() {
		solve, _ := sample(t, row)
		for _, solver := range []string{"cadical", "minisat"} {
			t.Run(row.Name+" "+solver, func(t *testing.T) { succeed(t, "", solve, []string{"--solver", testkit.Program(t, solver)}) })
		}
	}
}

// Users keep such files, so these stay as they are.
func TestFrozenExportsOfPuzzlesDecode(t *testing.T) {
	for name, want := range map[string]string{
		"domination.cnf":  "1,1 3,3\n",
		"domination.wcnf": "2,2 3,2\n",
		"peaceable.opb":   "3,1 / 2,3\n",
		"regions.cnf":     "2 4 1 3\n",
		"labels.cnf":      "2 4 1 3\n",
	} {
		path := filepath.Join("testdata", "puzzles", name)
		if got := nqsat("", "decode", "--cnf", path, path+".out", "--format", "list").expect(t, 0); got.stdout != want {
			t.Errorf("%s: got %q, want %q", name, got.stdout, want)
		}
	}
}

func TestAFrozenExportKeepsTheLabelsOfItsRegions(t *testing.T) {
	if got := succeed(t, "", []string{"testdata/puzzles/labels.cnf"}); strings.Count(got.stdout, "gold") != 3 {
		t.Errorf("got %+v", got)
	}
}

// The last release broke the symmetry of every puzzle's export.
func TestAnOlderExportOfAPuzzleSaysThatItIsReduced(t *testing.T) {
	for _, name := range []string{"domination.cnf", "domination.wcnf", "peaceable.opb"} {
		got := succeed(t, "", []string{filepath.Join("testdata", "puzzles", name), "--count", "--format", "json"})
		if !strings.Contains(got.stdout, `"reduced":true`) || !strings.Contains(got.stderr, "only some") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestPuzzlesRefuseWithTheReason(t *testing.T) {
	const regions = "--puzzle regions testdata/puzzles/regions.txt"
	for args, want := range map[string]string{
		"-n 8 --size 3":                                         "--size does not go with n-queens",
		"--puzzle domination":                                   "use -n N",
		"--puzzle domination -n 3 --size 10":                    "from 0 to 9",
		"--puzzle domination -n 8 --queen 1,1":                  "empty board",
		"--puzzle peaceable -n 8 --block 1,1":                   "empty board",
		"--puzzle domination -n 8 --diagonals 1":                "only files of n-queens",
		"--puzzle domination testdata/puzzles/regions.txt":      "-n N states its board",
		"--puzzle domination -n 8 --engine backtrack":           "use engine native or sat",
		"--puzzle domination -n 8 --count --shard 1/2":          "only n-queens is split",
		"--puzzle domination -n 33 --engine native":             "the limit is 32; use engine sat",
		"--puzzle domination -n 101":                            "the limit is 100",
		"--puzzle peaceable -n 5000000":                         "the limit is 1000",
		"--puzzle peaceable -n 8 --count --engine native":       "use engine sat",
		"--puzzle regions -n 8":                                 "needs the file",
		regions + " --size 5":                                   "fix the number of queens",
		regions + " --all --unique":                             "other regions",
		regions + " --queen 6,1":                                "off the 5×5 board",
		"export --puzzle domination -n 8 --format dimacs":       "give --size K",
		"export --puzzle domination -n 8 --size 5 --presolve":   "every cell",
		"export --puzzle peaceable -n 51 --size 5":              "the limit is 50",
		"export --puzzle peaceable -n 8 --reduced --one-to-one": "only the verdict",
		"export " + regions + " --format icnf":                  "only n-queens is split",
		"export " + regions + " --unique":                       "other regions",
		"verify --puzzle regions":                               "needs the file",
		"decode --cnf testdata/puzzles/domination.cnf --size 3": "another puzzle or size",
	} {
		if got := nqsat("", strings.Fields(args)...).expect(t, 2); !strings.Contains(got.stderr, want) || got.stdout != "" {
			t.Errorf("%s: got %+v, want %q", args, got, want)
		}
	}
}
