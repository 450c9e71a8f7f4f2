package encode

import (
	"maps"
	"slices"
)

// weightedTotalizer is a totalizer whose nodes have a variable for each sum that
// their literals can reach. Sorting puts equal weights together, where they
// have few sums.
//
// Joshi, Martins and Manquinho, "Generalized Totalizer Encoding for
// Pseudo-Boolean Constraints", CP 2015.
func weightedTotalizer(out *sink, terms []term, bound int64) {
	var count func(some []term) sums
	count = func(some []term) sums {
		if len(some) == 1 {
			return sums{[]int64{0, some[0].Weight}, unaryOf(some[0].Lit)}
		}
		half := len(some) / 2
		return addSums(out, count(some[:half]), count(some[half:]), bound, len(some) == len(terms))
	}
	count(heaviestFirst(terms))
}

// sums is a node: atLeast(i) says that its literals reach values[i]. The values
// ascend from 0.
type sums struct {
	values []int64
	unary
}

// addSums returns a + b, and forbids it to pass the bound. The root needs no variables.
func addSums(out *sink, a, b sums, bound int64, isRoot bool) sums {
	const stepsPerValue = 16 // a new value costs far more than a pair
	if out.steps -= int64(len(a.values)) * int64(len(b.values)); out.steps < 0 {
		return sums{}
	}
	places := map[int64]int{}
	for _, x := range a.values {
		for _, y := range b.values {
			if _, known := places[x+y]; !known && !isRoot && x+y <= bound {
				places[x+y] = 0
				out.steps -= stepsPerValue
			}
		}
		if out.steps < 0 {
			return sums{}
		}
	}
	sum := sums{values: slices.Sorted(maps.Keys(places))}
	for i, value := range sum.values {
		places[value] = i
	}
	sum.unary = out.newUnary(1, max(len(sum.values)-1, 0))
	for i, x := range a.values {
		for j, y := range b.values {
			if x+y > bound {
				out.clause(-a.atLeast(i), -b.atLeast(j))
			} else if !isRoot {
				place := places[x+y]
				out.define(-a.atLeast(i), -b.atLeast(j), sum.atLeast(place))
				if out.oneToOne {
					out.define(a.atLeast(i+1), b.atLeast(j+1), -sum.atLeast(place+1))
				}
			}
		}
	}
	for i := 1; out.oneToOne && i < sum.top; i++ {
		out.define(-sum.atLeast(i+1), sum.atLeast(i))
	}
	return sum
}
