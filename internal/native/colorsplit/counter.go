package colorsplit

import (
	"context"
	"fmt"
	"math/big"
)

// A counter counts units. Those of one family are far apart in a shard, so their
// pieces are in the plan's cache. Those with the same odd rows come in a row.
type counter struct {
	plan            *Plan
	joiner          joiner
	weights, counts matrix // of the colour with fewer queens, and of the other

	// The latest odd rows, and their two quarters.
	oddRows     *choice
	whiteTable  stream[table]
	blackProbes stream[probes]
}

// evenPieces is the two quarters in the even rows of a family, and its weights.
type evenPieces struct {
	whiteProbes []*probes
	blackTables []*table
	weights     []rowWeights
}

func (c *counter) Count(ctx context.Context, unit int) (*big.Int, error) {
	if unit < 0 || unit >= c.plan.units {
		return nil, fmt.Errorf("no unit %d: the plan has %d", unit, c.plan.units)
	}
	f := c.plan.familyOf(unit)
	if f.isInfeasible(unit - f.firstUnit) {
		return new(big.Int), nil
	}
	oddRows := &f.oddRows[unit-f.firstUnit]
	sum, err := c.sumOfProducts(ctx, f, oddRows)
	if err != nil {
		return nil, err
	}
	return new(big.Int).SetUint64(rowWeight(f.evenRows, *oddRows) * sum), nil
}

// sumOfProducts returns the sum of colWeight × W × B over the deals of a unit.
//
// The colour with fewer queens is joined first, and its counts become weights. So
// a sparse join of the other needs no counters: it adds a weight for each pair.
func (c *counter) sumOfProducts(ctx context.Context, f *family, oddRows *choice) (sum uint64, err error) {
	shared, err := c.plan.cache.get(ctx, f, func() (*evenPieces, error) { return c.layOutEvenRows(ctx, f) })
	if err != nil {
		return 0, err
	}
	j, l := &c.joiner, f.layer
	if c.oddRows != oddRows {
		c.oddRows = oddRows
		c.whiteTable.open(j.quarter(l, odd, oddRows.lines, odd, l.cols[odd]), j.layOutTable)
		c.blackProbes.open(j.quarter(l, odd, oddRows.lines, even, l.cols[even]), j.layOutProbes)
	}
	countInto := func(m *matrix, of colour) error {
		m.reset(f)
		return c.eachJoin(ctx, shared, of, func(p *probes, t *table) error { return j.joinDense(ctx, m, p, t) })
	}

	if err := countInto(&c.weights, l.majority().other()); err != nil {
		return 0, err
	}
	c.weights.weigh(&j.tuning.kernel, shared.weights)
	if !j.isSparse(l, l.majority()) {
		err = countInto(&c.counts, l.majority())
		return j.tuning.kernel.dotProduct(c.weights.deals(), c.counts.deals()), err
	}
	err = c.eachJoin(ctx, shared, l.majority(), func(p *probes, t *table) error {
		part, err := j.joinSparse(ctx, &c.weights, p, t)
		sum += part
		return err
	})
	return sum, err
}

// eachJoin shows join each piece of a colour's probes with each piece of its table.
func (c *counter) eachJoin(ctx context.Context, shared *evenPieces, of colour, join func(*probes, *table) error) error {
	all := func(allProbes []*probes, tables []*table) error {
		for _, p := range allProbes {
			for _, t := range tables {
				if err := join(p, t); err != nil {
					return err
				}
			}
		}
		return nil
	}
	if of == white {
		return c.whiteTable.eachPiece(ctx, &c.joiner, func(t *table) error {
			return all(shared.whiteProbes, []*table{t})
		})
	}
	return c.blackProbes.eachPiece(ctx, &c.joiner, func(p *probes) error {
		return all([]*probes{p}, shared.blackTables)
	})
}

func (c *counter) layOutEvenRows(ctx context.Context, f *family) (*evenPieces, error) {
	j, rows := &c.joiner, f.evenRows.lines
	whiteProbes, err := allPieces(ctx, j, j.quarter(f.layer, even, rows, even, f.cols[even]), j.layOutProbes)
	if err != nil {
		return nil, err
	}
	blackTables, err := allPieces(ctx, j, j.quarter(f.layer, even, rows, odd, f.cols[odd]), j.layOutTable)
	if err != nil {
		return nil, err
	}
	return &evenPieces{whiteProbes, blackTables, f.colWeights()}, nil
}
