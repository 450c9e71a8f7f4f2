package optimize

import (
	"cmp"
	"math"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A matrix holds the constraints as inequalities over variables of value 0 or 1, and
// propagates them. Its variables are numbered from 0. It uses only integers.
type matrix struct {
	rows    []row
	columns [][]entry // by variable: its rows
	costs   []int64   // by variable, if it is 1
	offset  int64     // the cost if all are 0
	total   float64   // the sum of the absolute costs

	values     []int8 // by variable: 0, 1 or open
	trail      []choice
	propagated int
	steps      uint64 // the work since it was last spent, in entries read
}

const open = -1

type choice struct {
	variable int32
	value    int8
}

func (c choice) other() choice { return choice{c.variable, 1 - c.value} }

// A row says that the sum of its entries is at least its degree.
type row struct {
	entries []entry // by variable, the greatest in absolute value first
	degree  int64
	slack   int64   // by how much the sum can still pass the degree
	total   float64 // the sum of the absolute values, with the degree
	scale   float64 // it gives the row the length 1
}

type entry struct {
	index       int32
	coefficient int64
}

// maxTotal is the greatest sum of absolute values that leaves room for exact multiples.
const maxTotal = 1 << 50

// newMatrix returns nil if the weights of the cost or of a constraint are too large.
func newMatrix(p *Problem) *matrix {
	m := &matrix{columns: make([][]entry, p.Vars), costs: make([]int64, p.Vars)}
	m.values = slices.Repeat([]int8{open}, p.Vars)
	for _, t := range p.Terms {
		e, constant := entryOf(t.Lit, t.Weight)
		m.costs[e.index], m.offset, m.total = e.coefficient, m.offset+constant, m.total+float64(t.Weight)
	}
	var buffer []encode.Lit
	for part := range p.Parts {
		lits, weights, degree := part.AtLeast(&buffer)
		entries := make([]entry, len(lits))
		for i, l := range lits {
			weight := int64(1)
			if weights != nil {
				weight = weights[i]
			}
			e, constant := entryOf(l, weight)
			entries[i], degree = e, degree-constant
		}
		if m.add(entries, degree); m.rows[len(m.rows)-1].total > maxTotal {
			return nil
		}
	}
	if m.total > maxTotal {
		return nil
	}
	return m
}

// entryOf writes weight·l in terms of its variable: "not x" is 1 − x.
func entryOf(l encode.Lit, weight int64) (e entry, constant int64) {
	if l < 0 {
		return entry{int32(-l - 1), -weight}, weight
	}
	return entry{int32(l - 1), weight}, 0
}

func abs(x int64) int64 { return max(x, -x) }

// loses reports whether the value keeps the entry from its greatest.
func (e entry) loses(value int8) bool { return value != open && (e.coefficient > 0) == (value == 0) }

// add appends a row, at the root and with all propagated. It does not propagate the row.
func (m *matrix) add(entries []entry, degree int64) {
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(abs(b.coefficient), abs(a.coefficient)) })
	r := row{entries: entries, degree: degree, slack: -degree, total: math.Abs(float64(degree))}
	for _, e := range entries {
		m.columns[e.index] = append(m.columns[e.index], entry{int32(len(m.rows)), e.coefficient})
		if r.slack += max(e.coefficient, 0); e.loses(m.values[e.index]) {
			r.slack -= abs(e.coefficient)
		}
		size := float64(abs(e.coefficient))
		r.total, r.scale = r.total+size, r.scale+size*size
	}
	r.scale = 1 / math.Sqrt(max(r.scale, 1))
	m.rows = append(m.rows, r)
}

// assign reports false if the variable has the other value.
func (m *matrix) assign(c choice) bool {
	if m.values[c.variable] == open {
		m.values[c.variable], m.trail = c.value, append(m.trail, c)
	}
	return m.values[c.variable] == c.value
}

// choose assigns and propagates, and reports false on a conflict.
func (m *matrix) choose(c choice) bool { return m.assign(c) && m.propagate() }

func (m *matrix) propagate() bool {
	ok := true
	for ; ok && m.propagated < len(m.trail); m.propagated++ {
		c := m.trail[m.propagated]
		m.steps += 2 * uint64(len(m.columns[c.variable]))
		for _, e := range m.columns[c.variable] {
			if e.loses(c.value) {
				r := &m.rows[e.index]
				r.slack -= abs(e.coefficient)
				ok = ok && m.imply(r)
			}
		}
	}
	return ok
}

// imply assigns each variable that the row cannot lose, and reports false if it is broken.
func (m *matrix) imply(r *row) bool {
	for _, e := range r.entries {
		if m.steps++; abs(e.coefficient) <= r.slack || r.slack < 0 {
			break
		}
		if e.coefficient > 0 {
			m.assign(choice{e.index, 1})
		} else {
			m.assign(choice{e.index, 0})
		}
	}
	return r.slack >= 0
}

// undo shortens the trail.
func (m *matrix) undo(length int) {
	for i, c := range m.trail[length:] {
		if m.values[c.variable] = open; length+i >= m.propagated {
			continue
		}
		for _, e := range m.columns[c.variable] {
			if e.loses(c.value) {
				m.rows[e.index].slack += abs(e.coefficient)
			}
		}
	}
	m.trail, m.propagated = m.trail[:length], min(m.propagated, length)
}
