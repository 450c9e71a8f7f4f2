package search

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/nqsat/nqsat/board"
)

// A set of cells has a mask of columns for each row.
type set [MaxN]uint32

// members yields the places of the bits of a mask, from the lowest.
func members[M uint32 | uint64](mask M) iter.Seq[int] {
	return func(yield func(int) bool) {
		for m := uint64(mask); m != 0 && yield(lowest(m)); {
			m &= m - 1
		}
	}
}

func lowest(mask uint64) int { return bits.TrailingZeros64(mask) }

// below returns the mask of the first n bits.
func below(n int) uint32 { return 1<<n - 1 }

// mirror reverses the first n bits of a mask.
func mirror(mask uint32, n int) uint32 { return bits.Reverse32(mask) >> (32 - n) }

func (s *set) size() (size int) {
	for _, row := range s {
		size += bits.OnesCount32(row)
	}
	return size
}

func (s *set) cells() []board.Cell {
	cells := make([]board.Cell, 0, s.size())
	for r, row := range s {
		for c := range members(row) {
			cells = append(cells, board.Cell{Row: r, Col: c})
		}
	}
	return cells
}

// pad adds the first free cells of a board of side n, until there are k.
func (s *set) pad(n, k int) {
	for cell := 0; s.size() < k; cell++ {
		s[cell/n] |= 1 << (cell % n)
	}
}

// shape returns the empty columns and rows, counted from the first of each.
func (s *set) shape(n int) [2]uint32 {
	empty := [2]uint32{cols: below(n)}
	for r, row := range s[:n] {
		if empty[cols] &^= row; row == 0 {
			empty[rows] |= 1 << r
		}
	}
	return [2]uint32{empty[cols] >> bits.TrailingZeros32(empty[cols]), empty[rows] >> bits.TrailingZeros32(empty[rows])}
}

// compare orders sets of one size as their lists of cells would be. The plain
// search goes in much the same order, so it meets the least of a class early.
func compare(a, b set) int {
	for r := range a {
		if a[r] != b[r] {
			return cmp.Compare(bits.Reverse32(b[r]), bits.Reverse32(a[r]))
		}
	}
	return 0
}

// A class holds the different rotations and reflections of a set, the least first.
type class []set

func (s *set) images(n int) class {
	images := make(class, 8)
	for r, row := range s[:n] {
		for c := range members(row) {
			for i, at := range [4][2]int{{r, c}, {r, n - 1 - c}, {n - 1 - r, c}, {n - 1 - r, n - 1 - c}} {
				images[i][at[0]] |= 1 << at[1]
				images[i+4][at[1]] |= 1 << at[0]
			}
		}
	}
	slices.SortFunc(images, compare)
	return slices.Compact(images)
}
