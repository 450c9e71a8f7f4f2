package encode_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/encode"
)

// plainCNF is a CNF with the plainest of solvers, to judge the encodings by.
type plainCNF struct {
	vars    int
	clauses [][]encode.Lit
}

// An assignment is the set of literals that are true.
type assignment map[encode.Lit]bool

func expand(t *testing.T, f *encode.Formula, o encode.CNFOptions) plainCNF {
	t.Helper()
	cnf, err := f.CNF(o)
	if err != nil {
		t.Fatal(err)
	}
	vars, clauses := cnf.Size()
	plain := plainCNF{vars: vars}
	highest := encode.Lit(f.Vars())
	for clause := range cnf.Clauses() {
		plain.clauses = append(plain.clauses, slices.Clone(clause))
		for _, l := range clause {
			highest = max(highest, l.Var())
		}
	}
	if len(plain.clauses) != clauses || int(highest) != vars {
		t.Fatalf("Size says %d variables and %d clauses, but there are %d and %d", vars, clauses, highest, len(plain.clauses))
	}
	return plain
}

// propagate adds what unit propagation finds, and reports false on a conflict.
func (c plainCNF) propagate(a assignment) bool {
	for changed := true; changed; {
		changed = false
		for _, clause := range c.clauses {
			open, last := 0, encode.Lit(0)
			for _, l := range clause {
				if !a[-l] {
					open, last = open+1, l
				}
			}
			if open == 0 {
				return false
			}
			if open == 1 && !a[last] {
				a[last], changed = true, true
			}
		}
	}
	return true
}

// models counts the models that extend a, up to a limit.
func (c plainCNF) models(a assignment, limit int) int {
	a = maps.Clone(a)
	if !c.propagate(a) {
		return 0
	}
	for v := encode.Lit(1); int(v) <= c.vars; v++ {
		if a[v] || a[-v] {
			continue
		}
		a[-v] = true
		count := c.models(a, limit)
		if count < limit {
			delete(a, -v)
			a[v] = true
			count += c.models(a, limit-count)
		}
		return count
	}
	return 1
}
