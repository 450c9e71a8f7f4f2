package csp

import (
	"fmt"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A Task runs at the times from Start to Start + Duration − 1. One of duration 0 never runs.
type Task struct{ Start, Duration Int }

// NoOverlap requires that no two of the tasks run at the same time, and that no duration is negative.
func (m *Model) NoOverlap(tasks ...Task) { m.add(noOverlap(slices.Clone(tasks))) }

// Cumulative requires that at no time the tasks that run demand more than the capacity.
// There is a demand for each task. No duration, demand or capacity may be negative.
func (m *Model) Cumulative(tasks []Task, demands []Int, capacity Int) {
	if len(demands) != len(tasks) {
		m.fail(fmt.Errorf("%d tasks have %d demands", len(tasks), len(demands)))
	}
	m.add(cumulative{slices.Clone(tasks), slices.Clone(demands), capacity})
}

type noOverlap []Task

func (c noOverlap) repeats() int { return 2 * len(c) }

func (c noOverlap) ints() (xs []Int) {
	for _, t := range c {
		xs = append(xs, t.Start, t.Duration)
	}
	return xs
}

func (c noOverlap) narrow(s *store) {
	for _, t := range c {
		s.confine(t.Duration, nonNegative())
	}
}

// encode has a variable for each pair of tasks, which says which is first.
func (c noOverlap) encode(e *encoder) {
	e.expectPairs(len(c))
	for i, a := range c {
		if e.require(-e.le(a.Duration, -1)); e.isStopped() {
			return
		}
		for _, b := range c[:i] {
			e.when(e.and(-e.le(a.Duration, 0), -e.le(b.Duration, 0)), func() {
				isFirst := e.formula.NewVar()
				e.when(isFirst, func() { e.linear([]Int{a.Start, a.Duration}, Le, b.Start) })
				e.when(-isFirst, func() { e.linear([]Int{b.Start, b.Duration}, Le, a.Start) })
			})
		}
	}
}

// A cumulative is encoded by one of the two decompositions of Schutt, Feydy, Stuckey
// and Wallace, "Why Cumulative Decomposition Is Not as Bad as It Sounds", CP 2009.
type cumulative struct {
	tasks    []Task
	demands  []Int
	capacity Int
}

func (cumulative) repeats() int { return 8 }

func (c cumulative) ints() []Int {
	return slices.Concat(noOverlap(c.tasks).ints(), c.demands, []Int{c.capacity})
}

func (c cumulative) narrow(s *store) {
	noOverlap(c.tasks).narrow(s)
	for _, x := range c.demands {
		s.confine(x, nonNegative())
	}
	s.confine(c.capacity, nonNegative())
}

func (c cumulative) encode(e *encoder) {
	e.require(-e.le(c.capacity, -1))
	horizon, isNarrow, demands := span{limit, -limit}, true, 0
	for i, t := range c.tasks {
		e.require(-e.le(t.Duration, -1))
		e.require(-e.le(c.demands[i], -1))
		horizon = horizon.hull(e.span(t.Start).plus(e.span(t.Duration).hull(point(0))))
		isNarrow, demands = isNarrow && !e.isWide(t.Start), add(demands, e.size(c.demands[i]))
	}
	// For each time, byTime goes through the demands' values, and byTask through the pairs of
	// tasks. The first propagates better, so it may be some times larger.
	const worth = 32
	length, each := horizon.hi-horizon.lo, mul(demands, e.size(c.capacity))
	suits := isNarrow && length <= min(e.widest, widestNarrow) && each/worth <= mul(len(c.tasks), len(c.tasks))
	if suits && mul(length, each) <= e.budget/4 {
		c.byTime(e, horizon)
		return
	}
	e.isCut = e.isCut || suits
	c.byTask(e)
}

// byTime bounds the demand at every time.
func (c cumulative) byTime(e *encoder, horizon span) {
	ends := make([]Int, len(c.tasks))
	for i, t := range c.tasks {
		if ends[i] = t.Start.Plus(e.span(t.Duration).lo); e.size(t.Duration) > 1 {
			ends[i] = e.newInt(domain{span: e.span(t.Start).plus(e.span(t.Duration))})
			e.linear([]Int{t.Start, t.Duration}, Eq, ends[i])
		}
	}
	for time := horizon.lo; time < horizon.hi && !e.isStopped(); time++ {
		var load []Int
		for i, t := range c.tasks {
			load = append(load, e.demandIf(e.and(e.le(t.Start, time), -e.le(ends[i], time)), c.demands[i]))
		}
		e.linear(load, Le, c.capacity)
	}
}

// byTask bounds the demand as each task starts, whatever the length of the horizon.
func (c cumulative) byTask(e *encoder) {
	e.expectPairs(len(c.tasks))
	for j, starting := range c.tasks {
		load := []Int{c.demands[j]}
		for i, t := range c.tasks {
			if i == j || e.isStopped() {
				continue
			}
			isLater, isOver, runs := e.formula.NewVar(), e.formula.NewVar(), e.formula.NewVar()
			e.clause(isLater, isOver, runs)
			e.when(isLater, func() { e.relate(t.Start, Gt, starting.Start) })
			e.when(isOver, func() { e.linear([]Int{t.Start, t.Duration}, Le, starting.Start) })
			load = append(load, e.demandIf(runs, c.demands[i]))
		}
		e.when(-e.le(starting.Duration, 0), func() { e.linear(load, Le, c.capacity) })
	}
}

// demandIf returns an integer that is at least 0, and at least the demand if the task runs.
func (e *encoder) demandIf(runs encode.Lit, demand Int) Int {
	reach := e.span(demand)
	if reach.lo == reach.hi || runs == -e.yes {
		return e.indicator(runs).Times(reach.lo)
	}
	used := e.newInt(domain{span: span{0, max(reach.hi, 0)}})
	e.when(runs, func() { e.relate(demand, Le, used) })
	return used
}
