package count

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A keyWriter names components, so that equal keys mean equal formulas. A key has
// the variables, the clauses that have lost a literal, and each sum with the
// weight that it still needs. A clause with no assigned variable is left out: it
// belongs to the component exactly when its variables do (Thurley, "sharpSAT",
// SAT 2006, leaves out the binary ones).
type keyWriter struct {
	keys   []byte   // a stack, with the keys of the frames
	set    []uint32 // a bit for each variable and then for each constraint; empty between calls
	filled []int32  // the words of set that have a member
}

func newKeyWriter(f *formula) keyWriter {
	words := (len(f.names)+int(f.constraints()))/32 + 1
	return keyWriter{set: make([]uint32, words)}
}

// pushKey adds the key of a waiting component to the stack. Each word of the set that
// has a member is written with its distance from the last, and then the needs of its sums.
func (c *counter) pushKey(part component) {
	vars := int32(len(c.names))
	for _, v := range part.vars {
		c.add(int32(v))
	}
	for _, id := range part.constraints {
		if c.state[id] > 0 {
			c.add(vars + id)
		}
	}
	keys, last, firstSum := c.keys, int32(0), vars+c.clauses()
	slices.Sort(c.filled)
	for _, at := range c.filled {
		word := c.set[at]
		keys = binary.LittleEndian.AppendUint32(binary.AppendUvarint(keys, uint64(at-last)), word)
		c.set[at], last = 0, at
		for ; word != 0 && 32*at+31 >= firstSum; word &= word - 1 {
			if member := 32*at + int32(bits.TrailingZeros32(word)); member >= firstSum {
				keys = binary.AppendUvarint(keys, uint64(c.state[member-vars]))
			}
		}
	}
	c.keys, c.filled = keys, c.filled[:0]
}

func (k *keyWriter) add(member int32) {
	word := &k.set[member>>5]
	if *word == 0 {
		k.filled = append(k.filled, member>>5)
	}
	*word |= 1 << (member & 31)
}
