package count

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/residual"
	"github.com/nqsat/nqsat/internal/native/search"
	"github.com/nqsat/nqsat/internal/native/tally"
)

const (
	prefixID = "prefix-1"

	// maxOpenRows is the most rows without a given that a prefix plan takes.
	maxOpenRows = 1024
	// longestPrefix bounds the time spent in splitting a problem with many dead ends.
	longestPrefix = 12
)

// A prefixPlan splits a search. Each unit adds a few queens to the givens.
type prefixPlan struct {
	problem  board.Problem
	prefixes [][]board.Cell
}

// newPrefixPlan fills the rows with the fewest open cells in all ways, breadth
// first, until there are enough prefixes.
func newPrefixPlan(p board.Problem) (*prefixPlan, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	rest, err := residual.New(context.Background(), p)
	if rest == nil {
		return &prefixPlan{}, err
	}
	if len(rest.Rows) > maxOpenRows {
		return nil, fmt.Errorf("a board with %d open rows is %w for a checkpoint or a shard, whose limit is %d: "+
			"count it in one piece",
			len(rest.Rows), board.ErrTooLarge, maxOpenRows)
	}
	rows := tightestRows(rest)
	// Each unit reads the whole problem anew, so a wide board gets fewer.
	enough := min(max(1<<22/p.N, 16), 1<<14)
	queue := [][]board.Cell{nil}
	for len(queue) > 0 && len(queue) < enough && len(queue[0]) < len(rows) {
		prefix := slices.Clip(queue[0])
		queue = queue[1:]
		for _, cell := range rows[len(prefix)] {
			if !slices.ContainsFunc(prefix, func(q board.Cell) bool { return shareLine(q, cell) }) {
				queue = append(queue, append(prefix, cell))
			}
		}
	}
	return &prefixPlan{problem: p, prefixes: queue}, nil
}

// tightestRows lists the open cells of the rows that have the fewest.
func tightestRows(b *residual.Board) [][]board.Cell {
	rows := make([][]board.Cell, len(b.Rows))
	for i, row := range b.Rows {
		for _, col := range b.Cols {
			if b.Allows(int(row), int(col)) {
				rows[i] = append(rows[i], board.Cell{Row: int(row), Col: int(col)})
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b []board.Cell) int { return cmp.Compare(len(a), len(b)) })
	return rows[:min(len(rows), longestPrefix)]
}

func shareLine(a, b board.Cell) bool {
	down, right := b.Row-a.Row, b.Col-a.Col
	return down == 0 || right == 0 || down == right || down == -right
}

func (p *prefixPlan) ID() string                { return prefixID }
func (p *prefixPlan) Units() int                { return len(p.prefixes) }
func (p *prefixPlan) Cost(int) uint64           { return 1 }
func (p *prefixPlan) NewCounter() tally.Counter { return p }

// Shard deals the units out in turn, since neighbours cost about the same.
func (p *prefixPlan) Shard(index, parts int) []int { return tally.Deal(p.Units(), index, parts) }

func (p *prefixPlan) Count(ctx context.Context, unit int) (*big.Int, error) {
	if unit < 0 || unit >= p.Units() {
		return nil, fmt.Errorf("no unit %d: the plan has %d", unit, p.Units())
	}
	part := p.problem
	part.Queens = slices.Concat(part.Queens, p.prefixes[unit])
	return search.Count(ctx, part, search.Options{Threads: 1})
}
