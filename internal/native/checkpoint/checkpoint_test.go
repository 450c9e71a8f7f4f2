package checkpoint

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/count"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/native"
)

// small has every kind of header line, and few units.
var small = board.Problem{
	N:        9,
	Queens:   []board.Cell{{Row: 2, Col: 4}},
	Blocked:  []board.Cell{{Row: 0, Col: 0}, {Row: 7, Col: 3}},
	Excluded: []board.Diagonal{{Index: 1}, {Rising: true, Index: 14}},
}

// backtrack counts in a way that shares nothing with the plans.
func backtrack(t testing.TB, p board.Problem) *big.Int {
	t.Helper()
	total, err := native.Solver{Method: native.Backtrack}.Count(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return total
}

// textOf returns the finished checkpoint of a shard, by the plan with that ID.
func textOf(t testing.TB, planID string, p board.Problem, shard Shard) string {
	t.Helper()
	plan, err := count.ByID(planID, p)
	if err != nil {
		t.Fatal(err)
	}
	j := job{goal: counting, problem: canonical(p), Options: Options{Shard: shard, Threads: 1, Progress: func(float64) {}}}
	w := j.workOf(plan)
	text, _ := w.header.text()
	d := &disk{room: 1 << 30}
	if _, err := w.finish(t.Context(), j, d); err != nil {
		t.Fatal(err)
	}
	return string(text) + d.String()
}

// smallText is the checkpoint that a new count of small writes.
func smallText(t testing.TB) string {
	t.Helper()
	_, text, err := resume(t, "", small, Whole)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// resume counts with a file that holds the text, and returns what it holds then.
func resume(t testing.TB, text string, p board.Problem, shard Shard) (r Report, after string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "count.ckpt")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	r, err = Count(context.Background(), p, Options{Shard: shard, Path: path, Threads: 1})
	return r, readText(t, path), err
}

func readText(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func merge(texts ...string) (Merged, error) {
	var m Merger
	for i, text := range texts {
		if err := m.Add(fmt.Sprint("file ", i+1), strings.NewReader(text)); err != nil {
			return Merged{}, err
		}
	}
	return m.Result()
}

func expectTotal(t testing.TB, want *big.Int, texts ...string) Merged {
	t.Helper()
	merged, err := merge(texts...)
	if err != nil || merged.Total.Cmp(want) != 0 {
		t.Fatalf("merged to %v, %v; want %v from %.2000q", merged.Total, err, want, texts)
	}
	return merged
}

func expectError(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got the error %v, want one with %q", err, want)
	}
	testkit.CheckPrintable(t, err)
}

// forge returns a text with right checksums for any header and pairs of unit and count.
func forge(h header, records ...[2]int) string {
	text, sum := h.text()
	for _, r := range records {
		text = h.appendRecord(text, sum, record{first: r[0], last: r[0], count: uint64(r[1])})
	}
	return string(text)
}

// four returns the header of the 4×4 board, whose two units have a solution each.
func four(shard Shard, shardUnits int) header {
	return header{
		goal: counting, problem: board.Problem{N: 4}, planID: "prefix-1", planUnits: 2, shard: shard, shardUnits: shardUnits,
	}
}
