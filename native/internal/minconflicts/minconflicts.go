// Package minconflicts is min-conflicts search: it fills the open rows greedily, then
// swaps the columns of two rows at a time until no queen is in conflict.
//
// The greedy start and the swaps follow Sosič and Gu, "Efficient local search
// with conflict minimization" (1994).
package minconflicts

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/residual"
	"github.com/nqsat/nqsat/internal/step"
)

const (
	greedyTries  = 128 // random columns offered to a row before it takes a bad one
	noise        = 16  // one stuck queen in this many makes a random swap
	uphill       = 8   // one in this many of the others takes a swap that does harm
	closedWeight = 3   // a closed cell counts for more than two attackers, who can be moved later
	pollEvery    = 1 << 14
)

// A Walk keeps one queen in each open row and column, so that only diagonals
// and closed cells can be at fault.
type Walk struct {
	Tracer step.Tracer // may be nil

	board           *residual.Board
	greedy          *residual.Board // nil until the queens are placed
	rows, cols      []int32         // queen i stands on rows[i], cols[i]
	closed          []bool          // whether queen i stands on a closed cell
	rising, falling []int32         // the number of queens on each diagonal
	suspects        []int           // queens to move in this round
	random          *rand.PCG
	placing, tried  uint64 // cells and swaps looked at: by start, and in all
}

// New returns a walk on b, which must not change while the walk is in use.
func New(b *residual.Board, seed uint64) *Walk {
	return &Walk{
		board: b, rows: b.Rows, cols: slices.Clone(b.Cols), closed: make([]bool, len(b.Rows)),
		rising: make([]int32, 2*b.N), falling: make([]int32, 2*b.N),
		random: rand.NewPCG(seed, 0x9e3779b97f4a7c15),
	}
}

// Tried returns the number of cells and swaps looked at so far.
func (w *Walk) Tried() uint64 { return w.tried }

// Solve looks for a solution, and gives up with nil once it has tried about
// patience swaps in all. It can then be called again with more.
func (w *Walk) Solve(ctx context.Context, patience uint64) (board.Solution, error) {
	if w.greedy == nil {
		if err := w.start(ctx); err != nil {
			return nil, err
		}
	}
	if solved, err := w.repair(ctx, w.placing+patience); !solved {
		return nil, err
	}
	s := w.greedy.Release()
	for i, row := range w.rows {
		s[row] = int(w.cols[i])
	}
	return s, nil
}

// start places every queen, and suspects those that found no safe cell. It tries
// them on a copy of the board, whose bits fit the cache where counts would not.
func (w *Walk) start(ctx context.Context) error {
	w.greedy = w.board.Clone()
	for i := range w.rows {
		if i%(pollEvery/16) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		safe := false
		for try := min(greedyTries, 4*(len(w.rows)-i)); try > 0 && !safe; try-- {
			w.tried++
			j := i + w.below(len(w.rows)-i)
			w.cols[i], w.cols[j] = w.cols[j], w.cols[i]
			safe = w.greedy.Place(int(w.rows[i]), int(w.cols[i]))
		}
		if !safe {
			w.suspects = append(w.suspects, i)
			w.closed[i] = !w.board.Allows(int(w.rows[i]), int(w.cols[i]))
		}
	}
	for i := range w.rows {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		w.count(i, +1)
	}
	if w.placing = w.tried; w.Tracer != nil {
		w.showStart()
	}
	return nil
}

// repair moves the suspects in turn. Only a look at every queen ends it.
func (w *Walk) repair(ctx context.Context, limit uint64) (bool, error) {
	for {
		for ; len(w.suspects) > 0; w.suspects = w.suspects[1:] {
			i := w.suspects[0]
			if !w.inConflict(i) {
				continue
			}
			if w.tried >= limit {
				return false, nil
			}
			if err := w.move(ctx, i); err != nil {
				return false, err
			}
		}
		for i := range w.rows {
			if i%pollEvery == 0 && ctx.Err() != nil {
				return false, ctx.Err()
			}
			if w.inConflict(i) {
				w.suspects = append(w.suspects, i)
			}
		}
		if len(w.suspects) == 0 {
			return true, nil
		}
	}
}

// move makes the first swap with queen i that lowers the conflicts. If there is
// none it makes a harmless one, and now and then a harmful one: harmless swaps
// alone can go round in circles.
func (w *Walk) move(ctx context.Context, i int) error {
	best, leastHarm := i, int32(1<<30)
	j := w.below(len(w.rows))
	for range w.rows {
		if w.tried++; w.tried%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if j++; j == len(w.rows) {
			j = 0
		}
		if j == i {
			continue
		}
		harm := w.harm(i, j, leastHarm)
		if harm < 0 {
			w.swap(i, j)
			return nil
		}
		if harm < leastHarm {
			best, leastHarm = j, harm
		}
	}
	if w.below(noise) == 0 {
		best = w.below(len(w.rows))
	} else if leastHarm > 0 && w.below(uphill) != 0 {
		return nil
	}
	if best != i {
		w.swap(i, best)
	}
	return nil
}

// harm returns the rise in conflicts if two queens exchanged their columns, or
// any number from enough upwards if it is at least that.
func (w *Walk) harm(i, j int, enough int32) int32 {
	ri, ci, rj, cj := w.rows[i], w.cols[i], w.rows[j], w.cols[j]
	// The new diagonals are not the old ones, and each old one counts its own queen.
	harm := w.attackers(ri, cj) + w.attackers(rj, ci) - w.attackers(ri, ci) - w.attackers(rj, cj) + 4
	if ri-rj == ci-cj || ri-rj == cj-ci {
		harm += 2 // they attack each other before and after: once too often above, and once too seldom
	}
	if w.closed[i] {
		harm -= closedWeight
	}
	if w.closed[j] {
		harm -= closedWeight
	}
	if harm < enough && !w.board.Allows(int(ri), int(cj)) {
		harm += closedWeight
	}
	if harm < enough && !w.board.Allows(int(rj), int(ci)) {
		harm += closedWeight
	}
	return harm
}

// swap exchanges the columns of two queens.
func (w *Walk) swap(i, j int) {
	w.count(i, -1)
	w.count(j, -1)
	w.cols[i], w.cols[j] = w.cols[j], w.cols[i]
	for _, queen := range [2]int{i, j} {
		w.count(queen, +1)
		w.closed[queen] = !w.board.Allows(int(w.rows[queen]), int(w.cols[queen]))
	}
	if w.Tracer != nil {
		w.showSwap(i, j)
	}
}

func (w *Walk) count(i int, change int32) {
	w.rising[w.rows[i]+w.cols[i]] += change
	w.falling[int(w.rows[i]-w.cols[i])+w.board.N] += change
}

// attackers counts the queens on the diagonals of a cell.
func (w *Walk) attackers(row, col int32) int32 {
	return w.rising[row+col] + w.falling[int(row-col)+w.board.N]
}

// inConflict allows for queen i herself, who is counted on both her diagonals.
func (w *Walk) inConflict(i int) bool { return w.closed[i] || w.attackers(w.rows[i], w.cols[i]) > 2 }

// below returns a random number from 0 to n−1.
func (w *Walk) below(n int) int { return int(w.random.Uint64() >> 32 * uint64(n) >> 32) }
