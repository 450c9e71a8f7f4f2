// Package encode states problems as Boolean constraints and turns them into CNF.
//
// A [Formula] holds clauses, cardinality and linear constraints, and an
// objective, over any literals. The constraints stay whole until [Formula.CNF]
// or [Formula.Write] expands them by an [Encoding], one clause at a time.
// [Read] reads a formula from a file. [Queens] and [Presolve] build the formula
// of an N-queens problem. Package satsolve solves formulas.
package encode

import (
	"fmt"
	"slices"
	"sync"

	"github.com/nqsat/nqsat/internal/sat/normal"
)

// A Lit is a variable, numbered from 1, or its negation: -x means "not x".
type Lit int32

// Var returns the literal's variable.
func (l Lit) Var() Lit { return max(l, -l) }

// A Formula is a conjunction of constraints. The zero value has no variables
// and no constraints. Reading a formula is safe for concurrent use; adding to
// it is not. To copy one, use [Formula.Clone].
type Formula struct {
	_ [0]sync.Mutex // makes go vet report a copy, which would share the storage

	vars        int
	lits        []Lit // of all constraints, end to end
	constraints []constraint
	sums        []sum
	conditions  []Lit // of the calls of If that are under way
	objective   objective
	soft        []Term // those of the objective's terms that are soft clauses
	description description
	err         error
}

// A kind says how a constraint is stored.
type kind uint8

const (
	kindClause     kind = iota // over distinct variables
	kindAtMostOne              // of two or more distinct variables
	kindExactlyOne             // likewise
	kindSum                    // anything else, as it was stated
)

type constraint struct {
	kind kind
	sum  int32 // for kindSum, its index in Formula.sums
	end  int   // where its literals end in Formula.lits
}

// Clone returns a formula with the same variables, constraints and objective.
// What is added to one of the two is not added to the other.
func (f *Formula) Clone() *Formula {
	clone := f.clone()
	return &clone
}

// clone shares what is stored so far, which never changes.
func (f *Formula) clone() Formula {
	objective := f.objective
	objective.terms = slices.Clip(objective.terms)
	return Formula{
		vars: f.vars, lits: slices.Clip(f.lits), constraints: slices.Clip(f.constraints),
		sums: slices.Clip(f.sums), objective: objective, soft: slices.Clip(f.soft),
		description: f.description.clone(), err: f.err,
	}
}

// Len returns the number of constraints that [Formula.Stated] yields.
func (f *Formula) Len() int { return len(f.constraints) }

// NewVar returns a new variable.
func (f *Formula) NewVar() Lit {
	f.vars++
	return Lit(f.vars)
}

// Vars returns the number of variables. An encoding numbers its auxiliary
// variables after them.
func (f *Formula) Vars() int { return f.vars }

// Err reports the first literal that was used without coming from NewVar, or
// the first sum that could overflow. Such a formula cannot be written or solved.
func (f *Formula) Err() error { return f.err }

// Clause requires at least one of the literals to be true. With none, the
// formula is unsatisfiable.
func (f *Formula) Clause(lits ...Lit) { f.clause(f.conditions, lits) }

func (f *Formula) clause(conditions, lits []Lit) {
	if !f.owns(lits) {
		return
	}
	lits = slices.Compact(normal.SortByVar(append(normal.AppendNegated(make([]Lit, 0, 16), conditions), lits...)))
	if !normal.RepeatsVar(lits) { // a clause with both x and -x always holds
		f.add(kindClause, lits)
	}
}

// AtMostOne requires at most one of the literals to be true. A literal listed
// twice counts twice, and so must be false.
func (f *Formula) AtMostOne(lits ...Lit) { f.AtMost(1, lits...) }

// ExactlyOne requires exactly one of the literals to be true. A literal listed
// twice counts twice, and so must be false.
func (f *Formula) ExactlyOne(lits ...Lit) { f.Exactly(1, lits...) }

// If calls add, and makes the constraints that it adds to f hold only if the
// condition is true. Calls may nest. [Formula.And], [Formula.Or] and
// [Formula.Minimize] are not affected.
func (f *Formula) If(condition Lit, add func()) {
	outer := f.conditions
	defer func() { f.conditions = outer }()
	if f.owns([]Lit{condition}) {
		f.conditions = append(slices.Clip(outer), condition)
	}
	add()
}

// Or returns a new variable that is true exactly when one of the literals is.
func (f *Formula) Or(lits ...Lit) Lit { return f.gate(+1, lits) }

// And returns a new variable that is true exactly when all the literals are.
func (f *Formula) And(lits ...Lit) Lit { return f.gate(-1, normal.AppendNegated(nil, lits)) }

// gate returns a new variable y, with sign·y equivalent to the OR of the inputs.
func (f *Formula) gate(sign Lit, inputs []Lit) Lit {
	f.owns(inputs) // before y exists
	y := f.NewVar()
	for _, x := range inputs {
		f.clause(nil, []Lit{-x, sign * y})
	}
	f.clause([]Lit{sign * y}, inputs)
	return y
}

// add stores a clause or a group, over distinct variables.
func (f *Formula) add(k kind, lits []Lit) {
	switch k {
	case kindAtMostOne:
		if len(lits) < 2 {
			return
		}
	case kindExactlyOne:
		if len(lits) < 2 {
			k = kindClause
		}
	case kindClause, kindSum:
	}
	f.lits = append(f.lits, lits...)
	f.constraints = append(f.constraints, constraint{k, int32(len(f.sums)), len(f.lits)})
}

func (f *Formula) owns(lits []Lit) bool {
	for _, l := range lits {
		if v := int(l.Var()); f.err == nil && (v < 1 || v > f.vars) {
			f.err = fmt.Errorf("literal %d is not one of the formula's %d variables", l, f.vars)
		}
	}
	return f.err == nil
}
