package prove

// choose returns the next queen to try, unless the board is full. Of the
// tightest lines it takes the one whose queens strike out the most.
func (p *position) choose() (cell int32, open bool) {
	fewest := int32(filled)
	for _, count := range p.openOn[:p.straights] {
		fewest = min(fewest, count)
	}
	if fewest == filled {
		return 0, false
	}
	var most int64
	for line, count := range p.openOn[:p.straights] {
		if count != fewest {
			continue
		}
		if best, struck := p.bestOn(int32(line)); struck > most {
			cell, most = best, struck
		}
	}
	return cell, true
}

// bestOn returns the open cell of a line with the most open cells on its
// diagonals, and the sum of that number over the line.
func (p *position) bestOn(line int32) (best int32, sum int64) {
	var most int32
	for _, c := range p.members[line] {
		lines := &p.cells[c].lines
		struck := (p.openOn[lines[2]] + p.openOn[lines[3]]) * int32(p.isOpen[c])
		if sum += int64(struck); struck > most {
			best, most = c, struck
		}
	}
	return best, sum
}
