// Package proofio reads clausal proofs one step at a time: DRAT, with its
// subset RUP, and LRAT, each as text or binary. The content tells which.
package proofio

import (
	"bytes"
	"fmt"
	"io"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// maxNumbers is the most literals, and the most clause numbers, in one step.
const maxNumbers = 1 << 23

// A Step adds one clause or deletes some.
type Step struct {
	Delete   bool
	Literals []int32 // the clause; none in a deletion of LRAT
	ID       int64   // LRAT only: the number of the added clause
	Hints    []int64 // LRAT only: the hints, or the clauses to delete
}

// Refutes reports whether the step adds the empty clause.
func (s *Step) Refutes() bool { return !s.Delete && len(s.Literals) == 0 }

// A Place is where a step starts.
type Place struct {
	Step   int   // from 1
	Line   int   // from 1; 0 in a binary proof
	Offset int64 // from 0; only in a binary proof
}

// A SyntaxError says why the content is no proof. Other errors of a [Reader]
// are failed reads and limits.
type SyntaxError string

func (e SyntaxError) Error() string { return string(e) }

const errCutOff = SyntaxError("the proof is cut off inside this step")

// A Reader reads one proof.
type Reader struct {
	Place      // of the last step, whole or not
	LRAT  bool // known once the first step is read

	step   Step
	text   *dimacs.Scanner // nil for a binary proof
	binary *varints

	doubtful int64 // a first number up to this is a literal sooner than a new clause's number
}

// NewReader starts on a proof for a formula with so many variables and
// clauses. Those only help to tell the format.
func NewReader(proof io.Reader, vars, clauses int) (*Reader, error) {
	in, err := textio.Text(proof)
	if err != nil {
		return nil, err
	}
	form, head, err := detect(in, int64(clauses))
	if err != nil {
		return nil, err
	}
	whole := io.MultiReader(bytes.NewReader(head), in)
	if form == text {
		return &Reader{text: dimacs.NewScanner(whole), doubtful: int64(min(vars, clauses))}, nil
	}
	return &Reader{binary: newVarints(whole), LRAT: form == binaryLRAT}, nil
}

// Next returns the next step, which is valid until the next call, or io.EOF.
func (r *Reader) Next() (*Step, error) {
	r.step = Step{Literals: r.step.Literals[:0], Hints: r.step.Hints[:0]}
	if r.text != nil {
		return &r.step, r.readText()
	}
	return &r.step, r.readBinary()
}

// readLiterals reads numbers up to a 0 as the step's clause.
func (r *Reader) readLiterals(next func() (int64, error)) error {
	for {
		if r.binary != nil {
			r.step.Literals = appendShort(r.step.Literals, r.binary)
		}
		number, err := next()
		if err != nil || number == 0 {
			return err
		}
		if err := r.addLiteral(number); err != nil {
			return err
		}
	}
}

func (r *Reader) addLiteral(number int64) error {
	switch {
	case max(number, -number) > dimacs.MaxVar:
		return SyntaxError(fmt.Sprintf("%d is not a literal: the largest variable is %d", number, dimacs.MaxVar))
	case len(r.step.Literals) == maxNumbers:
		return r.tooLong()
	}
	r.step.Literals = append(r.step.Literals, int32(number))
	return nil
}

// readHints reads numbers up to a 0 as the step's hints.
func (r *Reader) readHints(next func() (int64, error)) error {
	for {
		if r.binary != nil && !r.step.Delete {
			r.step.Hints = appendShort(r.step.Hints, r.binary)
		}
		number, err := next()
		switch {
		case err != nil || number == 0:
			return err
		case number < 0 && r.step.Delete:
			return notAnID(number)
		case len(r.step.Hints) == maxNumbers:
			return r.tooLong()
		}
		r.step.Hints = append(r.step.Hints, number)
	}
}

// readLRATAddition reads what follows the number of an added clause.
func (r *Reader) readLRATAddition(id int64, next func() (int64, error)) error {
	if id <= 0 {
		return notAnID(id)
	}
	r.step.ID = id
	if err := r.readLiterals(next); err != nil {
		return err
	}
	return r.readHints(next)
}

func notAnID(number int64) error {
	return SyntaxError(fmt.Sprintf("%d is not the number of a clause, which LRAT has here", number))
}

func (r *Reader) tooLong() error {
	return fmt.Errorf("step %d is %w: the limit is %d literals and as many hints", r.Step, board.ErrTooLarge,
		maxNumbers)
}
