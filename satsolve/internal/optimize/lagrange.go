package optimize

import "math"

// A lagrangian is the cost less some multiples of the rows. Every model satisfies the
// rows, so it costs at least the lagrangian's value, whatever the multipliers are, if
// none is negative. They are therefore rounded to fixed point, and the rest is exact:
// an error of the simplex method can weaken a bound, but never make it wrong
// (Neumaier and Shcherbina, "Safe Bounds in Linear and Mixed-Integer Programming", 2004).
type lagrangian struct {
	shift   int     // the numbers are in units of 2^−shift
	least   int64   // the least value, given the variables that were assigned
	reduced []int64 // by variable: its coefficient, or 0 if it was assigned
}

// combine sets the lagrangian, and reports false if the multipliers are too large.
// Without the cost, a least value above 0 shows that there is no model.
func (g *lagrangian) combine(m *matrix, multipliers []multiplier, withCost bool) bool {
	total := 1 + 2*m.total
	for _, y := range multipliers {
		total += (y.times + 1) * m.rows[y.row].total
	}
	if !(total < 1<<60) { // nor NaN
		return false
	}
	_, bits := math.Frexp(total)
	g.shift, g.least, g.reduced = 61-bits, 0, append(g.reduced[:0], make([]int64, len(m.costs))...)
	if withCost {
		g.least = m.offset << g.shift
		for v, cost := range m.costs {
			g.reduced[v] = cost << g.shift
		}
	}
	for _, y := range multipliers {
		r, times := &m.rows[y.row], int64(math.Ldexp(y.times, g.shift))
		g.least += times * r.degree
		for _, e := range r.entries {
			g.reduced[e.index] -= times * e.coefficient
		}
		m.steps += uint64(len(r.entries))
	}
	for v, value := range m.values {
		if value == open {
			g.least += min(0, g.reduced[v])
		} else {
			g.least, g.reduced[v] = g.least+int64(value)*g.reduced[v], 0
		}
	}
	m.steps += 5 * uint64(len(m.values))
	return true
}

// bound returns the least value, rounded up since costs are whole.
func (g *lagrangian) bound() int64 { return -(-g.least >> g.shift) }

// fix assigns each variable whose dearer value would cost more than most, which is
// reduced-cost fixing. It reports false if no model is that cheap.
func (g *lagrangian) fix(m *matrix, most int64) bool {
	room := most<<g.shift - g.least
	for v, reduced := range g.reduced {
		if reduced > room && !m.assign(choice{int32(v), 0}) || -reduced > room && !m.assign(choice{int32(v), 1}) {
			return false
		}
	}
	m.steps += uint64(len(g.reduced))
	return room >= 0 && m.propagate()
}
