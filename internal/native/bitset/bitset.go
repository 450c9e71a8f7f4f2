// Package bitset is the native side's set of small numbers, a bit each. The SAT
// side has its own, so that each side can check the other.
package bitset

import (
	"iter"
	"math/bits"
)

// A Set holds numbers below the size that it was made with.
type Set []uint64

// New returns an empty set for the numbers below size.
func New(size int) Set { return make(Set, (size+63)/64) }

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Add puts i in the set.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Count returns how many numbers the set holds.
func (s Set) Count() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// All yields the numbers in rising order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*w + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
