package encode

import (
	"bufio"
	"slices"

	"github.com/nqsat/nqsat/board"
)

// maxCubes bounds the cubes of two rows. Past it, one row gives plenty.
const maxCubes = 10_000

func (c *CNF) writeICNF(w *bufio.Writer) {
	c.writeComments(w)
	w.WriteString("p inccnf\n")
	c.writeClauses(w)
	for _, cube := range c.formula.cubes() {
		w.WriteString("a ")
		writeLits(w, cube)
	}
}

// cubes splits the formula so that each model lies in exactly one cube: a cube
// places queens in the first two rows that have no given. Where there is
// nothing to split, one empty cube holds everything.
func (f *Formula) cubes() [][]Lit {
	cubes := [][]Lit{nil}
	for _, row := range f.firstFreeRows(2) {
		if len(cubes)*len(row) > maxCubes {
			break
		}
		var longer [][]Lit
		for _, cube := range cubes {
			for _, v := range row {
				if len(cube) == 0 || !attacks(f.legend.Cell(int(cube[0])), f.legend.Cell(int(v))) {
					longer = append(longer, append(slices.Clip(cube), v))
				}
			}
		}
		if len(longer) > 0 {
			cubes = longer
		}
	}
	return cubes
}

// firstFreeRows returns the variables of up to count rows without a given.
func (f *Formula) firstFreeRows(count int) [][]Lit {
	if f.legend == nil {
		return nil
	}
	given := make([]bool, f.legend.Problem.N)
	for _, q := range f.legend.Problem.Queens {
		given[q.Row] = true
	}
	var rows [][]Lit
	current := -1
	for v := 1; v <= f.legend.Vars(); v++ {
		row := f.legend.Cell(v).Row
		if given[row] {
			continue
		}
		if row != current {
			if len(rows) == count {
				break
			}
			rows, current = append(rows, nil), row
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], Lit(v))
	}
	return rows
}

// attacks is for cells of different rows.
func attacks(a, b board.Cell) bool {
	return a.Col == b.Col || a.Row+a.Col == b.Row+b.Col || a.Row-a.Col == b.Row-b.Col
}
