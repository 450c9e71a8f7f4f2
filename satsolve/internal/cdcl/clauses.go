package cdcl

import (
	"fmt"
	"iter"
	"math/bits"

	"github.com/nqsat/nqsat/board"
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

// maxWords bounds the clauses, the watches and the constraints, each by itself. It
// leaves a ref room below bySum, even if a search takes a while to stop. A 32-bit
// program would run out of addresses long before.
const maxWords = 1 << (26 + 4*(bits.UintSize/64))

// fits reports whether so many words may be kept. If not, every call fails from now on.
func (s *Solver) fits(words int) bool {
	if words > s.maxWords && s.broken == nil {
		const wordsPerMiB = 1 << 18
		s.breakDown(fmt.Errorf("the formula is %w for the solver: the limit is %d MiB of clauses",
			board.ErrTooLarge, s.maxWords/wordsPerMiB))
	}
	return s.broken == nil
}

// A database keeps all clauses side by side in one arena, which has no pointers
// for the garbage collector to follow.
type database struct {
	arena        []lit
	idWords      ref
	words        int // in the arena, less the numbers, so that a proof does not change the search
	maxWords     int
	attached     ref // between calls: the clauses from here on are not watched yet; 0 if none is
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

// scan is like all, but it counts ticks, and ends early if the call must end.
func (s *Solver) scan() iter.Seq[ref] {
	return func(yield func(ref) bool) {
		for c, end, n := ref(1), s.end(), uint64(0); c < end && !s.stopped(); c, n = s.next(c), n+1 {
			s.ticks += n & 1
			if !s.has(c, garbageFlag) && !yield(c) {
				return
			}
		}
	}
}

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
	s.fits(len(s.arena) + len(lits))
	s.words += headerWords + len(lits)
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
	if !s.fits(len(s.arena) + len(lits)) {
		return
	}
	clause, tautology := s.clause[:0], false
	for _, given := range lits {
		if l := s.imported(given); !s.marks[l] {
			tautology = tautology || s.marks[l.not()]
			s.marks[l], clause = true, append(clause, l)
		}
	}
	s.setMarks(clause, false)
	if s.clause = clause; !tautology {
		s.store(clause, 0, id)
	}
}
