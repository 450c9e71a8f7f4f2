package search

// searchCells is the plain search. Some queen must reach the first open cell, so
// it tries each cell from which one does. A cell that has been tried is not
// allowed again, and so no set comes twice.
func (w *worker) searchCells(queens, open, allowed set, left int) {
	if !w.meter.Step(1) || allowed.size() < left {
		return
	}
	if left == 0 {
		if open == (set{}) {
			w.report(&queens)
		}
		return
	}
	choices := allowed
	for r, row := range open {
		if row != 0 {
			choices = reach(w.n, r, lowest(uint64(row)))
			break
		}
	}
	for r := range w.n {
		for c := range members(choices[r] & allowed[r]) {
			allowed[r] &^= 1 << c
			more, rest := queens, open
			more[r] |= 1 << c
			for i, row := range reach(w.n, r, c) {
				rest[i] &^= row
			}
			w.searchCells(more, rest, allowed, left-1)
		}
	}
}

// reach returns the cells that a queen occupies or attacks.
func reach(n, r, c int) (s set) {
	queen := uint32(1) << c
	for i := range n {
		distance := max(i-r, r-i)
		s[i] = (queen | queen<<distance | queen>>distance) & below(n)
	}
	s[r] = below(n)
	return s
}

func wholeBoard(n int) (s set) {
	for r := range n {
		s[r] = below(n)
	}
	return s
}
