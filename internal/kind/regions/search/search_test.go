package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
	"github.com/nqsat/nqsat/internal/kind/puzzle/pool"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/testkit"
)

func TestPublishedCounts(t *testing.T) {
	levels := testkit.Levels(t)
	if len(levels) != 480 {
		t.Fatalf("%d levels", len(levels))
	}
	for _, level := range levels {
		read, err := notation.ReadRegions(strings.NewReader(level.Rows), nil)
		p := puzzle.Description{N: read.Problem.N, Regions: read.Of}
		if err != nil {
			t.Fatalf("level %s: %v", level.Name, err)
		}
		if got, err := Count(t.Context(), p, puzzle.KeepAll, pool.Options{}); err != nil || got != level.Solutions {
			t.Errorf("level %s: got %d, %v; want %d", level.Name, got, err, level.Solutions)
		}
	}
}

// plainCount goes row by row, and looks ahead at nothing.
func plainCount(p puzzle.Description, cols, taken []int) (count uint64) {
	row := len(cols)
	if row == p.N {
		return 1
	}
	for col := range p.N {
		region := p.Regions[row*p.N+col]
		if slices.Contains(cols, col) || slices.Contains(taken, region) || row > 0 && (col == cols[row-1]-1 || col == cols[row-1]+1) ||
			slices.Contains(p.Blocked, board.Cell{Row: row, Col: col}) ||
			slices.ContainsFunc(p.Queens, func(q board.Cell) bool { return q.Row == row && q.Col != col }) {
			continue
		}
		count += plainCount(p, append(cols, col), append(taken, region))
	}
	return count
}

// The regions are narrow and ragged, so that matchings often just fail or just exist.
func TestPruningLosesNothing(t *testing.T) {
	random, solvable := rand.New(rand.NewPCG(1, 2)), 0
	const boards = 300
	for i := range boards {
		n := 1 + i%10
		cell := func() board.Cell { return board.Cell{Row: random.IntN(n), Col: random.IntN(n)} }
		p := puzzle.Description{N: n}
		for c := range n * n {
			line := []int{c / n, c % n, (c/n + c%n) / 2}[i%3]
			p.Regions = append(p.Regions, min(n-1, max(0, line+random.IntN(3)-1)))
		}
		for range n*n*random.IntN(3)/4 + n/10*40 {
			p.Blocked = append(p.Blocked, cell())
		}
		for range random.IntN(5) / 2 {
			p.Queens = append(p.Queens, cell())
		}
		want := plainCount(p, nil, nil)
		if got, err := Count(t.Context(), p, puzzle.KeepAll, pool.Options{}); err != nil || got != want {
			t.Fatalf("%+v: got %d, %v; want %d", p, got, err, want)
		}
		solvable += int(min(want, 1))
	}
	if solvable < boards/5 || solvable > boards*4/5 {
		t.Errorf("%d of %d boards are solvable", solvable, boards)
	}
}

// stripes has a region for each row.
func stripes(n int) puzzle.Description {
	p := puzzle.Description{N: n}
	for cell := range n * n {
		p.Regions = append(p.Regions, cell/n)
	}
	return p
}

func TestOrderIsTheSameOnAnyThreads(t *testing.T) {
	testkit.Cores(t, 5)
	var lists [2][]puzzle.Position
	for i, threads := range []int{1, 5} {
		done := 0.0
		err := All(t.Context(), stripes(8), puzzle.KeepAll, pool.Options{Threads: threads, Progress: func(f float64) { done = f }}, func(b puzzle.Position) bool {
			lists[i] = append(lists[i], b)
			return true
		})
		if err != nil || done < 0.99 || len(lists[i]) != 5242 { // OEIS A002464
			t.Fatalf("%d solutions, progress %v, %v", len(lists[i]), done, err)
		}
	}
	if !reflect.DeepEqual(lists[0], lists[1]) {
		t.Error("the lists differ")
	}
}

// Twenty regions lie in the first nineteen rows.
func TestPigeonholeIsRefutedAtOnce(t *testing.T) {
	p := stripes(MaxN)
	for cell := range 20 * MaxN {
		if p.Regions[cell] = cell % 20; cell >= 19*MaxN {
			p.Regions[cell] = 20
		}
	}
	var nodes uint64
	if _, found, err := Find(t.Context(), p, pool.Options{Nodes: &nodes}); found || err != nil || nodes > 2 {
		t.Errorf("got %v, %v after %d nodes", found, err, nodes)
	}
}

func TestLimits(t *testing.T) {
	if b, found, err := Find(t.Context(), stripes(MaxN), pool.Options{}); !found || err != nil || b.Size() != MaxN {
		t.Errorf("the largest board: got %v, %v", b, err)
	}
	if _, _, err := Find(t.Context(), stripes(MaxN+1), pool.Options{}); !errors.Is(err, board.ErrTooLarge) {
		t.Errorf("past the largest board: got %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := Count(ctx, stripes(30), puzzle.KeepAll, pool.Options{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an endless count: got %v", err)
	}
}

// The regions grow from the queens of a solution, at uneven speeds.
func TestWideRoomyBoardsAreSolvedWithFewNodes(t *testing.T) {
	for seed := range uint64(10) {
		random, p := rand.New(rand.NewPCG(seed, 0)), stripes(MaxN)
		for cell := range p.Regions {
			least := 0
			for row := range MaxN {
				rows, cols := cell/MaxN-row, cell%MaxN-(row*(2*int(seed)+5))%MaxN
				if distance := (rows*rows + cols*cols) * (1 + row%3 + random.IntN(2)); row == 0 || distance < least {
					least, p.Regions[cell] = distance, row
				}
			}
		}
		var nodes uint64
		if _, found, err := Find(t.Context(), p, pool.Options{Nodes: &nodes}); !found || err != nil || nodes > 20_000 {
			t.Errorf("seed %d: got %v, %v after %d nodes", seed, found, err, nodes)
		}
	}
}
