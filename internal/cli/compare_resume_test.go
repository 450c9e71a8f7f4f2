//go:build unix

package cli_test

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/internal/textio"
)

func contents(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func fileWith(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// untimed returns a study's rows without what varies from run to run.
func untimed(t *testing.T, path string) []map[string]string {
	runs := csvRuns(t, contents(t, path))
	for _, run := range runs {
		maps.DeleteFunc(run, func(name, _ string) bool { return strings.HasSuffix(name, "_seconds") || name == "peak_bytes" })
	}
	return runs
}

func TestAStudyKilledAtRandomHasTheRowsOfOneThatRanThrough(t *testing.T) {
	study := strings.Fields("compare --generate blocked -n 8 --sizes 10,30 --instances 3 " +
		"--engines sat,native --seeds 2 --timeout 1m --resume -o")
	whole, killed := filepath.Join(t.TempDir(), "whole.csv"), filepath.Join(t.TempDir(), "killed.csv")
	start := time.Now()
	nqsat("", append(study, whole)...).expect(t, 0)
	kills := 0
	for longest := time.Since(start) / 4; ; longest += longest / 8 {
		var stderr bytes.Buffer
		cmd := exec.Command("nqsat", append(study, killed)...)
		cmd.Env, cmd.Stderr = append(os.Environ(), "TMPDIR="+t.TempDir()), &stderr
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		timer := time.AfterFunc(rand.N(longest), func() { _ = cmd.Process.Kill() })
		err := cmd.Wait()
		if timer.Stop(); err == nil {
			break
		} else if cmd.ProcessState.Exited() {
			t.Fatalf("%v: %s", err, &stderr)
		}
		kills++
	}
	if got, want := untimed(t, killed), untimed(t, whole); len(want) != 24 || !slices.EqualFunc(got, want, maps.Equal) {
		t.Errorf("after %d kills the rows are\n%v\nand not\n%v", kills, got, want)
	}
}

func TestAStudyResumesFromAnyCut(t *testing.T) {
	for _, name := range []string{"rows.csv", "rows.jsonl"} {
		study := strings.Fields("compare -n 3,4 --engines native --timeout 1m --resume -o")
		path := fileWith(t, name, "")
		nqsat("", append(study, path)...).expect(t, 0)
		whole := contents(t, path)
		for cut := 3; cut < len(whole); cut += len(whole) / 7 {
			path := fileWith(t, name, whole[:cut])
			nqsat("", append(study, path)...).expect(t, 0)
			kept := whole[:strings.LastIndex(whole[:cut], "\n")+1]
			got := contents(t, path)
			if !strings.HasPrefix(got, kept) || strings.Count(got, "\n") != strings.Count(whole, "\n") {
				t.Errorf("cut at %d, %s became\n%s", cut, name, got)
			}
		}
	}
}

func TestReleasedStudiesResume(t *testing.T) {
	t.Chdir(released(""))
	for name, study := range map[string]string{
		"study.csv":   "compare diagonals.param --diagonals 1..2 --engines sat,native",
		"study.jsonl": "compare -n 3,6 --count",
	} {
		old := contents(t, name)
		path := fileWith(t, name, old)
		args := append(strings.Fields(study), "--resume", "-o", path)
		if got := nqsat("", args...).expect(t, 0); contents(t, path) != old || !strings.Contains(got.stdout, "Overall") {
			t.Errorf("%s is whole, but was changed or not shown: %+v", name, got)
		}
		nqsat("", append(args, "--seeds", "2")...).expect(t, 0)
		grown := contents(t, path)
		for line := range strings.Lines(old) {
			if !strings.Contains(grown, strings.TrimRight(line, "}\n")+",") {
				t.Errorf("%s lost the row %s", name, line)
			}
		}
		if got, want := strings.Count(grown, "sat"), 2*strings.Count(old, "sat"); got != want {
			t.Errorf("%s did not double:\n%s", name, grown)
		}
	}
}

func TestStudiesWithLaterColumnsResume(t *testing.T) {
	for _, c := range []struct{ release, name, study, solver string }{
		{"v2", "study.csv", "knapsack.opb --pb-encodings bdd,adder", "gophersat"},
		{"v2", "study.jsonl", "--generate blocked -n 8 --sizes 10 --instances 2 --engines native", ""},
		{"v3", "study.csv", "../v2/knapsack.opb --pb-encodings bdd,adder", "cdcl"},
		{"v3", "study.jsonl", "--generate blocked -n 8 --sizes 10 --instances 2 --engines native", ""},
		{"v3", "study.csv.xz", "--puzzle domination -n 4,5 --engines native", ""},
		{"v3", "study.csv.gz", "../v1/diagonals.param --diagonals 1,2 --engines sat", "gophersat"},
	} {
		t.Chdir(released("../" + c.release))
		path := fileWith(t, c.name, contents(t, c.name))
		for _, step := range []struct{ seeds, want string }{{"1", "2 of 2"}, {"2", "2 of 4"}, {"2", "4 of 4"}} {
			got := nqsat("", append(strings.Fields("compare --resume "+c.study), "--seeds", step.seeds, "-o", path)...)
			isUnchecked := strings.Contains(got.expect(t, 0).stderr, "2 older rows could not be checked")
			if !strings.Contains(got.stderr, "Resumed with "+step.want) || isUnchecked != (c.release == "v2") {
				t.Errorf("%v with %s seeds: %s", c, step.seeds, got.stderr)
			}
		}
		if text := decompressed(t, path); c.solver != "" && strings.Count(text, ","+c.solver+",") != 4 {
			t.Errorf("%v: not every row is from %s:\n%s", c, c.solver, text)
		}
	}
}

func decompressed(t *testing.T, path string) string {
	t.Helper()
	r, err := textio.Text(strings.NewReader(contents(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Earlier releases wrote plain rows under any name.
func TestRowsResumeUnderAnyName(t *testing.T) {
	old := contents(t, released("study.jsonl"))
	for _, name := range []string{"rows.csv", "rows.md", "rows.tsv", "rows.gz", "rows.bz2"} {
		path := fileWith(t, name, old)
		nqsat("", "compare", "-n", "3,4,6", "--count", "--resume", "-o", path).expect(t, 0)
		if got := decompressed(t, path); strings.Count(got, `{"instance":`) != 9 {
			t.Errorf("%s became\n%s", name, got)
		}
	}
}

func TestCompressedRowsSurviveAKill(t *testing.T) {
	for ending, compression := range map[string]string{".gz": "gzip", ".xz": "xz"} {
		solver, path := watchSolver(t, "wait"), filepath.Join(t.TempDir(), "runs.csv"+ending)
		cmd := solver.study(path, "1m")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		await(t, solver.started, "the solver did not start")
		left := contents(t, path) // as a kill would leave it
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()

		resume := func(text string) (string, string) {
			path := fileWith(t, "runs.csv"+ending, text)
			got := nqsat("", "compare", "-n", "4,5", "--engines", "native", "--resume", "-o", path).expect(t, 0)
			return got.stderr, path
		}
		for cut, want := range map[int]string{0: "Resumed with 1 of 2", 70: "cut off"} {
			said, path := resume(left[:len(left)-cut])
			if !strings.Contains(said, want) || textio.Compression([]byte(contents(t, path))) != compression ||
				len(csvRuns(t, decompressed(t, path))) != 2 {
				t.Errorf("%s without its last %d bytes: %s", ending, cut, said)
			}
		}

		damaged := []byte(left)
		damaged[len(left)/3]++
		path = fileWith(t, "runs.csv"+ending, string(damaged))
		nqsat("", "compare", "-n", "4,5", "--engines", "native", "--resume", "-o", path).expect(t, 2)
		if contents(t, path) != string(damaged) {
			t.Errorf("a damaged %s was changed", ending)
		}
	}
}

func TestTheFileOfAnotherStudyIsLeftWhole(t *testing.T) {
	const study = "compare -n 4,60 --engines backtrack --timeout 100ms"
	path := fileWith(t, "rows.csv", "")
	nqsat("", append(strings.Fields(study), "-o", path)...).expect(t, 0)
	rows := contents(t, path)
	for _, c := range []struct{ text, args, want string }{
		{rows, "compare -n 4 --engines backtrack --timeout 100ms", "line 3: it is from another study"},
		{rows, "compare -n 4,60 --engines native", "line 2: it is from another study"},
		{rows, study + " --timeout 1m", "a timeout of 1m"},
		{rows, study + " --format json", "holds csv, not json"},
		{strings.Replace(rows, ",sat,,", ",sat,2,", 1), study, "counts the solutions"},
		{strings.Replace(rows, ",sat,", ",NA,", 1), study, "not a status"},
		{strings.Replace(rows, "note", "remark", 1), study, "no note"},
		{strings.ReplaceAll(rows, "\n", ",mine\n"), study, "would be lost"},
		{rows + rows[strings.Index(rows, "\n")+1:], study, "line 4"},
		{strings.Replace(rows, ",,1,", ",,2,", 1), study, "threads is 2"},
		{"precious", study, "rows of a study"},
		{"a,b\n1,2\n", study, "rows of a study"},
	} {
		path := fileWith(t, "rows.csv", c.text)
		got := nqsat("", append(strings.Fields(c.args), "--resume", "-o", path)...).expect(t, 2)
		if !strings.Contains(got.stderr, c.want) || contents(t, path) != c.text {
			t.Errorf("%s: want %q, got %s", c.args, c.want, got.stderr)
		}
	}
	saved := "\ufeff" + strings.NewReplacer(",", ";", "\n", "\r\n\r\n").Replace(rows)
	got := nqsat("", append(strings.Fields(study), "--resume", "-o", fileWith(t, "rows.csv", saved))...).expect(t, 0)
	if !strings.Contains(got.stderr, "2 of 2 runs") {
		t.Errorf("as a spreadsheet saves it: %s", got.stderr)
	}
}

// Both the paper's 1,000 boards and ours are samples, so their shares may
// differ by a few standard errors of that difference.
func TestGeneratedSweepGivesThePublishedShares(t *testing.T) {
	testkit.Slow(t)
	const boards = 1000
	rows := nqsat("", strings.Fields("compare --generate diagonals -n 10 --sizes 1..12 --instances 1000 "+
		"--engines native --format csv --timeout 1m")...).expect(t, 0)
	solvable := map[string]float64{}
	for _, run := range csvRuns(t, rows.stdout) {
		if run["status"] == "sat" {
			solvable[run["size"]]++
		}
	}
	for i, published := range publishedSolvable {
		ours := solvable[fmt.Sprint(i+1)]
		share := (ours + float64(published)) / (2 * boards)
		if math.Abs(ours-float64(published)) > 3*math.Sqrt(2*boards*share*(1-share)) {
			t.Errorf("%d diagonals: %v are solvable, and %d in the paper", i+1, ours, published)
		}
	}
}

func TestRowsResumeAsPeopleSaveThem(t *testing.T) {
	study := strings.Fields("compare -n 4,5 --engines native --timeout 1m --resume -o")
	for name, changes := range map[string][][]string{
		"rows.csv":   {{"\n", "\r"}, {",", ", "}, {"\n", "\n  \n"}, {"\n", ",\n"}, {"instance,", " Instance ,"}},
		"rows.jsonl": {{"\n", "\r"}},
	} {
		path := fileWith(t, name, "")
		nqsat("", append(study, path)...).expect(t, 0)
		for _, change := range changes {
			saved := strings.NewReplacer(change...).Replace(contents(t, path))
			got := nqsat("", append(study, fileWith(t, name, saved))...)
			if !strings.Contains(got.stderr, "Resumed with 2 of 2 runs") {
				t.Errorf("%s with %q: %s", name, change, got.stderr)
			}
		}
	}
}
