package prove

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// MaxHintedCells is the most open cells for a proof with hints, which takes a table
// of all pairs of them.
const MaxHintedCells = 2048

// deletedAtOnce spares the checker a step for each deletion.
const deletedAtOnce = 64

// An lrat writes lemmas in binary, with hints. For each line of the analysis, oldest
// first, those are the clauses that close its cells, and then the clause of the line.
//
// It looks the numbers of the clauses up in the CNF. If one is missing there, the
// checker rejects the proof.
type lrat struct {
	search *search
	out    io.Writer
	steps  []byte // yet to be written

	ofPair []uint32 // by two cells: the clause that forbids both
	ofLine []uint64 // by row or column: the clause that asks for a queen

	last    uint64   // the highest number so far
	held    []uint64 // the numbers of the search's lemmas
	dropped []uint64 // and of those yet to be deleted
}

func newLRAT(s *search, cnf *encode.CNF, w io.Writer) *lrat {
	p := &lrat{search: s, out: w, ofPair: make([]uint32, len(s.cells)*len(s.cells))}
	vars, _ := cnf.Size()
	cellOf := make([]int, vars+1)
	for i, c := range s.cells {
		cellOf[c.variable] = i
	}
	// A line is known by its least and greatest cell.
	byEnds := map[[2]int]uint64{}
	for clause := range cnf.Clauses() {
		switch p.last++; {
		case len(clause) == 0:
			byEnds[[2]int{none, none}] = p.last
		case clause[0] > 0:
			byEnds[[2]int{cellOf[slices.Min(clause)], cellOf[slices.Max(clause)]}] = p.last
		case len(clause) == 2:
			a, b := cellOf[clause[0].Var()], cellOf[clause[1].Var()]
			p.ofPair[a*len(s.cells)+b], p.ofPair[b*len(s.cells)+a] = uint32(p.last), uint32(p.last)
		}
	}
	for _, members := range s.members[:s.straights] {
		ends := [2]int{none, none}
		if len(members) > 0 {
			ends = [2]int{int(members[0]), int(members[len(members)-1])}
		}
		p.ofLine = append(p.ofLine, byEnds[ends])
	}
	return p
}

func (p *lrat) branch() {}

func (p *lrat) add(kept int) error {
	s := p.search
	p.last++
	steps := appendNumber(append(p.steps, 'a'), p.last)
	for _, i := range s.blamed {
		steps = binary.AppendUvarint(steps, 2*uint64(s.cells[s.queens[i].cell].variable)+1) // negated
	}
	steps = append(steps, 0)
	for _, q := range slices.Backward(s.replaced) {
		steps = p.appendHints(steps, q)
	}
	p.steps = appendNumber(steps, 0)

	p.dropped = append(p.dropped, p.held[kept:]...)
	p.held = append(p.held[:kept], p.last)
	if len(p.dropped) >= deletedAtOnce {
		p.steps = append(p.steps, 'd')
		for _, id := range p.dropped {
			p.steps = appendNumber(p.steps, id)
		}
		p.steps, p.dropped = append(p.steps, 0), p.dropped[:0]
	}
	if len(p.steps) < bufferSize && len(s.blamed) > 0 {
		return nil
	}
	_, err := p.out.Write(p.steps)
	p.steps = p.steps[:0]
	return err
}

// appendHints appends the clauses that force a queen.
func (p *lrat) appendHints(steps []byte, q queen) []byte {
	s := p.search
	whys, queens, ofPair, cells := s.why, s.queens, p.ofPair, len(s.cells)
	for _, c := range s.members[q.forcedBy] {
		switch why := whys[c]; {
		case c == q.cell:
		case why < 0:
			steps = appendNumber(steps, p.held[^why])
		default:
			steps = appendNumber(steps, uint64(ofPair[int(queens[why].cell)*cells+int(c)]))
		}
	}
	return appendNumber(steps, p.ofLine[q.forcedBy])
}

// appendNumber appends a positive number, whose sign bit is the lowest.
func appendNumber(steps []byte, number uint64) []byte {
	if 1<<6 <= number && number < 1<<13 { // two bytes, as most have
		return append(steps, byte(2*number)|0x80, byte(number>>6))
	}
	return binary.AppendUvarint(steps, 2*number)
}
