package proofcheck

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLemmasActAsAMap(t *testing.T) {
	random, got, want := rand.New(rand.NewPCG(1, 2)), newLemmas(), map[int64][]literal{}
	for i := range 20_000 {
		id := 1 + random.Int64N(3*slots)
		clause, present := got.get(id)
		if wanted, isWanted := want[id]; present != isWanted || !slices.Equal(clause, wanted) {
			t.Fatalf("clause %d is %v, want %v", id, clause, wanted)
		}
		if present || i%3 == 0 {
			got.remove(id)
			delete(want, id)
			continue
		}
		want[id] = slices.Repeat([]literal{literal(i)}, []int{0, 1, 5, longestSpare + 1}[random.IntN(4)])
		got.put(id, want[id])
	}
	if ids := slices.Sorted(got.all); !slices.Equal(ids, slices.Sorted(maps.Keys(want))) || got.count != len(want) {
		t.Errorf("holds %v and counts %d, want %d clauses", ids, got.count, len(want))
	}
}
