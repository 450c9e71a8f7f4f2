package prove

import "slices"

// An analysis finds the queens to blame for a conflict. It blames those that closed the
// empty line. Then it replaces each forced queen by those that closed the rest of her
// line, the latest first, so that the last one left is a decision.
type analysis struct {
	// keepsForced ends the replacing at that decision. The lemma then needs few hints,
	// since the queens before her are assumed and not derived again.
	keepsForced bool

	blamed   []int32 // queens by index, oldest first
	replaced []queen // latest first, after the empty line with none for its cell
	isBlamed []uint8 // by queen: 1 or 0, and all 0 between analyses
}

func (s *search) analyze() {
	s.replaced = s.replaced[:0]
	s.replace(queen{none, s.empty})
	end := 0 // of the queens that stay blamed
	for i := len(s.queens) - 1; i >= 0; i-- {
		if s.isBlamed[i] == 0 {
			continue
		}
		if q := s.queens[i]; q.forcedBy != none {
			s.replace(q)
			s.isBlamed[i] = 0
		} else if end = max(end, i+1); s.keepsForced {
			break
		}
	}
	blamed, count := slices.Grow(s.blamed[:0], end)[:end], 0
	for i, isBlamed := range s.isBlamed[:end] {
		blamed[count] = int32(i)
		count += int(isBlamed)
		s.isBlamed[i] = 0
	}
	s.blamed = blamed[:count]
}

// replace blames the queens that closed the cells of q's line, and so q too.
func (s *search) replace(q queen) {
	s.replaced = append(s.replaced, q)
	isBlamed := s.isBlamed
	for _, c := range s.members[q.forcedBy] {
		why := s.why[c]
		if why >= 0 {
			isBlamed[why] = 1
			continue
		}
		l := s.lemmas[^why]
		for _, i := range s.forbidden[l.start:l.end] {
			isBlamed[i] = 1
		}
	}
}
