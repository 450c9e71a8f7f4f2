package search

import "math"

// Give each white candidate a weight a and each black one a weight b. Two armies
// of k weigh (a+b)k. Let every candidate split its weight between its two
// diagonals, in any way. A diagonal keeps only the load of its own colour, so the
// armies weigh at most Σ max(white load, black load). With a diagonal's balance
// being its white load less its black one, that is
//
//	(total weight + Σ |balance|) / 2.
//
// If this is less than (a+b)k, the position is refuted. The split is a dual
// solution of the linear relaxation. Every split gives a true bound, so rounding
// can weaken it but never make it wrong.
//
// A sweep improves the split: each cell in turn shifts weight so as to bring the
// balances of its two diagonals together. That takes no branch and is the same
// for every position, so a batch does it for many at once, one in each lane.

const (
	lanes      = 16
	halfRow    = 16  // the columns whose bits fit a lane
	pairWeight = 128 // a+b; a balance stays within MaxN times this, far inside a lane
	maxSweeps  = 10  // for one bound; after that, branching gains more
)

type vector [lanes]int16

// A batch holds a position in each lane. Black weights and loads are negative.
// The kernels in assembly know its layout.
type batch struct {
	weights  [2]vector           // by colour
	limit    vector              // Σ |balance| below this refutes
	balances [2][2 * MaxN]vector // rising by c+r, falling by c−r+n−1
	splits   [MaxN * MaxN]split  // by rn+c

	query
	kernel kernel
}

// A split is a cell's weight, and the share of it that lies on its rising diagonal.
type split struct{ weight, share vector }

// rowCells holds one row's candidates in each lane, as masks by colour and half of the row.
type rowCells [MaxN / halfRow][2][lanes]uint16

func (row *rowCells) set(lane int, whites, blacks uint32) {
	row[0][white][lane], row[1][white][lane] = uint16(whites), uint16(whites>>halfRow)
	row[0][black][lane], row[1][black][lane] = uint16(blacks), uint16(blacks>>halfRow)
}

func newBatch(q query) *batch { return &batch{query: q, kernel: kernels()[0]} }

// weigh chooses the weights for a lane with so many candidates. The army that
// can spare fewer weighs more. The term that evens the weights out is tuned: with
// a tenth of it, or three times as much, far more positions survive.
//
// Every row must be set after it.
func (b *batch) weigh(lane int, count [2]int) {
	evenness := 2*b.k/3 + 1
	spareWhite, spareBlack := count[white]-b.k+evenness, count[black]-b.k+evenness
	whites := pairWeight * spareBlack / (spareWhite + spareBlack)
	blacks := pairWeight - whites
	b.weights[white][lane], b.weights[black][lane] = int16(whites), int16(-blacks)
	b.limit[lane] = int16(min(max(2*pairWeight*b.k-whites*count[white]-blacks*count[black], 0), math.MaxInt16))
}

// setRow replaces the candidates of a row. Each splits its weight in half.
func (b *batch) setRow(r int, row *rowCells) { b.kernel.setRow(b, b.n, r, row) }

// setAll puts a position into each of the first lanes.
func (b *batch) setAll(positions []position) {
	for lane := range positions {
		b.weigh(lane, positions[lane].count)
	}
	for r := range b.n {
		var row rowCells
		for lane := range positions {
			row.set(lane, positions[lane].cells[white][r], positions[lane].cells[black][r])
		}
		b.setRow(r, &row)
	}
}

// survivors returns those of the live lanes that the bound does not refute. The
// first sweep takes only the given rows.
func (b *batch) survivors(rows, live uint32) uint32 {
	if !b.uses(linearBound) {
		return live
	}
	for i := 0; i < maxSweeps && live != 0; i++ {
		live = b.kernel.sweep(b, b.n, rows, live)
		rows = below(b.n)
	}
	return live
}
