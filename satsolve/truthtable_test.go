package satsolve_test

import (
	"math"
	"slices"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/satsolve"
)

// A truthTable builds a random formula, and keeps its models by brute force.
type truthTable struct {
	encode.Formula
	models    []satsolve.Model
	objective []encode.Term // without the soft clauses
	soft      []softClause
}

type softClause struct {
	weight int64
	lits   []encode.Lit
}

func newTruthTable(t *rapid.T) *truthTable {
	table := &truthTable{models: []satsolve.Model{nil}}
	for range 8 - rapid.IntRange(0, 7).Draw(t, "below 8 variables") {
		table.addVar()
	}
	for range rapid.IntRange(0, 4).Draw(t, "constraints") {
		table.addConstraint(t)
	}
	return table
}

func (table *truthTable) addVar() {
	v := table.NewVar()
	for _, m := range table.models {
		table.models = append(table.models, append(slices.Clip(m), v))
	}
}

func (table *truthTable) drawLits(t *rapid.T, most int) []encode.Lit {
	lits := make([]encode.Lit, most-rapid.IntRange(0, most).Draw(t, "fewer literals"))
	for i := range lits {
		bits := rapid.Uint64().Draw(t, "literal")*0x9e3779b97f4a7c15 + uint64(i)<<40 // rapid favours small numbers
		lits[i] = encode.Lit(1+bits>>40%uint64(table.Vars())) * encode.Lit(1-2*int(bits>>63))
	}
	return lits
}

func (table *truthTable) drawTerms(t *rapid.T) (terms []encode.Term) {
	weights := rapid.SampledFrom([]*rapid.Generator[int64]{
		rapid.Just[int64](1), rapid.Int64Range(-9, 9), rapid.Int64Range(-1e6, 1e6),
	}).Draw(t, "weights")
	for _, l := range table.drawLits(t, 9) {
		terms = append(terms, encode.Term{Weight: weights.Draw(t, "weight"), Lit: l})
	}
	return terms
}

// addConstraint takes its bounds from the sums of two models, so it is seldom trivial.
func (table *truthTable) addConstraint(t *rapid.T) {
	terms, least, most := table.drawTerms(t), int64(math.MinInt64), int64(math.MaxInt64)
	for _, bound := range []*int64{&least, &most} {
		if len(table.models) > 0 && rapid.IntRange(0, 2).Draw(t, "bounded") < 2 {
			*bound = sum(rapid.SampledFrom(table.models).Draw(t, "bound"), terms)
		}
	}
	add, conditions := func() { table.Linear(terms, least, most) }, table.drawLits(t, 1)
	if len(conditions) > 0 {
		table.If(conditions[0], add)
	} else {
		add()
	}
	table.models = slices.DeleteFunc(table.models, func(m satsolve.Model) bool {
		return holdsAll(m, conditions) && (sum(m, terms) < least || sum(m, terms) > most)
	})
}

// addCosts adds to the objective, and some soft clauses.
func (table *truthTable) addCosts(t *rapid.T) {
	terms := table.drawTerms(t)
	table.Minimize(terms...)
	table.objective = append(table.objective, terms...)
	for range rapid.IntRange(0, 3).Draw(t, "soft clauses") {
		c, vars := softClause{rapid.Int64Range(-2, 20).Draw(t, "weight"), table.drawLits(t, 3)}, table.Vars()
		table.Soft(c.weight, c.lits...)
		table.soft = append(table.soft, c)
		for i, m := range table.models {
			if table.Vars() > vars && slices.ContainsFunc(c.lits, m.Holds) {
				table.models[i] = append(slices.Clip(m), encode.Lit(table.Vars()))
			}
		}
	}
}

func (table *truthTable) cost(m satsolve.Model) (cost int64, broken []int) {
	for i, c := range table.soft {
		if !slices.ContainsFunc(c.lits, m.Holds) {
			cost, broken = cost+c.weight, append(broken, i)
		}
	}
	return cost + sum(m, table.objective), broken
}

func (table *truthTable) has(m satsolve.Model) bool {
	return slices.ContainsFunc(table.models, func(other satsolve.Model) bool { return slices.Equal(m, other) })
}

func (table *truthTable) allows(assumptions []encode.Lit) bool {
	return slices.ContainsFunc(table.models, func(m satsolve.Model) bool { return holdsAll(m, assumptions) })
}

func holdsAll(m satsolve.Model, lits []encode.Lit) bool {
	return !slices.ContainsFunc(lits, func(l encode.Lit) bool { return !m.Holds(l) })
}

func sum(m satsolve.Model, terms []encode.Term) (total int64) {
	for _, t := range terms {
		if m.Holds(t.Lit) {
			total += t.Weight
		}
	}
	return total
}

func drawSolver(t *rapid.T) satsolve.Solver {
	s := satsolve.Solver{Seed: rapid.Uint64().Draw(t, "seed"), Threads: rapid.IntRange(0, 3).Draw(t, "threads")}
	s.Builtin = rapid.SampledFrom(append([]satsolve.Builtin{""}, builtins...)).Draw(t, "solver")
	if rapid.Bool().Draw(t, "whole") {
		s.Encoding = encode.PB
	} else if rapid.Bool().Draw(t, "named") {
		s.Encoding = rapid.SampledFrom(encode.Encodings()).Draw(t, "encoding")
		s.CardEncoding = rapid.SampledFrom(encode.CardEncodings()).Draw(t, "for at most k")
		s.PBEncoding = rapid.SampledFrom(encode.PBEncodings()).Draw(t, "for sums")
	}
	return s
}
