// Package proofcheck checks the steps of clausal proofs. Each step that a checker
// accepts keeps a satisfiable formula satisfiable, so an accepted empty clause
// shows that the formula has no model.
package proofcheck

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/verify/internal/proofio"
)

// A Checker takes all clauses of a formula, then the steps of a proof.
type Checker interface {
	// Given adds the next clause of the formula.
	Given(clause []int32) error
	// Check applies a step, or returns a [Rejection].
	Check(ctx context.Context, step *proofio.Step) error
}

// New returns a checker of LRAT or of DRAT.
func New(hinted bool) Checker {
	if hinted {
		return &lrat{assignment: newAssignment(), starts: []uint32{0}, added: newLemmas()}
	}
	return &drat{assignment: newAssignment(), store: newStore()}
}

// A Rejection says why a step does not hold. Other errors are limits and the
// context's.
type Rejection string

func (r Rejection) Error() string { return string(r) }

func rejectf(format string, args ...any) error { return Rejection(fmt.Sprintf(format, args...)) }

// maxWords bounds a store of clauses, so that 31 bits can point into it.
const maxWords = math.MaxInt32

func tooManyClauses() error {
	return fmt.Errorf("the clauses in use are %w: the limit is 8 GiB", board.ErrTooLarge)
}

// describe names a clause in a message.
func describe(clause []int32) string {
	if len(clause) == 0 {
		return "the empty clause"
	}
	const most = 12
	var words []string
	for _, number := range clause[:min(len(clause), most)] {
		words = append(words, strconv.Itoa(int(number)))
	}
	if len(clause) > most {
		words = append(words, "…")
	}
	return "the clause (" + strings.Join(words, " ") + ")"
}
