package verify_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/verify"
)

func readFile(t *testing.T, path ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func checkProof[C, P string | []byte](t *testing.T, cnf C, proof P) error {
	return verify.Proof(t.Context(), bytes.NewReader([]byte(cnf)), bytes.NewReader([]byte(proof)))
}

func isRejection(err error) bool {
	_, rejected := errors.AsType[*verify.ProofError](err)
	return rejected
}

func TestPublishedProofs(t *testing.T) {
	dir := testkit.Shared(t, "data/proofs")
	paths, _ := filepath.Glob(filepath.Join(dir, "*-queens-*.*r[au][tp]"))
	if len(paths) == 0 {
		t.Fatal("no proofs in", dir)
	}
	satisfiable := readFile(t, dir, "queens-8.cnf")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			_, name, _ := strings.Cut(filepath.Base(path), "-")
			name, _, _ = strings.Cut(name, ".")
			cnf, proof := readFile(t, dir, name+".cnf"), readFile(t, path)
			err := checkProof(t, cnf, proof)
			if filepath.Ext(path) == ".frat" {
				if !isRejection(err) || !strings.Contains(err.Error(), "FRAT") {
					t.Errorf("got %v, want FRAT named", err)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if err := checkProof(t, satisfiable, proof); !isRejection(err) {
				t.Errorf("for a satisfiable formula: got %v", err)
			}
			whole := len(bytes.TrimSuffix(bytes.TrimSuffix(proof, []byte("s UNSATISFIABLE\n")), []byte("\n")))
			for length := whole - 1; length >= 0; length -= 1 + (whole-length)/20 {
				if err := checkProof(t, cnf, proof[:length]); !isRejection(err) {
					t.Errorf("cut to %d of %d bytes: got %v", length, whole, err)
				}
			}
		})
	}
}
