package gophersat

import (
	"context"
	"reflect"
	"runtime"
	_ "unsafe" // for linkname

	"github.com/crillab/gophersat/solver"
)

// gophersat has no way to be stopped, but before each decision it runs
//
//	if Stats.NbConflicts >= idxReduce*nbMax {
//		idxReduce = Stats.NbConflicts/nbMax + 1
//		reduceLearned()
//
// With nbMax set to 0 and the count of conflicts to -k, that divides by zero at
// the first decision after k conflicts. The panic costs nothing until it comes,
// always comes at the same point, and leaves the solver consistent. In exchange,
// reducing the clause database is up to us.
//
// This file alone relies on gophersat's private names.

const (
	conflictsPerTurn = 256

	// The conflicts before the first reduction, and by how many each interval
	// exceeds the last. They are close to gophersat's own schedule.
	firstReduction, reductionGrowth = 2000, 600

	// falseConflicts is added to the count, to end a turn early.
	falseConflicts = 1 << 30
)

// turn lets one search run at a time, since all of them learn their clauses in
// one package-level buffer. Those that wait are served in order.
var turn = make(chan struct{}, 1)

// A search is a gophersat solver that runs in turns.
type search struct {
	*solver.Solver
	vars  int
	nbMax *int // nil if this gophersat has no such field

	conflicts               uint64
	nextReduction, interval uint64
}

func newSearch(vars int) *search {
	problem := solver.ParseSliceNb(nil, vars)
	problem.Status = solver.Indet
	s := &search{Solver: solver.New(problem), vars: vars, nextReduction: firstReduction, interval: firstReduction}
	if field := s.private("nbMax"); field.Kind() == reflect.Int {
		s.nbMax = field.Addr().Interface().(*int)
		*s.nbMax = 0
	}
	return s
}

// private returns a field of gophersat's watcher list, to be set. If there is none, it is not valid.
func (s *search) private(name string) (field reflect.Value) {
	if watches := reflect.ValueOf(s.Solver).Elem().FieldByName("wl"); watches.Kind() == reflect.Struct {
		if field = watches.FieldByName(name); field.IsValid() {
			field = reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
		}
	}
	return field
}

// reserve cuts one kind of watch list from a single block, while all are empty. Lists
// that grow one by one would take a third of the time on an empty board.
func (s *search) reserve(name string, constraints []*solver.Clause, isOfKind func(*solver.Clause) bool) {
	lists := s.private(name)
	if lists.Kind() != reflect.Slice || lists.Type().Elem().Kind() != reflect.Slice || lists.Len() != 2*s.vars {
		return
	}
	lengths, total := make([]int32, lists.Len()), 0
	for _, c := range constraints {
		if isOfKind(c) {
			for i := range c.Cardinality() + 1 { // "at least k" watches k + 1 literals
				lengths[c.Get(i).Negation()]++
				total++
			}
		}
	}
	block, next := reflect.MakeSlice(lists.Type().Elem(), total, total), 0
	for l, n := range lengths {
		if n > 0 {
			lists.Index(l).Set(block.Slice3(next, next, next+int(n)))
			next += int(n)
		}
	}
}

// reserveWatches makes room for the first constraints.
func (s *search) reserveWatches(constraints []*solver.Clause) {
	s.reserve("wlistBin", constraints, func(c *solver.Clause) bool { return c.Len() == 2 && !c.PseudoBoolean() })
	s.reserve("wlistPb", constraints, func(c *solver.Clause) bool { return c.Cardinality() > 1 && !c.PseudoBoolean() })
}

// grow adds variables, all at once since each addition rebuilds the heap. A
// clause that names the last one does it, and the true literal makes it hold.
func (s *search) grow(vars int) {
	s.Assume(nil)
	s.AppendClause(solver.NewClause([]solver.Lit{trueLit, solver.Var(vars - 1).Lit()}))
	s.vars = vars
}

// takeTurn searches until it has a verdict, has met so many conflicts, or the context ends.
func (s *search) takeTurn(ctx context.Context, conflicts int) solver.Status {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return solver.Indet
	}
	s.Stats.NbConflicts = -conflicts
	interrupted := make(chan struct{})
	disarm := context.AfterFunc(ctx, func() {
		s.interrupt()
		close(interrupted)
	})
	status := s.solve()
	if !disarm() {
		<-interrupted
	}
	s.conflicts += uint64((s.Stats.NbConflicts + conflicts) % falseConflicts)
	return status
}

// solve recovers from the division by zero, and from no other panic.
func (s *search) solve() (status solver.Status) {
	defer func() {
		cause := recover()
		e, ok := cause.(runtime.Error)
		if cause != nil && (!ok || e.Error() != "runtime error: integer divide by zero") {
			panic(cause)
		}
	}()
	return s.Solve()
}

// interrupt ends the turn at its next decision, which matters in the long first
// descent of a large board. It races with the search on purpose. At worst one of
// the two writes is lost: a conflict goes uncounted, or the turn runs to its end.
//
//go:norace
//go:noinline
func (s *search) interrupt() { s.Stats.NbConflicts += falseConflicts }

// restart undoes all decisions, and reduces the clause database if that is due.
func (s *search) restart() {
	s.AppendClause(solver.NewClause([]solver.Lit{trueLit})) // it backtracks, and then drops the clause
	if s.conflicts >= s.nextReduction && s.Stats.NbLearned > s.Stats.NbDeleted {
		reduceLearned(s.Solver) // it raises nbMax to put off the next one
		s.interval += reductionGrowth + uint64(*s.nbMax)
		s.nextReduction, *s.nbMax = s.conflicts+s.interval, 0
	}
}

//go:linkname reduceLearned github.com/crillab/gophersat/solver.(*Solver).reduceLearned
func reduceLearned(*solver.Solver)
