package modeling

import (
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// An Image is a board's variables, as they lie after a rotation or reflection.
type Image struct {
	Rows, Cols []encode.Lit
	Cells      []encode.Lit // row by row; may be nil
}

// Images returns the eight images of m, itself first.
func (m Image) Images() (images []Image) {
	for range 4 {
		images = append(images, m, m.transposed())
		m = m.transposed().upsideDown()
	}
	return images
}

func (m Image) transposed() Image {
	n, cells := len(m.Rows), slices.Clone(m.Cells)
	for i := range cells {
		cells[i] = m.Cells[i%n*n+i/n]
	}
	return Image{m.Cols, m.Rows, cells}
}

func (m Image) upsideDown() Image {
	n, rows, cells := len(m.Rows), slices.Clone(m.Rows), slices.Clone(m.Cells)
	slices.Reverse(rows)
	for i := range cells {
		cells[i] = m.Cells[(n-1-i/n)*n+i%n]
	}
	return Image{rows, m.Cols, cells}
}

// Word returns the variables in the order in which images are compared: the
// lines from the edge inwards, and then the cells.
func (m Image) Word() (word []encode.Lit) {
	for first, last := 0, len(m.Rows)-1; first <= last; first, last = first+1, last-1 {
		word = append(word, m.Rows[first], m.Cols[first])
		if first < last {
			word = append(word, m.Rows[last], m.Cols[last])
		}
	}
	return append(word, m.Cells...)
}

// LexAtLeast requires the word x to be at least y, lexicographically. Stated for
// each image y of x, it is the lex-leader constraint of Crawford, Ginsberg, Luks
// and Roy (1996). The values of the words fix the variables that it adds.
func LexAtLeast(f *encode.Formula, x, y []encode.Lit) {
	var differs []encode.Lit // a literal for "they differ earlier", once they can
	for i := range x {
		if x[i] == y[i] {
			continue
		}
		f.Clause(append(differs, x[i], -y[i])...)
		if i == len(x)-1 {
			return
		}
		// Where the words agree so far, x[i] ≥ y[i]. So they go on agreeing unless x[i] > y[i].
		agree := f.NewVar()
		f.Name(agree, "the board and its image agree so far")
		f.Clause(append(differs, x[i], agree)...)
		f.Clause(append(differs, -y[i], agree)...)
		f.Clause(-agree, -x[i], y[i])
		for _, earlier := range differs {
			f.Clause(-agree, -earlier)
		}
		differs = []encode.Lit{-agree}
	}
}
