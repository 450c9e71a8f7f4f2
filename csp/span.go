package csp

import (
	"math"
	"math/bits"
)

// Arithmetic here saturates: ±beyond stands for every number past the limit. A few
// numbers within the limit can be added without overflow.
const (
	limit  = math.MaxInt >> 3
	beyond = limit + 1
)

func fits(a int) bool { return -limit <= a && a <= limit }
func clamp(a int) int { return min(max(a, -beyond), beyond) }
func abs(a int) int   { return max(a, -a) }

// add returns a number that does not fit if a or b does not.
func add(a, b int) int {
	if !fits(a) || !fits(b) {
		return beyond
	}
	return clamp(a + b)
}

func mul(a, b int) int {
	a, b = clamp(a), clamp(b)
	high, low := bits.Mul(uint(abs(a)), uint(abs(b)))
	switch {
	case high == 0 && low <= limit:
		return a * b
	case a < 0 != (b < 0):
		return -beyond
	}
	return beyond
}

func floorDiv(a, b int) int {
	if a%b != 0 && a < 0 != (b < 0) {
		return a/b - 1
	}
	return a / b
}

func ceilDiv(a, b int) int { return -floorDiv(-a, b) }

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return abs(a)
}

// A span holds the numbers from lo to hi. An end that does not fit is open.
type span struct{ lo, hi int }

// between widens a span where it must, so that an end is open only outwards.
func between(lo, hi int) span { return span{min(clamp(lo), limit), max(clamp(hi), -limit)} }

func point(v int) span  { return between(v, v) }
func atMost(v int) span { return between(-beyond, v) }
func nonNegative() span { return span{0, beyond} }

func (s span) isBounded() bool  { return fits(s.lo) && fits(s.hi) }
func (s span) magnitude() int   { return max(-s.lo, s.hi) }
func (s span) negated() span    { return span{-s.hi, -s.lo} }
func (s span) meet(t span) span { return span{max(s.lo, t.lo), min(s.hi, t.hi)} }
func (s span) hull(t span) span { return span{min(s.lo, t.lo), max(s.hi, t.hi)} }

func (s span) plus(t span) span {
	sum := between(s.lo+t.lo, s.hi+t.hi)
	if !fits(s.lo) || !fits(t.lo) {
		sum.lo = -beyond
	}
	if !fits(s.hi) || !fits(t.hi) {
		sum.hi = beyond
	}
	return sum
}

func (s span) minus(t span) span { return s.plus(t.negated()) }

func (s span) times(t span) span {
	a, b, c, d := mul(s.lo, t.lo), mul(s.lo, t.hi), mul(s.hi, t.lo), mul(s.hi, t.hi)
	return between(min(a, b, c, d), max(a, b, c, d))
}
