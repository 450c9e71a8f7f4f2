package search

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/kind/puzzle"
)

// A layout is a problem as bit sets, with bit c for column c.
type layout struct {
	n       int
	regions []int      // as in the problem
	cells   [][]uint64 // of each region, by row
}

// A position is a board with some queens placed.
type position struct {
	open                []uint64 // by row: the cells where a queen may still go, or the row's queen
	rows, cols, regions uint64   // those without a queen
}

// start returns the layout of p, and its position before any queen is placed. A
// given is the only open cell of its row.
func start(p puzzle.Description) (*layout, position) {
	l := &layout{n: p.N, regions: p.Regions, cells: make([][]uint64, p.N)}
	all := ^uint64(0) >> (64 - p.N)
	root := position{open: slices.Repeat([]uint64{all}, p.N), rows: all, cols: all, regions: all}
	for region := range l.cells {
		l.cells[region] = make([]uint64, p.N)
	}
	for cell, region := range p.Regions {
		l.cells[region][cell/p.N] |= 1 << (cell % p.N)
	}
	for _, c := range p.Queens {
		root.open[c.Row] &= 1 << c.Col
	}
	for _, c := range p.Blocked {
		root.open[c.Row] &^= 1 << c.Col
	}
	return l, root
}

// place makes next the position after a queen is put on an open cell of p.
func (l *layout) place(next, p *position, c board.Cell) {
	region, bit := l.regions[c.Row*l.n+c.Col], uint64(1)<<c.Col
	next.rows, next.cols, next.regions = p.rows&^(1<<c.Row), p.cols&^bit, p.regions&^(1<<region)
	for row, cells := range l.cells[region] { // no other queen's cell is in this column or region
		next.open[row] = p.open[row] &^ (cells | bit)
	}
	if c.Row > 0 {
		next.open[c.Row-1] &^= bit<<1 | bit>>1
	}
	if c.Row+1 < l.n {
		next.open[c.Row+1] &^= bit<<1 | bit>>1
	}
	next.open[c.Row] = bit
}

// board returns the queens of a position that has them all.
func (p *position) board() puzzle.Position {
	queens := make([]board.Cell, len(p.open))
	for row, bit := range p.open {
		queens[row] = board.Cell{Row: row, Col: bits.TrailingZeros64(bit)}
	}
	return puzzle.Position{Queens: queens}
}

// A tree searches below a position, on one goroutine.
type tree struct {
	*layout
	step      func(nodes int) bool // counts nodes, and says whether to go on
	random    *rand.Rand           // if set, it shuffles the choices
	positions []position           // by the number of queens left to place
	choices   [][]board.Cell       // likewise

	// Scratch space of choose.
	colSize, regionSize    [MaxN]int32
	regionRows, regionCols [MaxN]uint64
}

func newTree(l *layout, step func(int) bool) *tree {
	t := &tree{layout: l, step: step, positions: make([]position, l.n+1), choices: make([][]board.Cell, l.n+1)}
	for i := range t.positions {
		t.positions[i].open = make([]uint64, l.n)
	}
	return t
}

// walk shows visit each solution below p. It returns false if it was stopped.
func (t *tree) walk(p *position, visit func(*position)) bool {
	if p.rows == 0 {
		visit(p)
		return true
	}
	if !t.step(1) {
		return false
	}
	left := bits.OnesCount64(p.rows)
	next := &t.positions[left-1]
	choices := t.choose(p, t.choices[left][:0])
	if t.choices[left] = choices; t.random != nil {
		t.random.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	}
	for _, c := range choices {
		if t.place(next, p, c); !t.walk(next, visit) {
			return false
		}
	}
	return true
}

// The cost of looking ahead is repaid only with enough queens left to place.
const (
	leastForColumnsAndRegions = 5
	leastForMatching          = 8
)

// choose appends the open cells of the row, column or region that has the
// fewest. It appends none if it finds that p has no solution.
func (t *tree) choose(p *position, choices []board.Cell) []board.Cell {
	left := bits.OnesCount64(p.rows)
	fewest, row := t.n+1, 0
	for r := range members(p.rows) {
		if size := bits.OnesCount64(p.open[r]); size < fewest {
			fewest, row = size, r
		}
	}
	if fewest <= 1 || left < leastForColumnsAndRegions {
		return appendCells(choices, row, p.open[row])
	}

	t.survey(p)
	col, colSize := smallest(p.cols, &t.colSize)
	region, regionSize := smallest(p.regions, &t.regionSize)
	switch fewest = min(fewest, colSize, regionSize); {
	case fewest > 1 && left >= leastForMatching && !t.canMatch(p): // no choices
	case fewest == regionSize:
		for r := range members(t.regionRows[region]) {
			choices = appendCells(choices, r, p.open[r]&t.cells[region][r])
		}
	case fewest == colSize:
		for r := range members(p.rows) {
			choices = appendCells(choices, r, p.open[r]&(1<<col))
		}
	default:
		choices = appendCells(choices, row, p.open[row])
	}
	return choices
}

// survey counts the open cells of each column and region, and notes the rows and
// columns that each region still reaches.
func (t *tree) survey(p *position) {
	clear(t.colSize[:t.n])
	clear(t.regionSize[:t.n])
	clear(t.regionRows[:t.n])
	clear(t.regionCols[:t.n])
	for row := range members(p.rows) {
		regions := t.regions[row*t.n:]
		for col := range members(p.open[row]) {
			region := regions[col]
			t.colSize[col]++
			t.regionSize[region]++
			t.regionRows[region] |= 1 << row
			t.regionCols[region] |= 1 << col
		}
	}
}

// canMatch needs a survey of p.
func (t *tree) canMatch(p *position) bool {
	return hasMatching(p.regions, t.regionRows[:]) && hasMatching(p.regions, t.regionCols[:]) &&
		hasMatching(p.rows, p.open)
}

func smallest(among uint64, sizes *[MaxN]int32) (index, size int) {
	size = MaxN * MaxN
	for i := range members(among) {
		if int(sizes[i]) < size {
			index, size = i, int(sizes[i])
		}
	}
	return index, size
}

func appendCells(cells []board.Cell, row int, cols uint64) []board.Cell {
	for col := range members(cols) {
		cells = append(cells, board.Cell{Row: row, Col: col})
	}
	return cells
}

// members yields the elements of a bit set, in ascending order.
func members(set uint64) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(set)) {
			set &= set - 1
		}
	}
}
