package colorsplit

import (
	"context"
	"fmt"
	"math/big"
)

// A counter counts units. Those of one family are far apart in a shard, so their
// tables are in the plan's cache. Those with the same odd rows come in a row.
type counter struct {
	plan   *Plan
	joiner joiner
	counts [2]matrix // by colour; all zero between units
	sums   [lanes]uint64

	oddTables rowTables
	oddRows   *choice // those of oddTables, or nil
}

func (c *counter) Count(ctx context.Context, unit int) (*big.Int, error) {
	if unit < 0 || unit >= c.plan.units {
		return nil, fmt.Errorf("no unit %d: the plan has %d", unit, c.plan.units)
	}
	f := c.plan.familyOf(unit)
	oddRows := &f.oddRows[unit-f.firstUnit]
	if err := c.fillMatrices(ctx, f, oddRows); err != nil {
		c.counts = [2]matrix{}
		return nil, err
	}
	return new(big.Int).SetUint64(rowWeight(f.evenRows, *oddRows) * c.drainMatrices(f)), nil
}

// fillMatrices finds W and B for each deal of a unit.
func (c *counter) fillMatrices(ctx context.Context, f *family, oddRows *choice) error {
	if c.oddRows != oddRows {
		c.oddRows = nil
		if err := c.joiner.build(ctx, &c.oddTables, f.layer, odd, oddRows.lines, f.layer.cols); err != nil {
			return err
		}
		c.oddRows = oddRows
	}
	evenTables, err := c.plan.cache.get(ctx, f, func(t *rowTables) error {
		return c.joiner.build(ctx, t, f.layer, even, f.evenRows.lines, f.cols)
	})
	if err != nil {
		return err
	}
	for i := range c.counts {
		c.counts[i].resize(len(f.cols[even]), len(f.cols[odd]))
	}
	if err := c.joiner.join(ctx, &c.counts[white], f.layer.queens[white], &evenTables.probes, &c.oddTables.table); err != nil {
		return err
	}
	return c.joiner.join(ctx, &c.counts[black], f.layer.queens[black], &c.oddTables.probes, &evenTables.table)
}

// drainMatrices returns the weighted sum of W × B, and leaves the matrices zero.
func (c *counter) drainMatrices(f *family) (total uint64) {
	evenCols, oddCols := f.cols[even], f.cols[odd]
	for start, end := 0, 0; start < len(evenCols); start = end {
		for end < len(evenCols) && weighAlike(f.evenRows, evenCols[start], evenCols[end]) {
			end++
		}
		for block := range c.counts[white].blocks() {
			c.plan.tuning.kernel.drain(&c.sums, c.counts[white].block(block)[start:end], c.counts[black].block(block)[start:end])
			for lane, cols := range oddCols[block*lanes : min((block+1)*lanes, len(oddCols))] {
				total += c.sums[lane] * colWeight(f.evenRows, evenCols[start], cols)
			}
		}
	}
	return total
}
