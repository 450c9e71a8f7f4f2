package kind

import (
	"math/big"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/native/symmetry"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/satsolve"
)

// Traits are all that the driver and the command know of a problem.
type Traits struct {
	Name string // of its kind, for messages: "puzzle regions", "a formula"
	Board

	File      *File      // nil unless an answer is a model of a formula's file
	Variables []Variable // those to show; nil unless an answer has Values
	Objective *Objective // nil if there is nothing to optimize
	Published Published

	Engines []Engine         // that solve it, but for Auto
	Builtin satsolve.Builtin // the SAT solver, unless one is named

	// Refuses has the options that make no sense for it, each with the reason.
	Refuses map[Option]string
	// Idle, if set, says why an option changes nothing, if that is so.
	Idle func(Option) string
}

// A Board is what the answers to a problem stand on.
type Board struct {
	N      int // the side; 0 if there is no board
	Form   notation.Form
	Puzzle string // empty for N-queens
	Size   *int   // the number of queens, where a puzzle leaves that to be chosen

	Plain     bool // nothing on it tells rows from columns
	Diagonals int  // how many are excluded

	// Symmetries, if set, returns those that leave the problem unchanged.
	Symmetries func() symmetry.Group
}

// CellVars returns how many variables stand for queens in the plain numbering.
func (b Board) CellVars() int {
	if b.Form == notation.TwoArmies {
		return 2 * b.N * b.N
	}
	return b.N * b.N
}

// A File is what a formula's file says of its models.
type File struct {
	Format     encode.Format
	Vars       int
	Names      []string     // of variable 1 and on; nil if they have only numbers
	Projection []encode.Lit // the variables that tell models apart, ascending; nil for all
	Weighted   bool         // a count adds up the weights of the models
	Reduced    bool         // it is an export that holds only some of its problem's solutions
	OnlyCNF    bool         // the problem is clauses and nothing else
}

// A Variable is an integer or a Boolean that has a name, or an array of them.
type Variable struct {
	Name   string
	Ranges [][2]int // an array's first and last index in each dimension; nil for a single value
	IsBool bool
	Places []int // in [Answer.Values], row by row
}

// IsFromFile reports whether the problem is the constraints of a file, and not the rules of a board.
func (t Traits) IsFromFile() bool { return t.File != nil || t.Variables != nil }

// An Objective gives each solution a cost, in the problem's own sense.
type Objective struct {
	Step int64 // from a cost to the next better one: −1 or +1
	Cost func(Answer) int64

	// OfCost returns the problem, with no objective, whose solutions have that
	// cost. They may also have a better one. If it has none, no solution is better.
	OfCost func(int64) Problem

	// IsSize says that the cost is the number of queens. Only optimal boards solve such a problem.
	IsSize bool
}

// IsBetter reports whether one cost is better than another.
func (o *Objective) IsBetter(cost, other int64) bool {
	return cost != other && cost < other == (o.Step < 0)
}

// Published holds values from the OEIS. They label a result, and never stand in for one.
type Published struct{ Optimum, Count, Classes Value }

// A Value is one term of a sequence. The zero Value is none.
type Value struct {
	Number   *big.Int
	Sequence string
}
