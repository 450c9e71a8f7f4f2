package engine

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/kind/catalog"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
	"github.com/nqsat/nqsat/verify"
)

func cornerOfSix() board.Problem { return board.Problem{N: 6, Queens: []board.Cell{{}}} }

func writerOfCNF(p board.Problem, encoding encode.Encoding) func(io.Writer) error {
	return func(w io.Writer) error {
		formula, err := encode.Queens(p)
		if err != nil {
			return err
		}
		return formula.Write(w, encode.WriteOptions{Encoding: encoding})
	}
}

func TestProofsFitTheExportedCNF(t *testing.T) {
	p := board.Problem{N: 9, Queens: []board.Cell{{Row: 0, Col: 0}}}
	for col := range 9 {
		if col != 4 && col != 6 {
			p.Blocked = append(p.Blocked, board.Cell{Row: 2, Col: col}, board.Cell{Row: 5, Col: col}, board.Cell{Row: 7, Col: col})
		}
	}
	for _, name := range []kind.Engine{kind.Auto, kind.Native, kind.SAT} {
		for _, encoding := range append(encode.Encodings(), "") {
			for _, o := range []kind.Options{{}, {NoCheck: true}, {NoCheck: true, Certify: true}} {
				o.Engine, o.Encoding = name, encoding
				var cnf, proof bytes.Buffer
				result, err := Solve(t.Context(), Request{Problem: catalog.OfBoard(p), Options: o, Proof: &proof})
				if err != nil || result.Status != Unsat || slices.Contains(result.CheckedBy, ProofChecker) != (o.Certify || !o.NoCheck) {
					t.Fatalf("%+v: got %+v, %v", o, result, err)
				}
				if err := errors.Join(writerOfCNF(p, encoding)(&cnf), verify.Proof(t.Context(), &cnf, &proof)); err != nil {
					t.Errorf("%+v: %v", o, err)
				}
			}
		}
	}
}

func TestOnlyAnAcceptedProofStands(t *testing.T) {
	var valid strings.Builder
	if _, err := Solve(t.Context(), Request{Problem: catalog.OfBoard(cornerOfSix()), Proof: &valid}); err != nil {
		t.Fatal(err)
	}
	endless := func(text string) prover {
		return func(_ context.Context, w io.Writer) (bool, error) {
			for {
				if _, err := io.WriteString(w, text); err != nil {
					return false, err
				}
			}
		}
	}
	writes := func(text string, refuted bool) prover {
		return func(_ context.Context, w io.Writer) (bool, error) {
			_, err := io.Copy(w, struct{ io.Reader }{strings.NewReader(text)})
			return refuted, err
		}
	}
	for name, c := range map[string]struct {
		problem   board.Problem
		decide    prover
		late      bool
		want      Failure
		certified bool
	}{
		"valid":                   {problem: cornerOfSix(), decide: writes(valid.String(), true), certified: true},
		"with more after its end": {problem: cornerOfSix(), decide: writes(valid.String()+strings.Repeat("1 0\n", 1<<18), true), certified: true},
		"for another board":       {problem: board.Problem{N: 6}, decide: writes(valid.String(), true), want: Wrong},
		"cut off":                 {problem: cornerOfSix(), decide: writes(strings.TrimSuffix(valid.String(), "0\n"), true), want: Wrong},
		"missing":                 {problem: cornerOfSix(), decide: writes("", true), want: Wrong},
		"wrong and endless":       {problem: board.Problem{N: 6}, decide: endless("1 0\n2 0\n"), want: Wrong},
		"begun before a solution": {problem: board.Problem{N: 6}, decide: writes("-1 -2 0\n", false)},
		"valid but late":          {problem: cornerOfSix(), decide: writes(valid.String(), true), late: true, want: TimedOut},
	} {
		ctx := t.Context()
		if c.late {
			var cancel func()
			ctx, cancel = context.WithTimeout(ctx, 0)
			defer cancel()
		}
		request := Request{Problem: catalog.OfBoard(c.problem), Options: kind.Options{Certify: true}}
		r := request.newRun(kind.Attempt{Engine: kind.SAT}, new(progressSoFar))
		formula, _ := encode.Queens(c.problem)
		_, err := r.certify(ctx, NoSolution, &formula.Formula, encode.CNFOptions{}, c.decide)
		if FailureOf(err) != c.want || slices.Contains(r.result.CheckedBy, ProofChecker) != c.certified {
			t.Errorf("%s: got %v, checked by %v", name, err, r.result.CheckedBy)
		}
	}
}

// wideBoards have no solution, for a reason that lies in a few lines.
func wideBoards(n int) map[string]board.Problem {
	confined := func(rows, cols int) (p board.Problem) {
		for row := range rows {
			for col := cols; col < n; col++ {
				p.Blocked = append(p.Blocked, board.Cell{Row: 5 * row, Col: col})
			}
		}
		p.N = n
		return p
	}
	attacked := confined(1, 1)
	attacked.Queens = []board.Cell{{Row: 7, Col: 7}}
	return map[string]board.Problem{
		"blocked row":        confined(1, 0),
		"attacked row":       attacked,
		"three in two":       confined(3, 2),
		"clash":              {N: n, Queens: []board.Cell{{Row: 1, Col: 1}, {Row: 9, Col: 9}}},
		"given on its block": {N: n, Queens: []board.Cell{{}}, Blocked: []board.Cell{{}}},
	}
}

func TestTheTightPartHasAFewLinesThatRefuteAWideBoard(t *testing.T) {
	const n = 40
	for name, p := range wideBoards(n) {
		formula, _ := encode.Queens(p)
		part, lines := tightPart(&formula.Formula), 0
		for c := range part.Stated() {
			if len(c.Lits) > 1 {
				lines++
			}
		}
		if _, solvable, err := (satsolve.Solver{}).Solve(t.Context(), part); solvable || err != nil || lines > 8 {
			t.Errorf("%s: %d lines, solvable: %v, %v", name, lines, solvable, err)
		}
	}
}

func TestTheTightPartAllowsEverySolution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(6).Draw(t, "problem")
		formula, _ := encode.Queens(p)
		part, cells := tightPart(&formula.Formula), kind.Board{N: p.N}
		for _, s := range testkit.Solutions(p) {
			model := slices.DeleteFunc(cells.PlainLiterals(kind.Answer{Solution: s}), func(l encode.Lit) bool { return l < 0 })
			if err := satsolve.Model(model).Check(part); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// A spy is a refuter that notes which kind of proof it is asked for.
type spy struct {
	kind.Refuter
	hinted bool
}

func (s *spy) RefuteWithHints(ctx context.Context, m *kind.Model, proof io.Writer) (bool, error) {
	s.hinted = true
	return s.Refuter.RefuteWithHints(ctx, m, proof)
}

func TestHintsAreGivenUnlessAnotherCNFIsMeant(t *testing.T) {
	for name, c := range map[string]struct {
		problem  board.Problem
		encoding encode.Encoding
		kept     io.Writer
		hinted   bool
	}{
		"by default":       {problem: cornerOfSix(), hinted: true},
		"pairwise":         {problem: cornerOfSix(), encoding: encode.Pairwise, hinted: true},
		"long lines":       {problem: wideBoards(40)["three in two"], hinted: true},
		"another encoding": {problem: cornerOfSix(), encoding: encode.Ladder},
		"a kept proof":     {problem: cornerOfSix(), kept: io.Discard},
		"many cells":       {problem: wideBoards(50)["three in two"]},
	} {
		options := kind.Options{Certify: true, Encoding: c.encoding}
		request := Request{Problem: catalog.OfBoard(c.problem), Options: options, Proof: c.kept}
		r := request.newRun(kind.Attempt{Engine: kind.Native}, new(progressSoFar))
		solver, solverErr := r.Problem.Solver(r.setup)
		m, err := r.Problem.Model(t.Context(), kind.ModelOptions{Presolve: true})
		if err := errors.Join(solverErr, err); err != nil {
			t.Fatal(err)
		}
		refuter := new(spy)
		refuter.Refuter, _ = solver.(kind.Refuter)
		refuted, err := r.certifyNative(t.Context(), NoSolution, m, refuter)
		if !refuted || err != nil || refuter.hinted != c.hinted || !slices.Contains(r.result.CheckedBy, ProofChecker) {
			t.Errorf("%s: %v, %v, hints: %v, checked by %v", name, refuted, err, refuter.hinted, r.result.CheckedBy)
		}
	}
}

func TestCDCLRefusesToProveAWideBoard(t *testing.T) {
	cdcl, p := kind.SATSolver{Builtin: satsolve.CDCL}, catalog.OfBoard(wideBoards(320)["blocked row"])
	for _, r := range []Request{
		{Options: kind.Options{LRAT: true}, Proof: io.Discard},
		{Options: kind.Options{Solver: cdcl}, Proof: io.Discard},
		{Options: kind.Options{Solver: cdcl, Certify: true}},
	} {
		r.Problem = p
		if _, err := Solve(t.Context(), r); !errors.Is(err, board.ErrTooLarge) {
			t.Errorf("%+v: got %v", r.Options, err)
		}
	}
}

func TestAWideBoardsProofFitsItsWholeCNF(t *testing.T) {
	testkit.Slow(t)
	for name, p := range wideBoards(201) {
		var cnf, proof bytes.Buffer
		r, err := Solve(t.Context(), Request{Problem: catalog.OfBoard(p), Proof: &proof})
		if err != nil || !slices.Contains(r.CheckedBy, ProofChecker) {
			t.Fatalf("%s: got %+v, %v", name, r, err)
		}
		if err := errors.Join(writerOfCNF(p, "")(&cnf), verify.Proof(t.Context(), &cnf, &proof)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
