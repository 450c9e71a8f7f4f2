package search

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/nqsat/nqsat/board"
)

// A set of cells has a mask of columns for each row.
type set []uint64

// members yields the places of the bits of a mask, from the lowest.
func members(mask uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for m := mask; m != 0 && yield(lowest(m)); {
			m &= m - 1
		}
	}
}

func lowest(mask uint64) int { return bits.TrailingZeros64(mask) }

// below returns the mask of the first n bits.
func below(n int) uint64 { return 1<<n - 1 }

// mirror reverses the first n bits of a mask.
func mirror(mask uint64, n int) uint64 { return bits.Reverse64(mask) >> (64 - n) }

func (s set) size() (size int) {
	for _, row := range s {
		size += bits.OnesCount64(row)
	}
	return size
}

func (s set) cells() []board.Cell {
	cells := make([]board.Cell, 0, s.size())
	for r, row := range s {
		for c := range members(row) {
			cells = append(cells, board.Cell{Row: r, Col: c})
		}
	}
	return cells
}

// pad adds the first free cells, until there are k.
func (s set) pad(k int) {
	for cell, n := 0, len(s); s.size() < k; cell++ {
		s[cell/n] |= 1 << (cell % n)
	}
}

// shape returns the empty columns and rows, counted from the first of each.
func (s set) shape() [2]uint64 {
	empty := [2]uint64{cols: below(len(s))}
	for r, row := range s {
		if empty[cols] &^= row; row == 0 {
			empty[rows] |= 1 << r
		}
	}
	return [2]uint64{empty[cols] >> lowest(empty[cols]), empty[rows] >> lowest(empty[rows])}
}

// compare orders sets of one size as their lists of cells would be. The plain
// search goes in much the same order, so it meets the least of a class early.
func compare(a, b set) int {
	for r := range a {
		if a[r] != b[r] {
			return cmp.Compare(bits.Reverse64(b[r]), bits.Reverse64(a[r]))
		}
	}
	return 0
}

// A class holds the different rotations and reflections of a set, the least first.
type class []set

func (s set) images() class {
	n := len(s)
	images := slices.AppendSeq(make(class, 0, 8), slices.Chunk(make(set, 8*n), n))
	for r, row := range s {
		for c := range members(row) {
			for i, at := range [4][2]int{{r, c}, {r, n - 1 - c}, {n - 1 - r, c}, {n - 1 - r, n - 1 - c}} {
				images[i][at[0]] |= 1 << at[1]
				images[i+4][at[1]] |= 1 << at[0]
			}
		}
	}
	slices.SortFunc(images, compare)
	return slices.CompactFunc(images, slices.Equal)
}
