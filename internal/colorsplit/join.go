package colorsplit

import "context"

// To join is to count, for one colour and each deal of a unit, the pairs of a
// probe and a placement of the table that share no diagonal. There are two ways,
// each with its own layout of probes and table: dense.go and sparse.go.

// A matrix has a counter for each deal of a unit. It is stored in blocks, each
// for 32 choices of odd columns and all choices of even columns.
//
// The dense join cannot overflow a counter: it has at most 8 queens on a quarter,
// and so at most 8! × 8! pairs in a deal. The sparse join checks.
type matrix struct {
	evenCols, oddCols int
	counters          []counters
	overflowed        bool
}

// resize keeps the memory of m, all of which must be zero.
func (m *matrix) resize(evenCols, oddCols int) {
	m.evenCols, m.oddCols = evenCols, oddCols
	m.counters = resized(m.counters, m.blocks()*evenCols)
}

func (m *matrix) blocks() int            { return (m.oddCols + lanes - 1) / lanes }
func (m *matrix) block(i int) []counters { return m.counters[i*m.evenCols:][:m.evenCols] }

// rowTables is all that depends on white's rows of one parity. With even rows,
// the probes are white and the table is black. With odd rows it is the reverse.
type rowTables struct {
	probes probes
	table  table
}

// A joiner builds tables and joins them. It keeps its memory between tasks.
type joiner struct {
	grid   *grid
	tuning *tuning

	enumerator enumerator
	sorter     sorter
	draft      draft
	pairs      []vector
	hits       hits
	ends       []int
}

// build fills t for white's rows of one parity and the given choices of columns.
func (j *joiner) build(ctx context.Context, t *rowTables, l *layer, rowParity parity, whiteRows set, cols [2][]choice) error {
	g := j.grid
	for colParity, choices := range cols {
		colParity := parity(colParity)
		c, rows, flip := white, whiteRows, set(0)
		if colParity != rowParity { // black takes the lines that white leaves
			c, rows, flip = black, g.rows[rowParity]&^whiteRows, g.cols[colParity]
		}
		strips := g.strips(rowParity, rows, colParity)
		found, err := j.enumerator.list(ctx, strips, choices, flip)
		if err != nil {
			return err
		}
		sparse := j.tuning.isSparse(g.n, l.queens[c])
		if colParity == even {
			t.probes.reset(strips, g.width(), len(found))
		} else {
			t.table.reset(g.n)
		}
		switch {
		case colParity == even && sparse:
			err = j.layOutSparseProbes(ctx, &t.probes, found, len(choices), c)
		case colParity == even:
			err = j.layOutDenseProbes(ctx, &t.probes, found, len(choices))
		case sparse:
			err = j.layOutSparseTable(ctx, &t.table, found, c)
		default:
			err = j.layOutDenseTable(ctx, &t.table, found, len(choices))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// join adds to m the peaceful pairs of a colour with so many queens.
func (j *joiner) join(ctx context.Context, m *matrix, queens int, p *probes, t *table) error {
	j.pairs = resized(j.pairs, p.keysPerProbe()*p.width*p.width)
	if j.tuning.isSparse(j.grid.n, queens) {
		return j.joinSparse(ctx, m, p, t)
	}
	return j.joinDense(ctx, m, p, t)
}

// resized returns a slice of length n, in the memory of s if that is enough.
func resized[T any](s []T, n int) []T {
	switch {
	case s == nil:
		return make([]T, n)
	case n > cap(s):
		return make([]T, n, n+n/2)
	default:
		return s[:n]
	}
}
