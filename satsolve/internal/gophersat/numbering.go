package gophersat

import (
	"iter"
	"math/rand/v2"

	"github.com/crillab/gophersat/solver"

	"github.com/nqsat/nqsat/encode"
)

// trueLit is the true literal: gophersat's first variable, which we keep for ourselves.
const trueLit solver.Lit = 0

// A numbering steers gophersat by renaming the variables. Until it meets a
// conflict, gophersat sets its highest free variable to false. So the formula's
// own variables get the highest numbers, shuffled, and are negated: each
// decision then puts a queen on a random open cell, and few conflicts arise.
//
//	gophersat's:  true literal | auxiliary variables | own variables, shuffled and negated
//
// Variables that come later are laid out after these, in the same way.
type numbering struct {
	random                   *rand.Rand
	vars                     int          // gophersat's
	renamed                  []solver.Lit // by own variable, less 1; trueLit while it is unused
	firstAuxiliary, declared int          // of the latest batch
}

func newNumbering(seed uint64) numbering {
	return numbering{random: rand.New(rand.NewPCG(seed, 0)), vars: 1}
}

// Declare says that the next constraints are over the variables 1 to vars. Those
// up to own are the formula's, and keep their meaning; only the used ones cost
// anything. The rest are auxiliary, and are new even if their numbers were used
// before. A new variable is first tried as true, unless its negation is among the
// preferred literals.
func (m *numbering) Declare(used iter.Seq[encode.Lit], own, vars int, preferred []encode.Lit) {
	m.firstAuxiliary, m.declared = m.vars, vars
	m.vars += vars - own
	m.renamed = append(m.renamed, make([]solver.Lit, own-len(m.renamed))...)
	var fresh []encode.Lit
	first := solver.Var(m.vars)
	for l := range used {
		if m.number(l.Var()) {
			fresh = append(fresh, l.Var())
		}
	}
	m.random.Shuffle(len(fresh), func(i, j int) {
		a, b := &m.renamed[fresh[i]-1], &m.renamed[fresh[j]-1]
		*a, *b = *b, *a
	})
	for _, l := range preferred {
		if renamed := &m.renamed[l.Var()-1]; renamed.Var() >= first {
			*renamed = renamed.Var().SignedLit(l > 0)
		}
	}
}

// number gives an own variable one of gophersat's, and reports whether it had none.
func (m *numbering) number(v encode.Lit) bool {
	if m.renamed[v-1] != trueLit {
		return false
	}
	m.renamed[v-1] = solver.Var(m.vars).SignedLit(true)
	m.vars++
	return true
}

func (m *numbering) lit(l encode.Lit) solver.Lit {
	v, own := int(l.Var()), len(m.renamed)
	switch {
	case v > m.declared: // it would share its number with another
		panic("gophersat: a variable was not declared")
	case v > own:
		return solver.Var(m.firstAuxiliary + v - own - 1).SignedLit(l < 0)
	case l < 0:
		return m.renamed[v-1].Negation()
	}
	return m.renamed[v-1]
}

func (m *numbering) trueVars(model []bool) []encode.Lit {
	var vars []encode.Lit
	for i, l := range m.renamed {
		if l != trueLit && model[l.Var()] == l.IsPositive() {
			vars = append(vars, encode.Lit(i+1))
		}
	}
	return vars
}

// inverse returns our literal for each of gophersat's, and 0 for the true
// literal. Auxiliary variables are numbered in order, after all the own ones.
func (m *numbering) inverse() []encode.Lit {
	ours := make([]encode.Lit, 2*m.vars)
	for i, l := range m.renamed {
		if l != trueLit {
			ours[l], ours[l.Negation()] = encode.Lit(i+1), -encode.Lit(i+1)
		}
	}
	next := encode.Lit(len(m.renamed) + 1)
	for l := trueLit + 2; int(l) < len(ours); l += 2 {
		if ours[l] == 0 {
			ours[l], ours[l.Negation()] = next, -next
			next++
		}
	}
	return ours
}
