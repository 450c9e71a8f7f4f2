package cdcl

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
)

func firstVariables(n int) []encode.Lit {
	lits := make([]encode.Lit, n)
	for i := range lits {
		lits[i] = encode.Lit(i + 1)
	}
	return lits
}

func trueOnes(s *Solver, vars int) []encode.Lit {
	return slices.DeleteFunc(firstVariables(vars), func(v encode.Lit) bool { return !s.Value(v) })
}

func TestTheSeedDecidesTheModel(t *testing.T) {
	model := func(seed uint64) []encode.Lit {
		s := loaded(hurried(Options{Seed: seed}), newGenerator(1, 200).formula(200))
		if mustSolve(t, s, nil, 0) != Sat {
			t.Fatal("the formula has no model")
		}
		return trueOnes(s, 200)
	}
	if !slices.Equal(model(1), model(1)) || slices.Equal(model(1), model(2)) {
		t.Errorf("seed 1 gives %v, and seed 2 %v", model(1), model(2))
	}
}

func TestTheConflictBudgetIsExact(t *testing.T) {
	s := loaded(New(Options{}), pigeons(9))
	for call := uint64(1); call <= 3; call++ {
		if status := mustSolve(t, s, nil, 100); status != Unknown || s.Conflicts() != 100*call {
			t.Fatalf("call %d = %v after %d conflicts", call, status, s.Conflicts())
		}
	}
}

func TestHintsChooseTheModel(t *testing.T) {
	s := New(Options{})
	s.AddAtLeast([]encode.Lit{-1, -2, -3, -4}, nil, 3)
	for _, v := range []encode.Lit{2, 4, 1} {
		s.Prefer(1, 2, 3, 4)
		s.Promote(v)
		if mustSolve(t, s, nil, 0); !slices.Equal(trueOnes(s, 4), []encode.Lit{v}) {
			t.Errorf("with %d promoted, the model is %v", v, trueOnes(s, 4))
		}
	}
	s.Pin(-1, -2, -3, -4)
	mustSolve(t, s, []encode.Lit{3}, 0)
	if mustSolve(t, s, nil, 0); len(trueOnes(s, 4)) > 0 {
		t.Errorf("with all pinned false, the model is %v", trueOnes(s, 4))
	}
}

func TestSharedAssumptionsAreNotPropagatedAgain(t *testing.T) {
	const n = 5000
	s, assumptions := New(Options{}), firstVariables(n)
	for _, v := range assumptions {
		s.AddClause([]encode.Lit{-v, v + n})
	}
	mustSolve(t, s, assumptions, 0)
	before := s.Work()
	if mustSolve(t, s, append(assumptions, -2*n), 0) != Unsat || len(s.Failed()) != 2 || s.Work()-before > 10 {
		t.Errorf("failed %v after %d ticks", s.Failed(), s.Work()-before)
	}
}

// allocated returns the number of objects and bytes that do allocates.
func allocated(do func()) (objects, bytes uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc
}

func TestAConflictAllocatesNothing(t *testing.T) {
	s := New(Options{})
	s.pace.simplify, s.pace.rephase = math.MaxUint32, math.MaxUint32
	mustSolve(t, loaded(s, pigeons(11)), nil, 5000)
	if objects, _ := allocated(func() { mustSolve(t, s, nil, 5000) }); objects > 20 { // a few slices double
		t.Errorf("5000 conflicts allocate %d times", objects)
	}
}

func TestUnusedVariablesCostLittle(t *testing.T) {
	const last = 10_000_000
	_, bytes := allocated(func() {
		s := New(Options{})
		s.Grow(last)
		loaded(s, [][]encode.Lit{{1, last}, {-1}, {-last, last / 2}})
		if mustSolve(t, s, nil, 0) != Sat || !s.Value(last/2) || s.Value(2) || !s.Value(-last-1) {
			t.Error("the model is wrong")
		}
	})
	if bytes > 1<<18 {
		t.Errorf("three variables take %d bytes", bytes)
	}
}

// The limit may be met in loading, in the search or in a simplification.
func TestTheLimitGivesAnErrorAndNeverAWrongAnswer(t *testing.T) {
	outcomes := map[Status]int{}
	for limit := 0; limit < 4000; limit += 13 {
		s := hurried(Options{})
		s.maxWords = limit
		s.AddAtLeast([]encode.Lit{-1, -2, -3}, nil, 2)
		s.AddAtLeast([]encode.Lit{1, 2, 3, 4}, []int64{3, 2, 2, 1}, 2)
		status, err := loaded(s, pigeons(5)).Solve(t.Context(), []encode.Lit{1}, 0)
		if outcomes[status]++; status == Sat || (status == Unknown) != errors.Is(err, board.ErrTooLarge) {
			t.Fatalf("with %d words: %v, %v", limit, status, err)
		}
	}
	if len(outcomes) != 2 {
		t.Errorf("the outcomes are %v", outcomes)
	}
}

func TestCancellationIsPromptInLoading(t *testing.T) {
	s := loaded(New(Options{}), newGenerator(1, 20_000).formula(40_000))
	if interrupt(t, s, nil, 1); s.Work() > 2*usualPace.poll {
		t.Errorf("the call went on for %d ticks", s.Work())
	}
}

// The trace is replayed on a plain trail, where each step must be justified.
func TestTheTraceIsARunOfCDCL(t *testing.T) {
	levelOf, counts := map[encode.Lit]int{}, map[EventKind]int{}
	allFalse := func(lits []encode.Lit) bool {
		return !slices.ContainsFunc(lits, func(l encode.Lit) bool { _, isFalse := levelOf[-l]; return !isFalse })
	}
	s := hurried(Options{Trace: func(e Event) bool {
		switch counts[e.Kind]++; e.Kind {
		case Decision, Propagation:
			justified := e.Kind == Decision || e.Clause[0] == e.Lit && allFalse(e.Clause[1:])
			if !justified || allFalse([]encode.Lit{e.Lit}) {
				t.Fatalf("%+v does not follow", e)
			}
			levelOf[e.Lit] = e.Level
		case Conflict, Learnt:
			if !allFalse(e.Clause) {
				t.Fatalf("%+v is not false", e)
			}
		case Backjump, Restart:
			for l, level := range levelOf {
				if level > e.Level {
					delete(levelOf, l)
				}
			}
		}
		return true
	}})
	s.AddAtLeast([]encode.Lit{1, 7, 13, 19}, []int64{3, 2, 2, 1}, 3)
	status := mustSolve(t, loaded(s, pigeons(5)), nil, 0)
	if status != Unsat || len(counts) != 6 || counts[Conflict] != int(s.Conflicts()) {
		t.Errorf("%d conflicts gave the events %v", s.Conflicts(), counts)
	}
}
