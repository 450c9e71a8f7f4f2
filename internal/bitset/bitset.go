// Package bitset is a set of small numbers, a bit each. It keeps the lines of a
// board of millions within the CPU's cache. The verifier and the native solvers
// have their own, since they check the packages that use this one.
package bitset

// A Set holds numbers from 0 up to the size that it was made with.
type Set []uint64

// New returns an empty set for the numbers below size.
func New(size int) Set { return make(Set, size/64+1) }

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Add puts i in the set.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }
