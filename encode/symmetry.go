package encode

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/sat/normal"
	"github.com/nqsat/nqsat/internal/sat/symmetry"
)

// BreakSymmetry leaves the board one model for each class of solutions, under the
// rotations and reflections that leave p unchanged. It keeps the solution that
// sorts first. The cells determine the variables that it adds.
//
// Usually p is the board's own problem. If a search of p is split by adding givens,
// pass p to the board of each part: each class then lies in exactly one part.
// Any other constraints on the board must have the symmetries of p too.
//
// These are the lex-leader constraints of Crawford, Ginsberg, Luks and Roy,
// "Symmetry-Breaking Predicates for Search Problems", KR 1996, a row at a time.
func (b *Board) BreakSymmetry(p board.Problem) {
	if b.err == nil && (b.cells() == nil || b.cells().Problem.N != p.N) {
		b.err = fmt.Errorf("the symmetries of a board of side %d do not fit this formula", p.N)
	}
	if b.err = cmp.Or(b.err, p.Validate()); b.err != nil {
		return
	}
	symmetries := symmetry.Keeping(p)
	if len(symmetries) == 0 {
		return
	}
	described := *b.cells() // a clone may share it
	described.Reduced, b.description.header = true, &described
	b.Label("symmetry breaking")
	defer b.Label("")
	n := p.N
	rows, columns := b.places()
	for _, m := range symmetries {
		lines, compared := rows, n
		if m.Columns {
			lines = columns
		}
		// A queen attacks its mirror image unless it stands on the mirror, where
		// only one can. So a solution and its reflection differ within two rows.
		if m.IsReflection() {
			compared = min(n, 2)
		}
		equal := always // the rows so far
		for r := 0; r < compared && equal != never; r++ {
			image := lines[r]
			if m.FromFarSide {
				image = lines[n-1-r]
			}
			if m.Backwards {
				image = reversed(image, n)
			}
			b.requireNoLater(equal, rows[r], image)
			if r+1 < compared {
				equal = b.stillEqual(equal, rows[r], image)
			}
		}
	}
}

// A place is where the queen of a line can stand. Its literal may be always.
type place struct {
	index int32
	lit   Lit
}

// places returns the places of each row and of each column, in ascending order.
func (b *Board) places() (rows, columns [][]place) {
	cells := b.cells()
	rows, columns = make([][]place, cells.Problem.N), make([][]place, cells.Problem.N)
	add := func(c board.Cell, l Lit) {
		rows[c.Row] = append(rows[c.Row], place{int32(c.Col), l})
		columns[c.Col] = append(columns[c.Col], place{int32(c.Row), l})
	}
	for v := 1; v <= cells.Vars(); v++ {
		add(cells.Cell(v), Lit(v))
	}
	for _, c := range cells.Problem.Queens {
		if cells.Presolved && len(rows[c.Row]) == 0 { // else a repeat, or the formula has no model
			add(c, always)
		}
	}
	return rows, columns
}

func reversed(line []place, n int) []place {
	back := make([]place, len(line))
	for i, p := range line {
		back[len(line)-1-i] = place{int32(n) - 1 - p.index, p.lit}
	}
	return back
}

// requireNoLater says that, on a condition, the row's queen stands no further
// right than the image's.
func (b *Board) requireNoLater(condition Lit, row, image []place) {
	const longestClause = 16
	var soFar []Lit // the row's queen is on one of these
	for _, y := range image {
		for ; len(row) > 0 && row[0].index <= y.index; row = row[1:] {
			if len(soFar) == longestClause {
				soFar = append(soFar[:0], b.Or(soFar...))
			}
			soFar = append(soFar, row[0].lit)
		}
		if len(row) == 0 {
			return
		}
		b.clauseWithConstants(append(normal.AppendNegated(soFar, b.conditions), -condition, -y.lit)...)
	}
}

// stillEqual returns a literal for: equal holds, and the two queens have the same place.
func (b *Board) stillEqual(equal Lit, row, image []place) Lit {
	partners, anyPartner := make([]Lit, len(row)), false
	for i, x := range row {
		j, found := slices.BinarySearchFunc(image, x.index, func(y place, index int32) int {
			return cmp.Compare(y.index, index)
		})
		if partners[i] = never; found {
			partners[i], anyPartner = image[j].lit, true
		}
	}
	switch {
	case !anyPartner:
		return never
	case row[0].lit == always && partners[0] == always:
		return equal
	}
	still := b.NewVar()
	b.clauseWithConstants(-still, equal)
	for i, x := range row {
		b.clauseWithConstants(-still, -x.lit, partners[i])
		b.clauseWithConstants(-equal, -x.lit, -partners[i], still)
	}
	return still
}

func (f *Formula) clauseWithConstants(lits ...Lit) {
	if !slices.Contains(lits, always) {
		f.clause(nil, slices.DeleteFunc(slices.Clone(lits), func(l Lit) bool { return l == never }))
	}
}
