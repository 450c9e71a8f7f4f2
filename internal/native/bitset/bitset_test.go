package bitset

import (
	"slices"
	"testing"
)

func TestASetHoldsWhatWasAdded(t *testing.T) {
	s, want := New(129), []int{0, 63, 64, 100, 128}
	for _, i := range append(want, 64) {
		s.Add(i)
	}
	if got := slices.Collect(s.All()); !slices.Equal(got, want) || s.Count() != len(want) {
		t.Errorf("got %v, and a count of %d", got, s.Count())
	}
	for i := range 129 {
		if s.Has(i) != slices.Contains(want, i) {
			t.Errorf("Has(%d) is %t", i, s.Has(i))
		}
	}
}
