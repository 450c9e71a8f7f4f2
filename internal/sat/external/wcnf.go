package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/nqsat/nqsat/internal/sat/dimacs"
)

// A wcnfFile is one that package encode wrote, in the form that has no header.
type wcnfFile struct {
	path          string
	vars, clauses int    // vars is the highest that occurs
	empty         int    // of the clauses
	weights       uint64 // the sum of the soft clauses'
	offset        int64  // to be added to a solver's cost
}

func measureWCNF(ctx context.Context, path string) (wcnfFile, error) {
	w := wcnfFile{path: path}
	err := w.read(ctx, func(body *dimacs.Reader, clause []int32) error {
		for _, l := range clause {
			w.vars = max(w.vars, int(l), int(-l))
		}
		if len(clause) == 0 {
			w.empty++
		}
		w.clauses, w.weights = w.clauses+1, w.weights+uint64(body.Weight)
		return nil
	})
	return w, err
}

// writeOlder writes the form before 2022, in which a hard clause outweighs all the soft ones.
func (w wcnfFile) writeOlder(ctx context.Context, to io.Writer) error {
	top := w.weights + 1
	vars := max(w.vars, min(w.empty, 1))
	if _, err := fmt.Fprintf(to, "p wcnf %d %d %d\n", vars, w.clauses+w.empty, top); err != nil {
		return err
	}
	var line []byte
	return w.read(ctx, func(body *dimacs.Reader, clause []int32) error {
		weight := top
		if body.Soft {
			weight = uint64(body.Weight)
		}
		if len(clause) == 0 { // Sat4j passes over it, so it becomes two that contradict each other
			_, err := fmt.Fprintf(to, "%d 1 0\n%[1]d -1 0\n", weight)
			return err
		}
		line = strconv.AppendUint(line[:0], weight, 10)
		for _, l := range clause {
			line = strconv.AppendInt(append(line, ' '), int64(l), 10)
		}
		line = append(line, " 0\n"...)
		_, err := to.Write(line)
		return err
	})
}

func (w *wcnfFile) read(ctx context.Context, take func(*dimacs.Reader, []int32) error) error {
	return readFile(ctx, w.path, func(r io.Reader) error {
		body := dimacs.Headerless(dimacs.NewScanner(r), dimacs.WCNF)
		body.Comment = func(text []byte) error {
			_, _ = fmt.Sscanf(string(text), "c nqsat offset %d", &w.offset) // any other comment leaves it alone
			return nil
		}
		for {
			clause, err := body.Next()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err == nil {
				err = take(body, clause)
			}
			if err != nil {
				return err
			}
		}
	})
}
