package generate

import "math/bits"

// random is the SplitMix64 generator of Steele, Lea and Flood. It is spelled
// out here because the problems made from a seed must never change.
type random struct{ state uint64 }

func (r *random) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns a number from 0 to n−1. Its bias, n in 2⁶⁴, is too small to see.
func (r *random) below(n int) int {
	high, _ := bits.Mul64(r.next(), uint64(n))
	return int(high)
}

// A bag holds the numbers that have not been drawn yet, in no order.
type bag []int32

// newBag returns a bag of the numbers 0 to n−1.
func newBag(n int) bag {
	b := make(bag, n)
	for i := range b {
		b[i] = int32(i)
	}
	return b
}

// take removes the number at position i and returns it.
func (b *bag) take(i int) int {
	rest := *b
	number, last := rest[i], len(rest)-1
	rest[i] = rest[last]
	*b = rest[:last]
	return int(number)
}

// draw removes a random number and returns it.
func (b *bag) draw(r *random) int { return b.take(r.below(len(*b))) }
