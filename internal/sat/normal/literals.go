package normal

import (
	"cmp"
	"slices"
)

// A Lit is a variable, numbered from 1, or its negation.
type Lit interface{ ~int32 }

func varOf[L Lit](l L) L { return max(l, -l) }

// AppendNegated appends the negation of each literal.
func AppendNegated[L Lit](to, lits []L) []L {
	for _, l := range lits {
		to = append(to, -l)
	}
	return to
}

// SortByVar sorts the literals in place, and returns them.
func SortByVar[L Lit](lits []L) []L {
	slices.SortFunc(lits, func(a, b L) int { return cmp.Compare(varOf(a), varOf(b)) })
	return lits
}

// RepeatsVar reports whether literals that are sorted by variable name one twice.
func RepeatsVar[L Lit](sorted []L) bool { return !ascends(sorted) }

func ascends[L Lit](lits []L) bool {
	for i := 1; i < len(lits); i++ {
		if varOf(lits[i]) <= varOf(lits[i-1]) {
			return false
		}
	}
	return true
}
