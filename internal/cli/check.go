package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/nqsat/nqsat/internal/duration"
	"github.com/nqsat/nqsat/internal/textio"
	"github.com/nqsat/nqsat/verify"
)

func checkCommand() command {
	return command{
		name:    "check",
		usage:   "CNF PROOF [flags]",
		summary: "check a DRAT or LRAT proof that a CNF has no model",
		examples: []string{
			"nqsat export -n 6 --queen 1,1 -o corner.cnf",
			"nqsat -n 6 --queen 1,1 --proof corner.drat",
			"nqsat check corner.cnf corner.drat",
		},
		define: noFlags(runCheck),
	}
}

func runCheck(ctx context.Context, c *console, args []string) error {
	if len(args) != 2 {
		return errors.New("check takes two files: the CNF, then the proof")
	}
	cnf, err := c.open(ctx, args[0])
	if err != nil {
		return err
	}
	defer cnf.close()
	proof, err := c.open(ctx, args[1])
	if err != nil {
		return err
	}
	defer proof.close()

	start := time.Now()
	var head fileHead
	err = verify.Proof(ctx, io.TeeReader(cnf, &head), proof)
	if rejection, ok := errors.AsType[*verify.ProofError](err); ok {
		c.say(bad, fmt.Sprintf("The proof is rejected: %v.", proof.locate(rejection)))
		if head.isExport() {
			c.say(plain, "nqsat exported "+cnf.name+", so the flags of the export and of the run that wrote "+
				"the proof may differ: both need the same problem, --encoding and --reduced, "+
				"and the export no --presolve or --unique.")
		}
		return cmp.Or(c.print("s NOT VERIFIED\n"), error(exitNo))
	}
	if err != nil {
		return fmt.Errorf("checking %s against %s: %w", proof.name, cnf.name, err)
	}
	if err := c.print("s VERIFIED\n"); err != nil {
		return err
	}
	c.summarize(good, fmt.Sprintf("The proof is valid: %s has no model (%s).", cnf.name,
		duration.Brief(time.Since(start))))
	return nil
}

// A fileHead keeps the first bytes that are written to it.
type fileHead []byte

func (h *fileHead) Write(p []byte) (int, error) {
	const size = 4 << 10
	*h = append(*h, p[:min(len(p), size-len(*h))]...)
	return len(p), nil
}

// isExport reports whether the file starts with the comments that `export` writes.
func (h *fileHead) isExport() bool {
	in, err := textio.Text(bytes.NewReader(*h))
	if err != nil {
		return false
	}
	text, _ := io.ReadAll(in) // gzip that is cut off still gives its start
	return bytes.Contains(text, []byte("c nqsat format "))
}
