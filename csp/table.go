package csp

import (
	"fmt"
	"maps"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// Table requires the integers to have the values of one of the rows. The model
// keeps the rows, so they must not be changed afterwards.
func (m *Model) Table(xs []Int, rows [][]int) {
	for i, row := range rows {
		if len(row) != len(xs) {
			m.fail(fmt.Errorf("row %d of a table has %d values for %d integers", i+1, len(row), len(xs)))
		}
		if slices.ContainsFunc(row, func(v int) bool { return !fits(v) }) {
			m.fail(tooLarge(fmt.Sprintf("a value in row %d of a table", i+1)))
		}
	}
	m.add(table{slices.Clone(xs), rows})
}

type table struct {
	columns []Int
	rows    [][]int
}

func (t table) ints() []Int { return t.columns }

// open returns the rows that the domains allow.
func (t table) open(s *store) (rows [][]int) {
	s.work += len(t.rows)
next:
	for _, row := range t.rows {
		for i, x := range t.columns {
			if !s.allows(x, row[i]) {
				continue next
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func (t table) narrow(s *store) {
	rows := t.open(s)
	column := make([]int, len(rows))
	for i, x := range t.columns {
		for r, row := range rows {
			column[r] = row[i]
		}
		// Another column may be the same variable, and have narrowed it since.
		s.keep(x, slices.DeleteFunc(slices.Clone(column), func(v int) bool { return !s.allows(x, v) }))
	}
}

// encode makes each value need a row that has it, so unit propagation keeps the table arc
// consistent (Bacchus, "GAC via Unit Propagation", CP 2007). With two columns, the value
// in the other one stands for the row.
func (t table) encode(e *encoder) {
	rows := t.open(&e.store)
	support := func(r, column int) encode.Lit { return e.eq(t.columns[1-column], rows[r][1-column]) }
	if len(t.columns) != 2 {
		chosen := make([]encode.Lit, len(rows))
		for r, row := range rows {
			chosen[r] = t.choose(e, row)
		}
		e.require(chosen...)
		support = func(r, _ int) encode.Lit { return chosen[r] }
	}
	for i, x := range t.columns {
		supports := map[int][]encode.Lit{}
		for r, row := range rows {
			supports[row[i]] = append(supports[row[i]], support(r, i))
		}
		values := e.values(x)
		if e.isWide(x) {
			listed := slices.Sorted(maps.Keys(supports))
			var oneOf []encode.Lit
			for _, v := range listed {
				oneOf = append(oneOf, e.eq(x, v))
			}
			e.require(oneOf...)
			values = slices.Values(listed)
		}
		for v := range values {
			e.require(append(supports[v], -e.eq(x, v))...)
		}
	}
}

// choose returns a literal that implies the row.
func (t table) choose(e *encoder, row []int) encode.Lit {
	if len(row) == 1 {
		return e.eq(t.columns[0], row[0])
	}
	chosen := e.formula.NewVar()
	for i, x := range t.columns {
		e.clause(-chosen, e.eq(x, row[i]))
	}
	return chosen
}
