package residual

import (
	"context"
	"slices"

	"github.com/nqsat/nqsat/board"
)

// A cellSet keeps the columns of row r, sorted, in cols[start[r]:start[r+1]].
type cellSet struct {
	start []int
	cols  []int32
}

func newCellSet(ctx context.Context, n int, cells []board.Cell) (cellSet, error) {
	if len(cells) == 0 {
		return cellSet{}, nil
	}
	s := cellSet{start: make([]int, n+1), cols: make([]int32, len(cells))}
	for _, c := range cells {
		s.start[c.Row]++
	}
	for row := range n {
		s.start[row+1] += s.start[row]
	}
	for i, c := range slices.Backward(cells) {
		if i%pollEvery == 0 && ctx.Err() != nil {
			return cellSet{}, ctx.Err()
		}
		s.start[c.Row]--
		s.cols[s.start[c.Row]] = int32(c.Col)
	}
	for row := range n {
		if cols := s.row(row); len(cols) > 1 {
			if err := ctx.Err(); err != nil {
				return cellSet{}, err
			}
			slices.Sort(cols)
		}
	}
	return s, nil
}

func (s *cellSet) row(row int) []int32 { return s.cols[s.start[row]:s.start[row+1]] }

func (s *cellSet) has(row, col int) bool {
	if s.start == nil {
		return false
	}
	_, found := slices.BinarySearch(s.row(row), int32(col))
	return found
}

// counts returns the number of cells, repeats included, in each row or column.
func (s *cellSet) counts(n int, byColumn bool) []int32 {
	counts := make([]int32, n)
	if byColumn {
		for _, col := range s.cols {
			counts[col]++
		}
	} else if s.start != nil {
		for row := range counts {
			counts[row] = int32(len(s.row(row)))
		}
	}
	return counts
}
