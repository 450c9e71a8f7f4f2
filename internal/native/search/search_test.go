package search

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/residual"
	"github.com/nqsat/nqsat/internal/native/symmetry"
	"github.com/nqsat/nqsat/internal/native/textbook"
	"github.com/nqsat/nqsat/internal/testkit"
)

func TestMain(m *testing.M) {
	runtime.GOMAXPROCS(4) // so that anyOptions gets its threads on any machine
	m.Run()
}

// anyOptions make small boards take the paths of large ones: bounds, splits,
// and trees that overrun their estimate or their room for solutions.
func anyOptions(t *rapid.T) Options {
	return Options{
		Threads: rapid.IntRange(1, 4).Draw(t, "threads"),
		Seed:    rapid.Uint64Range(0, 3).Draw(t, "seed"),
		tuning: tuning{
			leafNodes:  rapid.SampledFrom([]float64{0, 10, 300, 1e6}).Draw(t, "leafNodes"),
			sliceNodes: rapid.SampledFrom([]float64{0, 100, 1e6}).Draw(t, "sliceNodes"),
			leafOutput: rapid.SampledFrom([]int{1, 40, 1 << 20}).Draw(t, "leafOutput"),
			boundCells: rapid.SampledFrom([]int{1, 30, 1000}).Draw(t, "boundCells"),
		},
	}
}

func collect(into *[]board.Solution) Visitor {
	return func(s board.Solution) bool { *into = append(*into, slices.Clone(s)); return true }
}

// checkGoals holds every goal of the search to the solutions wanted.
func checkGoals(t *rapid.T, p board.Problem, want []board.Solution) {
	ctx, o := t.Context(), anyOptions(t)
	if count, err := Count(ctx, p, o); err != nil || count.Int64() != int64(len(want)) {
		t.Fatalf("counted %v, %v; want %d", count, err, len(want))
	}
	b, _ := residual.New(ctx, p)
	if b == nil {
		return
	}
	first, err := First(ctx, b, o)
	if err != nil || (first != nil) != (len(want) > 0) ||
		first != nil && !slices.ContainsFunc(want, func(s board.Solution) bool { return slices.Equal(s, first) }) {
		t.Fatalf("found %v, %v; want one of %v", first, err, want)
	}
	var all, alone, images []board.Solution
	if err := All(ctx, b, o, collect(&all)); err != nil || !testkit.SameSolutions(all, want) {
		t.Fatalf("listed %v, %v; want %v", all, err, want)
	}
	group := symmetry.Of(p)
	if err := Canonical(ctx, b, group, o, group.WithImages(collect(&images))); err != nil || !testkit.SameSolutions(images, want) {
		t.Fatalf("by symmetry, listed %v, %v; want %v", images, err, want)
	}
	o.Threads = 1
	if err := All(ctx, b, o, collect(&alone)); err != nil || !slices.EqualFunc(alone, all, slices.Equal) {
		t.Fatalf("one thread listed %v, %v; several %v", alone, err, all)
	}
}

func TestAgreesWithTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(9).Draw(t, "problem")
		checkGoals(t, p, testkit.Solutions(p))
	})
}

func TestSymmetricBoards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(9).Draw(t, "problem")
		p.Queens, p.Excluded, p.Blocked = nil, nil, p.Blocked[:min(len(p.Blocked), 2)]
		if p.N%2 == 1 && rapid.Bool().Draw(t, "centre") {
			p.Queens = []board.Cell{{Row: p.N / 2, Col: p.N / 2}}
		}
		m := rapid.SampledFrom(symmetry.Of(board.Problem{N: 1})).Draw(t, "symmetry")
		for i := range 3 * len(p.Blocked) {
			p.Blocked = append(p.Blocked, m.Cell(p.N, p.Blocked[i]))
		}
		checkGoals(t, p, testkit.Solutions(p))
	})
}

// The bound bites on excluded diagonals, where few solutions are left.
func TestExcludedDiagonals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(10, 12).Draw(t, "n")
		p, random := board.Problem{N: n}, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "instance"), 0))
		for range n - rapid.IntRange(2, 6).Draw(t, "fewer") {
			p.Excluded = append(p.Excluded, board.Diagonal{Rising: random.IntN(2) == 0, Index: random.IntN(2*n - 1)})
		}
		var want []board.Solution
		if _, err := textbook.Backtrack(t.Context(), p, collect(&want)); err != nil {
			t.Fatal(err)
		}
		checkGoals(t, p, want)
	})
}

func open(t *testing.T, p board.Problem) *residual.Board {
	t.Helper()
	b, err := residual.New(t.Context(), p)
	if b == nil {
		t.Fatal("the givens are refused:", err)
	}
	return b
}

// Trying the queens one by one would take for ever on either board.
func TestBoundRefutesAtTheRoot(t *testing.T) {
	const n = 40
	pigeons := board.Problem{N: n} // 20 rows share 19 columns
	for row := range n / 2 {
		for col := n/2 - 1; col < n; col++ {
			pigeons.Blocked = append(pigeons.Blocked, board.Cell{Row: row, Col: col})
		}
	}
	hollow := board.Problem{N: n} // the queens are too far from the centre on average
	for index := n - 8; index <= n+6; index++ {
		hollow.Excluded = append(hollow.Excluded, board.Diagonal{Index: index}, board.Diagonal{Rising: true, Index: index})
	}
	for name, p := range map[string]board.Problem{"pigeons": pigeons, "hollow": hollow} {
		var nodes uint64
		if s, err := First(t.Context(), open(t, p), Options{Nodes: &nodes}); s != nil || err != nil || nodes != 1 {
			t.Errorf("%s: found %v, %v in %d nodes; want nothing in one", name, s, err, nodes)
		}
	}
}

func TestProgressRisesToOne(t *testing.T) {
	for _, p := range []board.Problem{{N: 11}, {N: 11, Blocked: []board.Cell{{Row: 0, Col: 1}}}} {
		var told []float64
		o := Options{Threads: 1, Progress: func(f float64) { told = append(told, f) }, tuning: tuning{leafNodes: 100, leafOutput: 1 << 20, boundCells: 128}}
		if _, err := Count(t.Context(), p, o); err != nil {
			t.Fatal(err)
		}
		if len(told) < 20 || !slices.IsSorted(told) || told[len(told)-2] < 0.9 || told[len(told)-1] != 1 {
			t.Errorf("progress was %v", told)
		}
	}
}

// Short of memory, the best-first queue must still get through every task.
func TestBestFirstWithoutMemory(t *testing.T) {
	g, err := newGrid(t.Context(), open(t, board.Problem{N: 8}), 0)
	if err != nil {
		t.Fatal(err)
	}
	a := newBestFirst(g.root())
	a.maxBytes = 0
	w := (&pool{Options: Options{tuning: tuning{leafOutput: 1, boundCells: 1}}, grid: g, goal: countAll}).newWorker()
	var count uint64
	most := 0
	for task := a.take(); task != nil; task = a.take() {
		out := w.do(t.Context(), task)
		count += out.count
		a.finish(task, out)
		most = max(most, len(slices.Concat(a.waiting...)))
	}
	if count != 92 || most > 8*9/2 || a.bytes != 0 {
		t.Errorf("counted %d with up to %d tasks waiting and %d bytes left; want 92, at most 36, and 0", count, most, a.bytes)
	}
}

func TestWorkAheadIsBounded(t *testing.T) {
	roots := make([]*task, 100)
	for i := range roots {
		roots[i] = new(task)
	}
	a := newInOrder(roots, 2)
	slow := a.take()
	ahead := 0
	for next := a.take(); next != nil; next = a.take() {
		ahead++
		a.finish(next, outcome{solutions: []column{column(ahead)}})
	}
	if ahead != a.maxHeld || a.deliver() != nil {
		t.Fatalf("%d tasks were done ahead of their turn, want %d and none delivered", ahead, a.maxHeld)
	}
	a.finish(slow, outcome{})
	for want := range column(ahead) {
		if got := a.deliver(); !slices.Equal(got, []column{want + 1}) {
			t.Fatalf("delivered %v, want %d", got, want+1)
		}
	}
}

func TestPromiseRefutesOnlyTheUnsolvable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(8).Draw(t, "problem")
		if b, _ := residual.New(t.Context(), p); b != nil {
			if _, possible, err := Promise(t.Context(), b); err != nil || !possible && len(testkit.Solutions(p)) > 0 {
				t.Fatalf("got %v, %v for a board with solutions", possible, err)
			}
		}
	})
	got, _, _ := Promise(t.Context(), open(t, board.Problem{N: 20}))
	if want := math.Log(39_029_188_884); math.Abs(got-want) > want/5 {
		t.Errorf("n = 20 promises %v, want about %v", got, want)
	}
	if _, possible, _ := Promise(t.Context(), open(t, board.Problem{N: 3, Queens: []board.Cell{{}}})); possible {
		t.Error("propagation refutes a queen in the corner of n = 3")
	}
}
