package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/nqsat/nqsat/internal/native/bitset"
	"github.com/nqsat/nqsat/internal/native/search/bitboard"
)

// A goal is what a search wants to know.
type goal int

const (
	findOne goal = iota
	listAll
	countAll
)

// A tuning shares the work between the methods. It never changes an answer.
type tuning struct {
	leafNodes  float64 // the largest estimate for a tree that is searched whole
	sliceNodes float64 // the least estimate for a tree that is worth a sliced search
	leafOutput int     // the most columns of solutions that one task may list
	boundCells int     // the fewest open cells that are worth a bound
}

var tuned = tuning{leafNodes: 200_000, sliceNodes: 20_000, leafOutput: 1 << 20, boundCells: 128}

const (
	overrun   = 8  // how many times the largest estimate a tree may take before it is split after all
	unlisted  = 4  // how many times leafNodes a tree may have if its solutions are not listed
	denseRows = 14 // with more open cells a row than this, a tree is too large to be worth a probe
)

// A task is a part of the search: a position, and one more queen on it.
type task struct {
	open    bitset.Set
	weights []float32 // of the position's relaxation, if it has one
	queen   int32     // a cell's ID, or noQueen
	depth   int
	share   float64 // of the whole search, estimated
	promise float64 // the logarithm of its number of solutions, estimated
}

const noQueen = -1

// An outcome either finishes a task or splits it. It depends on nothing but the
// task, so the order of the solutions does not depend on the threads.
type outcome struct {
	parts     []*task  // the most promising first
	solutions []column // one after the other; none for countAll
	count     uint64
	nodes     uint64
}

// A worker carries out tasks, one at a time.
type worker struct {
	position
	tuning
	goal       goal
	relaxation relaxation
	bound      bound
	tree       *bitboard.Tree
	effort     []float64 // by row and column
}

// do returns nonsense once the context has ended.
func (w *worker) do(ctx context.Context, t *task) outcome {
	out := outcome{nodes: 1}
	w.load(t.open)
	if t.queen != noQueen {
		w.place(w.cells[t.queen])
	}
	if !w.propagate(ctx) {
		return out
	}
	bounded := len(w.open) >= w.boundCells
	if bounded {
		w.relaxation.start(&w.position, t.weights)
		if !w.bound.tighten(ctx, &w.position, &w.relaxation) {
			return out
		}
	}
	switch {
	case w.rowsLeft() == 0:
		out.count = 1
		if w.goal != countAll {
			w.record(&out, nil)
		}
	case !w.searchWhole(ctx, &out):
		out = outcome{parts: w.split(t, bounded), nodes: out.nodes}
	}
	return out
}

// searchWhole finishes the position if its tree is small.
func (w *worker) searchWhole(ctx context.Context, out *outcome) bool {
	if len(w.open) > denseRows*w.rowsLeft() || !w.tree.Load(w.open, w.cellsOn) {
		return false
	}
	defer func() { out.nodes += w.tree.Nodes }()
	estimate, queens := w.tree.Probe()
	if w.goal == findOne && queens != nil {
		w.record(out, queens)
		return true
	}
	most := w.leafNodes
	if w.goal != listAll {
		most *= unlisted
	}
	if estimate > most {
		return false
	}
	limit := uint64(overrun * most)
	if w.goal != listAll && estimate >= w.sliceNodes && bitboard.SlicingPays() {
		// The sliced search only counts. The other one below finds the solution itself.
		count, complete := w.tree.Count(ctx, limit, w.goal == findOne)
		if complete && (w.goal == countAll || count == 0) {
			out.count = count
			return true
		}
	}
	var visit bitboard.Visitor
	if w.goal != countAll {
		visit = func(queens []cell) bool {
			w.record(out, queens)
			return w.goal == listAll && len(out.solutions) <= w.leafOutput
		}
	}
	var complete bool
	out.count, complete = w.tree.Search(ctx, limit, visit)
	return complete || w.goal == findOne && out.count > 0
}

// record adds the solution that the position's queens make with the rest.
func (w *worker) record(out *outcome, rest []cell) {
	start := len(out.solutions)
	out.solutions = slices.Grow(out.solutions, len(w.rows))[:start+len(w.rows)]
	for _, queens := range [2][]cell{w.queens, rest} {
		for _, c := range queens {
			out.solutions[start+int(c.Row)] = w.column(c)
		}
	}
}

// split makes a task for each cell of the row or column that looks least work.
func (w *worker) split(t *task, bounded bool) []*task {
	line := w.easiestLine()
	common := task{open: w.save(), depth: t.depth + 1, promise: t.promise}
	if bounded {
		common.weights, common.promise = w.relaxation.save(), w.relaxation.logSolutions(&w.position)
	}
	parts := make([]*task, 0, w.cellsOn[line])
	var shares float64
	for i, c := range w.open {
		if c.Row != line && c.Col != line {
			continue
		}
		part := common
		// The parts' times differ less than their estimates, by about a square root.
		part.queen, part.share = c.ID, math.Sqrt(w.effortAfter(c))
		shares += part.share
		if bounded {
			part.promise += math.Log(w.relaxation.fraction[i])
		}
		parts = append(parts, &part)
	}
	for _, part := range parts {
		part.share *= t.share / shares
	}
	slices.SortStableFunc(parts, func(a, b *task) int { return cmp.Compare(b.promise, a.promise) })
	return parts
}

func (w *worker) easiestLine() int32 {
	w.effort = append(w.effort[:0], make([]float64, w.straights())...)
	for _, c := range w.open {
		effort := w.effortAfter(c)
		w.effort[c.Row] += effort
		w.effort[c.Col] += effort
	}
	easiest := w.open[0].Row
	for line, effort := range w.effort {
		if w.cellsOn[line] > 0 && effort < w.effort[easiest] {
			easiest = int32(line)
		}
	}
	return easiest
}

// effortAfter estimates the relative size of the tree below a queen on c. It
// shrinks by a factor e for each row's worth of cells on her diagonals.
func (w *worker) effortAfter(c cell) float64 {
	struck := float64(w.cellsOn[c.Rising]+w.cellsOn[c.Falling]) * float64(w.rowsLeft()) / float64(len(w.open))
	return math.Exp(-min(struck, 100)) // never 0, since shares are divided by it
}
