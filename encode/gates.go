package encode

import (
	"math"
	"slices"
	"strings"
)

// NewVars returns n new variables.
func (f *Formula) NewVars(n int) []Lit {
	vars := make([]Lit, n)
	for i := range vars {
		vars[i] = f.NewVar()
	}
	return vars
}

// True returns a new variable that is true in every model, whatever [Formula.If] is under way.
func (f *Formula) True() Lit { return f.And() }

// Implies requires b to be true if a is.
func (f *Formula) Implies(a, b Lit) { f.Clause(-a, b) }

// Xor returns a new variable that is true exactly when a and b differ. Like
// [Formula.And], it is not affected by [Formula.If].
func (f *Formula) Xor(a, b Lit) Lit {
	f.owns([]Lit{a, b}) // before y exists
	y := f.NewVar()
	for _, lits := range [][]Lit{{-y, a, b}, {-y, -a, -b}, {y, -a, b}, {y, a, -b}} {
		f.clause(nil, lits)
	}
	return y
}

// Reified returns a new variable that is true exactly when the sum of the terms is from
// least to most, as in [Formula.Linear]. Like [Formula.And], it is not affected by
// [Formula.If]. Any other variables that it takes follow from the terms too.
func (f *Formula) Reified(terms []Term, least, most int64) Lit {
	switch {
	case most == math.MaxInt64 && least == math.MinInt64:
		return f.True()
	case most == math.MaxInt64:
		return f.atMostGate(-1, terms, least-1)
	case least == math.MinInt64:
		return f.atMostGate(+1, terms, most)
	}
	return f.And(f.atMostGate(-1, terms, least-1), f.atMostGate(+1, terms, most))
}

// atMostGate returns a new variable y, with sign·y equivalent to "the sum is at most most".
func (f *Formula) atMostGate(sign Lit, terms []Term, most int64) Lit {
	lits, _ := splitTerms(terms)
	f.owns(lits) // before y exists
	outer, y := f.conditions, f.NewVar()
	f.conditions = nil
	f.If(sign*y, func() { f.Linear(terms, math.MinInt64, most) })
	f.If(-sign*y, func() { f.Linear(terms, most+1, math.MaxInt64) })
	f.conditions = outer
	return y
}

// Conditions returns those of the calls of [Formula.If] that are under way, for
// a layer above that states constraints of its own. The slice must not be changed.
func (f *Formula) Conditions() []Lit { return slices.Clip(f.conditions) }

// Projection returns the variables that [Formula.Project] last listed, in ascending
// order, or nil if all tell models apart. The slice must not be changed.
func (f *Formula) Projection() []Lit { return slices.Clip(f.description.projection) }

// NameOf returns what it means that a literal is true: what [Formula.Name] last said of
// its variable, or its name in the file that was read. It is empty if there is no name.
func (f *Formula) NameOf(l Lit) string {
	name, v := "", l.Var()
	if given := f.description.givenNames; v > 0 && int(v) <= len(given) {
		name = given[v-1]
	}
	for _, names := range slices.Backward(f.description.names) {
		if names.first <= v && v <= names.last {
			name = names.name(v)
			break
		}
	}
	if l > 0 || name == "" {
		return name
	}
	if positive, isNegated := strings.CutPrefix(name, "not "); isNegated {
		return positive
	}
	return "not " + name
}
