package colorsplit

import (
	"context"
	"slices"
)

// rowTables is all that depends on white's rows of one parity. With even rows,
// the probes are white and the table is black. With odd rows it is the reverse.
type rowTables struct {
	probes probes
	table  table
}

// A builder makes rowTables, and keeps its memory from one to the next.
type builder struct {
	enumerator
	sizes, next []int
	drafts      []draft
}

// build fills t for white's rows of one parity and the given choices of columns.
func (b *builder) build(ctx context.Context, t *rowTables, plan *Plan, rowParity parity, rows set, cols [2][]choice) error {
	g := &plan.grid
	for _, colParity := range [2]parity{even, odd} {
		rows, flip := rows, set(0)
		if colParity != rowParity { // black takes the lines that white leaves
			rows, flip = g.rows[rowParity]&^rows, g.cols[colParity]
		}
		strips := g.strips(rowParity, rows, colParity)
		found, err := b.list(ctx, strips, cols[colParity], flip)
		if err != nil {
			return err
		}
		b.sizes = zeroed(b.sizes, len(cols[colParity]))
		for _, p := range found {
			b.sizes[p.choice]++
		}
		if colParity == even {
			t.probes.strips, t.probes.width = strips, g.width(even)
			b.fillProbes(&t.probes, found, plan.tuning.longestRun)
		} else {
			t.table.slabSize = 2*g.n + 1
			b.fillLanes(&t.table, found)
		}
	}
	return nil
}

func (b *builder) fillProbes(p *probes, found []placement, longestRun int) {
	p.runs, b.next = p.runs[:0], b.next[:0]
	total := 0
	for choice, size := range b.sizes {
		b.next = append(b.next, total)
		total += size
		for ; size > 0; size -= longestRun {
			p.runs = append(p.runs, run{uint16(min(size, longestRun)), uint16(choice)})
		}
	}
	p.keys = zeroed(p.keys, total*p.keysPerProbe())
	for _, f := range found {
		p.setKeys(b.next[f.choice], f.cells)
		b.next[f.choice]++
	}
}

func (b *builder) fillLanes(t *table, found []placement) {
	t.blockOf, b.next = t.blockOf[:0], b.next[:0]
	block := 0
	for sizes := range slices.Chunk(b.sizes, lanes) {
		for range sizes {
			b.next = append(b.next, len(t.blockOf)*laneBits)
		}
		for depth := slices.Max(sizes); depth > 0; depth -= laneBits {
			t.blockOf = append(t.blockOf, block)
		}
		block++
	}
	if len(b.drafts) < len(t.blockOf) {
		b.drafts = make([]draft, len(t.blockOf)*3/2)
	}
	for _, f := range found {
		depth := uint(b.next[f.choice])
		b.next[f.choice]++
		b.drafts[depth/laneBits].put(int(uint(f.choice)%lanes*laneBits+depth%laneBits), f.diagonals)
	}
	t.vectors = zeroed(t.vectors, len(t.blockOf)*t.slabSize)
	for i := range t.blockOf {
		b.drafts[i].turnInto(t.slab(i))
	}
}

// zeroed returns n zeros, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}
