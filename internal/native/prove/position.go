package prove

import (
	"context"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/native/residual"
)

// A cell is one that the givens leave open.
type cell struct {
	lines    [4]int32 // its row, column and diagonals
	variable int32
}

// A queen is a decision, or the last open cell of a row or column.
type queen struct {
	cell     int32
	forcedBy int32 // that line, or none
}

const none = -1

// A cause says what closed a cell: the queen with this index or, if it is negative,
// the lemma with the index ^cause.
type cause int32

// A position is the open part of a board, with queens that can be taken back.
// Its lines are numbered from 0: the rows, the columns, and then the diagonals.
type position struct {
	straights int // rows and columns
	cells     []cell
	members   [][]int32 // by line
	isOpen    []uint8   // by cell: 1 or 0
	why       []cause   // by closed cell
	openOn    []int32   // by line: its open cells, plus filled if it has a queen

	queens  []queen // oldest first
	closed  []int32 // cells, oldest first
	pending []int32 // rows and columns that were down to one cell
	empty   int32   // a row or column with no queen and no open cell, or none
	nodes   uint64
}

// filled keeps a line with a queen from counting as tight.
const filled = 1 << 30

func newPosition(ctx context.Context, b *residual.Board, variable func(board.Cell) int) (position, error) {
	straights := 2 * len(b.Rows)
	p := position{members: make([][]int32, straights), straights: straights, empty: none}
	diagonals := map[int32]int32{}
	diagonal := func(key int32) int32 {
		line, known := diagonals[key]
		if !known {
			line = int32(len(p.members))
			diagonals[key], p.members = line, append(p.members, nil)
		}
		return line
	}
	for i, row := range b.Rows {
		if err := ctx.Err(); err != nil {
			return p, err
		}
		for j, col := range b.Cols {
			if !b.Allows(int(row), int(col)) {
				continue
			}
			c := cell{
				lines: [4]int32{int32(i), int32(len(b.Rows) + j), diagonal(row + col),
					diagonal(row - col - int32(b.N))},
				variable: int32(variable(board.Cell{Row: int(row), Col: int(col)})),
			}
			for _, line := range c.lines {
				p.members[line] = append(p.members[line], int32(len(p.cells)))
			}
			p.cells, p.isOpen, p.why = append(p.cells, c), append(p.isOpen, 1), append(p.why, 0)
		}
	}
	// The loops write one past the end, and then decide whether to keep it.
	p.closed, p.pending = make([]int32, 0, len(p.cells)+1), make([]int32, 0, straights+1)
	for line, members := range p.members {
		p.openOn = append(p.openOn, int32(len(members)))
		switch {
		case line >= straights:
		case len(members) == 0:
			p.empty = int32(line)
		case len(members) == 1:
			p.pending = append(p.pending, int32(line))
		}
	}
	return p, nil
}

// place closes the cells that a queen attacks, and her own. It does not branch on
// which of them are open, since the processor could not guess that.
func (p *position) place(q queen) {
	p.nodes++
	lines := &p.cells[q.cell].lines
	p.openOn[lines[0]] += filled
	p.openOn[lines[1]] += filled
	isOpen, attacked, count := p.isOpen, p.closed[len(p.closed):cap(p.closed)], 0
	for _, line := range lines {
		for _, c := range p.members[line] {
			attacked[count] = c
			count += int(isOpen[c])
			isOpen[c] = 0
		}
	}
	p.closeNext(count, cause(len(p.queens)))
	p.queens = append(p.queens, q)
}

func (p *position) close(c int32, why cause) {
	p.isOpen[c], p.closed[:len(p.closed)+1][len(p.closed)] = 0, c
	p.closeNext(1, why)
}

// closeNext takes so many cells beyond the end of p.closed off their lines.
func (p *position) closeNext(count int, why cause) {
	start := len(p.closed)
	p.closed = p.closed[:start+count]
	openOn, pending, end := p.openOn, p.pending[:cap(p.pending)], len(p.pending)
	for _, c := range p.closed[start:] {
		p.why[c] = why
		lines := &p.cells[c].lines
		row, col := openOn[lines[0]]-1, openOn[lines[1]]-1
		openOn[lines[0]], openOn[lines[1]] = row, col
		openOn[lines[2]]--
		openOn[lines[3]]--
		pending[end] = lines[0]
		end += oneIf(row == 1)
		pending[end] = lines[1]
		end += oneIf(col == 1)
		if row == 0 {
			p.empty = lines[0]
		} else if col == 0 {
			p.empty = lines[1]
		}
	}
	p.pending = pending[:end]
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// propagate places the forced queens, until a line runs empty.
func (p *position) propagate() {
	for i := 0; i < len(p.pending) && p.empty == none; i++ {
		if line := p.pending[i]; p.openOn[line] == 1 {
			var last int32
			for _, c := range p.members[line] {
				last += c * int32(p.isOpen[c])
			}
			p.place(queen{last, line})
		}
	}
	p.pending = p.pending[:0]
}

// A mark is a moment to go back to.
type mark struct{ closed, queens int }

func (p *position) mark() mark { return mark{len(p.closed), len(p.queens)} }

func (p *position) undo(to mark) {
	openOn := p.openOn
	for _, c := range p.closed[to.closed:] {
		p.isOpen[c] = 1
		lines := &p.cells[c].lines
		openOn[lines[0]]++
		openOn[lines[1]]++
		openOn[lines[2]]++
		openOn[lines[3]]++
	}
	for _, q := range p.queens[to.queens:] {
		openOn[p.cells[q.cell].lines[0]] -= filled
		openOn[p.cells[q.cell].lines[1]] -= filled
	}
	p.closed, p.queens, p.empty = p.closed[:to.closed], p.queens[:to.queens], none
}
