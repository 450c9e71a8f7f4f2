package proofio

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
)

// The step is longer than a window, and its numbers have every size and sign.
func TestBinaryNumbersOfEverySize(t *testing.T) {
	random, proof := rand.New(rand.NewPCG(1, 2)), []byte{'a', 2}
	appendSome := func(bits int) (numbers []int64) {
		for range 40_000 {
			size, sign := 1+random.Int64N(1<<random.IntN(bits)), random.Int64N(2)
			numbers, proof = append(numbers, size*(1-2*sign)), binary.AppendUvarint(proof, uint64(2*size+sign))
		}
		proof = append(proof, 0)
		return numbers
	}
	literals, hints := appendSome(31), appendSome(40)
	r := Reader{binary: newVarints(bytes.NewReader(proof)), LRAT: true}
	step, err := r.Next()
	isSame := func(got int32, want int64) bool { return int64(got) == want }
	if err != nil || !slices.EqualFunc(step.Literals, literals, isSame) || !slices.Equal(step.Hints, hints) {
		t.Errorf("read other numbers, or failed: %v", err)
	}
}
