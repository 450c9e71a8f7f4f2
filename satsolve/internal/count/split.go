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
	constraints []int32 // without the binary clauses, which follow from the variables
}

// A splitter finds components by union-find.
type splitter struct {
	whole    component
	partners [][]variable // by variable: the greater ones with which it shares a binary clause

	leader []variable // by variable: a step toward the one that stands for its set
	sets   int
	group  []int32   // by variable that stands for a set: its index in groups
	groups []group   // groups[0] is for the variables that are in no constraint
	labels []int32   // the group of each constraint, or of each variable
	spare  component // room to reorder in

	// What a split notes about a component stays true while it waits, for its siblings share nothing with it.
	presence []float64 // by variable: how much it occurs in the constraints
	state    []int64   // by constraint: the weight that a sum still needs; 1 if a clause has lost a literal
}

type group struct{ vars, constraints int }

func newSplitter(f *formula) splitter {
	n, m := len(f.names), int(f.constraints())
	s := splitter{
		partners: make([][]variable, n), leader: make([]variable, n), group: make([]int32, n),
		labels: make([]int32, max(n, m)), presence: make([]float64, n), state: make([]int64, m),
	}
	for v := range variable(n) {
		s.whole.vars = append(s.whole.vars, v)
	}
	for id := range f.constraints() {
		if lits := f.litsOf(id); id < f.clauses() && len(lits) == 2 {
			v := lits[0].variable()
			s.partners[v] = append(s.partners[v], lits[1].variable())
		} else {
			s.whole.constraints = append(s.whole.constraints, id)
		}
	}
	s.spare = component{slices.Clone(s.whole.vars), slices.Clone(s.whole.constraints)}
	return s
}

func (s *splitter) find(v variable) variable {
	leader := s.leader
	for leader[v] != v {
		leader[v] = leader[leader[v]]
		v = leader[v]
	}
	return v
}

// join adds the set of v to the one for which the leader stands.
func (s *splitter) join(leader, v variable) {
	if v = s.find(v); v != leader {
		s.leader[v] = leader
		s.sets--
	}
}

// split queues the components that are left of f after propagation. It starts the
// branch's product with the variables that are in none of them.
func (c *counter) split(f *frame) {
	vars, assigned, value := f.vars, 0, c.value
	for i, v := range vars {
		if value[positive(v)] != unassigned {
			vars[i], vars[assigned] = vars[assigned], v
			assigned++
		} else {
			c.leader[v], c.presence[v] = v, 0
		}
	}
	rest := component{vars: vars[assigned:]}
	c.sets = len(rest.vars)
	rest.constraints = c.connect(f.constraints)
	c.connectPartners(rest.vars)
	free := 0
	if c.sets == 1 && len(rest.vars) > 1 {
		c.waiting = append(c.waiting, rest)
	} else {
		free = c.separate(rest)
	}
	if f.parts = len(c.waiting) - f.base; f.parts > 1 {
		c.search.used.splits++
		// The smallest is counted first: if it has no model, the least work is lost.
		slices.SortFunc(c.waiting[f.base:], func(a, b component) int { return cmp.Compare(len(b.vars), len(a.vars)) })
	}
	c.weighLoose(f, vars[:assigned+free])
}

// connect moves the unsatisfied constraints to the front and returns them. It joins
// the unassigned variables of each, and leaves one of them as its label.
func (c *counter) connect(constraints []int32) []int32 {
	value, clauses, open := c.value, c.clauses(), 0
	short := float64(perClause)
	if c.dense() {
		short = perDenseClause
	}
	for i, id := range constraints {
		var lits []lit
		var share float64
		if id < clauses {
			lits = c.lits[c.start[id]:c.start[id+1]]
			left := unassignedIn(lits, value)
			if left == 0 {
				continue
			}
			c.state[id], share = int64(min(len(lits)-left, 1)), short/float64(left*left)
		} else {
			s := &c.sums[id-clauses]
			if c.state[id] = c.missing(s); c.state[id] <= 0 {
				continue
			}
			lits = s.lits
			for k, l := range lits {
				c.presence[l.variable()] += perSumPlace * float64(len(lits)-k)
			}
		}
		leader := variable(-1)
		for _, l := range lits {
			if value[l] != unassigned {
				continue
			}
			v := l.variable()
			if c.presence[v] += share; leader < 0 {
				leader = c.find(v)
			} else if c.leader[v] != leader {
				c.join(leader, v)
			}
		}
		constraints[i], constraints[open], c.labels[open] = constraints[open], id, int32(leader)
		open++
	}
	return constraints[:open]
}

// unassignedIn counts the unassigned literals of a clause, but returns 0 if it is satisfied.
func unassignedIn(clause []lit, value []int8) int {
	left := len(clause)
	for _, l := range clause {
		if value[l] == yes {
			return 0
		}
		left += int(value[l])
	}
	return left
}

// connectPartners joins the variables of binary clauses. A dense search
// has no use for their presence, and stops once it is clear that nothing splits.
func (c *counter) connectPartners(vars []variable) {
	value, leaders, dense, share := c.value, c.leader, c.dense(), float64(perBinary)
	if dense {
		share = 0
	}
	for _, v := range vars {
		if c.sets == 1 && dense {
			return
		}
		leader := c.find(v)
		for _, u := range c.partners[v] {
			if value[positive(u)] == unassigned {
				c.presence[u] += share
				c.presence[v] += share
				if leaders[u] != leader {
					c.join(leader, u)
				}
			}
		}
	}
}

// separate queues each set of two or more variables. After propagation, a variable
// that is alone is in no constraint. Those go to the front, and their number is returned.
func (c *counter) separate(rest component) (free int) {
	for _, v := range rest.vars {
		c.group[v] = 0
	}
	c.groups = append(c.groups[:0], group{})
	for _, v := range rest.vars {
		leader := c.find(v)
		if c.leader[v] = leader; leader != v && c.group[leader] == 0 {
			c.group[leader] = int32(len(c.groups))
			c.groups = append(c.groups, group{})
		}
	}
	if len(c.groups) == 2 {
		c.groups[1].constraints = len(rest.constraints)
	} else {
		for i, v := range c.labels[:len(rest.constraints)] {
			c.labels[i] = c.group[c.leader[v]]
			c.groups[c.labels[i]].constraints++
		}
		size := func(g *group) *int { return &g.constraints }
		arrange(rest.constraints, c.spare.constraints, c.labels, c.groups, size)
	}
	for i, v := range rest.vars {
		c.labels[i] = c.group[c.leader[v]]
		c.groups[c.labels[i]].vars++
	}
	arrange(rest.vars, c.spare.vars, c.labels, c.groups, func(g *group) *int { return &g.vars })
	for i, to := range c.groups[1:] {
		from := c.groups[i]
		c.waiting = append(c.waiting,
			component{rest.vars[from.vars:to.vars], rest.constraints[from.constraints:to.constraints]})
	}
	return c.groups[0].vars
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
	f.factors = f.factors[:0]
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
