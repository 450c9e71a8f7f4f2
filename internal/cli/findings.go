package cli

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/internal/decimal"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/notation"
)

// findings put a result into words.
type findings struct {
	engine.Result
	traits  kind.Traits
	request kind.Options
}

// sentence says what was found, and in brackets some facts and what checked it.
func (f findings) sentence(facts ...string) string {
	return fmt.Sprintf("%s (%s).", f.headline(), strings.Join(append(facts, f.checks()...), "; "))
}

func (f findings) tone() tone {
	switch {
	case f.Unconfirmed != "", f.request.Goal == kind.Optimum && f.Cost != nil && !f.Optimal:
		return doubtful
	case f.Status == engine.Unsat:
		return bad
	}
	return good
}

func (f findings) headline() string {
	switch {
	case f.Subtotal != nil:
		return shardHeadline(f.request)
	case f.Status == engine.Unsat:
		return "No solution exists" + f.conditions()
	case f.Answer != nil && f.Cost != nil:
		return f.best()
	case f.Answer != nil:
		return "Found a " + f.noun() + f.conditions()
	case f.Weight != nil:
		return "The models weigh " + briefNumber(f.Weight) + " in all" + f.conditions()
	}
	found := fmt.Sprintf("Found %s %ss", briefNumber(new(big.Rat).SetInt(f.Count)), f.noun())
	switch isOne := f.Count.IsInt64() && f.Count.Int64() == 1; {
	case isOne && (f.Partial || f.traits.File != nil):
		found = "Found 1 " + f.noun()
	case isOne:
		found = "Found the only " + f.noun()
	}
	if f.request.Unique {
		found += " up to symmetry"
	}
	switch conditions := f.conditions(); {
	case !f.Partial:
		return found + conditions
	case conditions != "":
		found += conditions + ","
	}
	return found + " and stopped at the limit"
}

// briefNumber rounds a number that would not fit a line. Standard output has it whole.
func briefNumber(x *big.Rat) string {
	if x.Num().BitLen()+x.Denom().BitLen() < 200 {
		return decimal.String(x)
	}
	log := decimal.Log10(x)
	return fmt.Sprintf("about %.3fe%+.0f", float64(x.Sign())*math.Pow(10, log-math.Floor(log)), math.Floor(log))
}

func (f findings) noun() string {
	if f.traits.File != nil {
		return "model"
	}
	return "solution"
}

// conditions says which solutions the headline is about, unless it is about all.
func (f findings) conditions() (text string) {
	file := f.traits.File
	switch {
	case f.Core != nil && len(f.Core) == 0:
		return ", whatever is assumed"
	case f.Core != nil:
		return " under the assumptions, with a core of " + plural(len(f.Core), "literal")
	case f.Cost != nil && f.traits.Objective.IsSize:
		return " with " + sizeText(f.traits.Board, f.Cost.Int64()) + ", the optimum"
	case f.Cost != nil:
		text = fmt.Sprintf(" of the %s, %v", f.bestCost(), f.Cost)
	case file == nil && f.traits.Size != nil:
		return " with " + sizeText(f.traits.Board, int64(*f.traits.Size))
	}
	if file != nil && file.Projection != nil && f.request.Goal.NeedsAll() && f.Status == engine.Sat {
		text += ", projected on " + plural(len(file.Projection), "variable")
	}
	return text
}

func (f findings) bestCost() string {
	if f.traits.Objective.Step > 0 {
		return "greatest value"
	}
	return "least cost"
}

// best is the headline of an answer that has a cost.
func (f findings) best() string {
	o, cost := f.traits.Objective, f.Cost.Int64()
	var optimumIs string
	if f.Bound != nil {
		optimumIs = fmt.Sprintf(": the optimum is from %d to %d", min(cost, f.Bound.Int64()),
			max(cost, f.Bound.Int64()))
	}
	superlative, measure, _ := strings.Cut(f.bestCost(), " ")
	switch {
	case o.IsSize && f.Optimal:
		return fmt.Sprintf("The optimum is %s, since there is no solution with %d", sizeText(f.traits.Board, cost),
			cost+o.Step)
	case o.IsSize:
		return "The best board so far has " + sizeText(f.traits.Board, cost) + optimumIs
	case f.Optimal:
		return "Found a " + f.noun() + f.conditions()
	case f.request.Goal == kind.Optimum:
		return fmt.Sprintf("The best %s so far has the %s %d%s", f.noun(), measure, cost, optimumIs)
	}
	return fmt.Sprintf("Found a %s of %s %d, which may not be the %s", f.noun(), measure, cost, superlative)
}

// sizeText words the size of a puzzle's board.
func sizeText(b kind.Board, size int64) string {
	if b.Form == notation.TwoArmies {
		return plural(size, "queen") + " in each army"
	}
	return plural(size, "queen")
}

// checks says what checked the result, and which part of it rests on the engine's word.
func (f findings) checks() (parts []string) {
	isVerified := slices.Contains(f.CheckedBy, engine.Verifier)
	switch {
	case isVerified && f.traits.IsFromFile():
		parts = append(parts, "checked against the file's constraints")
	case isVerified:
		parts = append(parts, "checked against the rules")
	}
	var others []string
	for _, checker := range f.CheckedBy {
		if name := f.nameOf(checker); name != "" {
			others = append(others, name)
		}
	}
	if len(others) > 0 {
		parts = append(parts, "confirmed by "+listOf(others, "and"))
	}
	if f.Sequence != "" {
		parts = append(parts, "matches OEIS "+f.Sequence)
	}
	if f.Unconfirmed != "" {
		return append(parts, "unconfirmed: "+f.nameOf(f.Unconfirmed)+" did not finish in time")
	}
	for _, claim := range f.Unchecked {
		switch {
		case claim == engine.NoSolution:
			parts = append(parts, "unchecked: it is the solver's word")
		case claim == engine.NoOthers && !isVerified:
			parts = append(parts, "the count is unchecked")
		default:
			parts = append(parts, "that "+string(claim)+" is unchecked")
		}
	}
	return parts
}

// nameOf is empty for the checkers that have a wording of their own.
func (f findings) nameOf(checker engine.Checker) string {
	switch {
	case checker == engine.Backtracker:
		return "a search without SAT"
	case checker == engine.SATSolver && f.Engine.UsesSAT():
		return "a second SAT solver"
	case checker == engine.SATSolver:
		return "a SAT solver"
	case checker == engine.ProofChecker:
		return "the proof checker"
	}
	return ""
}
