package cli

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/nqsat/nqsat/board"
)

// A solutionSet notices repeats in a stream. It keeps 128 bits of each
// solution's hash, so its memory does not grow with the side of the board.
type solutionSet struct {
	places map[[16]byte]int
	packed []byte
}

func newSolutionSet() *solutionSet { return &solutionSet{places: map[[16]byte]int{}} }

// add records a solution with its place, or returns where it was seen before.
func (set *solutionSet) add(s board.Solution, place int) (earlier int, repeated bool) {
	set.packed = set.packed[:0]
	for _, col := range s {
		set.packed = binary.AppendUvarint(set.packed, uint64(col))
	}
	sum := sha256.Sum256(set.packed)
	key := [16]byte(sum[:])
	if earlier, repeated = set.places[key]; !repeated {
		set.places[key] = place
	}
	return earlier, repeated
}
