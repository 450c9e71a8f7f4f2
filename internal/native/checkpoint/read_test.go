package checkpoint

import (
	"math"
	"math/big"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/nqsat/nqsat/internal/testkit"
)

func TestEndlessInputIsRefused(t *testing.T) {
	for _, c := range []struct{ start, unit, want string }{
		{"", "\x00", "line 1: too long"},
		{"", "y\n", "not a checkpoint"},
		{"nqsat checkpoint 1\nn ", "9", "line 2: too long"},
		{"nqsat checkpoint 1\nn 8\n", "queen 1 1\n", "line 4: damaged"},
		{forge(four(Whole, 2)) + "1 ", "1", "line 6: too long"},
	} {
		expectError(t, new(Merger).Add("endless", testkit.Endless(c.start, c.unit)), c.want)
	}
}

// Each claim comes with a right checksum, so nothing but its size stops it.
func TestHugeClaimsAreRefused(t *testing.T) {
	for want, change := range map[string]func(*header){
		"plan prefix-1 has 2":   func(h *header) { h.planUnits = math.MaxInt },
		"the limit is 10000000": func(h *header) { h.problem.N = math.MaxInt },
		"whose limit is 1024":   func(h *header) { h.problem.N = 10_000_000 },
		"whose limit is 28":     func(h *header) { h.problem.N, h.planID = 1000, "colorsplit-1" },
		"at most 10000000":      func(h *header) { h.shard.Parts = math.MaxInt },
	} {
		h := four(Whole, 2)
		change(&h)
		_, err := merge(forge(h))
		expectError(t, err, want)
	}
}

func TestLinesAreNumberedAcrossReads(t *testing.T) {
	text := strings.ReplaceAll(forge(four(Whole, 2))+"oops\n", "\n", "\r\n")
	expectError(t, new(Merger).Add("slow", iotest.OneByteReader(strings.NewReader(text))), "line 6: damaged")
}

// What was read before a failure looks like a torn file, and is not one.
func TestAFailedReadIsNotTheEnd(t *testing.T) {
	compressed := testkit.Gzip(smallText(t))
	_, err := merge(compressed[:len(compressed)-20])
	expectError(t, err, "cut-off gzip")
}

// No change that misses the checksums may give another total or verdict, or a raw message.
func FuzzMerge(f *testing.F) {
	seeds := []string{
		smallText(f), textOf(f, "colorsplit-1", small, Whole), forge(four(Whole, 2), [2]int{0, 1}, [2]int{1, 1}),
	}
	for _, name := range []string{"solvable-1of2", "unsolvable-1of2"} {
		seeds = append(seeds, readText(f, filepath.Join("testdata", "v2", name+".ckpt")))
	}
	seeds = append(seeds, forgeDecision(decisionHeader(noSolution, 20, Whole), record{last: 18}, record{first: 19, last: 19}))
	totals := map[int]*big.Int{small.N: backtrack(f, small), 4: big.NewInt(2)}
	for _, seed := range seeds {
		f.Add(seed)
		f.Add(seed[:len(seed)-4] + "\x00\x00")
	}
	for _, seed := range testkit.Retyped(seeds[2]) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		merged, err := merge(text)
		if err != nil {
			testkit.CheckPrintable(t, err)
		} else if merged.IsDecision {
			expectVerdict(t, merged.Problem, merged.Solution, nil)
		} else if want := totals[merged.Problem.N]; want == nil || merged.Total.Cmp(want) != 0 {
			t.Errorf("got %+v, want %v", merged, want)
		}
	})
}
