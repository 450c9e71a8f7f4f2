package colorsplit

import (
	"context"
	"fmt"
	"math/big"
	"sort"
)

type counter struct {
	plan    *Plan
	builder builder

	oddTables rowTables
	oddRows   *choice // those of oddTables, or nil

	pairs  []vector
	counts [2][]counters
	sums   [lanes]uint64
}

func (c *counter) Count(ctx context.Context, unit int) (*big.Int, error) {
	if unit < 0 || unit >= c.plan.units {
		return nil, fmt.Errorf("no unit %d: the plan has %d", unit, c.plan.units)
	}
	f := c.plan.familyOf(unit)
	oddRows := &f.oddRows[unit-f.firstUnit]
	evenTables, err := c.plan.cache.get(ctx, f, func(t *rowTables) error {
		return c.builder.build(ctx, t, c.plan, even, f.evenRows.lines, f.cols)
	})
	if err != nil {
		return nil, err
	}
	if c.oddRows != oddRows {
		c.oddRows = nil
		if err := c.builder.build(ctx, &c.oddTables, c.plan, odd, oddRows.lines, f.layer.cols); err != nil {
			return nil, err
		}
		c.oddRows = oddRows
	}
	blocks := (len(f.cols[odd]) + lanes - 1) / lanes
	if need := blocks * len(f.cols[even]); len(c.counts[white]) < need {
		c.counts = [2][]counters{make([]counters, need*3/2), make([]counters, need*3/2)}
	}
	if c.pairs == nil {
		c.pairs = make([]vector, 7*14*14)
	}
	c.join(c.counts[white], f, &evenTables.probes, &c.oddTables.table)
	c.join(c.counts[black], f, &c.oddTables.probes, &evenTables.table)
	return new(big.Int).SetUint64(rowWeight(f.evenRows, *oddRows) * c.drain(f)), ctx.Err()
}

func (c *counter) join(counts []counters, f *family, p *probes, t *table) {
	k := &c.plan.tuning.kernel
	height := len(f.cols[even])
	runs := p.runs[:sort.Search(len(p.runs), func(i int) bool { return int(p.runs[i].choice) >= height })]
	for i, block := range t.blockOf {
		if block*lanes >= len(f.cols[odd]) {
			break
		}
		p.pairUp(k, c.pairs, t.slab(i))
		k.count(counts[block*height:][:height], c.pairs, p.keys, p.keysPerProbe(), runs)
	}
}

func (c *counter) drain(f *family) (total uint64) {
	evenCols, oddCols := f.cols[even], f.cols[odd]
	for from, to := 0, 0; from < len(evenCols); from = to {
		for to < len(evenCols) && evenCols[to].weight == evenCols[from].weight && (evenCols[to].rank == f.evenRows.rank) == (evenCols[from].rank == f.evenRows.rank) {
			to++
		}
		for first := 0; first < len(oddCols); first += lanes {
			top := first / lanes * len(evenCols)
			c.plan.tuning.kernel.drain(&c.sums, c.counts[white][top+from:top+to], c.counts[black][top+from:top+to])
			for lane, cols := range oddCols[first:min(first+lanes, len(oddCols))] {
				total += c.sums[lane] * colWeight(f.evenRows, evenCols[from], cols)
			}
		}
	}
	return total
}
