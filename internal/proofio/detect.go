package proofio

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
)

type form int

const (
	text form = iota // its first step tells DRAT from LRAT
	binaryDRAT
	binaryLRAT
)

const firstLook, longestLook = 4 << 10, 16 << 20

// detect reads as much of a proof as it takes to tell its form, and returns
// that head. A wrong guess can only reject a good proof: whatever steps are
// read, they are checked.
func detect(in io.Reader, clauses int64) (form, []byte, error) {
	var head bytes.Buffer
	for size := int64(firstLook); ; size *= 4 {
		_, err := io.CopyN(&head, in, size-int64(head.Len()))
		if err != nil && !errors.Is(err, io.EOF) {
			return text, nil, err
		}
		if guess, sure := guessForm(head.Bytes(), clauses); sure || err != nil || size >= longestLook {
			return guess, head.Bytes(), nil
		}
	}
}

func guessForm(head []byte, clauses int64) (guess form, sure bool) {
	switch {
	case len(head) == 0 || head[0] != 'a' && head[0] != 'd':
		return text, true
	case head[0] == 'd' && !slices.ContainsFunc(head, isControl):
		// "d 1 0\n" is also the start of a binary step, but that ends in a NUL.
		return text, bytes.Count(head, []byte{'\n'}) > 1 // a clause has no literal twice
	}
	asDRAT, asLRAT := readableLength(head, false, clauses), readableLength(head, true, clauses)
	if asDRAT > asLRAT {
		return binaryDRAT, true
	}
	return binaryLRAT, asLRAT > asDRAT
}

func isControl(b byte) bool { return b < '\t' }

// readableLength returns how far head makes sense as a binary proof of one
// kind. Running out of bytes is no fault.
func readableLength(head []byte, lrat bool, clauses int64) int64 {
	r := Reader{binary: newVarints(bytes.NewReader(head)), LRAT: lrat}
	for {
		step, err := r.Next()
		switch {
		case step.ID != 0 && step.ID <= clauses:
			return r.Offset
		case errors.Is(err, io.EOF) || errors.Is(err, errCutOff):
			return int64(len(head))
		case err != nil:
			return r.Offset
		case !step.Delete && len(step.Literals) == 0:
			return math.MaxInt64
		}
	}
}
