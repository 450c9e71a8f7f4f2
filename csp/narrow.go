package csp

import (
	"fmt"
	"math"
	"slices"
)

// Narrowing may take so much work, and so much more for each integer of each
// constraint. It need not reach a fixed point: x < y < x would take a step for each value.
const leastNarrowing, narrowingEach = 2_000_000, 100

// narrow propagates the constraints that hold without a condition.
func (e *encoder) narrow() {
	watchers, isQueued := make([][]int, len(e.domains)), make([]bool, len(e.constraints))
	var queue []int
	budget := leastNarrowing
	for i, c := range e.constraints {
		if len(c.conditions) > 0 {
			continue
		}
		for _, x := range c.ints() {
			if budget += narrowingEach; x.scale != 0 {
				watchers[x.id] = append(watchers[x.id], i)
			}
		}
		queue, isQueued[i] = append(queue, i), true
	}
	// Work is capped only after the first round, so that a large table cannot use it all.
	firstRound := len(queue)
	for step := 0; len(queue) > 0 && e.work < budget && !e.refuted; step++ {
		if step%1024 == 0 && e.isStopped() {
			return
		}
		i := queue[0]
		queue, isQueued[i] = queue[1:], false
		e.constraints[i].narrow(&e.store)
		for _, id := range e.changed {
			e.work += len(watchers[id])
			for _, watcher := range watchers[id] {
				if !isQueued[watcher] {
					queue, isQueued[watcher] = append(queue, watcher), true
				}
			}
		}
		if e.changed = e.changed[:0]; step < firstRound {
			e.work = 0
		}
	}
}

// checkBounds refuses a model in which some integer is still not within the limit.
func (e *encoder) checkBounds() error {
	for id, v := range e.model.variables {
		switch d := e.domains[id]; {
		case d.isBounded():
		case v.values == nil && (!fits(d.lo) && v.lo == math.MinInt || !fits(d.hi) && v.hi == math.MaxInt):
			side := map[bool]string{false: "lower", true: "upper"}[fits(d.lo)]
			return fmt.Errorf("%s has no %s bound, and none within ±%d follows from the constraints: give it a domain",
				e.model.nameOf(id), side, limit)
		default:
			return tooLarge("the domain of " + e.model.nameOf(id))
		}
	}
	for _, c := range e.constraints {
		xs := c.ints()
		if i := slices.IndexFunc(xs, func(x Int) bool { return !e.span(x).isBounded() }); i >= 0 {
			return tooLarge("a multiple" + e.model.naming(" of ", xs[i]))
		}
	}
	return nil
}
