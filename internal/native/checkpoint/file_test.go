package checkpoint

import (
	"context"
	"errors"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/testkit"
)

// One thread writes its records in a fixed order, so a resumed file must end up
// the same as one that was never cut.
func TestCutAtEveryByte(t *testing.T) {
	whole, want := smallText(t), backtrack(t, small)
	head, _, _ := strings.Cut(whole, "checksum")
	headerLines := strings.Count(head, "\n") + 1
	for size := range len(whole) + 1 {
		cut := whole[:size]
		// A record is whole even without its line feed.
		records := max(strings.Count(whole[:min(size+1, len(whole))], "\n")-headerLines, 0)

		r, after, err := resume(t, cut, small, Whole)
		if err != nil || r.Sum.Cmp(want) != 0 || r.Resumed != records || after != whole {
			t.Fatalf("%q resumed to %+v, %v, and left %q; want %v, and %d units kept", cut, r, err, after, want, records)
		}
		if records == r.Units {
			expectTotal(t, want, cut)
		} else if merged, err := merge(cut); !errors.Is(err, ErrIncomplete) || merged.Total != nil || merged.Units != records {
			t.Fatalf("%q merged to %+v, %v; want it incomplete with %d units", cut, merged, err, records)
		}
	}
}

func TestZerosAfterAPowerCut(t *testing.T) {
	whole := smallText(t)
	for size := range len(whole) + 1 {
		text := whole[:size] + strings.Repeat("\x00", []int{5000, 1, 2, 4}[size%4])
		_, after, err := resume(t, text, small, Whole)
		if err != nil || after != whole {
			t.Fatalf("after a cut at %d: %v, and the file holds %q", size, err, after)
		}
		expectTotal(t, backtrack(t, small), text, whole)
	}
}

func TestEveryFlippedBitIsRefusedOrHarmless(t *testing.T) {
	whole, want := smallText(t), backtrack(t, small)
	for i := range whole {
		for bit := range 8 {
			damaged := []byte(whole)
			damaged[i] ^= 1 << bit
			merged, err := merge(string(damaged))
			if err == nil && merged.Total.Cmp(want) != 0 || errors.Is(err, ErrIncomplete) {
				t.Fatalf("%q merged to %v, %v", damaged, merged.Total, err)
			}
			if err == nil || bit != i%8 {
				continue
			}
			testkit.CheckPrintable(t, err)
			if _, after, err := resume(t, string(damaged), small, Whole); err == nil || after != string(damaged) {
				t.Fatalf("%q resumed with %v, and left %q", damaged, err, after)
			}
		}
	}
}

func TestRefusedFilesStayUntouched(t *testing.T) {
	good := forge(four(Whole, 2), [2]int{0, 1})
	with := func(change func(*header), records ...[2]int) string {
		h := four(Whole, 2)
		change(&h)
		return forge(h, records...)
	}
	foreign := with(func(h *header) { h.problem.N = 5 }, [2]int{1, 1})
	for _, c := range []struct{ text, want string }{
		{"letting n = 4\n", `not a checkpoint: it starts with "letting n = 4"`},
		{"precious", "not a checkpoint"},
		{"\x1b[2J\x07\n", "not a checkpoint"},
		{"\x00\x00\x00precious\x00", "not a checkpoint"},
		{"nqsat checkpoint 1\n" + strings.Repeat("\x00", 5000) + "precious", "holds no work"},
		{"nqsat checkpoint 1\nn 5\n\x00\x00", "holds no work"},
		{"\n\n", "holds no work"},
		{"nqsat checkpoint 1\nn 5\n", "holds no work"},
		{"nqsat checkpoint 4\nn 4\n", "format 4 is unknown"},
		{with(func(h *header) { h.problem.N = 5 }), "another problem, with n = 5, not 4"},
		{with(func(h *header) { h.problem.Queens = []board.Cell{{}} }), "other given queens"},
		{with(func(h *header) { h.problem.Blocked = []board.Cell{{}} }), "other blocked cells"},
		{with(func(h *header) { h.problem.Excluded = []board.Diagonal{{}} }), "other excluded diagonals"},
		{with(func(h *header) { h.shard = Shard{2, 3} }), "of shard 2/3, not of the whole count"},
		{with(func(h *header) { h.shard = Shard{0, 0} }), "damaged"},
		{with(func(h *header) { h.planID = "prefix-9" }), "a later release"},
		{with(func(h *header) { h.planUnits = 1 }), "plan prefix-1 has 2"},
		{with(func(h *header) { h.shardUnits = 1 }), "not those of the whole count"},
		{with(func(*header) {}, [2]int{2, 1}), "line 6: damaged"},
		{with(func(*header) {}, [2]int{1, 1}, [2]int{1, 2}), "line 7: two records of one unit differ"},
		{strings.Replace(good, "n 4", "n 6", 1), "line 5: damaged checkpoint: the header does not match"},
		{strings.Replace(good, "\n0 1 ", "\n0 2 ", 1) + "1 1", "line 6: damaged"},
		{good + "1 1\n", "line 7: damaged"},
		{good + "1 1 00000000", "line 7: damaged"},
		{good + "a note", "line 7: damaged"},
		{good + "\x00\x00\n", "line 7: damaged"},
		{good + foreign[strings.Index(foreign, "\n1 1 ")+1:], "line 7: damaged"},
		{good + good, "line 7: a second checkpoint"},
		{testkit.Gzip(good), "gzip, which can be merged but not resumed"},
		{testkit.Retyped(good)["UTF-16"], "UTF-16, which can be merged but not resumed"},
	} {
		_, after, err := resume(t, c.text, board.Problem{N: 4}, Whole)
		expectError(t, err, c.want)
		if after != c.text {
			t.Errorf("%q became %q", c.text, after)
		}
	}
}

func TestAUnitOfAnotherShardIsRefused(t *testing.T) {
	_, _, err := resume(t, forge(four(Shard{1, 2}, 1), [2]int{1, 1}), board.Problem{N: 4}, Shard{1, 2})
	expectError(t, err, "not those of shard 1/2")
}

// Only a false record can show that a recorded unit is not counted again.
func TestRecordedUnitsAreTakenOverOnce(t *testing.T) {
	r, _, err := resume(t, forge(four(Whole, 2), [2]int{0, 100}, [2]int{0, 100}), board.Problem{N: 4}, Whole)
	if err != nil || r.Sum.Int64() != 101 {
		t.Errorf("got %+v, %v; want 101", r, err)
	}
}

func TestTheFilesOwnPlanRules(t *testing.T) {
	for _, id := range []string{"prefix-1", "colorsplit-1"} {
		whole := textOf(t, id, small, Whole)
		r, after, err := resume(t, whole[:len(whole)-40], small, Whole)
		if err != nil || r.PlanID != id || r.Sum.Cmp(backtrack(t, small)) != 0 || after != whole {
			t.Errorf("%s resumed to %+v, %v", id, r, err)
		}
	}
}

func TestOrderAndRepeatsMakeNoOtherProblem(t *testing.T) {
	p := small
	p.Queens = slices.Repeat(p.Queens, 2)
	p.Blocked = []board.Cell{p.Blocked[1], p.Blocked[0], p.Blocked[1]}
	p.Excluded = []board.Diagonal{p.Excluded[1], p.Excluded[0]}
	if r, _, err := resume(t, smallText(t), p, Whole); err != nil || r.Resumed != r.Units {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestRetypedFiles(t *testing.T) {
	whole, want := smallText(t), backtrack(t, small)
	for _, text := range testkit.Retyped(whole) {
		expectTotal(t, want, text)
	}
	for name, text := range testkit.Retyped(whole[:len(whole)-40]) {
		if name == "gzip" || name == "UTF-16" {
			continue
		}
		r, after, err := resume(t, text, small, Whole)
		if err != nil || r.Sum.Cmp(want) != 0 || r.Resumed == 0 {
			t.Fatalf("%s: got %+v, %v", name, r, err)
		}
		expectTotal(t, want, after)
	}
}

func TestASecondCountIsRefusedUntilTheFirstHasSaved(t *testing.T) {
	p, o := board.Problem{N: 12}, Options{Shard: Whole, Path: filepath.Join(t.TempDir(), "count.ckpt"), Threads: 1}
	ctx, interrupt := context.WithCancel(t.Context())
	var secondErr error
	intrude := sync.OnceFunc(func() {
		_, secondErr = Count(t.Context(), p, o)
		interrupt()
	})
	first := o
	first.Progress = func(float64) { intrude() }
	r, err := Count(ctx, p, first)
	expectError(t, secondErr, "count.ckpt: another process")
	if !errors.Is(err, context.Canceled) || r.Sum != nil || r.Saved != 1 {
		t.Fatalf("the interrupted count gave %+v, %v", r, err)
	}
	if r, err = Count(t.Context(), p, o); err != nil || r.Resumed != 1 || r.Sum.Cmp(big.NewInt(14200)) != 0 {
		t.Errorf("the third count gave %+v, %v", r, err)
	}
}

// A unit that an interrupt cuts short must leave no record.
func TestACountSurvivesInterrupts(t *testing.T) {
	p, o := board.Problem{N: 16}, Options{Shard: Whole, Path: filepath.Join(t.TempDir(), "count.ckpt"), Threads: 4}
	for life := 0; ; life++ {
		ctx, interrupt := context.WithCancel(t.Context())
		unitsLeft := 1 + life*7
		o.Progress = func(float64) {
			if unitsLeft--; unitsLeft == 0 {
				go interrupt() // so that it meets the other threads anywhere
			}
		}
		r, err := Count(ctx, p, o)
		interrupt()
		if errors.Is(err, context.Canceled) {
			continue
		}
		if err != nil || r.Sum.Int64() != 14772512 {
			t.Fatalf("after %d interrupts: %+v, %v", life, r, err)
		}
		return
	}
}
