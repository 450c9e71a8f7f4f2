package encode

import (
	"math/bits"
	"slices"
)

// adder sums the weights in binary, with full and half adders, and compares the
// sum's bits with the bound's. Its size is linear in the bits of the weights. It
// is always one-to-one.
//
// Eén and Sörensson, "Translating Pseudo-Boolean Constraints into SAT", JSAT 2,
// 2006.
func adder(out *sink, terms []term, bound int64) {
	var sum [63]Lit
	var carries []Lit
	for place := range sum {
		queue := carries
		carries = nil
		for _, t := range terms {
			if t.Weight>>place&1 == 1 {
				queue = append(queue, t.Lit)
			}
		}
		for len(queue) > 1 {
			inputs := queue[:min(len(queue), 3)]
			bit, carry := addBits(out, inputs)
			queue, carries = append(queue[len(inputs):], bit), append(carries, carry)
		}
		if sum[place] = never; len(queue) == 1 {
			sum[place] = queue[0]
		}
	}
	// The sum is greater if it has a 1 for a 0 of the bound, and all the bound's higher 1s.
	var higher []Lit
	for place := len(sum) - 1; place >= 0; place-- {
		clause := higher
		if !slices.Contains(clause, -sum[place]) { // one input may be several bits
			clause = append(clause, -sum[place])
		}
		if bound>>place&1 == 1 {
			higher = clause
		} else {
			out.clause(clause...)
		}
	}
}

// addBits returns the two bits of the sum of two or three inputs.
func addBits(out *sink, inputs []Lit) (bit, carry Lit) {
	bit, carry = out.newVar(), out.newVar()
	x := [3]Lit{never, never, never}
	copy(x[:], inputs)
	for row := range uint(8) { // of the truth table
		sign := func(i uint) Lit { return 1 - 2*Lit(i&1) }
		out.define(sign(row)*x[0], sign(row>>1)*x[1], sign(row>>2)*x[2], -sign(uint(bits.OnesCount(row)))*bit)
	}
	for i, a := range x {
		for _, b := range x[:i] {
			out.define(-a, -b, carry)
			if len(inputs) == 3 || a == never {
				out.define(a, b, -carry)
			}
		}
	}
	return bit, carry
}
