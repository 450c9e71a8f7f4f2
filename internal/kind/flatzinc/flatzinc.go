// Package flatzinc is a FlatZinc file, which MiniZinc makes of a model, as a kind of
// problem. Package csp encodes it, so only SAT solves it. Search annotations are passed over.
package flatzinc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/csp"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/render"
	"github.com/nqsat/nqsat/internal/textio"
	"github.com/nqsat/nqsat/satsolve"
)

// Name is what messages call this kind.
const Name = "a FlatZinc file"

// maxBytes is the most text that a file may hold.
const maxBytes = 500_000_000

// Detect tells FlatZinc by the ending of a file's name, or by an item that no other
// input has. A model that is not yet compiled is told likewise, and refused.
func Detect(name string, head []byte) (isFlatZinc bool, err error) {
	base, _ := textio.TrimCompression(name)
	ending := strings.ToLower(filepath.Ext(base))
	if ending == ".mzn" && bytes.Contains(head, []byte("var ")) {
		return false, errors.New("this is a MiniZinc model, which must be compiled: " +
			"run `nqsat minizinc --install` once, and then `minizinc --solver nqsat` on it")
	}
	for line := range strings.Lines(string(head)) {
		for _, item := range telltales {
			if strings.HasPrefix(strings.TrimSpace(line), item.start) && strings.Contains(line, item.sign) {
				return true, nil
			}
		}
	}
	return ending == ".fzn", nil
}

// The line of an array that MiniZinc made may be longer than the head.
var telltales = []struct{ start, sign string }{{"var ", ";"}, {"predicate ", ");"}, {"array [1..", "X_INTRODUCED"}}

type problem struct {
	program  *program
	encoding csp.Encoding
	worst    *int // unless nil, the objective must be at least as good, and is not optimized
}

// Read returns the problem of a file, whose integers are to get the encoding.
func Read(file io.Reader, encoding csp.Encoding) (kind.Problem, error) {
	in, err := textio.Text(file)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	if _, err := io.Copy(&text, io.LimitReader(in, maxBytes+1)); err != nil {
		return nil, err
	} else if text.Len() > maxBytes {
		return nil, fmt.Errorf("the file is %w: the limit for FlatZinc is %d bytes", board.ErrTooLarge, maxBytes)
	}
	program, err := parse(text.String())
	if err != nil {
		return nil, err
	}
	return problem{program: program, encoding: encoding}, nil
}

func (p problem) Traits() kind.Traits {
	const notSplit = "only a board is split into parts"
	t := kind.Traits{
		Name: Name, Variables: p.program.outputs, Engines: []kind.Engine{kind.SAT}, Builtin: satsolve.CDCL, Idle: idle,
		Refuses: map[kind.Option]string{
			kind.OptShard: notSplit, kind.OptCheckpoint: notSplit, kind.OptCubes: notSplit,
			kind.OptUnique: "its symmetries are not known", kind.OptPresolve: "its domains are always narrowed",
		},
	}
	if p.optimizes() {
		t.Objective = &kind.Objective{
			Step:   -p.program.sense,
			Cost:   func(a kind.Answer) int64 { return int64(a.Values[p.program.objective]) },
			OfCost: func(cost int64) kind.Problem { return problem{p.program, p.encoding, new(int(cost))} },
		}
	}
	return t
}

func idle(o kind.Option) string {
	if o == kind.OptReduced {
		return Name + " has only one formula"
	}
	return ""
}

func (p problem) optimizes() bool { return p.program.sense != 0 && p.worst == nil }

func (p problem) statement() *statement {
	s, sense := state(p.program, p.encoding), int(p.program.sense)
	switch {
	case p.optimizes():
		s.Minimize(s.integer(p.program.objective).Times(sense))
	case p.worst != nil:
		s.Linear([]csp.Int{s.integer(p.program.objective).Times(sense)}, csp.Le, s.Const(sense**p.worst))
	}
	return s
}

func (p problem) Model(ctx context.Context, _ kind.ModelOptions) (*kind.Model, error) {
	s := p.statement()
	formula, decode, err := s.Encode(ctx, s.shown()...)
	read := func(trueVars []encode.Lit) kind.Answer {
		solution, err := decode(trueVars)
		if err != nil {
			return kind.Answer{} // which the verifier rejects
		}
		return kind.Answer{Values: s.answer(solution).Values, Model: slices.Clone(trueVars)}
	}
	return &kind.Model{Formula: formula, Decoder: kind.Decoder{Read: read}}, err
}

func (p problem) Verifier() func(kind.Answer) error {
	return func(a kind.Answer) error {
		if err := p.program.verify(a); err != nil || p.worst == nil {
			return err
		}
		if cost := a.Values[p.program.objective]; cost != *p.worst && cost > *p.worst == (p.program.sense > 0) {
			return fmt.Errorf("the objective is %d, which is worse than %d", cost, *p.worst)
		}
		return nil
	}
}

func (problem) Picture(kind.Answer) render.Picture { return render.Picture{} }
