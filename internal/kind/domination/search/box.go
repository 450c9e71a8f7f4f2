package search

// A box has its own coordinates x and y, from 0. Cell (x, y) lies on the rising
// diagonal x+y and the falling diagonal x−y+last[rows], and has the colour of x+y.
//
// Diagonals of different colours never cross in a cell. So each colour has masks
// of its own, in which diagonal v is bit v/2, and a word holds those of one direction.
type box struct {
	last    [2]int            // the greatest x and y
	ends    [2][MaxN][2]place // the two cells of each line on the border, by axis
	columns [2 * 64]uint64    // through which each diagonal passes, of either direction
}

// A line is a column or row of a box.
type line struct{ axis, at int }

// A place is a cell, by its colour and the bits of its diagonals.
type place struct{ color, rising, falling uint8 }

func (b *box) reset(span [2]int) {
	*b = box{last: [2]int{span[cols] - 1, span[rows] - 1}}
	for x := range span[cols] {
		b.ends[cols][x] = [2]place{b.place(x, 0), b.place(x, b.last[rows])}
	}
	for y := range span[rows] {
		b.ends[rows][y] = [2]place{b.place(0, y), b.place(b.last[cols], y)}
	}
	for v := range b.diagonals() {
		b.columns[v] = below(min(v+1, span[cols])) &^ below(max(v-b.last[rows], 0))
	}
}

func (b *box) place(x, y int) place {
	return place{uint8((x + y) & 1), uint8((x + y) / 2), uint8((x - y + b.last[rows]) / 2)}
}

// diagonals returns their number in each direction.
func (b *box) diagonals() int { return b.last[cols] + b.last[rows] + 1 }

// diagonal returns the one that a bit of a mask stands for.
func (b *box) diagonal(color, direction, bit int) int {
	return 2*bit + (color+direction*b.last[rows])&1
}

// inwards yields the lines inside the border, from the outside in.
func (b *box) inwards(yield func(line) bool) {
	for i := 1; i < MaxN/2; i++ {
		for axis, last := range b.last {
			if i <= last-i && !yield(line{axis, i}) || i < last-i && !yield(line{axis, last - i}) {
				return
			}
		}
	}
}
