package residual

import "context"

// Force places every queen that is alone in her row or column, until none is.
// It reports false if that leaves too little room, so that there is no solution.
//
// It looks at two open cells of each line, so it is quick on a board far too
// large for a list of its cells.
func (b *Board) Force(ctx context.Context) (bool, error) {
	for {
		open := len(b.Rows)
		if 2*b.N-1-max(b.rising.Count(), b.falling.Count()) < open {
			return false, nil // each queen needs a diagonal of either kind
		}
		for _, byColumn := range []bool{false, true} {
			if ok, err := b.forceLines(ctx, byColumn); !ok {
				return false, err
			}
			if b.N-b.cols.Count() < len(b.Rows) {
				b.listOpenLines()
			}
		}
		if len(b.Rows) == open {
			return true, nil
		}
	}
}

func (b *Board) forceLines(ctx context.Context, byColumn bool) (bool, error) {
	lines, across := b.Rows, b.Cols
	if byColumn {
		lines, across = across, lines
	}
	at := 0 // each line goes on where the last one stopped, since closed cells come in runs
	for _, line := range lines {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		found, lastRow, lastCol := 0, 0, 0
		for range across {
			if at++; at == len(across) {
				at = 0
			}
			row, col := int(line), int(across[at])
			if byColumn {
				row, col = col, row
			}
			if b.queens[row] < 0 && !b.cols.Has(col) && b.Allows(row, col) {
				if found++; found == 2 {
					break
				}
				lastRow, lastCol = row, col
			}
		}
		if found == 0 || found == 1 && !b.Place(lastRow, lastCol) {
			return false, nil
		}
	}
	return true, nil
}
