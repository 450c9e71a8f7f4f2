package cdcl

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A tester is a *testing.T or a *rapid.T.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

// hurried returns a solver in which every technique runs within a few conflicts.
func hurried(o Options) *Solver {
	s := New(o)
	s.pace = pace{reduce: 2, rephase: 1, switchMode: 2, stableRestart: 1, simplify: 1, eliminate: 1}
	return s
}

// techniques can each be forced on a solver by force.
var techniques = []func(*Solver){
	(*Solver).substitute,
	func(s *Solver) { s.probe(1e6) },
	func(s *Solver) { s.vivify(true, 1e6) },
	func(s *Solver) { s.vivify(false, 1e6) },
	func(s *Solver) { s.eliminate(1e6) },
	func(s *Solver) { s.eliminate(10) },
	func(s *Solver) { s.ticks += 1e4; s.walk() },
	(*Solver).reduce,
	(*Solver).switchMode,
	(*Solver).rephase,
	(*Solver).simplify,
}

// force runs a technique between two calls, even where no conflict would.
func force(s *Solver, technique func(*Solver)) {
	s.ctx = context.Background()
	s.prepare()
	s.backtrack(0)
	s.run(func() { technique(s) })
	s.tidy()
	s.attached = s.end()
}

// A constraint is the arguments of AddAtLeast, or of AddClause with degree 1.
type constraint struct {
	lits    []encode.Lit
	weights []int64
	degree  int64
}

func (c constraint) weight(i int) int64 {
	if c.weights == nil {
		return 1
	}
	return c.weights[i]
}

func (c constraint) holds(value func(encode.Lit) bool) bool {
	missing := c.degree
	for i, l := range c.lits {
		if value(l) {
			missing -= c.weight(i)
		}
	}
	return missing <= 0
}

func (c constraint) addTo(s *Solver) {
	if c.weights == nil && c.degree == 1 {
		s.AddClause(c.lits)
	} else {
		s.AddAtLeast(c.lits, c.weights, c.degree)
	}
}

func allTrue(lits []encode.Lit) constraint { return constraint{lits: lits, degree: int64(len(lits))} }

// A table lists assignments, with a bit for each variable.
type table []uint32

func fullTable(vars int) table {
	t := make(table, 1<<vars)
	for i := range t {
		t[i] = uint32(i)
	}
	return t
}

func (t table) where(c constraint) table {
	return slices.DeleteFunc(slices.Clone(t), func(bits uint32) bool {
		return !c.holds(func(l encode.Lit) bool { return (bits>>(l.Var()-1)&1 == 1) == (l > 0) })
	})
}

// A generator makes random constraints.
type generator struct {
	*rand.Rand
	vars int
}

func newGenerator(seed uint64, vars int) generator {
	return generator{rand.New(rand.NewPCG(seed, 1)), vars}
}

// lits may repeat and oppose each other.
func (g generator) lits(n int) []encode.Lit {
	lits := make([]encode.Lit, n)
	for i := range lits {
		lits[i] = encode.Lit((1 + g.IntN(g.vars)) * (1 - 2*g.IntN(2)))
	}
	return lits
}

func (g generator) distinct(n int) []encode.Lit {
	lits := g.lits(n)
	slices.SortFunc(lits, func(a, b encode.Lit) int { return int(a.Var() - b.Var()) })
	return slices.CompactFunc(lits, func(a, b encode.Lit) bool { return a.Var() == b.Var() })
}

// clauses returns one clause, or those of a gate.
func (g generator) clauses() [][]encode.Lit {
	l := g.lits(4)
	out, a, b, c := l[0], l[1], l[2], l[3]
	switch g.IntN(40) {
	case 0:
		return [][]encode.Lit{{-out, a}, {out, -a}}
	case 1, 2:
		return [][]encode.Lit{{-out, a}, {-out, b}, {out, -a, -b}}
	case 3, 4:
		return [][]encode.Lit{{out, a, b}, {-out, a, -b}, {out, -a, -b}, {-out, -a, b}}
	case 5, 6:
		return [][]encode.Lit{{out, a, b}, {-out, a, -b}, {out, -a, c}, {-out, -a, -c}}
	case 7, 8:
		return [][]encode.Lit{l[:2]}
	}
	return [][]encode.Lit{g.lits(3 + g.IntN(5)/3)}
}

func (g generator) formula(steps int) (clauses [][]encode.Lit) {
	for range steps {
		clauses = append(clauses, g.clauses()...)
	}
	return clauses
}

// linear returns an at-most-one, a cardinality constraint or a weighted one.
func (g generator) linear(heaviest int64) constraint {
	c := constraint{lits: g.distinct(2 + g.IntN(8))}
	n := int64(len(c.lits))
	switch g.IntN(4) {
	case 0:
		c.degree = n - 1
	case 1:
		c.degree = g.Int64N(n/2 + 2)
	default:
		total := int64(0)
		for range n {
			c.weights = append(c.weights, 1+g.Int64N(heaviest))
			total += c.weights[len(c.weights)-1]
		}
		c.degree = g.Int64N(total/3*2 + 2)
	}
	return c
}

// pigeons says that n+1 pigeons sit in n holes, which takes many conflicts to refute.
func pigeons(n int) (clauses [][]encode.Lit) {
	for p := range n + 1 {
		var somewhere []encode.Lit
		for h := range n {
			somewhere = append(somewhere, encode.Lit(p*n+h+1))
			for q := range p {
				clauses = append(clauses, []encode.Lit{-encode.Lit(p*n + h + 1), -encode.Lit(q*n + h + 1)})
			}
		}
		clauses = append(clauses, somewhere)
	}
	return clauses
}

func loaded(s *Solver, clauses [][]encode.Lit) *Solver {
	for _, c := range clauses {
		s.AddClause(c)
	}
	return s
}

func mustSolve(t tester, s *Solver, assumptions []encode.Lit, maxConflicts uint64) Status {
	t.Helper()
	status, err := s.Solve(context.Background(), assumptions, maxConflicts)
	if err != nil || status == Unknown && maxConflicts == 0 {
		t.Fatalf("Solve = %v, %v", status, err)
	}
	return status
}

// An impatient context ends when it has been asked so many times.
type impatient struct {
	context.Context
	left int
}

func (c *impatient) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

// interrupt starts a call, and cancels it at the given poll. A hurried solver polls at every chance.
func interrupt(t tester, s *Solver, assumptions []encode.Lit, polls int) {
	t.Helper()
	status, err := s.Solve(&impatient{context.Background(), polls}, assumptions, 0)
	if (status == Unknown) != errors.Is(err, context.Canceled) {
		t.Fatalf("Solve = %v, %v", status, err)
	}
}

func checkModel(t tester, s *Solver, constraints ...constraint) {
	t.Helper()
	for _, c := range constraints {
		if !c.holds(s.Value) {
			t.Fatalf("the model breaks %v", c)
		}
	}
}

func asConstraints(clauses [][]encode.Lit) (constraints []constraint) {
	for _, c := range clauses {
		constraints = append(constraints, constraint{lits: c, degree: 1})
	}
	return constraints
}
