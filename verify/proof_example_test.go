package verify_test

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nqsat/nqsat/verify"
)

func ExampleProof() {
	const cnf = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n"
	for _, proof := range []string{"1 0\n0\n", "d 1 2 0\n1 0\n0\n"} {
		err := verify.Proof(context.Background(), strings.NewReader(cnf), strings.NewReader(proof))
		var rejected *verify.ProofError
		switch {
		case err == nil:
			fmt.Println("the formula has no model")
		case errors.As(err, &rejected):
			fmt.Println("rejected:", rejected)
		default:
			fmt.Println("not checked:", err)
		}
	}
	// Output:
	// the formula has no model
	// rejected: step 2 at line 2: the clause (1) does not follow by unit propagation, and is not RAT on 1
}
