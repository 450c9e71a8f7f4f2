package verify_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/verify"
)

// A prover makes up a formula and a proof: sound steps of every kind, then a
// search that refutes the formula if it can.
type prover struct {
	*rand.Rand
	vars    int
	formula []clause
	current []clause // by number, from 1; nil once deleted
	proof   []step
}

func newProver(seed uint64) *prover {
	p := &prover{Rand: rand.New(rand.NewPCG(seed, 1850))}
	p.vars = 3 + p.IntN(5)
	for range p.vars * (2 + p.IntN(6)) {
		p.formula = append(p.formula, p.randomClause(p.vars, 2+p.IntN(3)-p.IntN(30)/29))
	}
	p.current = slices.Clone(p.formula)
	for range p.IntN(60) {
		if i := p.IntN(len(p.current)); p.IntN(3) == 0 && p.current[i] != nil {
			c := slices.Clone(p.current[i])
			p.Shuffle(len(c), func(i, j int) { c[i], c[j] = c[j], c[i] })
			p.proof, p.current[i] = append(p.proof, step{delete: true, clause: c, hints: []int{i + 1}}), nil
		} else {
			p.try(p.randomClause(p.vars+2, 1+p.IntN(4)))
		}
	}
	p.refute(clause{})
	return p
}

// randomClause may repeat a literal, or hold one and its negation.
func (p *prover) randomClause(vars, size int) clause {
	c := make(clause, size)
	for i := range c {
		c[i] = (1 + p.IntN(vars)) * (1 - 2*p.IntN(2))
	}
	return c
}

// try adds c if that is sound.
func (p *prover) try(c clause) bool {
	hints, ok := hintsFor(p.current, c)
	if ok {
		p.add(c, hints)
	}
	return ok
}

func (p *prover) add(c clause, hints []int) {
	p.current = append(p.current, c)
	p.proof = append(p.proof, step{clause: c, id: len(p.current), hints: hints})
}

// refute derives c by splitting on the next variable. Where it meets a model it
// adds the clause all the same.
func (p *prover) refute(c clause) {
	hints, conflict := truth{}.withFalse(c, 0).propagate(p.current)
	if next := len(c) + 1; !conflict && next <= p.vars+2 {
		p.refute(slices.Concat(clause{next}, c))
		p.refute(slices.Concat(clause{-next}, c))
		hints, _ = hintsFor(p.current, c)
	}
	if len(p.proof) < 150 || len(c) == 0 {
		p.add(c, hints)
	}
}

// damage changes one step.
func (p *prover) damage() {
	i := p.IntN(len(p.proof))
	s := &p.proof[i]
	switch kind := p.IntN(5); {
	case kind == 0 && len(s.clause) > 0:
		s.clause = s.clause[1:]
	case kind == 1:
		s.clause = p.randomClause(p.vars+2, p.IntN(3))
	case kind == 2 && len(s.hints) > 0:
		at := p.IntN(len(s.hints))
		s.hints = slices.Delete(s.hints, at, at+1)
	case kind == 3 && len(s.hints) > 0:
		s.hints[p.IntN(len(s.hints))] = 1 + p.IntN(len(p.current))
	default:
		p.proof = slices.Delete(p.proof, i, i+1)
	}
}

// The checkers must stop at the same step as their plain versions, in text and
// in binary, and brute force must confirm each proof that they accept.
func TestProofAgreesWithPlainCheckers(t *testing.T) {
	rounds := uint64(400)
	if os.Getenv("NQSAT_SLOW_TESTS") != "" {
		rounds = 2000
	}
	var accepted, rejected int
	for seed := range rounds {
		p := newProver(seed)
		if seed%2 == 1 {
			p.damage()
		}
		cnf := writeCNF(p.formula, p.vars)
		for lrat, plain := range map[bool]func([]clause, []step) (int, bool){false: plainDRAT, true: plainLRAT} {
			failing, refutes := plain(p.formula, p.proof)
			for _, inBinary := range []bool{false, true} {
				err := checkProof(t, cnf, writeProof(p.proof, lrat, inBinary))
				fault, isFault := errors.AsType[*verify.ProofError](err)
				switch {
				case err == nil && refutes && !satisfiable(p.formula, p.vars):
					accepted++
				case isFault && !refutes && fault.Step == failing:
					rejected++
				default:
					t.Fatalf("seed %d, binary %v: got %v, but the plain checker gives step %d, refuted %v\n%s%s",
						seed, inBinary, err, failing, refutes, cnf, writeProof(p.proof, lrat, false))
				}
			}
		}
	}
	if 5*min(accepted, rejected) < accepted+rejected {
		t.Errorf("%d accepted and %d rejected: the cases are too one-sided to tell much", accepted, rejected)
	}
}
