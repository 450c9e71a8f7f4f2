package report

import (
	"slices"
	"strings"
	"unicode/utf8"
)

type table struct {
	title   string
	columns []column
	rows    [][]string
}

type column struct {
	name      string
	isNumeric bool // and so aligned to the right
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

func (t table) withoutEmptyColumns() table {
	for i, c := range slices.Backward(t.columns) {
		if !slices.ContainsFunc(t.rows, func(row []string) bool { return row[i] != "" }) {
			t = t.without(c.name)
		}
	}
	return t
}

func (t table) without(name string) table {
	i := slices.IndexFunc(t.columns, func(c column) bool { return c.name == name })
	if i < 0 {
		return t
	}
	narrower := table{title: t.title, columns: slices.Concat(t.columns[:i], t.columns[i+1:])}
	for _, row := range t.rows {
		narrower.add(slices.Concat(row[:i], row[i+1:])...)
	}
	return narrower
}

// padded returns the heading and the rows, escaped, and aligned in each column.
func (t table) padded(escape func(string) string) [][]string {
	lines := make([][]string, 1+len(t.rows))
	for i, c := range t.columns {
		cells := []string{c.name}
		width := max(len(c.name), len("--:")) // as Markdown's rule needs
		for _, row := range t.rows {
			cell := escape(row[i])
			cells, width = append(cells, cell), max(width, utf8.RuneCountInString(cell))
		}
		for r, cell := range cells {
			if gap := strings.Repeat(" ", width-utf8.RuneCountInString(cell)); c.isNumeric {
				lines[r] = append(lines[r], gap+cell)
			} else {
				lines[r] = append(lines[r], cell+gap)
			}
		}
	}
	return lines
}
