package cdcl

import (
	"errors"
	"iter"

	"github.com/nqsat/nqsat/encode"
)

// A ref is where a clause starts in the arena. 0 is none.
type ref uint32

// The words of a clause, from its ref. Its literals follow them, and then, for
// LRAT only, two words with its number.
const (
	sizeWord   = iota
	flagsWord  // the flags below, and above them the glue
	resumeWord // where the last search for a watch ended
	headerWords
)

const (
	learntFlag   lit = 1 << iota // it follows from the others, so it may go
	garbageFlag                  // the next collection drops it
	vivifiedFlag                 // vivification has tried it
	usedOnce                     // two bits: how many reductions it will outlive
	usedMask     = 3 * usedOnce
	glueShift    = 5
	maxGlue      = 1 << 20
)

// maxWords leaves a ref room below bySum, even if a search takes a while to stop.
const maxWords = 1<<31 - 1<<28

var errTooLarge = errors.New("the solver's clauses are too large: the limit is 7 GiB")

// A database keeps all clauses side by side in one arena, which has no pointers
// for the garbage collector to follow.
type database struct {
	arena        []lit
	idWords      ref
	attached     ref // between calls: the clauses from here on are not watched yet
	firstGarbage ref // or 0
	firstLearnt  ref // none lies before it; or 0
	clause       []lit
}

func (d *database) end() ref { return ref(len(d.arena)) }

func (d *database) size(c ref) int { return int(d.arena[c+sizeWord]) }

func (d *database) lits(c ref) []lit {
	start := int(c) + headerWords
	return d.arena[start : start+int(d.arena[c+sizeWord])]
}

func (d *database) next(c ref) ref { return c + headerWords + ref(d.arena[c+sizeWord]) + d.idWords }

func (d *database) has(c ref, flags lit) bool { return d.arena[c+flagsWord]&flags != 0 }

func (d *database) glue(c ref) int { return int(d.arena[c+flagsWord] >> glueShift) }

// from yields the clauses from first on that are not garbage. It leaves out
// those that are added meanwhile.
func (d *database) from(first ref) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		for c, end := first, d.end(); c < end; c = d.next(c) {
			if !d.has(c, garbageFlag) && !yield(c) {
				return
			}
		}
	}
}

func (d *database) all() iter.Seq[ref] { return d.from(1) }

// discard marks a clause as garbage. It may propagate until the next collection.
func (d *database) discard(c ref) {
	d.arena[c+flagsWord] |= garbageFlag
	if d.firstGarbage == 0 || c < d.firstGarbage {
		d.firstGarbage = c
	}
}

// store copies a clause to the arena, and does not watch it.
func (s *Solver) store(lits []lit, flags lit, id uint64) ref {
	c := s.end()
	if c > maxWords {
		s.broken = errTooLarge
	}
	s.arena = doubled(s.arena, headerWords+len(lits)+int(s.idWords))
	s.arena = append(append(s.arena, lit(len(lits)), flags, 2), lits...)
	if s.idWords > 0 {
		s.arena = append(s.arena, lit(id), lit(id>>32))
	}
	if flags&learntFlag == 0 {
		for _, l := range lits {
			v := &s.variables[l.variable()]
			v.subsumable, v.tried = true, false
		}
	} else if s.firstLearnt == 0 {
		s.firstLearnt = c
	}
	return c
}

// derive stores a clause that follows from the others, by the hints given since
// the last one.
func (s *Solver) derive(lits []lit, flags lit) ref { return s.store(lits, flags, s.logAddition(lits)) }

// replace derives a clause that takes the place of c.
func (s *Solver) replace(c ref, lits []lit) ref {
	flags := s.arena[c+flagsWord]&(1<<glueShift-1) | lit(min(s.glue(c), max(len(lits), 1)-1))<<glueShift
	s.discard(c)
	return s.derive(lits, flags)
}

// AddClause requires one of the literals to be true. They may repeat or oppose
// each other. In LRAT, the ith call adds clause i.
func (s *Solver) AddClause(lits []encode.Lit) {
	id := s.nextGivenID()
	clause, tautology := s.clause[:0], false
	for _, given := range lits {
		if l := s.imported(given); !s.marks[l] {
			tautology = tautology || s.marks[l.not()]
			s.marks[l], clause = true, append(clause, l)
		}
	}
	s.setMarks(clause, false)
	if s.clause = clause; !tautology && s.broken == nil {
		s.store(clause, 0, id)
	}
}
