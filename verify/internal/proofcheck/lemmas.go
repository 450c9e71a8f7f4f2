package proofcheck

import "slices"

// lemmas holds the clauses that a proof has added, by their positive numbers. Most
// are used and deleted soon, so the latest have slots, whose memory serves again.
type lemmas struct {
	latest  [slots]lemma // by number, modulo slots
	older   map[int64][]literal
	count   int
	highest int64 // no higher number was ever put
}

const (
	slots        = 256
	longestSpare = 1 << 10 // the literals that a slot keeps room for
)

type lemma struct {
	id     int64 // 0 in a free slot
	clause []literal
}

func newLemmas() *lemmas { return &lemmas{older: map[int64][]literal{}} }

func (l *lemmas) slot(id int64) *lemma { return &l.latest[uint64(id)%slots] }

// get returns a clause, which is valid until the next put.
func (l *lemmas) get(id int64) (clause []literal, present bool) {
	if slot := l.slot(id); slot.id == id {
		return slot.clause, true
	} else if id > l.highest {
		return nil, false
	}
	clause, present = l.older[id]
	return clause, present
}

// put copies a clause, whose number is not in use.
func (l *lemmas) put(id int64, clause []literal) {
	slot := l.slot(id)
	if slot.id != 0 {
		l.older[slot.id] = slices.Clone(slot.clause)
	}
	if cap(slot.clause) > longestSpare {
		slot.clause = nil
	}
	slot.id, slot.clause = id, append(slot.clause[:0], clause...)
	l.count, l.highest = l.count+1, max(l.highest, id)
}

func (l *lemmas) remove(id int64) {
	if slot := l.slot(id); slot.id == id {
		slot.id = 0
		l.count--
	} else if _, present := l.older[id]; present {
		delete(l.older, id)
		l.count--
	}
}

// all yields the numbers in use.
func (l *lemmas) all(yield func(int64) bool) {
	for i := range l.latest {
		if id := l.latest[i].id; id != 0 && !yield(id) {
			return
		}
	}
	for id := range l.older {
		if !yield(id) {
			return
		}
	}
}
