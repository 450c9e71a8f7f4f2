package colorsplit

import "slices"

// A lane is up to 8 placements with the same columns: one byte of a dense slab.
type lane struct {
	diagonals [laneBits]uint64 // all ones where there is no placement
	choice    uint16
	class     class
}

// byClass is some placements with the same columns.
type byClass [classes][]placement

// fitting returns the number of placements that may go into a lane of a class.
func (b *byClass) fitting(laneClass class) (count int) {
	for c := range class(classes) {
		if c&laneClass == laneClass {
			count += len(b[c])
		}
	}
	return count
}

// takeLane removes the placements of a lane. It has the highest class that leaves
// one lane fewer to fill. Of 11 placements, say, 3 must go: if 3 use both diagonals,
// they make a lane of class 0b11, which about three probes in four can skip.
func (b *byClass) takeLane(choice uint16) lane {
	l, least := lane{choice: choice, class: classes - 1}, (b.fitting(0)-1)%laneBits+1
	for b.fitting(l.class) < least {
		l.class--
	}
	room := l.diagonals[:]
	for c := range class(classes) { // those that fit any lane go last
		for c&l.class == l.class && len(b[c]) > 0 && len(room) > 0 {
			room[0] = b[c][0].diagonals
			room, b[c] = room[1:], b[c][1:]
		}
	}
	for i := range room {
		room[i] = 1<<64 - 1
	}
	return l
}

func (j *joiner) layOutDenseTable(t *table, found []placement, choices int, c colour) {
	found, bounds := j.sortByClass(found, choices, c)
	j.lanes = j.lanes[:0]
	for choice := range choices {
		var rest byClass
		for c, bin := range binOf {
			at := choice*classes + int(bin)
			rest[c] = found[bounds[at]:bounds[at+1]]
		}
		for rest.fitting(0) > 0 {
			j.lanes = append(j.lanes, rest.takeLane(uint16(choice)))
		}
	}
	// In this order, a slab on the border of two classes keeps the most bits.
	slabClass := class(classes - 1)
	for _, laneClass := range [classes]class{0b01, 0b11, 0b10, 0b00} {
		for i := range j.lanes {
			l := &j.lanes[i]
			if l.class != laneClass {
				continue
			}
			for bit, diagonals := range &l.diagonals {
				j.draft.put(len(t.choices)%lanes*laneBits+bit, diagonals)
			}
			t.choices, slabClass = append(t.choices, l.choice), slabClass&laneClass
			if len(t.choices)%lanes == 0 || len(t.choices) == len(j.lanes) {
				t.add(&j.draft)
				t.least = append(t.least, slices.Min(t.choices[len(t.least)*lanes:]))
				t.classes, slabClass = append(t.classes, slabClass), classes-1
			}
		}
	}
}
