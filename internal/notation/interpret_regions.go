package notation

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

const (
	maxLabelSize = 256
	maxRegions   = 1000
)

func (r *reader) interpretRegions(s *sketch) error {
	if n := max(len(s.rows), len(s.rows[0].fields)); n > maxRegions+2 {
		return textio.Errorf(s.line, "a side of %d is %w for a board of regions: the limit is %d", n, board.ErrTooLarge,
			maxRegions)
	}
	isMap := s.isMap()
	if s.left = isMap; !isMap && len(s.rows[0].fields) > 0 {
		if err := r.findMargins(s); err != nil {
			return err
		}
	}
	err := s.cutNumbers()
	for i := range s.rows {
		s.rows[i].cells = len(s.rows[i].fields)
	}
	if err = cmp.Or(err, s.checkSquare()); err != nil {
		return err
	}
	n, cells := len(s.rows), fieldsOf(s.rows, 0)
	if s.Problem.N = n; isMap {
		s.readMap(cells)
	}
	for i, label := range cells {
		if label == "" || len(label) > maxLabelSize {
			return textio.Errorf(s.rows[i/n].line, "cell %d of the row needs a label, of up to %d bytes", i%n+1,
				maxLabelSize)
		}
	}
	if s.Labels, s.Of = distinctLabels(cells, n); len(s.Labels) != n {
		return textio.Errorf(s.line, "a board of side %d needs %[1]d regions, but this has %d: %s",
			n, len(s.Labels), textio.Quote(strings.Join(s.Labels, " ")))
	}
	return nil
}

// findMargins tells, by the shape of a grid of labels, which of its edges are coordinates
// or titles. Either could pass for cells.
func (r *reader) findMargins(s *sketch) error {
	top, body := s.rows[0], s.rows[1:]
	width := len(top.fields)
	if len(body) > 1 && s.header == 0 {
		hasCorner := len(s.rows) == width && width > 3 && misnumbered(body, true) == 0 && countsUp(top.fields[1:])
		switch {
		case hasCorner && isNumber(top.fields[0]):
			if labels, _ := distinctLabels(fieldsOf(body, 1), width-1); len(labels) == width-1 {
				return textio.Errorf(s.line, "the board is ambiguous: its first row and column may be coordinates or "+
					"regions; leave the corner empty for coordinates, or use letters for the regions")
			}
		case hasCorner:
			s.header, s.rows = width-1, body
		case len(s.rows) > width && headerOf(top).width == width:
			s.header, s.rows = width, body
		}
	}
	if last := len(s.rows) - 1; s.header > 0 && last == s.header && headerOf(s.rows[last]).width == s.header {
		s.rows = s.rows[:last]
	}
	if len(s.rows) == width+1 {
		if err := r.cutTitle(s); err != nil {
			return err
		}
	}
	// Without a header, numbers beside numbers may be the cells of a board that lacks a row.
	if top = s.rows[0]; width > len(s.rows) && width == len(top.fields) &&
		(s.header > 0 || !isNumber(top.fields[width/2]) || top.inNumberedFrame) {
		s.left = misnumbered(s.rows, true) == 0
		s.right = misnumbered(s.rows, false) == 0 && (!s.left || width == len(s.rows)+2)
	}
	return nil
}

// cutTitle passes over the first or the last row if it has several labels that no other
// has. As a row it would hold two whole regions, and so two queens.
func (r *reader) cutTitle(s *sketch) error {
	all, _ := distinctLabels(fieldsOf(s.rows, 0), 0)
	for _, i := range [...]int{0, len(s.rows) - 1} {
		title, rest := s.rows[i], slices.Delete(slices.Clone(s.rows), i, i+1)
		others, _ := distinctLabels(fieldsOf(rest, 0), 0)
		if title.text != "" && len(all) > len(others)+1 { // a row in brackets has no text
			s.rows = rest
			return r.send(passedOver(title.line, scan.Trim(title.text)))
		}
	}
	return nil
}

// fieldsOf returns the fields of each row from the given one, row by row.
func fieldsOf(rows []row, from int) []string {
	fields := make([]string, 0, len(rows)*len(rows[0].fields))
	for _, row := range rows {
		fields = append(fields, row.fields[from:]...)
	}
	return fields
}

// distinctLabels returns the labels in order, with 9 before 10 and Z before AA, and the
// place of each cell's among them. It tells A from a only if that gives n labels.
func distinctLabels(cells []string, n int) (labels []string, of []int) {
	for _, key := range [...]func(string) string{func(label string) string { return label }, strings.ToUpper} {
		index := map[string]int{}
		labels, of = nil, make([]int, len(cells))
		for _, label := range cells {
			if _, isKnown := index[key(label)]; !isKnown {
				index[key(label)], labels = 0, append(labels, strings.Clone(label))
			}
		}
		slices.SortFunc(labels, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(key(a), key(b))) })
		for i, label := range labels {
			index[key(label)] = i
		}
		for i, label := range cells {
			of[i] = index[key(label)]
		}
		if len(labels) == n {
			break
		}
	}
	return labels, of
}

// readMap takes the marks off the cells of a map. A cell whose label is covered lies in
// the region that no border parts it from, or else in one that is covered whole.
func (s *sketch) readMap(cells []string) {
	p, taken := &s.Problem, map[string]bool{}
	for i, cell := range cells {
		mark, label := cutMapMark(cell)
		if c := (board.Cell{Row: i / p.N, Col: i % p.N}); mark == "Q" {
			p.Queens = append(p.Queens, c)
		} else if mark == "#" {
			p.Blocked = append(p.Blocked, c)
		}
		if cells[i] = label; strings.HasPrefix(label, `"`) {
			unquoted, _ := strconv.Unquote(label)
			cells[i] = cmp.Or(unquoted, label)
		}
		taken[strings.ToLower(cells[i])] = true
	}
	var spread func(i int)
	spread = func(i int) {
		for _, next := range [...]int{i - 1, i + 1, i - p.N, i + p.N} {
			if cells[i] != "" && s.between(i, next) == opening && cells[next] == "" {
				cells[next] = cells[i]
				spread(next)
			}
		}
	}
	for i := range cells {
		spread(i)
	}
	for i, spare := 0, 0; i < len(cells); i++ {
		for ; cells[i] == ""; spare++ {
			label := strconv.Itoa(spare + 1)
			if spare < maxFiles {
				label = string(rune('a' + spare))
			}
			if !taken[label] {
				cells[i] = label
				spread(i)
			}
		}
	}
}
