package satsolve_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/satsolve"
)

// middlingFormula is too large for a truth table: it has clauses, groups, sums and soft clauses.
func middlingFormula(random *rand.Rand) *encode.Formula {
	f, vars := new(encode.Formula), 25+random.IntN(25)
	for range vars {
		f.NewVar()
	}
	some := func(n int) (lits []encode.Lit) {
		for _, i := range random.Perm(vars)[:n] {
			lits = append(lits, encode.Lit((i+1)*(1-2*random.IntN(2))))
		}
		return lits
	}
	weigh := func(lits []encode.Lit, heaviest int64) (terms []encode.Term, total int64) {
		for _, l := range lits {
			terms = append(terms, encode.Term{Weight: 1 + random.Int64N(heaviest), Lit: l})
			total += terms[len(terms)-1].Weight
		}
		return terms, total
	}
	for range random.IntN(2 * vars) {
		f.Clause(some(3)...)
	}
	for range random.IntN(4) {
		f.ExactlyOne(some(3 + random.IntN(5))...)
		f.AtMost(4, some(10)...)
		terms, total := weigh(some(15), 100)
		f.Linear(terms, total/2, math.MaxInt64)
	}
	heaviest := []int64{1, 10, 10_000}[random.IntN(3)]
	objective, _ := weigh(some(1+random.IntN(vars)), heaviest)
	f.Minimize(objective...)
	for range random.IntN(2 * vars) {
		f.Soft(1+random.Int64N(heaviest), some(1+random.IntN(3))...)
	}
	return f
}

func TestClaspAgreesOnMiddlingOptima(t *testing.T) {
	testkit.Slow(t)
	clasp := testkit.Program(t, "clasp")
	answer := regexp.MustCompile(`(?m)^(?:o (-?\d+)\n(?:[^o].*\n)*s OPTIMUM FOUND|s UNSATISFIABLE)$`)
	for seed := range uint64(400) {
		f := middlingFormula(rand.New(rand.NewPCG(seed, 0)))
		var text bytes.Buffer
		if err := f.Write(&text, encode.WriteOptions{Format: encode.OPB}); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), clasp)
		cmd.Stdin = &text
		output, _ := cmd.Output() // its exit code is its verdict
		theirs := answer.FindSubmatch(output)
		if theirs == nil {
			t.Fatalf("seed %d: clasp says\n%s", seed, output)
		}
		best, ok, err := satsolve.Solver{Seed: seed, Threads: int(seed % 3)}.Optimize(t.Context(), f)
		if err != nil || ok != (theirs[1] != nil) || ok && strconv.FormatInt(best.Cost, 10) != string(theirs[1]) {
			t.Fatalf("seed %d: got cost %d, %v, %v; clasp finds %q", seed, best.Cost, ok, err, theirs[1])
		}
	}
}
