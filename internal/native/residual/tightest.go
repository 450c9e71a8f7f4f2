package residual

import (
	"cmp"
	"context"
	"slices"
)

const (
	tightCells = 1 << 20 // open cells that are listed in all, besides one for each blocked cell
	tightSteps = 1 << 23 // the most that one test of the tightest lines takes
)

// TightestFit reports false if the rows with the fewest open cells cannot all
// have a queen even when the other rows are left empty, or the same of the
// columns. Then there is no solution. True proves nothing.
//
// Its work is bounded by the size of the problem as given, not by its cells.
func (b *Board) TightestFit(ctx context.Context) (bool, error) {
	open := len(b.Rows)
	steps := min(4*open*open, tightSteps)
	for _, byColumn := range []bool{false, true} {
		lines, err := b.tightLines(ctx, byColumn)
		if err != nil {
			return false, err
		}
		if len(lines) == 0 {
			continue
		}
		for _, slope := range slopes {
			if !b.canMatch(lines, slope, steps) {
				return false, nil
			}
		}
		if !b.canPlace(lines[:min(len(lines), 64)], steps) {
			return false, nil
		}
	}
	return true, nil
}

// A tightLine is a row or column, and the places of its open cells along it.
type tightLine struct {
	index int32
	open  []int32
}

// slopes name the three kinds of line that cross a tight one: the straight ones
// and either kind of diagonal.
var slopes = [3]int32{0, 1, -1}

// crossing numbers, from 0 to 3N, the line of that slope through a cell of l.
func (b *Board) crossing(l tightLine, place, slope int32) int {
	return b.N + int(place+slope*l.index)
}

// tightLines lists the rows or columns with few open cells, tightest first.
// None is more than half open: if k rows are confined to fewer columns, then the
// other columns are confined to the other rows, and one of the two sets is small.
func (b *Board) tightLines(ctx context.Context, byColumn bool) ([]tightLine, error) {
	lines, across := b.Rows, b.Cols
	if byColumn {
		lines, across = across, lines
	}
	blockedOn := b.blocked.counts(b.N, byColumn)
	closedDiagonals := b.rising.Count() + b.falling.Count()
	var tight []tightLine
	var open []int32
	at := 0 // as in forceLines
	for _, line := range lines {
		blocked := int(blockedOn[line])
		most := min(len(lines)/2, max(4, tightCells/len(lines))+blocked)
		if len(across)-blocked-closedDiagonals > most {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		open = open[:0]
		for left := len(across); left > 0 && len(open) <= most; left-- {
			if at++; at == len(across) {
				at = 0
			}
			place := across[at]
			if byColumn && b.Allows(int(place), int(line)) || !byColumn && b.Allows(int(line), int(place)) {
				open = append(open, place)
			}
		}
		if len(open) <= most {
			tight = append(tight, tightLine{line, slices.Clone(open)})
		}
	}
	slices.SortStableFunc(tight, func(a, b tightLine) int { return cmp.Compare(len(a.open), len(b.open)) })
	return tight, nil
}

// canMatch reports false if some k of the lines have their cells on fewer than k
// crossing lines of the slope (Hall's condition), as augmenting paths show.
func (b *Board) canMatch(lines []tightLine, slope int32, steps int) bool {
	owner := make([]int32, 3*b.N)        // by crossing line: 1 + the index of the line that it is matched to
	visited := make([]int32, len(lines)) // in which round
	var round int32
	var augment func(i int32) bool
	augment = func(i int32) bool {
		visited[i] = round
		l := lines[i]
		for _, displace := range [2]bool{false, true} {
			for _, place := range l.open {
				holder := &owner[b.crossing(l, place, slope)]
				if steps--; steps < 0 || *holder == 0 || displace && visited[*holder-1] != round && augment(*holder-1) {
					*holder = i + 1
					return true
				}
			}
		}
		return false
	}
	for i := 0; i < len(lines) && steps >= 0; i++ {
		if round++; !augment(int32(i)) {
			return false
		}
	}
	return true
}

// canPlace reports false if the lines, at most 64, cannot all have a queen. It
// backjumps (Prosser, 1993), so lines that play no part in a conflict cost little.
func (b *Board) canPlace(lines []tightLine, steps int) bool {
	var owner [len(slopes)][]uint8 // by crossing line: 1 + the index of the line whose queen is on it
	for kind := range owner {
		owner[kind] = make([]uint8, 3*b.N)
	}
	mark := func(l tightLine, place int32, holder int) {
		for kind, slope := range slopes {
			owner[kind][b.crossing(l, place, slope)] = uint8(holder)
		}
	}
	// descend returns, if it fails, the earlier lines whose queens are to blame.
	var descend func(i int) (ok bool, blamed uint64)
	descend = func(i int) (ok bool, blamed uint64) {
		if i == len(lines) {
			return true, 0
		}
		l := lines[i]
		for _, place := range l.open {
			if steps--; steps < 0 {
				return true, 0
			}
			attacker := uint8(255) // the earliest; no owner wraps round to 255
			for kind, slope := range slopes {
				attacker = min(attacker, owner[kind][b.crossing(l, place, slope)]-1)
			}
			if attacker != 255 {
				blamed |= 1 << attacker
				continue
			}
			mark(l, place, i+1)
			ok, below := descend(i + 1)
			mark(l, place, 0)
			if ok || below>>i&1 == 0 {
				return ok, below
			}
			blamed |= below &^ (1 << i)
		}
		return false, blamed
	}
	ok, _ := descend(0)
	return ok
}
