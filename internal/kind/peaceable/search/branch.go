package search

// push adds a position to the stack, if it has enough candidates.
func (w *worker) push(p position) {
	if p.size() >= w.k {
		w.stack = append(w.stack, p)
	}
}

// searchStack bounds positions from the top of the stack and branches on the
// survivors, for as long as it holds the given number.
func (w *worker) searchStack(least int) {
	for len(w.stack) >= least {
		count := min(len(w.stack), lanes)
		if !w.step(count) {
			return
		}
		var top [lanes]position
		copy(top[:], w.stack[len(w.stack)-count:])
		w.stack = w.stack[:len(w.stack)-count]

		w.forStack.setAll(top[:count])
		for lane := range members(w.forStack.survivors(below(w.n), below(count))) {
			w.branch(&top[lane])
		}
	}
}

// branch colours the diagonal with the most pairs of a white and a black
// candidate, since there both choices lose much.
func (w *worker) branch(p *position) {
	var on [2][2][2 * MaxN]uint8 // candidates by colour, direction and diagonal
	last := w.n - 1
	for color := range on {
		for r, row := range p.cells[color][:w.n] {
			for c := range members(row) {
				on[color][rising][c+r]++
				on[color][falling][c-r+last]++
			}
		}
	}
	var direction, diagonal, most int
	for dir := range 2 {
		for d := range 2*w.n - 1 {
			if pairs := int(on[white][dir][d]) * int(on[black][dir][d]); pairs > most {
				direction, diagonal, most = dir, d, pairs
			}
		}
	}
	if most == 0 {
		peaceable := *p
		w.found = &peaceable
		return
	}

	// The choice that leaves the loser more is the likelier to succeed, so it goes on top.
	left := func(color int) int { return p.count[color] - int(on[color][direction][diagonal]) }
	losers := [2]int{white, black}
	if left(white) > left(black) {
		losers = [2]int{black, white}
	}
	for _, loser := range losers {
		child := *p
		child.count[loser] = left(loser)
		for r := range w.n {
			child.cells[loser][r] &^= uint32(uint64(1) << diagonal >> [2]int{r, last - r}[direction])
		}
		w.push(child)
	}
}
