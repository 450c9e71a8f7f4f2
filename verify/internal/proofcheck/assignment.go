package proofcheck

// A literal is 2v or, negated, 2v+1, where v counts variables from 1 in the
// order of their first use. So a huge variable costs no more than a small one.
type literal uint32

func (l literal) not() literal { return l ^ 1 }

const (
	isFalse int8 = iota - 1
	isOpen
	isTrue
)

// An assignment names the variables and holds their values.
type assignment struct {
	value []int8    // by literal
	trail []literal // the true literals, oldest first

	small  []literal         // by the file's variable; 0 before its first use
	large  map[int32]literal // the same, for those that were beyond small
	inUse  []bool            // by literal: whether it is in clause
	clause []literal         // the last one translated
}

func newAssignment() assignment {
	return assignment{value: make([]int8, 2), inUse: make([]bool, 2), large: map[int32]literal{}}
}

// translate sets a.clause to the given one, in the same order but with no
// literal twice.
func (a *assignment) translate(numbers []int32) {
	for _, l := range a.clause {
		a.inUse[l] = false
	}
	a.clause = a.clause[:0]
	for _, number := range numbers {
		l := a.positive(max(number, -number))
		if number < 0 {
			l = l.not()
		}
		if !a.inUse[l] {
			a.inUse[l] = true
			a.clause = append(a.clause, l)
		}
	}
}

func (a *assignment) positive(variable int32) literal {
	if int(variable) < len(a.small) && a.small[variable] != 0 {
		return a.small[variable]
	}
	l, known := a.large[variable]
	if !known {
		l = literal(len(a.value))
		a.value = append(a.value, isOpen, isOpen)
		a.inUse = append(a.inUse, false, false)
	}
	const alwaysSmall = 1 << 20
	if int(variable) >= max(alwaysSmall, 2*len(a.value)) {
		a.large[variable] = l
		return l
	}
	for len(a.small) <= int(variable) {
		a.small = append(a.small, 0)
	}
	a.small[variable] = l
	return l
}

func (a *assignment) assign(l literal) {
	a.value[l], a.value[l.not()] = isTrue, isFalse
	a.trail = append(a.trail, l)
}

// undo keeps only so many literals of the trail.
func (a *assignment) undo(length int) {
	value := a.value
	for _, l := range a.trail[length:] {
		value[l], value[l.not()] = isOpen, isOpen
	}
	a.trail = a.trail[:length]
}

// falsify makes the literals of a clause false, but for one. It reports a
// conflict if one of them is true. No literal is 0.
func (a *assignment) falsify(clause []literal, except literal) (conflict bool) {
	for _, l := range clause {
		switch {
		case l == except:
		case a.value[l] == isTrue:
			return true
		case a.value[l] == isOpen:
			a.assign(l.not())
		}
	}
	return false
}
