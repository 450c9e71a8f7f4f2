package count

import (
	"cmp"
	"slices"
)

// A component is a set of unassigned variables, with the unsatisfied constraints
// that connect them. Learnt clauses connect nothing. Its slices are parts of its
// parent's, and splitting only reorders them, so the stack holds no copies.
type component struct {
	vars        []variable
	constraints []int32
}

// A splitter finds components by union-find.
type splitter struct {
	whole  component
	leader []variable // by variable: a step toward the one that stands for its set
	group  []int32    // by variable that stands for a set: its index in groups, or 0
	groups []group    // groups[0] is for all that is in no component
	labels []int32    // the group of each constraint, or of each variable
	spare  component  // room to reorder in
}

type group struct{ vars, constraints int }

func newSplitter(f *formula) splitter {
	n, m := len(f.names), int(f.constraints())
	s := splitter{
		whole: component{make([]variable, n), make([]int32, m)}, spare: component{make([]variable, n), make([]int32, m)},
		leader: make([]variable, n), group: make([]int32, n), labels: make([]int32, max(n, m)),
	}
	for v := range n {
		s.whole.vars[v] = variable(v)
	}
	for i := range m {
		s.whole.constraints[i] = int32(i)
	}
	return s
}

func (s *splitter) find(v variable) variable {
	for s.leader[v] != v {
		s.leader[v] = s.leader[s.leader[v]]
		v = s.leader[v]
	}
	return v
}

// split queues the components that are left of f after propagation. It starts the
// branch's product with the variables that are in none of them.
func (c *counter) split(f *frame) {
	for _, v := range f.vars {
		c.leader[v], c.group[v] = v, 0
	}
	open := c.connect(f.constraints)
	c.groups = append(c.groups[:0], group{})
	for i, v := range c.labels[:len(open)] {
		leader := c.find(variable(v))
		if c.group[leader] == 0 {
			c.group[leader] = int32(len(c.groups))
			c.groups = append(c.groups, group{})
		}
		c.labels[i] = c.group[leader]
		c.groups[c.labels[i]].constraints++
	}
	if len(c.groups) > 2 {
		c.search.used.splits++
		arrange(open, c.spare.constraints, c.labels, c.groups, func(g *group) *int { return &g.constraints })
	}
	for i, v := range f.vars {
		c.labels[i] = c.group[c.find(v)]
		c.groups[c.labels[i]].vars++
	}
	arrange(f.vars, c.spare.vars, c.labels, c.groups, func(g *group) *int { return &g.vars })

	for i, to := range c.groups[1:] {
		from := c.groups[i]
		c.waiting = append(c.waiting, component{f.vars[from.vars:to.vars], open[from.constraints:to.constraints]})
	}
	f.parts = len(c.groups) - 1
	// The smallest is counted first: if it has no model, the least work is lost.
	slices.SortFunc(c.waiting[f.base:], func(a, b component) int { return cmp.Compare(len(b.vars), len(a.vars)) })
	c.weighLoose(f, f.vars[:c.groups[0].vars])
}

// connect moves the unsatisfied constraints to the front and returns them. It joins
// the unassigned variables of each, and leaves one of them as its label.
func (c *counter) connect(constraints []int32) []int32 {
	open := 0
	for i, id := range constraints {
		lits := c.litsOf(id)
		if c.satisfied(id, lits) {
			continue
		}
		leader := variable(-1)
		for _, l := range lits {
			if c.value[l] != unassigned {
				continue
			}
			if v := c.find(l.variable()); leader < 0 {
				leader = v
			} else {
				c.leader[max(v, leader)] = min(v, leader)
				leader = min(v, leader)
			}
		}
		constraints[i], constraints[open], c.labels[open] = constraints[open], id, int32(leader)
		open++
	}
	return constraints[:open]
}

func (e *engine) satisfied(constraint int32, lits []lit) bool {
	if constraint >= e.clauses {
		return e.missing(&e.sums[constraint-e.clauses]) <= 0
	}
	for _, l := range lits {
		if e.value[l] == yes {
			return true
		}
	}
	return false
}

// arrange sorts the items by their labels, with a counting sort.
// It turns the size of each group into the index where the group ends.
func arrange[T ~int32](items, spare []T, labels []int32, groups []group, size func(*group) *int) {
	at := 0
	for i := range groups {
		n := size(&groups[i])
		*n, at = at, at+*n
	}
	for i, item := range items {
		next := size(&groups[labels[i]])
		spare[*next] = item
		*next++
	}
	copy(items, spare)
}

// weighLoose sets the product of f to the weight of variables that are assigned, or free to take either value.
func (c *counter) weighLoose(f *frame, vars []variable) {
	f.product.SetInt64(1)
	doublings := uint(0)
	for _, v := range vars {
		value := c.value[positive(v)]
		if c.weights == nil || c.weights[v] == nil {
			if value == unassigned && c.projected[v] {
				doublings++
			}
			continue
		}
		switch w := c.weights[v]; value {
		case yes:
			c.multiply(f, &w.of[0], true)
		case no:
			c.multiply(f, &w.of[1], true)
		default:
			c.multiply(f, &w.either, true)
		}
	}
	f.product.Lsh(&f.product, doublings)
}
