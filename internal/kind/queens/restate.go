package queens

import (
	"bufio"
	"errors"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

// A listing is a model in one language. Its strings are formats, whose rows and columns count from 1.
type listing struct {
	comment         string
	rules           string // takes n
	given, blocked  string // take a row and a column
	rising, falling string // take row + column, and row − column
	end             string
}

var inMiniZinc = listing{
	comment: "%",
	rules: `%% N-queens: q[r] is the column of the queen in row r.
include "alldifferent.mzn";

int: n = %d;
array[1..n] of var 1..n: q;

constraint alldifferent(q);                      %% columns
constraint alldifferent([q[r] + r | r in 1..n]); %% rising diagonals
constraint alldifferent([q[r] - r | r in 1..n]); %% falling diagonals
`,
	given:   "constraint q[%d] = %d;\n",
	blocked: "constraint q[%d] != %d;\n",
	rising:  "constraint forall(r in 1..n)(r + q[r] != %d);\n",
	falling: "constraint forall(r in 1..n)(r - q[r] != %d);\n",
	end: `
solve :: int_search(q, first_fail, indomain_median) satisfy;
output ["\(q)\n"];
`,
}

var inASP = listing{
	comment: "%",
	rules: `%% N-queens: queen(R,C) says that a queen stands in row R and column C.
#const n = %d.

{ queen(R,C) : C = 1..n } = 1 :- R = 1..n.          %% rows
:- C = 1..n, { queen(R,C) : R = 1..n } != 1.        %% columns
:- D = 2..2*n, { queen(R,D-R) : R = 1..n } > 1.     %% rising diagonals
:- D = 1-n..n-1, { queen(R,R-D) : R = 1..n } > 1.   %% falling diagonals
`,
	given:   ":- not queen(%d,%d).\n",
	blocked: ":- queen(%d,%d).\n",
	rising:  ":- queen(R,C), R + C = %d.\n",
	falling: ":- queen(R,C), R - C = %d.\n",
	end:     "\n#show queen/2.\n",
}

// Restate implements [kind.Restater].
func (p Problem) Restate(format encode.Format) (*kind.Source, error) {
	if p.N > varmap.MaxRows { // no board.ErrTooLarge, whose advice is an engine that reads no such format
		return nil, fmt.Errorf("n = %d is too large for the %s format: the limit is %d", p.N, format, varmap.MaxRows)
	}
	switch format {
	case kind.MiniZinc:
		return &kind.Source{Write: func(w *bufio.Writer) { p.write(w, inMiniZinc) }, Read: p.readColumns}, nil
	case kind.ASP:
		return &kind.Source{Write: func(w *bufio.Writer) { p.write(w, inASP) }, Read: p.readPairs}, nil
	case kind.LP:
		return &kind.Source{Write: p.writeLP, Read: p.readPairs}, nil
	}
	return &kind.Source{Write: p.writeGrid}, nil
}

func (p Problem) write(w *bufio.Writer, l listing) {
	fmt.Fprintf(w, l.rules, p.N)
	p.writeData(w, l, func(d board.Diagonal) {
		if d.Rising {
			fmt.Fprintf(w, l.rising, d.Index+2)
		} else {
			fmt.Fprintf(w, l.falling, d.Index-p.N+1)
		}
	})
	w.WriteString(l.end)
}

func (p Problem) writeData(w *bufio.Writer, l listing, exclude func(board.Diagonal)) {
	heading := func(text string, entries int) {
		if entries > 0 {
			fmt.Fprintf(w, "\n%s %s\n", l.comment, text)
		}
	}
	heading("Given queens", len(p.Queens))
	for _, c := range p.Queens {
		fmt.Fprintf(w, l.given, c.Row+1, c.Col+1)
	}
	heading("Blocked cells", len(p.Blocked))
	for _, c := range p.Blocked {
		fmt.Fprintf(w, l.blocked, c.Row+1, c.Col+1)
	}
	heading("Excluded diagonals", len(p.Excluded))
	for _, d := range p.Excluded {
		exclude(d)
	}
}

// writeLP spells out every line of the board, since the format has no loops.
func (p Problem) writeLP(w *bufio.Writer) {
	line := func(start string, cells []board.Cell, plus, end string) {
		const perLine = 10
		w.WriteString(start)
		for i, c := range cells {
			if i > 0 && i%perLine == 0 {
				w.WriteString("\n  ")
			}
			if i > 0 {
				w.WriteString(plus)
			}
			fmt.Fprintf(w, " q_%d_%d", c.Row+1, c.Col+1)
		}
		w.WriteString(end + "\n")
	}
	w.WriteString("\\ N-queens: q_r_c is 1 if a queen stands in row r and column c. Any solution will do.\n" +
		"Minimize\n cost: 0 q_1_1\nSubject To\n")
	for i := range p.N {
		line(fmt.Sprintf(" row_%d:", i+1), p.ray(board.Cell{Row: i}, 0, 1), " +", " = 1")
	}
	for i := range p.N {
		line(fmt.Sprintf(" column_%d:", i+1), p.ray(board.Cell{Col: i}, 1, 0), " +", " = 1")
	}
	for _, name := range []string{"rising", "falling"} {
		for i := 1; i < 2*p.N-2; i++ { // a corner is a diagonal by itself
			cells := p.cellsOn(board.Diagonal{Rising: name == "rising", Index: i})
			line(fmt.Sprintf(" %s_%d:", name, i), cells, " +", " <= 1")
		}
	}
	data := listing{comment: `\`, given: " q_%d_%d = 1\n", blocked: " q_%d_%d = 0\n"}
	p.writeData(w, data, func(d board.Diagonal) { line("", p.cellsOn(d), " +", " = 0") })
	w.WriteString("Binary\n")
	for i := range p.N {
		line("", p.ray(board.Cell{Row: i}, 0, 1), "", "")
	}
	w.WriteString("End\n")
}

// writeGrid draws a line for each row. A given queen hides a block on its cell.
func (p Problem) writeGrid(w *bufio.Writer) {
	grid := slices.Repeat(append(slices.Repeat([]byte{'.'}, p.N), '\n'), p.N)
	mark := func(cells []board.Cell, sign byte) {
		for _, c := range cells {
			grid[c.Row*(p.N+1)+c.Col] = sign
		}
	}
	for _, d := range p.Excluded {
		mark(p.cellsOn(d), '#')
	}
	mark(p.Blocked, '#')
	mark(p.Queens, 'Q')
	w.Write(grid)
}

func (p Problem) cellsOn(d board.Diagonal) []board.Cell {
	top := max(0, d.Index-p.N+1)
	if d.Rising {
		return p.ray(board.Cell{Row: top, Col: d.Index - top}, 1, -1)
	}
	return p.ray(board.Cell{Row: top, Col: top - d.Index + p.N - 1}, 1, 1)
}

// ray lists the cells from one to the edge of the board.
func (p Problem) ray(from board.Cell, down, right int) (cells []board.Cell) {
	for c := from; c.Col >= 0 && max(c.Row, c.Col) < p.N; c.Row, c.Col = c.Row+down, c.Col+right {
		cells = append(cells, c)
	}
	return cells
}

func (p Problem) readColumns(columns []int) (kind.Answer, error) {
	var pairs []int
	for row, col := range columns {
		pairs = append(pairs, row+1, col)
	}
	return p.readPairs(pairs)
}

func (p Problem) readPairs(numbers []int) (kind.Answer, error) {
	if len(numbers)%2 != 0 {
		return kind.Answer{}, errors.New("a queen has a row and no column")
	}
	var queens []board.Cell
	for pair := range slices.Chunk(numbers, 2) {
		queens = append(queens, board.Cell{Row: pair[0] - 1, Col: pair[1] - 1})
	}
	return p.Traits().BoardOf(queens, nil), nil
}
