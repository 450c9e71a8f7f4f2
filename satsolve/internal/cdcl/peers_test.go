package cdcl

import (
	"bytes"
	"fmt"
	"os/exec"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

// checkAgainst compares a verdict with a program's, and returns it. Every other
// solver is hurried.
func checkAgainst(t *testing.T, program string, seed uint64, file *bytes.Buffer, constraints []constraint) Status {
	s := []func(Options) *Solver{New, hurried}[seed%2](Options{Seed: seed % 3})
	for _, c := range constraints {
		c.addTo(s)
	}
	status, want := mustSolve(t, s, nil, 0), "\ns UNSATISFIABLE"
	if status == Sat {
		checkModel(t, s, constraints...)
		want = "\ns SATISFIABLE"
	}
	peer := exec.CommandContext(t.Context(), program)
	peer.Stdin = file
	if output, err := peer.Output(); !bytes.Contains(output, []byte(want)) {
		t.Fatalf("seed %d: want %q, but %s says (%v):\n%s", seed, want, program, err, output)
	}
	return status
}

func checkBothVerdictsAreCommon(t *testing.T, verdicts map[Status]int) {
	if min(verdicts[Sat], verdicts[Unsat]) < max(verdicts[Sat], verdicts[Unsat])/4 {
		t.Errorf("%d formulas have a model, and %d have none", verdicts[Sat], verdicts[Unsat])
	}
}

func TestCaDiCaLAgrees(t *testing.T) {
	testkit.Slow(t)
	cadical, verdicts := testkit.Program(t, "cadical"), map[Status]int{}
	for seed := range uint64(2000) {
		g := newGenerator(seed, 50+int(seed%100))
		clauses := g.formula(g.vars*2 + g.IntN(g.vars))
		verdicts[checkAgainst(t, cadical, seed, dimacs(g.vars, clauses), asConstraints(clauses))]++
	}
	checkBothVerdictsAreCommon(t, verdicts)
}

func TestClaspAgreesOnSums(t *testing.T) {
	testkit.Slow(t)
	clasp, verdicts := testkit.Program(t, "clasp"), map[Status]int{}
	for seed := range uint64(1000) {
		g := newGenerator(seed, 40+int(seed%60))
		var constraints []constraint
		for range g.vars*3/10 + g.IntN(g.vars/3) {
			constraints = append(constraints, g.loose())
		}
		verdicts[checkAgainst(t, clasp, seed, opb(g.vars, constraints), constraints)]++
	}
	checkBothVerdictsAreCommon(t, verdicts)
}

// loose returns a linear constraint that implies nothing by itself.
func (g generator) loose() constraint {
	for {
		c, total, heaviest := g.linear(50), int64(0), int64(0)
		for i := range c.lits {
			total, heaviest = total+c.weight(i), max(heaviest, c.weight(i))
		}
		if total-heaviest >= c.degree {
			return c
		}
	}
}

func opb(vars int, constraints []constraint) *bytes.Buffer {
	text := bytes.NewBufferString(fmt.Sprintf("* #variable= %d #constraint= %d\n", vars, len(constraints)))
	for _, c := range constraints {
		for i, l := range c.lits {
			fmt.Fprintf(text, "+%d %s%d ", c.weight(i), map[bool]string{true: "x", false: "~x"}[l > 0], l.Var())
		}
		fmt.Fprintf(text, ">= %d ;\n", c.degree)
	}
	return text
}
