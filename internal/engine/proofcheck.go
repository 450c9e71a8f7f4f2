package engine

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/verify"
)

// A proofCheck is a writer into the proof checker, which starts at the first
// write. That costs nothing where a solution is found without a step of proof.
type proofCheck struct {
	start    func()
	cancel   func()
	pipe     *io.PipeWriter
	done     sync.WaitGroup
	optional bool // the search goes on if the checker cannot

	verdict  error // to be read once done
	rejected bool  // a write has passed on the rejection
}

const pipeChunk = 256 << 10

func newProofCheck(ctx context.Context, f *encode.Formula, o encode.CNFOptions, optional bool) *proofCheck {
	ctx, cancel := context.WithCancel(ctx)
	proof, pipe := io.Pipe()
	c := &proofCheck{cancel: cancel, pipe: pipe, optional: optional}
	c.start = sync.OnceFunc(func() {
		cnf, cnfPipe := io.Pipe()
		c.done.Go(func() { cnfPipe.CloseWithError(writeClauses(cnfPipe, f, o)) })
		c.done.Go(func() {
			// Each read of a pipe wakes its writer, so they are made large.
			c.verdict = verify.Proof(ctx, bufio.NewReaderSize(cnf, pipeChunk), bufio.NewReaderSize(proof, pipeChunk))
			cnf.CloseWithError(c.verdict)
			proof.CloseWithError(c.verdict)
		})
	})
	return c
}

// writeClauses writes those of the exported DIMACS, with no regard to an objective.
func writeClauses(w io.Writer, f *encode.Formula, o encode.CNFOptions) error {
	cnf, err := f.CNF(o)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, pipeChunk)
	vars, clauses := cnf.Size()
	fmt.Fprintf(out, "p cnf %d %d\n", vars, clauses)
	for clause := range cnf.Clauses() {
		line := out.AvailableBuffer()
		for _, l := range clause {
			line = append(strconv.AppendInt(line, int64(l), 10), ' ')
		}
		if _, err := out.Write(append(line, "0\n"...)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// Write fails once the checker has rejected the proof, or has failed otherwise and
// is not optional. What follows an accepted proof is dropped.
func (c *proofCheck) Write(p []byte) (int, error) {
	c.start()
	if _, err := c.pipe.Write(p); err == nil {
		return len(p), nil
	}
	c.done.Wait()
	switch {
	case c.verdict == nil || c.optional && !isRejection(c.verdict):
		return len(p), nil
	case isRejection(c.verdict):
		c.rejected = true
		return 0, c.verdict
	}
	return 0, fmt.Errorf("checking the proof: %w", c.verdict)
}

// finish ends the proof, and returns the checker's verdict.
func (c *proofCheck) finish() error {
	defer c.cancel()
	c.start()
	_ = c.pipe.Close() // always nil
	c.done.Wait()
	return c.verdict
}

// abandon stops the checker.
func (c *proofCheck) abandon() {
	c.cancel()
	_ = c.pipe.Close() // always nil
	c.done.Wait()
}
