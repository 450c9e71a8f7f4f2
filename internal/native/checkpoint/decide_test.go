package checkpoint

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/cubes"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/native"
)

var (
	// oneSolution has no other than 2 4 6 1 3 5, and noSolution blocks that one too.
	oneSolution = board.Problem{N: 6, Blocked: []board.Cell{{Row: 0, Col: 2}, {Row: 0, Col: 3}, {Row: 0, Col: 4}}}
	noSolution  = board.Problem{N: 6, Blocked: append(slices.Clone(oneSolution.Blocked), board.Cell{Row: 5, Col: 4})}

	backtracker = Engine{First: func(ctx context.Context, p board.Problem) (board.Solution, error) {
		s, _, err := native.Solver{Method: native.Backtrack}.First(ctx, p)
		return s, err
	}}
	// An oracle's promise is the truth.
	oracle = Engine{First: backtracker.First, Promise: func(ctx context.Context, p board.Problem) (float64, bool, error) {
		count, err := native.Solver{Method: native.Backtrack}.Count(ctx, p)
		if err != nil {
			return 0, false, err
		}
		return math.Log(float64(count.Int64())), count.Sign() > 0, nil
	}}
)

// decideFrom decides with a file that holds the text, and returns what it holds then.
func decideFrom(t testing.TB, text string, p board.Problem, e Engine, shard Shard) (r Report, after string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "decision.ckpt")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	r, err = Decide(context.Background(), p, e, Options{Shard: shard, Path: path, Threads: 1})
	return r, readText(t, path), err
}

// decisionHeader starts a file whose plan has so many units.
func decisionHeader(p board.Problem, units int, shard Shard) header {
	shardUnits := (units + shard.Parts - shard.Index) / shard.Parts
	return header{
		goal: deciding, problem: canonical(p), planID: cubes.ID, planUnits: units, shard: shard, shardUnits: shardUnits,
	}
}

func forgeDecision(h header, records ...record) string {
	text, sum := h.text()
	for _, r := range records {
		text = h.appendRecord(text, sum, r)
	}
	return string(text)
}

func expectVerdict(t rapid.TB, p board.Problem, solution board.Solution, err error) {
	t.Helper()
	all := testkit.Solutions(p)
	isAmong := slices.ContainsFunc(all, func(s board.Solution) bool { return slices.Equal(s, solution) })
	if err != nil || !isAmong && (solution != nil || len(all) > 0) {
		t.Fatalf("got %v, %v; the problem has %d solutions", solution, err, len(all))
	}
}

func TestShardsMergeToThePlainSolversVerdict(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p, units := testkit.Problems(8).Draw(rt, "problem"), rapid.IntRange(1, 100).Draw(rt, "units")
		texts := make([]string, rapid.IntRange(1, 4).Draw(rt, "parts"))
		for i := range texts {
			shard, engine := Shard{i + 1, len(texts)}, []Engine{backtracker, oracle}[rapid.IntRange(0, 1).Draw(rt, "engine")]
			r, after, err := decideFrom(t, forgeDecision(decisionHeader(p, units, shard)), p, engine, shard)
			if texts[i] = after; err != nil || r.Solution == nil && r.Saved != r.Units {
				rt.Fatalf("shard %v gave %+v, %v", shard, r, err)
			}
		}
		merged, err := merge(texts...)
		if expectVerdict(rt, p, merged.Solution, err); merged.Repeats > 0 || !merged.IsDecision {
			rt.Fatalf("merged to %+v", merged)
		}
		// Shard 1 has a unit, so without it nothing is refuted.
		if merged, err = merge(texts[1:]...); merged.Solution == nil && !errors.Is(err, ErrIncomplete) {
			rt.Fatalf("without shard 1: %+v, %v", merged, err)
		}
	})
}

func TestADecisionCutAtEveryByte(t *testing.T) {
	shard := Shard{2, 3}
	h := decisionHeader(oneSolution, 300, shard)
	solution := testkit.Solutions(oneSolution)[0]
	start := forgeDecision(h)
	whole := forgeDecision(h, record{first: 106, last: 106}, record{first: 13, last: 103}, record{first: 10, last: 10, count: 1, columns: solution})
	refuter := Engine{First: func(context.Context, board.Problem) (board.Solution, error) { return nil, nil }}
	for size := len(start) - 1; size <= len(whole); size++ {
		cut := whole[:size] + strings.Repeat("\x00", size%3)
		lines := strings.Count(whole[len(start):min(size+1, len(whole))], "\n")
		r, after, err := decideFrom(t, cut, oneSolution, refuter, shard)
		if err != nil || r.Resumed != []int{0, 1, 32, 33}[lines] || slices.Equal(r.Solution, solution) != (lines == 3) {
			t.Fatalf("%q resumed to %+v, %v", cut, r, err)
		}
		if merged, err := merge(after); merged.Units != r.Saved || merged.Repeats > 0 || (err == nil) != (lines == 3) {
			t.Fatalf("%q became %q, which merged to %+v, %v", cut, after, merged, err)
		}
	}
}

func TestNoFlippedBitChangesAVerdict(t *testing.T) {
	for _, p := range []board.Problem{oneSolution, noSolution} {
		_, whole, err := decideFrom(t, forgeDecision(decisionHeader(p, 12, Whole)), p, oracle, Whole)
		if err != nil {
			t.Fatal(err)
		}
		for bit := range 8 * len(whole) {
			damaged := []byte(whole)
			damaged[bit/8] ^= 1 << (bit % 8)
			if merged, err := merge(string(damaged)); err == nil {
				expectVerdict(t, p, merged.Solution, nil)
			} else if testkit.CheckPrintable(t, err); errors.Is(err, ErrIncomplete) {
				t.Fatalf("%q is taken for unfinished", damaged)
			}
		}
	}
}

func TestRefusedDecisionsStayUntouched(t *testing.T) {
	shard := Shard{1, 2}
	h, solution := decisionHeader(oneSolution, 10, shard), testkit.Solutions(oneSolution)[0]
	with := func(change func(*header)) string {
		h := h
		change(&h)
		return forgeDecision(h)
	}
	for _, c := range []struct{ text, want string }{
		{with(func(h *header) { h.goal = counting }), "of a count, not of a decision"},
		{with(func(h *header) { h.shard = Whole }), "of the whole decision, not of shard 1/2"},
		{with(func(h *header) { h.problem = canonical(noSolution) }), "other blocked cells"},
		{with(func(h *header) { h.planID = "prefix-1" }), "a later release"},
		{with(func(h *header) { h.planUnits = 0 }), "from 1 to 4194304 units"},
		{with(func(h *header) { h.planUnits = math.MaxInt }), "from 1 to 4194304 units"},
		{with(func(h *header) { h.shardUnits = 4 }), "not those of shard 1/2"},
		{forgeDecision(h, record{first: 1, last: 1}), "line 9: damaged"},
		{forgeDecision(h, record{first: 0, last: 3}), "line 9: damaged"},
		{forgeDecision(h, record{first: 4, last: 2}), "line 9: damaged"},
		{forgeDecision(h, record{first: 0, last: 10}), "line 9: damaged"},
		{forgeDecision(h, record{last: 2, count: 1, columns: solution}), "line 9: damaged"},
		{forgeDecision(h, record{count: 1, columns: solution[1:]}), "line 9: damaged"},
		{forgeDecision(h, record{count: 1, columns: []int{0, 1, 2, 3, 4, 5}}), "line 9: the board is no solution"},
		{forgeDecision(h, record{count: 1, columns: []int{1, 3, 5, 0, 2, 99}}), "line 9: the board is no solution"},
		{forgeDecision(h, record{last: 8}, record{first: 2, last: 2, count: 1, columns: solution}), "unit 2 is solved here, and refuted in an earlier line"},
		{forgeDecision(h) + "0 0 ", "line 9: damaged"},
		{forgeDecision(h) + "0-x", "line 9: damaged"},
	} {
		_, after, err := decideFrom(t, c.text, oneSolution, backtracker, shard)
		if expectError(t, err, c.want); after != c.text {
			t.Errorf("%q became %q", c.text, after)
		}
	}
	_, err := merge(forgeDecision(h), textOf(t, "prefix-1", oneSolution, Whole))
	expectError(t, err, "a checkpoint of a count, but file 1 is of a decision")
}

func TestAnEngineThatFailsRefutesNothing(t *testing.T) {
	for want, answer := range map[error]board.Solution{context.DeadlineExceeded: nil, ErrWrongSolution: {0, 1, 2, 3, 4, 5}} {
		failing := Engine{First: func(context.Context, board.Problem) (board.Solution, error) {
			if answer == nil {
				return nil, want
			}
			return answer, nil
		}}
		r, after, err := decideFrom(t, "", oneSolution, failing, Whole)
		if merged, _ := merge(after); !errors.Is(err, want) || r.Sum != nil || r.Solution != nil || merged.Units > 0 {
			t.Errorf("got %+v, %v, and the file holds %q", r, err, after)
		}
	}
}

func TestThePromiseLeadsAndPrunes(t *testing.T) {
	for _, p := range []board.Problem{{N: 11, Queens: []board.Cell{{}, {Row: 1, Col: 2}, {Row: 2, Col: 4}}}, {N: 11, Excluded: everyOtherDiagonal(11)}} {
		searches := 0
		counted := Engine{Promise: oracle.Promise, First: func(ctx context.Context, p board.Problem) (board.Solution, error) {
			searches++
			return oracle.First(ctx, p)
		}}
		r, _, err := decideFrom(t, forgeDecision(decisionHeader(p, 100_000, Whole)), p, counted, Whole)
		if expectVerdict(t, p, r.Solution, err); searches > 100 {
			t.Errorf("%d units were searched", searches)
		}
	}
}

// everyOtherDiagonal leaves one diagonal too few for n queens.
func everyOtherDiagonal(n int) (excluded []board.Diagonal) {
	for index := 0; index < 2*n-1; index += 2 {
		excluded = append(excluded, board.Diagonal{Index: index})
	}
	return excluded
}

func TestADecisionSurvivesInterrupts(t *testing.T) {
	for _, p := range []board.Problem{oneSolution, noSolution} {
		o := Options{Shard: Whole, Path: filepath.Join(t.TempDir(), "decision.ckpt"), Threads: 4}
		for life := int32(1); ; life++ {
			ctx, interrupt := context.WithCancel(t.Context())
			var calls atomic.Int32
			r, err := Decide(ctx, p, Engine{First: func(ctx context.Context, p board.Problem) (board.Solution, error) {
				if calls.Add(1) == life {
					interrupt()
				}
				return backtracker.First(ctx, p)
			}}, o)
			if interrupt(); !errors.Is(err, context.Canceled) {
				expectVerdict(t, p, r.Solution, err)
				break
			}
		}
	}
}

// The first half of the units takes ten times as long, and the engine finds it the more promising.
func TestTheTimeLeftIsFair(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := board.Problem{N: 16}
		plan, _ := cubes.Choose(t.Context(), p)
		slow, _, _ := plan.Root.Split()
		isSlow := func(part board.Problem) bool {
			line := part.Queens
			return len(line) > 0 && !slices.Contains(slow.Empty, line[0])
		}
		engine := Engine{
			First: func(_ context.Context, part board.Problem) (board.Solution, error) {
				time.Sleep(map[bool]time.Duration{true: 10 * time.Second, false: time.Second}[isSlow(part)])
				return nil, nil
			},
			Promise: func(_ context.Context, part board.Problem) (float64, bool, error) {
				return map[bool]float64{true: 100}[isSlow(part)], true, nil
			},
		}
		start := time.Now()
		var estimates []float64
		_, err := Decide(t.Context(), p, engine, Options{Shard: Whole, Threads: 1, Progress: func(fraction float64) {
			estimates = append(estimates, time.Since(start).Seconds()/fraction)
		}})
		total, later := time.Since(start).Seconds(), estimates[20:]
		if err != nil || slices.Min(later) < 0.8*total || slices.Max(later) > 1.2*total {
			t.Errorf("it took %v s, and the estimates ran from %v to %v: %v", total, slices.Min(later), slices.Max(later), err)
		}
	})
}
