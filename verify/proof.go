package verify

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
	"github.com/nqsat/nqsat/verify/internal/proofcheck"
	"github.com/nqsat/nqsat/verify/internal/proofio"
)

// A ProofError is the reason why a proof is rejected. It says nothing about the
// formula, which may still have no model.
type ProofError struct {
	// Step is the failing step, counting additions and deletions from 1. It is
	// 0 if every step holds but none adds the empty clause.
	Step int
	// Line is where that step starts in a text proof, from 1. Otherwise it is 0.
	Line int
	// Offset is where that step starts in a binary proof, in bytes from 0.
	Offset int64

	reason string
}

// Error names the step, its place and what is wrong with it.
func (e *ProofError) Error() string {
	switch {
	case e.Step == 0:
		return e.reason
	case e.Line > 0:
		return fmt.Sprintf("step %d at line %d: %s", e.Step, e.Line, e.reason)
	}
	return fmt.Sprintf("step %d at byte %d: %s", e.Step, e.Offset, e.reason)
}

// Proof checks that proof refutes the DIMACS formula in cnf. The proof is DRAT,
// RUP or LRAT, as text or binary; its content tells which. Either input may be
// compressed. Every step up to the empty clause is checked.
//
// Proof returns nil if the proof is valid, and a [*ProofError] if it is wrong,
// malformed or unfinished. Any other error leaves the question open: a bad
// formula, a failed read, a limit, or the context's error.
func Proof(ctx context.Context, cnf, proof io.Reader) error {
	formula, err := dimacs.NewReader(textio.Stoppable(ctx, cnf))
	if err != nil {
		return fmt.Errorf("reading the formula: %w", err)
	}
	steps, err := proofio.NewReader(textio.Stoppable(ctx, proof), formula.Vars, formula.Clauses)
	if err != nil {
		return fmt.Errorf("reading the proof: %w", err)
	}
	step, err := steps.Next() // tells the format, which decides how to hold the formula
	checker := proofcheck.New(steps.LRAT)
	hasEmptyClause, formulaErr := load(ctx, formula, checker)
	if formulaErr != nil {
		return fmt.Errorf("reading the formula: %w", formulaErr)
	}
	for ; err == nil; step, err = steps.Next() {
		if err = ctx.Err(); err != nil {
			return err
		}
		if err = checker.Check(ctx, step); err != nil {
			break
		} else if step.Refutes() {
			return nil
		}
	}
	if hasEmptyClause && errors.Is(err, io.EOF) {
		return nil
	}
	return asProofError(err, steps.Place)
}

func load(ctx context.Context, formula *dimacs.Reader, checker proofcheck.Checker) (hasEmptyClause bool, err error) {
	for ctx.Err() == nil {
		clause, err := formula.Next()
		if err == nil {
			err = checker.Given(clause)
		}
		if errors.Is(err, io.EOF) {
			return hasEmptyClause, nil
		} else if err != nil {
			return false, err
		}
		hasEmptyClause = hasEmptyClause || len(clause) == 0
	}
	return false, ctx.Err()
}

// asProofError tells the faults of a proof from the errors that leave it unjudged.
func asProofError(err error, at proofio.Place) error {
	_, malformed := errors.AsType[proofio.SyntaxError](err)
	_, wrong := errors.AsType[proofcheck.Rejection](err)
	switch {
	case malformed || wrong:
		return &ProofError{Step: at.Step, Line: at.Line, Offset: at.Offset, reason: err.Error()}
	case !errors.Is(err, io.EOF):
		return fmt.Errorf("reading the proof: %w", err)
	case at.Step == 0:
		return &ProofError{reason: "the proof has no steps"}
	}
	return &ProofError{reason: fmt.Sprintf("the proof ends after step %d without the empty clause: is it cut off?",
		at.Step)}
}
