//go:build unix

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

// The verdicts and the count are those of the OEIS.
func TestAPuzzleSurvivesKills(t *testing.T) {
	for _, c := range []struct {
		problem, goal string
		code          int
		count         string
		isSlow        bool
	}{
		{"domination -n 22 --size 11", "--first", 1, "", false},
		{"peaceable -n 13 --size 25", "--first", 1, "", false},
		{"domination -n 18 --size 9", "--first", 0, "", false},
		{"peaceable -n 13 --size 24", "--first", 0, "", false},
		{"domination -n 30 --size 15", "--first", 0, "", true},
		{"domination -n 28 --size 14", "--first", 1, "", true},
		{"domination -n 17 --size 9", "--count", 0, "124\n", true},
		{"peaceable -n 15 --size 33", "--first", 1, "", true},
	} {
		t.Run(c.problem, func(t *testing.T) {
			if c.isSlow {
				testkit.Slow(t)
			}
			problem, path := strings.Fields("--puzzle "+c.problem), filepath.Join(t.TempDir(), "puzzle.ckpt")
			args := append([]string{c.goal, "--threads", "2", "--checkpoint", path}, problem...)
			last := killUntilDone(t, path, args...).expect(t, c.code)
			merged := nqsat("", "merge", path).expect(t, c.code)
			if merged.stdout != last.stdout || strings.Contains(merged.stderr, "repeated") ||
				c.count != "" && last.stdout != c.count {
				t.Fatalf("it ended with %+v, and merges to %+v", last, merged)
			}
			if c.code == 0 && c.count == "" {
				nqsat(merged.stdout, append([]string{"verify"}, problem...)...).expect(t, 0)
			}
		})
	}
}

// Users have files like those in testdata/v3. If this test fails, mend the code: the files never change.
func TestVersion3CheckpointsResumeAndMerge(t *testing.T) {
	for name, c := range map[string]struct {
		problem string
		code    int
		said    string
	}{
		"sets":        {"domination -n 13 --size 7 --count", 0, "Found 288 solutions"},
		"dominated":   {"domination -n 12 --size 6", 0, "Found a solution"},
		"undominated": {"domination -n 10 --size 4", 1, "No solution"},
		"armies":      {"peaceable -n 8 --size 9", 0, "Found a solution"},
		"no-armies":   {"peaceable -n 8 --size 10", 1, "No solution"},
	} {
		t.Run(name, func(t *testing.T) {
			frozen, folder := filepath.Join("..", "native", "checkpoint", "testdata", "v3", name), t.TempDir()
			finished, resumed := frozen+"-1of2.ckpt", filepath.Join(folder, "resumed.ckpt")
			torn, err := os.ReadFile(frozen + "-2of2-torn.ckpt")
			if err == nil {
				err = os.WriteFile(resumed, torn, 0o600)
			}
			if err != nil {
				t.Fatal(err)
			}
			nqsat("", "merge", resumed).expect(t, 3)
			solve := func(shard, path string) {
				nqsat("", append(strings.Fields("--threads 1 --puzzle "+c.problem),
					"--shard", shard, "--checkpoint", path)...)
			}
			solve("2/2", resumed)
			if got := nqsat("", "merge", finished, resumed).expect(t, c.code); !strings.Contains(got.stderr, c.said) {
				t.Errorf("merged to %+v", got)
			}

			// Today's records agree with the old ones, unit by unit.
			solve("1/2", filepath.Join(folder, "1.ckpt"))
			solve("2/2", filepath.Join(folder, "2.ckpt"))
			got := nqsat("", "merge", finished, folder).expect(t, c.code)
			if !strings.Contains(got.stderr, "in agreement") {
				t.Errorf("merged to %+v", got)
			}
		})
	}
}

func TestAStoppedPuzzleSaysWhatIsLeft(t *testing.T) {
	testkit.Slow(t)
	for _, problem := range []string{"domination -n 48 --size 24", "peaceable -n 19 --size 53"} {
		got := nqsat("", strings.Fields("--shard 1/2 --threads 1 --timeout 2s --puzzle "+problem)...).expect(t, 3)
		if !strings.Contains(got.stderr, " left.") {
			t.Errorf("%s: %s", problem, got.stderr)
		}
	}
}
