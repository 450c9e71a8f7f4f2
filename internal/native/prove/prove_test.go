package prove

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/generate"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/verify"
)

// proveAndCheck returns the proof of p, which the checker has accepted for every CNF.
func proveAndCheck(
	ctx context.Context, p board.Problem, state func(board.Problem) (*encode.Board, error),
) (string, error) {
	formula, err := state(p)
	if err != nil {
		return "", err
	}
	var proof strings.Builder
	variable := func(c board.Cell) int { v, _ := formula.Var(c); return int(v) }
	if _, err := Refute(ctx, p, variable, nil, &proof); err != nil {
		return "", err
	}
	for _, encoding := range encode.Encodings() {
		for _, oneToOne := range []bool{false, true} {
			var cnf bytes.Buffer
			options := encode.WriteOptions{Encoding: encoding, OneToOne: oneToOne}
			if err := formula.Write(&cnf, options); err != nil {
				return "", err
			}
			if err := verify.Proof(ctx, &cnf, strings.NewReader(proof.String())); err != nil {
				return "", err
			}
		}
	}
	return proof.String(), nil
}

// hinted returns the pairwise CNF of p, and the proof with hints for it.
func hinted(ctx context.Context, p board.Problem) (cnf, proof []byte, err error) {
	formula, err := encode.Presolve(p)
	if err != nil {
		return nil, nil, err
	}
	pairwise, err := formula.CNF(encode.CNFOptions{Encoding: encode.Pairwise})
	if err != nil {
		return nil, nil, err
	}
	var text, steps bytes.Buffer
	_, err = Refute(ctx, p, func(c board.Cell) int { v, _ := formula.Var(c); return int(v) }, pairwise, &steps)
	err = errors.Join(err, formula.Write(&text, encode.WriteOptions{Encoding: encode.Pairwise}))
	return text.Bytes(), steps.Bytes(), err
}

func hintAndCheck(ctx context.Context, p board.Problem) error {
	cnf, proof, err := hinted(ctx, p)
	if err != nil {
		return err
	}
	return verify.Proof(ctx, bytes.NewReader(cnf), bytes.NewReader(proof))
}

func TestProvesExactlyTheUnsolvable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := testkit.Problems(8).Draw(t, "problem")
		var want error
		if len(testkit.Solutions(p)) > 0 {
			want = ErrSolvable
		}
		for _, state := range []func(board.Problem) (*encode.Board, error){encode.Queens, encode.Presolve} {
			if _, err := proveAndCheck(t.Context(), p, state); !errors.Is(err, want) {
				t.Fatalf("got %v, want %v", err, want)
			}
		}
		if err := hintAndCheck(t.Context(), p); !errors.Is(err, want) {
			t.Fatalf("with hints: got %v, want %v", err, want)
		}
	})
}

func TestEveryKindOfNoSolution(t *testing.T) {
	pigeons, emptyRow := board.Problem{N: 20}, board.Problem{N: 20}
	for col := range 20 {
		emptyRow.Blocked = append(emptyRow.Blocked, board.Cell{Row: 9, Col: col})
		for row := 0; row < 5 && col%5 != 0; row++ {
			pigeons.Blocked = append(pigeons.Blocked, board.Cell{Row: 3 * row, Col: col})
		}
	}
	corner := []board.Cell{{}}
	for name, p := range map[string]board.Problem{
		"n = 2": {N: 2}, "n = 3": {N: 3}, "empty row": emptyRow, "five rows in four columns": pigeons,
		"clashing givens":     {N: 12, Queens: []board.Cell{{}, {Row: 11, Col: 11}}},
		"a blocked given":     {N: 1, Queens: corner, Blocked: corner},
		"symmetric, searched": {N: 6, Queens: corner},
	} {
		if _, err := proveAndCheck(t.Context(), p, encode.Queens); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if err := hintAndCheck(t.Context(), p); err != nil {
			t.Errorf("%s, with hints: %v", name, err)
		}
	}
}

// hardBoard has no solution, and a proof of some thousand steps.
func hardBoard(t *testing.T) board.Problem {
	t.Helper()
	p, err := generate.Diagonals(t.Context(), 15, 13, 6)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestACheckerHoldsFewClauses(t *testing.T) {
	p := hardBoard(t)
	proof, err := proveAndCheck(t.Context(), p, encode.Queens)
	if err != nil {
		t.Fatal(err)
	}
	held, added, most := map[string]bool{}, 0, 0
	for line := range strings.Lines(proof) {
		clause, deleted := strings.CutPrefix(line, "d ")
		if deleted != held[clause] {
			t.Fatalf("%q adds a clause twice, or deletes one that is absent", line)
		}
		if delete(held, clause); !deleted {
			held[clause], added = true, added+1
		}
		most = max(most, len(held))
	}
	if added < 500 || most > 4*p.N {
		t.Errorf("%d of %d clauses are held at once", most, added)
	}
}

// These boards take deep searches, where lemmas rest on lemmas and on forced queens.
func TestHintsOfGeneratedBoardsAgreeWithThePlainSearch(t *testing.T) {
	verdicts := map[error]int{}
	for seed := range uint64(60) {
		p, err := generate.Diagonals(t.Context(), 11+int(seed%3), 10, seed)
		if err != nil {
			t.Fatal(err)
		}
		var want error
		if len(testkit.Solutions(p)) > 0 {
			want = ErrSolvable
		}
		if err := hintAndCheck(t.Context(), p); !errors.Is(err, want) {
			t.Errorf("seed %d: got %v, want %v", seed, err, want)
		}
		verdicts[want]++
	}
	if len(verdicts) != 2 {
		t.Errorf("all boards have one verdict: %v", verdicts)
	}
}

// A step of binary LRAT is its letter and its numbers as they are stored, with the zeros.
type step struct {
	letter  byte
	numbers []uint64
}

func stepsOf(proof []byte) (steps []step) {
	for len(proof) > 0 {
		s, zeros := step{letter: proof[0]}, map[byte]int{'a': 2, 'd': 1}[proof[0]]
		for proof = proof[1:]; zeros > 0; {
			number, size := binary.Uvarint(proof)
			s.numbers, proof = append(s.numbers, number), proof[size:]
			zeros -= oneIf(number == 0)
		}
		steps = append(steps, s)
	}
	return steps
}

func bytesOf(steps []step) (proof []byte) {
	for _, s := range steps {
		proof = append(proof, s.letter)
		for _, number := range s.numbers {
			proof = binary.AppendUvarint(proof, number)
		}
	}
	return proof
}

func TestDamagedHintsAreRejected(t *testing.T) {
	cnf, proof, err := hinted(t.Context(), hardBoard(t))
	if err != nil {
		t.Fatal(err)
	}
	steps := stepsOf(proof)
	if err := verify.Proof(t.Context(), bytes.NewReader(cnf), bytes.NewReader(bytesOf(steps))); err != nil {
		t.Fatal(err)
	}
	for name, damage := range map[string]func(hints []uint64) []uint64{
		"none":              func([]uint64) []uint64 { return nil },
		"no conflict":       func(h []uint64) []uint64 { return h[:len(h)-1] },
		"conflict first":    func(h []uint64) []uint64 { return append(h[len(h)-1:], h...) },
		"an unknown clause": func(h []uint64) []uint64 { return append([]uint64{1 << 40}, h...) },
	} {
		for at := len(steps) - 1; at >= 0; at -= len(steps) / 5 {
			if steps[at].letter == 'd' {
				at--
			}
			damaged, numbers := slices.Clone(steps), steps[at].numbers
			first := slices.Index(numbers, 0) + 1
			hints := damage(slices.Clone(numbers[first : len(numbers)-1]))
			damaged[at].numbers = slices.Concat(numbers[:first], hints, []uint64{0})
			err := verify.Proof(t.Context(), bytes.NewReader(cnf), bytes.NewReader(bytesOf(damaged)))
			if rejection, ok := errors.AsType[*verify.ProofError](err); !ok || rejection.Step != at+1 {
				t.Errorf("%s in step %d: got %v", name, at+1, err)
			}
		}
	}
}

func TestHintedLemmasAreDeleted(t *testing.T) {
	p := hardBoard(t)
	_, proof, err := hinted(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	held, most := 0, 0
	for _, s := range stepsOf(proof) {
		if held++; s.letter == 'd' {
			held -= len(s.numbers)
		}
		most = max(most, held)
	}
	if most > 4*p.N+deletedAtOnce {
		t.Errorf("%d lemmas are held at once", most)
	}
}

func TestStopsWithoutTheEmptyClause(t *testing.T) {
	p := hardBoard(t)
	variable := func(c board.Cell) int { return c.Row*p.N + c.Col + 1 }
	ctx, cancel := context.WithCancel(t.Context())
	var proof bytes.Buffer
	_, err := Refute(ctx, p, func(c board.Cell) int {
		if c.Row == p.N-1 {
			cancel()
		}
		return variable(c)
	}, nil, &proof)
	if !errors.Is(err, context.Canceled) || proof.Len() > 0 {
		t.Errorf("when cancelled: %v, and the proof %q", err, &proof)
	}
	in, out := io.Pipe()
	_ = in.Close()
	if _, err := Refute(t.Context(), p, variable, nil, out); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("into a closed pipe: %v", err)
	}
}

// Rows of two cells come first in the search, and each would double it.
func TestRowsThatPlayNoPartCostLittle(t *testing.T) {
	const idle = 70
	p := board.Problem{N: 4 * idle}
	for col := range p.N {
		for row := range 4 {
			if col >= 3 {
				p.Blocked = append(p.Blocked, board.Cell{Row: 5 * row, Col: col})
			}
		}
		for i := range idle {
			if col/2 != idle+i {
				p.Blocked = append(p.Blocked, board.Cell{Row: 30 + 3*i + i*i%3, Col: col})
			}
		}
	}
	formula, err := encode.Presolve(p)
	if err != nil {
		t.Fatal(err)
	}
	var cnf, proof bytes.Buffer
	nodes, err := Refute(t.Context(), p, func(c board.Cell) int { v, _ := formula.Var(c); return int(v) }, nil, &proof)
	err = errors.Join(err, formula.Write(&cnf, encode.WriteOptions{}), verify.Proof(t.Context(), &cnf, &proof))
	if err != nil || nodes < idle || nodes > 1000*idle {
		t.Errorf("got %v after %d nodes", err, nodes)
	}
}
