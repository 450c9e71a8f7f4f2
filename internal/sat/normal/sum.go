package normal

import "slices"

// A Term adds its weight to a sum when its literal is true.
type Term[L Lit] struct {
	Weight int64
	Lit    L
}

// A Sum says Min ≤ Σ Terms ≤ Max, unless one of some literals is true. The
// weights are positive, no variable occurs twice, and 0 ≤ Min ≤ Total and
// −1 ≤ Max ≤ Total.
type Sum[L Lit] struct {
	Terms           []Term[L]
	Total, Min, Max int64
	Unless          []L
}

// SumOf returns the sum that says what c says.
func SumOf[L Lit](c Constraint[L]) Sum[L] {
	unless := slices.Compact(SortByVar(AppendNegated(nil, c.If)))
	if RepeatsVar(unless) {
		return Sum[L]{}
	}
	terms, constant := Merge(Part[L]{Lits: c.Lits, Weights: c.Weights}.Terms())
	s := Sum[L]{Terms: terms[:0], Unless: unless}
	for _, t := range terms { // the sum matters only where the conditions hold
		if slices.Contains(c.If, t.Lit) {
			constant += t.Weight
		} else if !slices.Contains(c.If, -t.Lit) {
			s.Terms, s.Total = append(s.Terms, t), s.Total+t.Weight
		}
	}
	least, most := max(c.Min, constant), min(c.Max, constant+s.Total)
	if least > most {
		return Sum[L]{Max: -1, Unless: unless}
	}
	s.Min, s.Max = least-constant, most-constant
	return s
}

// Merge rewrites a sum as a constant and terms with positive weights over
// distinct variables. They keep the order in which they first occur, since that
// order can matter much to a solver. It overwrites the terms.
func Merge[L Lit](terms []Term[L]) (merged []Term[L], constant int64) {
	merged = terms[:0]
	var places map[L]int // nil while the variables ascend, and so cannot repeat
	for _, t := range terms {
		if t.Lit < 0 { // w·¬x is w − w·x
			constant += t.Weight
			t = Term[L]{-t.Weight, -t.Lit}
		}
		if places == nil && len(merged) > 0 && t.Lit <= merged[len(merged)-1].Lit {
			places = make(map[L]int, len(terms))
			for i, earlier := range merged {
				places[earlier.Lit] = i
			}
		}
		if i, seen := places[t.Lit]; seen {
			merged[i].Weight += t.Weight
			continue
		}
		if places != nil {
			places[t.Lit] = len(merged)
		}
		merged = append(merged, t)
	}
	for i, t := range merged {
		if t.Weight < 0 {
			constant += t.Weight
			merged[i] = Term[L]{-t.Weight, -t.Lit}
		}
	}
	return slices.DeleteFunc(merged, func(t Term[L]) bool { return t.Weight == 0 }), constant
}

// Split returns the literals and the weights of the terms.
func Split[L Lit](terms []Term[L]) (lits []L, weights []int64) {
	lits, weights = make([]L, len(terms)), make([]int64, len(terms))
	for i, t := range terms {
		lits[i], weights[i] = t.Lit, t.Weight
	}
	return lits, weights
}

func negated[L Lit](terms []Term[L]) []Term[L] {
	terms = slices.Clone(terms)
	for i := range terms {
		terms[i].Lit *= -1
	}
	return terms
}
