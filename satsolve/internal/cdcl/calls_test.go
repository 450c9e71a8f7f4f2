package cdcl

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/encode"
	_ "github.com/nqsat/nqsat/internal/testkit"
)

// A session holds a solver beside the table of its models.
type session struct {
	t           tester
	g           generator
	solver      *Solver
	models      table
	constraints []constraint
	assumptions []encode.Lit
	raise       func()
}

func (x *session) note(c constraint) {
	x.constraints, x.models = append(x.constraints, c), x.models.where(c)
}

func (x *session) add(constraints ...constraint) {
	for _, c := range constraints {
		c.addTo(x.solver)
		x.note(c)
	}
}

func (x *session) solve() {
	x.assumptions = append(x.assumptions[:x.g.IntN(len(x.assumptions)+1)], x.g.lits(x.g.IntN(3))...)
	fitting := x.models.where(allTrue(x.assumptions))
	if x.g.IntN(3) == 0 {
		interrupt(x.t, x.solver, x.assumptions, x.g.IntN(200))
	}
	switch mustSolve(x.t, x.solver, x.assumptions, uint64(x.g.IntN(3))) {
	case Sat:
		checkModel(x.t, x.solver, append(x.constraints, allTrue(x.assumptions))...)
		if x.g.IntN(2) == 0 {
			x.block()
		}
	case Unsat:
		failed := x.solver.Failed()
		foreign := slices.ContainsFunc(failed, func(l encode.Lit) bool { return !slices.Contains(x.assumptions, l) })
		if len(fitting) > 0 || foreign || len(x.models.where(allTrue(failed))) > 0 {
			x.t.Fatalf("Unsat under %v, failing %v, but %d models fit", x.assumptions, failed, len(fitting))
		}
	}
}

func (x *session) block() {
	clause := x.g.distinct(x.g.vars)
	for i, l := range clause {
		if x.solver.Value(l) {
			clause[i] = -l
		}
	}
	x.add(constraint{lits: clause, degree: 1})
}

func (x *session) startSum() {
	c := x.g.linear(5)
	c.degree = 0
	sum := x.solver.NewSum(c.lits, c.weights)
	x.raise = func() {
		c.degree++
		sum.Require(c.degree)
		x.note(c)
	}
}

func (x *session) step(whole bool) {
	switch g, n := x.g, x.g.IntN(24); {
	case n < 7:
		x.add(asConstraints(g.clauses())...)
	case n < 14:
		x.solve()
	case n < 18:
		force(x.solver, techniques[g.IntN(len(techniques))])
	case n == 18:
		s := x.solver
		[]func(...encode.Lit){s.Prefer, s.Pin, s.Promote, s.Freeze}[g.IntN(4)](g.lits(2)...)
	case n == 19 && g.IntN(5) == 0:
		x.add(constraint{lits: g.lits(min(1, g.IntN(20))), degree: 1})
	case !whole:
	case n == 20 && x.raise == nil:
		x.startSum()
	case n == 20:
		x.raise()
	case n == 21:
		x.add(g.linear([]int64{4, 100, 1 << 59}[g.IntN(3)]))
	}
}

// playCalls makes random calls, and at the end lists the models that are left.
func playCalls(t tester, seed uint64, vars, steps int) {
	x := &session{t: t, g: newGenerator(seed, vars), solver: hurried(Options{Seed: seed % 3}), models: fullTable(vars)}
	x.add(asConstraints(x.g.formula(x.g.IntN(2 * vars)))...)
	whole := x.g.IntN(2) == 0
	for range steps {
		x.step(whole)
	}
	for mustSolve(t, x.solver, nil, 0) == Sat {
		checkModel(t, x.solver, x.constraints...)
		x.block()
	}
	if len(x.models) > 0 {
		t.Fatalf("Unsat, but %d models are left", len(x.models))
	}
}

func TestRandomCallsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, steps := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 60).Draw(t, "steps")
		for vars := 1; vars <= 11; vars++ {
			playCalls(t, seed, vars, steps)
		}
	})
}

// Once substitution took 1 and 2 for a class of open literals, and eliminated one.
func TestALateClauseOverTheRootIsCleaned(t *testing.T) {
	s := loaded(hurried(Options{}), [][]encode.Lit{{1}, {2}})
	force(s, (*Solver).substitute)
	force(loaded(s, [][]encode.Lit{{-1, 2}, {1, -2}}), (*Solver).substitute)
	if mustSolve(t, s, nil, 0) != Sat || !s.Value(1) || !s.Value(2) {
		t.Error("the only model was not found")
	}
}

// Once a switch of mode used up the new mode's ticks, for ever.
func TestAShortModeStillMakesProgress(t *testing.T) {
	s := loaded(hurried(Options{}), pigeons(3))
	s.restarts.switches = 1
	if mustSolve(t, s, nil, 0) != Unsat {
		t.Error("4 pigeons sit in 3 holes")
	}
}

// Too large for brute force, these formulas have conflicts enough for the
// techniques to meet in mid-search. A fresh solver that never simplifies must
// confirm each set of failed assumptions.
func TestRandomCallsOnLargerFormulas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := newGenerator(rapid.Uint64().Draw(t, "seed"), 70)
		s, whole := hurried(Options{}), g.IntN(2) == 0
		var all []constraint
		for round := range 12 {
			more := asConstraints(g.formula(8 + 90*(1-min(round, 1))))
			if whole {
				more = append(more, g.linear(9))
			}
			for _, c := range more {
				c.addTo(s)
			}
			all = append(all, more...)
			assumptions := g.lits(g.IntN(4))
			interrupt(t, s, g.lits(g.IntN(2)), g.IntN(3000))
			if mustSolve(t, s, assumptions, 0) == Sat {
				checkModel(t, s, append(all, allTrue(assumptions))...)
				continue
			}
			fresh := New(Options{Trace: func(Event) bool { return true }})
			for _, c := range all {
				c.addTo(fresh)
			}
			if mustSolve(t, fresh, s.Failed(), 0) != Unsat {
				t.Fatalf("the assumptions %v do not fail", s.Failed())
			}
		}
	})
}
