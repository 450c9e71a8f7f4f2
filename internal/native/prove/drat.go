package prove

import (
	"bufio"
	"io"
	"strconv"
)

const bufferSize = 256 << 10

// A drat writes lemmas as text, without hints.
type drat struct {
	search *search
	out    *bufio.Writer
	held   []byte // a step that deletes each of the search's lemmas, oldest first
	ends   []int  // of the first so many of those steps

	// Deletions wait for the next decision. A checker can then go from one conflict
	// to the next without asking whether it rested on a deleted clause.
	deletions []byte
}

func newDRAT(s *search, w io.Writer) *drat {
	return &drat{search: s, out: bufio.NewWriterSize(w, bufferSize), ends: []int{0}}
}

func (p *drat) branch() {
	_, _ = p.out.Write(p.deletions) // the next write reports a failure
	p.deletions = p.deletions[:0]
}

func (p *drat) add(kept int) error {
	s := p.search
	p.deletions = append(p.deletions, p.held[p.ends[kept]:]...)
	p.held = append(p.held[:p.ends[kept]], "d "...)
	clause := len(p.held)
	for _, i := range s.blamed {
		p.held = append(strconv.AppendInt(p.held, -int64(s.cells[s.queens[i].cell].variable), 10), ' ')
	}
	p.held = append(p.held, "0\n"...)
	p.ends = append(p.ends[:kept+1], len(p.held))
	if _, err := p.out.Write(p.held[clause:]); err != nil || len(s.blamed) > 0 {
		return err
	}
	return p.out.Flush()
}
