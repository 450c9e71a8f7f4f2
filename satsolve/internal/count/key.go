package count

import (
	"encoding/binary"
	"math/bits"
)

// A keyWriter names components, so that equal keys mean equal formulas. A key has
// the variables, the clauses that have lost a literal, and each sum with the
// weight that it still needs. A clause with no assigned variable is left out: it
// belongs to the component exactly when its variables do (Thurley, "sharpSAT",
// SAT 2006, leaves out the binary ones).
type keyWriter struct {
	vars        int32
	set         []uint64 // the variables, and after them the constraints; empty between calls
	first, last int32    // the words of set that may have members
	key         []byte
}

func newKeyWriter(f *formula) keyWriter {
	return keyWriter{vars: int32(len(f.names)), set: make([]uint64, (len(f.names)+int(f.constraints()))/64+1)}
}

// of returns the key of the component. It is valid until the next call.
func (k *keyWriter) of(e *engine, part component) []byte {
	k.key = k.key[:0]
	k.first, k.last = int32(len(k.set)), 0
	for _, v := range part.vars {
		k.add(int32(v))
	}
	k.flush(e)
	for _, id := range part.constraints {
		if lits := e.litsOf(id); id >= e.clauses || len(lits) > 2 && e.shortened(lits) {
			k.add(k.vars + id)
		}
	}
	k.flush(e)
	return k.key
}

func (e *engine) shortened(clause []lit) bool {
	for _, l := range clause {
		if e.value[l] == no {
			return true
		}
	}
	return false
}

func (k *keyWriter) add(member int32) {
	k.set[member>>6] |= 1 << (member & 63)
	k.first, k.last = min(k.first, member>>6), max(k.last, member>>6)
}

// flush writes the set in ascending order, as the gaps between its members and then 0, and empties it.
func (k *keyWriter) flush(e *engine) {
	previous := int32(-1)
	for i := k.first; i <= k.last; i++ {
		for word := k.set[i]; word != 0; word &= word - 1 {
			member := i<<6 + int32(bits.TrailingZeros64(word))
			k.key = binary.AppendUvarint(k.key, uint64(member-previous))
			previous = member
			if s := member - k.vars - e.clauses; s >= 0 {
				k.key = binary.AppendUvarint(k.key, uint64(e.missing(&e.sums[s])))
			}
		}
		k.set[i] = 0
	}
	k.key = append(k.key, 0)
	k.first, k.last = int32(len(k.set)), 0
}
