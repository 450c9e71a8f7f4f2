package notation

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

// Any word may be the label of a region, so only its width tells a row from a title.

const (
	maxLabelSize = 256
	maxRegions   = 1000
)

// commonWidth returns the width of the lines in sight that come nearest to a square
// board, or 0 if no two are alike.
func (r *reader) commonWidth() (width int) {
	counts := map[int]int{}
	r.rowWidth = -1 // any
	for row := range r.rowsAhead(0) {
		if line := scan.Trim(row.text); isNested(line) && opensValue(line) {
			break
		} else if row.class == sureRow {
			counts[row.cells]++
		}
	}
	for w, count := range counts {
		if (count > 1 || w == 1 && len(counts) == 1) && cmp.Or(min(w, count)-min(width, counts[width]), w-width) > 0 {
			width = w
		}
	}
	return width
}

func (r *reader) lookForLabels(row *row, line []byte) {
	isHeading := bytes.HasSuffix(line, []byte(":")) || bytes.IndexByte(line, '=') >= 0 && row.delimiter != '|'
	row.splitLabels()
	switch row.cells = len(row.fields); {
	case row.cells == 0, len(line) > 2 && len(bytes.Trim(line, "-_* ")) == 0 && row.cells != r.rowWidth:
		row.class = frame
	case !isHeading && (r.rowWidth < 0 || row.cells == r.rowWidth):
		row.class = sureRow
	}
}

// splitLabels gives each cell its own field. If the row has only one, but for its
// number, the cells are the words of that or else its characters.
func (r *row) splitLabels() {
	if r.delimiter == '\t' {
		r.fields = slices.DeleteFunc(r.fields, field.isBlank)
	}
	r.trimBlanks()
	last := len(r.fields) - 1
	if last != 0 && (last != 1 || !isNumber(r.at(0)) || utf8.RuneCount(r.at(1)) < 3 || r.isInNumberedFrame()) {
		return
	}
	whole := r.fields[last]
	r.fields = r.fields[:last]
	if r.splitAtGaps(int(whole.from), int(whole.to)); len(r.fields) == last+1 {
		r.splitCharacters(last)
	}
}

// splitCharacters makes a field of each character of the last field, whose index is given.
func (r *row) splitCharacters(last int) {
	whole := r.fields[last]
	r.fields = r.fields[:last:last]
	previous := ' '
	for i := int(whole.from); i < int(whole.to); {
		c, size := utf8.DecodeRune(r.text[i:])
		const joiner = '\u200d'
		if len(r.fields) > last && (unicode.IsMark(c) || c == joiner || previous == joiner) {
			r.fields[len(r.fields)-1].to += uint16(size)
		} else {
			r.add(i, i+size, false)
		}
		previous, i = c, i+size
	}
}

// packedRows returns the rows of a board on one line, "AAB/ABB/CCC" or "AAB ABB CCC", or nil.
func (r *reader) packedRows(line []byte) (rows []row) {
	line = r.cutComment(line)
	parts := bytes.Split(bytes.TrimSuffix(scan.Trim(line), []byte("/")), []byte("/"))
	if len(parts) == 1 {
		parts = bytes.FieldsFunc(line, isPunctuation)
	}
	isSquare := len(parts) > 1 && len(parts) <= maxRegions
	for i := 0; i < len(parts) && isSquare; i++ {
		next := splitRow(bytes.Clone(parts[i]), nil)
		next.splitLabels()
		next.line, isSquare = r.Line, len(next.fields) == len(parts) || i > 0 && bytes.Count(line, []byte("/")) > 2
		rows = append(rows, next)
	}
	if !isSquare {
		return nil
	}
	return rows
}

func (r *reader) readPacked() error {
	line, _ := r.PeekLine()
	s := sketch{line: r.Line, syntax: grid, layout: layout{rows: r.packedRows(line)}}
	r.SkipLine()
	return r.send(&s)
}

// findMargins tells, by the shape of a grid of labels, which of its edges are coordinates
// or titles. Either could pass for cells.
func (r *reader) findMargins(s *sketch) error {
	height, width := len(s.rows), len(s.rows[0].fields)
	if height > 2 && s.header == 0 {
		body := sketch{layout: layout{rows: s.rows[1:]}}
		top, isNumbered := headerOf(s.rows[0]), body.misnumbered(true) == 0
		hasCorner := height == width && width > 3 && isNumbered && countsUp(s.rows[0], 1)
		switch {
		case hasCorner && isNumber(s.rows[0].at(0)):
			if labels, _ := distinctLabels(body.labels(1), width-1); len(labels) == width-1 {
				return textio.Errorf(s.line, "the board is ambiguous: its first row and column may be coordinates or regions; "+
					"leave the corner empty for coordinates, or use letters for the regions")
			}
		case hasCorner:
			s.header, s.rows = width-1, body.rows
		case height > width && top.width == width:
			s.header, s.rows = width, body.rows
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
	height = len(s.rows)
	if width > height && width == len(s.rows[0].fields) &&
		(s.header > 0 || !isNumber(s.rows[0].at(width/2)) || s.rows[0].isInNumberedFrame()) {
		s.left = s.misnumbered(true) == 0
		s.right = s.misnumbered(false) == 0 && (!s.left || width == height+2)
	}
	return nil
}

// cutTitle passes over the first or the last row if most of its labels are in no other.
func (r *reader) cutTitle(s *sketch) error {
	for _, i := range [...]int{0, len(s.rows) - 1} {
		title, rest := s.rows[i], sketch{layout: layout{rows: slices.Delete(slices.Clone(s.rows), i, i+1)}}
		labels, _ := distinctLabels(rest.labels(0), 0)
		known := 0
		for j := range title.fields {
			if slices.ContainsFunc(labels, func(label string) bool { return strings.EqualFold(label, string(title.at(j))) }) {
				known++
			}
		}
		if 2*known < len(title.fields) {
			s.rows = rest.rows
			return r.passOver(title.line, scan.Trim(title.text))
		}
	}
	return nil
}

// labels returns the fields of each row from the given one, row by row.
func (s *sketch) labels(from int) (cells []string) {
	for _, row := range s.rows {
		for i := from; i < len(row.fields); i++ {
			cells = append(cells, string(row.at(i)))
		}
	}
	return cells
}

func (r *reader) interpretRegions(s *sketch, f *found) error {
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
	if err := s.parseGrid(func(row *row) int { return len(row.fields) }); err != nil {
		return err
	}
	n, cells := len(s.rows), s.labels(0)
	if f.Problem.N = n; isMap {
		s.readMap(cells, &f.Problem)
	}
	if i := slices.IndexFunc(cells, func(label string) bool { return label == "" || len(label) > maxLabelSize }); i >= 0 {
		return textio.Errorf(s.rows[i/n].line, "cell %d of the row needs a label, of up to %d bytes", i%n+1, maxLabelSize)
	}
	if f.Labels, f.Of = distinctLabels(cells, n); len(f.Labels) != n {
		return textio.Errorf(s.line, "a board of side %d needs %[1]d regions, but this has %d: %s",
			n, len(f.Labels), textio.Quote(strings.Join(f.Labels, " ")))
	}
	return nil
}

// distinctLabels returns the labels in order, with 9 before 10 and Z before AA, and the
// place of each cell's among them. It tells A from a only if that gives n labels.
func distinctLabels(cells []string, n int) (labels []string, of []int) {
	for _, key := range [...]func(string) string{strings.Clone, strings.ToUpper} {
		index := map[string]int{}
		labels, of = nil, make([]int, len(cells))
		for _, label := range cells {
			if _, isKnown := index[key(label)]; !isKnown {
				index[key(label)], labels = 0, append(labels, label)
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
func (s *sketch) readMap(cells []string, p *board.Problem) {
	n, taken := p.N, map[string]bool{}
	for i, cell := range cells {
		mark, label := cutMapMark([]byte(cell))
		if c := (board.Cell{Row: i / n, Col: i % n}); mark == queen {
			p.Queens = append(p.Queens, c)
		} else if mark == blocked {
			p.Blocked = append(p.Blocked, c)
		}
		if cells[i] = string(label); bytes.HasPrefix(label, []byte(`"`)) {
			unquoted, _ := strconv.Unquote(cells[i])
			cells[i] = cmp.Or(unquoted, cells[i])
		}
		taken[strings.ToLower(cells[i])] = true
	}
	var spread func(i int)
	spread = func(i int) {
		row, col := i/n, i%n
		for _, next := range [...]struct {
			isOpen bool
			i      int
		}{
			{col > 0 && !s.rows[row].fields[col].afterBar, i - 1},
			{col+1 < n && !s.rows[row].fields[col+1].afterBar, i + 1},
			{row > 0 && !s.rows[row].hasBorderAbove(col, n), i - n},
			{row+1 < n && !s.rows[row+1].hasBorderAbove(col, n), i + n},
		} {
			if next.isOpen && cells[next.i] == "" {
				cells[next.i] = cells[i]
				spread(next.i)
			}
		}
	}
	for i := range cells {
		if cells[i] != "" {
			spread(i)
		}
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
