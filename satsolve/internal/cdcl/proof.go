package cdcl

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// A proof lists the clauses that the solver derives and drops. Each derived
// clause follows by unit propagation. LRAT numbers the clauses, and says which of
// them propagate, in order: see hints.go.
type proof struct {
	to     io.Writer
	buffer []byte
	lrat   bool

	given, allGiven uint64
	lastID          uint64
	hints           []byte   // for the next addition, as they are written
	units           []uint64 // by variable: the number of its unit clause
	logged          int      // so much of the root has its unit clauses
	stack           []uint32
}

var errTooManyClauses = errors.New("more clauses were added than the proof's numbering allows for")

func newProof(o Options) *proof {
	return &proof{to: o.Proof, lrat: o.Hints, allGiven: uint64(o.GivenClauses), lastID: uint64(o.GivenClauses)}
}

func (s *Solver) nextGivenID() uint64 {
	p := s.proof
	if p == nil {
		return 0
	}
	if p.given++; p.lrat && p.given > p.allGiven {
		s.breakDown(errTooManyClauses)
	}
	return p.given
}

// logAddition returns the clause's number. The proof ends with the empty clause.
func (s *Solver) logAddition(lits []lit) uint64 {
	p := s.proof
	if p == nil || s.refuted {
		return 0
	}
	p.lastID++
	if p.lrat {
		p.buffer = appendID(append(p.buffer, 'a'), p.lastID)
		for _, l := range lits {
			p.buffer = binary.AppendUvarint(p.buffer, 2*uint64(s.variables[l.variable()].external)+uint64(l&1))
		}
		p.buffer, p.hints = append(append(append(p.buffer, 0), p.hints...), 0), p.hints[:0]
	} else {
		s.logAsText(lits)
	}
	s.flushFullProof()
	return p.lastID
}

func appendID(to []byte, id uint64) []byte { return binary.AppendUvarint(to, 2*id) }

func (s *Solver) logAsText(lits []lit) {
	p := s.proof
	for _, l := range lits {
		p.buffer = append(strconv.AppendInt(p.buffer, int64(s.exported(l)), 10), ' ')
	}
	p.buffer = append(p.buffer, "0\n"...)
}

// logDeletions drops the garbage from the proof, which keeps its unit clauses.
func (s *Solver) logDeletions() {
	p := s.proof
	if p == nil || s.refuted {
		return
	}
	for c := s.firstGarbage; c < s.end(); c = s.next(c) {
		switch {
		case !s.has(c, garbageFlag) || s.size(c) < 2:
		case p.lrat:
			p.buffer = append(appendID(append(p.buffer, 'd'), s.id(c)), 0)
		default:
			p.buffer = append(p.buffer, "d "...)
			s.logAsText(s.lits(c))
		}
		s.flushFullProof()
	}
}

// logUnits derives a unit clause for each new literal of the root.
func (s *Solver) logUnits() {
	p := s.proof
	if p == nil || s.refuted {
		return
	}
	for ; p.logged < len(s.trail) && s.levelOf(s.trail[p.logged]) == 0; p.logged++ {
		unit := s.trail[p.logged : p.logged+1]
		v := unit[0].variable()
		c, id := s.info[v].reason.clause, uint64(0)
		if s.size(c) > 1 {
			s.hintConflict(unit, c)
			id = s.logAddition(unit)
		} else if p.lrat {
			id = s.id(c)
		}
		if p.lrat {
			p.units[v] = id
		}
	}
}

func (s *Solver) flushFullProof() {
	if len(s.proof.buffer) >= 1<<16 {
		s.flushProof()
	}
}

func (s *Solver) flushProof() {
	p := s.proof
	if s.broken == nil && len(p.buffer) > 0 {
		if _, err := p.to.Write(p.buffer); err != nil {
			s.breakDown(fmt.Errorf("writing the proof: %w", err))
		}
	}
	p.buffer = p.buffer[:0]
}
