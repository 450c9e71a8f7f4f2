package native_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/generate"
	"github.com/nqsat/nqsat/native"
)

// A goal runs one of a solver's three calls to its end.
type goal func(context.Context, native.Solver, board.Problem) error

func first(ctx context.Context, s native.Solver, p board.Problem) error {
	_, _, err := s.First(ctx, p)
	return err
}

func all(ctx context.Context, s native.Solver, p board.Problem) (err error) {
	for _, err = range s.All(ctx, p) { //nolint:revive // only the last error counts
	}
	return err
}

func count(ctx context.Context, s native.Solver, p board.Problem) error {
	_, err := s.Count(ctx, p)
	return err
}

// pigeons is a board whose top ten rows share nine columns.
func pigeons(n int) board.Problem {
	p := board.Problem{N: n}
	for row := range 10 {
		for col := range n {
			if col%(n/9) != 0 || col/(n/9) >= 9 {
				p.Blocked = append(p.Blocked, board.Cell{Row: row, Col: col})
			}
		}
	}
	return p
}

func TestCancelling(t *testing.T) {
	hard := generated(t, generate.Blocked, 150, -1) // as the published ones, but far larger
	for name, c := range map[string]struct {
		goal
		native.Method
		board.Problem
	}{
		"first":           {first, native.Best, hard},
		"first, huge":     {first, native.Best, board.Problem{N: 3_000_000, Queens: []board.Cell{{}}}},
		"first, wide":     {first, native.Best, generated(t, generate.Diagonals, 700, 699)},
		"all":             {all, native.Best, board.Problem{N: 30}},
		"all, none found": {all, native.Best, hard},
		"all, wide":       {all, native.Best, board.Problem{N: 1000}},
		"count":           {count, native.Best, hard},
		"backtrack":       {first, native.Backtrack, board.Problem{N: 64}},
		"mac":             {count, native.MAC, board.Problem{N: 64}},
		"permute":         {count, native.Permute, board.Problem{N: 14}},
		"local":           {first, native.Local, pigeons(2000)},
	} {
		t.Run(name, func(t *testing.T) {
			before := runtime.NumGoroutine()
			// BenchmarkCancel measures how soon.
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			defer cancel()
			if err := c.goal(ctx, native.Solver{Method: c.Method, Threads: 3}, c.Problem); !errors.Is(err, context.DeadlineExceeded) {
				t.Fatalf("got %v, want the context's error", err)
			}
			mustLeaveNothingRunning(t, before)
		})
	}
}

func TestLeavingTheLoopStopsTheSearch(t *testing.T) {
	before := runtime.NumGoroutine()
	listUpTo(t, native.Solver{Threads: 4}, board.Problem{N: 20}, 1000)
	mustLeaveNothingRunning(t, before)
}

func mustLeaveNothingRunning(t *testing.T, before int) {
	t.Helper()
	// A goroutine that has said it is done still takes a moment to go.
	for range 200 {
		if runtime.NumGoroutine() <= before {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
	t.Errorf("%d goroutines are running, and %d were before", runtime.NumGoroutine(), before)
}

func TestRefusals(t *testing.T) {
	given := board.Problem{N: 8, Queens: []board.Cell{{}}}
	for name, c := range map[string]struct {
		goal
		native.Solver
		board.Problem
		want error // nil for any
	}{
		"no board":         {first, native.Solver{}, board.Problem{}, nil},
		"off the board":    {all, native.Solver{}, board.Problem{N: 8, Blocked: []board.Cell{{Row: 8}}}, nil},
		"negative threads": {count, native.Solver{Threads: -1}, given, nil},
		"huge":             {first, native.Solver{}, board.Problem{N: 1 << 30}, board.ErrTooLarge},
		"backtrack":        {all, native.Solver{Method: native.Backtrack}, board.Problem{N: 65}, board.ErrTooLarge},
		"backtrack, huge":  {first, native.Solver{Method: native.Backtrack}, board.Problem{N: 10_000_000}, board.ErrTooLarge},
		"permute":          {count, native.Solver{Method: native.Permute}, board.Problem{N: 15}, board.ErrTooLarge},
		"unknown":          {first, native.Solver{Method: "guess"}, given, errors.ErrUnsupported},
		"local listing":    {all, native.Solver{Method: native.Local}, given, errors.ErrUnsupported},
		"construct count":  {count, native.Solver{Method: native.Construct}, board.Problem{N: 8}, errors.ErrUnsupported},
		"construct given":  {first, native.Solver{Method: native.Construct}, given, errors.ErrUnsupported},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := c.goal(t.Context(), c.Solver, c.Problem)
		runtime.ReadMemStats(&after)
		if err == nil || c.want != nil && !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
		if bytes := after.TotalAlloc - before.TotalAlloc; bytes > 1<<20 {
			t.Errorf("%s: refused after allocating %d bytes", name, bytes)
		}
	}
}

func TestListingTakesConstantMemory(t *testing.T) {
	listed := 0
	var start, now runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&start)
	for _, err := range (native.Solver{Threads: 2}).All(t.Context(), board.Problem{N: 14}) {
		if err != nil {
			t.Fatal(err)
		}
		if listed++; listed%50_000 == 0 {
			runtime.GC()
			// Even packed, the solutions would take 10 MB.
			if runtime.ReadMemStats(&now); now.HeapAlloc > start.HeapAlloc+2<<20 {
				t.Fatalf("%d bytes in use after %d solutions", now.HeapAlloc-start.HeapAlloc, listed)
			}
		}
	}
	if listed != 365_596 {
		t.Errorf("listed %d solutions", listed)
	}
}

func TestOneSolverServesManyGoroutines(t *testing.T) {
	s, p := native.Solver{Threads: 2}, crowded(t, 13)
	want := list(t, native.Solver{Method: native.Backtrack}, p)
	var callers sync.WaitGroup
	for range 6 {
		callers.Go(func() {
			listed := 0
			for solution, err := range s.All(t.Context(), p) {
				if listed++; err != nil || !contains(want, solution) {
					t.Errorf("listed %v, %v", solution, err)
				}
				clear(solution) // it is the caller's own
			}
			if total, err := s.Count(t.Context(), p); err != nil || total.Int64() != int64(len(want)) || listed != len(want) {
				t.Errorf("listed %d and counted %v, %v; want %d", listed, total, err, len(want))
			}
			if solution, _, err := s.First(t.Context(), p); err != nil || !contains(want, solution) {
				t.Errorf("found %v, %v", solution, err)
			}
		})
	}
	callers.Wait()
}

func TestReportNamesWhatRan(t *testing.T) {
	var methods []string
	s := native.Solver{Report: func(stats native.Stats) {
		if methods = append(methods, stats.Method); (stats.Nodes == 0) != (stats.Method == "construct") {
			t.Errorf("reported %+v", stats)
		}
	}}
	for _, p := range []board.Problem{{N: 20}, crowded(t, 20), crowded(t, 200)} {
		solve(t, s, p)
	}
	listUpTo(t, s, board.Problem{N: 8}, 1)
	if want := []string{"construct", "search", "local", "search"}; !slices.Equal(methods, want) {
		t.Errorf("reported %v, want %v", methods, want)
	}
}

func TestAHugeBoardWithAClosedRowCountsZero(t *testing.T) {
	p := board.Problem{N: 5000}
	for col := range p.N {
		p.Blocked = append(p.Blocked, board.Cell{Row: 7, Col: col})
	}
	if total, err := (native.Solver{}).Count(t.Context(), p); err != nil || total.Sign() != 0 {
		t.Errorf("got %v, %v", total, err)
	}
}
