package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/satsolve"
	"github.com/nqsat/nqsat/verify"
)

// needsProof reports whether "no solution" gets a proof. Our own solver gives one
// for a CNF unless it is told not to, since its hints make the check cheap.
func (r *run) needsProof() bool {
	isCheap := r.traits.File != nil && r.traits.File.OnlyCNF && r.setup.Attempt.Solver.Builtin == satsolve.CDCL
	return r.wantsProof() || isCheap && !r.NoCheck
}

// awaitProof notes what is known while its proof is still missing.
func (r *run) awaitProof(claim Claim) {
	r.result.Unproved = claim
	r.publish()
}

// A prover decides a formula, and reports whether it has no model. If so, it has written a proof.
type prover func(ctx context.Context, proof io.Writer) (refuted bool, err error)

// mostCells bounds a board whose whole CNF is held twice, by our solver and by the checker.
const mostCells = 100_000

// prove searches the problem's formula, and returns nil once a proof has shown that
// there is no solution. The answer is empty if the search does not tell it.
func (t task) prove(ctx context.Context, claim Claim) (answer *kind.Answer, err error) {
	// If no file has to fit the CNF, a smaller one is checked sooner.
	isKept, start := t.Proof != nil, time.Now()
	m, err := t.problem.Model(ctx, kind.ModelOptions{Presolve: !isKept, Reduced: !isKept || t.Reduced})
	t.result.EncodeTime += time.Since(start)
	if err != nil {
		return nil, err
	}
	if refuter, ok := t.solver.(kind.Refuter); ok && !t.LRAT {
		if refuted, err := t.certifyNative(ctx, claim, m, refuter); refuted || err != nil {
			return nil, err
		}
		return new(kind.Answer), nil
	}
	solver := t.setup.SAT(m.Cells)
	solver.LRAT = t.LRAT || !isKept && solver.Builtin == satsolve.CDCL
	_, isBoard := t.problem.(kind.Completion)
	if isBoard && solver.Builtin == satsolve.CDCL && m.Formula.Vars() > mostCells {
		return nil, fmt.Errorf("a formula of %d cells is %w for a proof by cdcl: the limit is %d, "+
			"but the native engine can certify it or write DRAT", m.Formula.Vars(), board.ErrTooLarge, mostCells)
	}
	if !t.usesSAT() {
		solver.Report = nil // the result tells of the native engine's work
		t.result.Prover = t.setup.Attempt.Solver.Name()
	}
	_, err = t.certify(ctx, claim, m.Formula, t.CNFOptions(), func(ctx context.Context, proof io.Writer) (bool, error) {
		solver.Proof = proof
		model, found, err := solver.Solve(ctx, m.Formula)
		if found {
			answer = new(m.Decode(model))
		}
		return !found, err
	})
	return answer, err
}

// certify runs a prover. A proof that is to be checked streams into the checker, and
// then the refutation stands only if the checker accepts it.
func (r *run) certify(
	ctx context.Context, claim Claim, f *encode.Formula, o encode.CNFOptions, prove prover,
) (refuted bool, err error) {
	if r.NoCheck && !r.Certify {
		if refuted, err = prove(ctx, r.Proof); refuted && err == nil {
			r.result.Unproved, r.result.Unchecked = "", append(r.result.Unchecked, claim)
		}
		return refuted, err
	}
	check := newProofCheck(ctx, f, o, !r.wantsProof())
	var proof io.Writer = check
	if r.Proof != nil {
		proof = io.MultiWriter(r.Proof, check)
	}
	if refuted, err = prove(ctx, proof); !check.rejected && (err != nil || !refuted) {
		check.abandon()
		return false, err
	}
	r.awaitProof(claim)
	start := time.Now()
	err = check.finish()
	r.result.CheckTime += time.Since(start)
	return true, r.takeVerdict(claim, err)
}

func (r *run) takeVerdict(claim Claim, verdict error) error {
	switch {
	case verdict == nil:
		r.result.checked(ProofChecker)
	case isRejection(verdict):
		return r.wrong("its proof is rejected: %w", verdict)
	case FailureOf(verdict) == Interrupted && !r.wantsProof():
		r.result.Unproved = ""
		return verdict
	case r.wantsProof():
		return fmt.Errorf("checking the proof: %w", verdict)
	default: // nobody asked for it, so the answer stands
		r.result.Unchecked = append(r.result.Unchecked, claim)
		if FailureOf(verdict) == TimedOut {
			r.result.Unconfirmed = ProofChecker
		}
	}
	r.result.Unproved = ""
	return nil
}

func isRejection(verdict error) bool {
	_, rejected := errors.AsType[*verify.ProofError](verdict)
	return rejected
}

// The CNF of a formula with more than wideFormula variables takes longer to check than
// a short proof does, which is one of up to shortProof bytes.
const wideFormula, shortProof = 40_000, 64 << 10

// certifyNative is certify for a refuter. Its proof has hints if nothing has to fit
// another CNF than the pairwise one.
func (r *run) certifyNative(ctx context.Context, claim Claim, m *kind.Model, refuter kind.Refuter) (bool, error) {
	allowsPairwise := r.Encoding == "" || r.Encoding == encode.Auto || r.Encoding == encode.Pairwise
	if r.Proof == nil && allowsPairwise && refuter.CanHint(m) {
		hinted := func(ctx context.Context, w io.Writer) (bool, error) { return refuter.RefuteWithHints(ctx, m, w) }
		return r.certify(ctx, claim, m.Formula, encode.CNFOptions{Encoding: encode.Pairwise}, hinted)
	}
	plain := func(ctx context.Context, w io.Writer) (bool, error) { return refuter.Refute(ctx, m, w) }
	return r.certifyWide(ctx, claim, m.Formula, plain)
}

// certifyWide is certify for a proof that fits every encoding. If that is short, it
// is first checked against the tight part of a wide formula.
func (r *run) certifyWide(ctx context.Context, claim Claim, f *encode.Formula, prove prover) (refuted bool, err error) {
	if f.Vars() <= wideFormula {
		return r.certify(ctx, claim, f, r.CNFOptions(), prove)
	}
	// Where propagation alone refutes the board, the proof is the empty clause, and needs no search.
	part, proof := tightPart(f), []byte("0\n")
	if !r.refutes(ctx, proof, part) {
		var short shortBuffer
		refuted, err := prove(ctx, &short)
		isLong := errors.Is(err, io.ErrShortBuffer)
		if !isLong && (err != nil || !refuted) {
			return false, err
		}
		if proof = short.Bytes(); isLong || !r.refutes(ctx, proof, part) {
			return r.certify(ctx, claim, f, r.CNFOptions(), prove)
		}
	}
	if r.Proof != nil {
		_, err = r.Proof.Write(proof)
	}
	return true, cmp.Or(err, r.takeVerdict(claim, nil))
}

func (r *run) refutes(ctx context.Context, proof []byte, f *encode.Formula) bool {
	start := time.Now()
	check := newProofCheck(ctx, f, r.CNFOptions(), true)
	_, err := check.Write(proof)
	err = errors.Join(err, check.finish())
	r.result.CheckTime += time.Since(start)
	return err == nil
}

type shortBuffer struct{ bytes.Buffer }

func (b *shortBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > shortProof {
		return 0, io.ErrShortBuffer
	}
	return b.Buffer.Write(p)
}
