package cdcl

import "math"

// Learnt clauses slow propagation down, so most must go. They fall into three
// tiers by their glue. The first stays, the second stays while conflicts use it
// now and then, and the third must be used between any two reductions.
const (
	firstTier  = 2
	secondTier = 7
)

type reducer struct {
	reductions uint64
	last       uint64 // in conflicts
	interval   uint64 // beyond the first
}

func lifeFor(glue int) lit {
	if glue <= secondTier {
		return 2 * usedOnce
	}
	return usedOnce
}

// noteUse renews the life of a clause in a conflict, and lowers its glue if it can.
func (s *Solver) noteUse(c ref) {
	flags := s.arena[c+flagsWord]
	if flags&learntFlag == 0 {
		return
	}
	glue := s.glue(c)
	if glue > firstTier {
		glue = s.countLevels(s.lits(c), glue+1) - 1
	}
	s.arena[c+flagsWord] = flags&(usedOnce-1) | lifeFor(glue) | lit(glue)<<glueShift
}

func (s *Solver) reduceIsDue() bool {
	return s.conflicts >= s.reducer.last+s.pace.reduce+s.reducer.interval
}

// reduce drops the worse three quarters of the clauses whose life has run out.
func (s *Solver) reduce() {
	r := &s.reducer
	r.reductions++
	r.last, r.interval = s.conflicts, uint64(float64(s.pace.reduce)*(math.Sqrt(float64(r.reductions))-1))
	if s.firstLearnt == 0 {
		return
	}
	keys := s.sorter.keys[:0]
	for c := range s.from(s.firstLearnt) {
		switch {
		case !s.has(c, learntFlag) || s.size(c) == 2 || s.glue(c) <= firstTier:
		case s.has(c, usedMask):
			s.arena[c+flagsWord] -= usedOnce
		case s.asReason(c) == nil:
			badness := uint32(min(s.glue(c), 1<<12-1)<<12 | min(s.size(c), 1<<12-1))
			keys = append(keys, pair(1<<24-badness, uint32(c)))
		}
	}
	for _, key := range s.sorter.sort(keys)[:len(keys)-len(keys)/4] {
		s.discard(ref(key))
	}
	s.collect()
}
