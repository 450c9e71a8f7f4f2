// Package step describes the steps of a search, in cells. A trace prints them, and a
// replay plays them.
package step

import (
	"context"
	"strconv"

	"github.com/nqsat/nqsat/board"
)

// A Kind says what a step does, and which fields of [Step] it sets.
type Kind int

// The steps of a search that places queens row by row.
const (
	Place    Kind = iota // a queen on Cell, one of Choices in its row, which rules out Cells
	TakeBack             // the queen on Cell, with all that followed from it
	Revise               // Cells are ruled out, since each attacks all that is left of Row

	// Of local search. Conflicts has the queens that are in conflict afterwards.

	Fill // the board, with queens on Cells
	Swap // the columns of two queens, which go from From to Cells

	// Of a SAT solver.

	Decide   // Lits[0], which opens the level Depth
	Imply    // Lits, each of which makes a clause with Clause, which is false
	Conflict // Clause is false
	Learn    // Clause
	Jump     // back to the level Depth
	Flip     // back to the level Depth, and set Lits[0], the opposite of the last decision
	Restart  // at the level Depth
	Model    // all constraints hold; it has no Depth
	Reload   // a fresh solver starts, on a board with queens on Cells
)

// A Step is plain data, which its receiver may keep.
type Step struct {
	Kind  Kind
	Depth int // the number of queens or decisions that it rests on

	Cell    board.Cell
	Cells   []board.Cell
	Choices int // 0 if the search does not keep count
	Row     int

	IsDeadEnd bool // after Place or Revise, EmptyRow has no cell left
	EmptyRow  int

	From, Conflicts []board.Cell
	Lits, Clause    []Lit
}

// A Lit says that a variable is true, or that it is not.
type Lit struct {
	Not    bool
	Var    int
	IsCell bool // the variable stands for a queen on Cell
	Cell   board.Cell
}

// String gives "3,4", "not 3,4" or, for a variable that is no cell, "x57".
func (l Lit) String() string {
	name := "x" + strconv.Itoa(l.Var)
	if l.IsCell {
		name = l.Cell.String()
	}
	if l.Not {
		return "not " + name
	}
	return name
}

// Negated returns the opposite literal.
func (l Lit) Negated() Lit {
	l.Not = !l.Not
	return l
}

// A Tracer is shown each step, until it returns false.
type Tracer func(Step) bool

// Show passes on a step, and sets the tracer to nil once it has had enough.
func (t *Tracer) Show(s Step) {
	if *t != nil && !(*t)(s) {
		*t = nil
	}
}

type tracerKey struct{}

// WithTracer returns a context under which the textbook's methods and local search
// show their steps. As in net/http/httptrace, that keeps the hook out of their API.
func WithTracer(ctx context.Context, t Tracer) context.Context {
	return context.WithValue(ctx, tracerKey{}, t)
}

// TracerOf returns the context's tracer, or nil.
func TracerOf(ctx context.Context) Tracer {
	t, _ := ctx.Value(tracerKey{}).(Tracer)
	return t
}
