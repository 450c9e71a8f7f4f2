package replay

import (
	"slices"

	"github.com/nqsat/nqsat/internal/kind"
)

// A counter is a number that the page shows beside a board.
type counter string

const (
	placed       counter = "queens placed"
	ruledOut     counter = "cells ruled out"
	deadEnds     counter = "dead ends"
	branches     counter = "branches"
	decisions    counter = "decisions"
	propagations counter = "propagations"
	conflicts    counter = "conflicts"
	learnt       counter = "clauses learnt"
	swaps        counter = "swaps"
	inConflict   counter = "in conflict"
)

// A method is what the page says of an engine or a SAT solver.
type method struct {
	Name     string    `json:"-"`
	Idea     string    `json:"-"`
	Counters []counter `json:"-"`
	NoTree   string    `json:"-"` // why it has none
}

var onDomains = []counter{placed, deadEnds, ruledOut}

// methods has each engine and SAT solver that a page can show, by the name that chooses it.
var methods = map[string]method{
	"backtrack": {"Backtracking", "Looks only at the next row.", []counter{placed, deadEnds}, ""},
	"forward":   {"Forward checking", "Each queen rules out cells in all rows.", onDomains, ""},
	"mrv":       {"Fewest cells (MRV)", "Forward checking on the tightest row.", onDomains, ""},
	"mac":       {"Arc consistency (MAC)", "Rules out cells that would empty a row.", onDomains, ""},
	"local": {
		"Local search", "Fills the board, then swaps queens.", []counter{swaps, inConflict},
		"There is no tree: local search keeps one board, and never goes back.",
	},
	"dpll": {
		"SAT: DPLL", "Propagates, and flips its last decision.", []counter{branches, conflicts, propagations}, "",
	},
	"cdcl": {
		"SAT: CDCL", "Learns from conflicts, and jumps back.",
		[]counter{decisions, conflicts, propagations, learnt}, "",
	},
	"gophersat": {
		"SAT: gophersat", "Learns a clause from each conflict.", []counter{learnt},
		"There is no tree: gophersat tells only the clauses that it learns.",
	},
}

// Engines lists the engines that a page can show.
func Engines() []kind.Engine {
	return slices.DeleteFunc(kind.Engines(), func(e kind.Engine) bool {
		_, isShown := methods[string(e)]
		return !isShown && e != kind.SAT
	})
}
