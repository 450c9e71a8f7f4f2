package notation

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nqsat/nqsat/internal/notation/scan"
)

// A class says what a line is to a drawn board.
type class uint8

const (
	otherLine class = iota
	blankLine
	comment
	divider     // "=====", which stands between boards
	frame       // "+---+", which may stand inside one
	plainRow    // "----" or ",,,": a row of one mark, or else a rule
	possibleRow // "1 1 1 1": a row only inside a board
	likelyRow   // "0 1 0 0": a row unless it stands alone
	sureRow     // ".Q..", or ".Z.." with a slip in it
)

// A look is what a line seems to be, before the other rows are known.
type look struct {
	class       class
	marks       markSet
	cells       int  // how many it has
	left, right bool // the number at that end is no mark, so it numbers the row
}

const ruleFill = `[-_*:|│┃║\s\pZ]*`

var (
	// rule matches a piece of frame that cannot be a row, the line under a header in Markdown, or a fence.
	rule = scan.NewPattern(`^(` + ruleFill + `[+=~—─━┄-═╒-╿])+` + ruleFill + `$|` +
		`^\|( :?--+:? \|){2,}$|` + "^```\\w*$")
	// banner matches comments that could be rows: "# 1", "# -- " and "//------------".
	banner = scan.NewPattern(`^# \d\d?$|^#\s--|^//[-*=]{12,}$`)
)

// classify takes a line apart, keeping its fields in buf, and tells its class.
func (r *reader) classify(raw string, buf []string) row {
	line := scan.Trim(raw)
	row := splitRow(r.cutComment(raw), buf)
	isRule := line != "" && !scan.IsDigit(line[0]) && !scan.IsLetter(line[0]) && !strings.ContainsAny(line, ".Q") &&
		rule.Matches(line)
	switch {
	case line == "" && row.delimiter == 0:
		row.class = blankLine
	case isRule && line[0] == '=':
		row.class = divider
	case isRule:
		row.class = frame
	case isNested(line):
	case r.wantsRegions:
		r.lookForLabels(&row, line)
	default:
		r.lookForMarks(&row, line)
	}
	if row.inNumberedFrame {
		if row.class = sureRow; row.marks&stray != 0 { // it has labels
			row.cells = len(row.fields) - 1
		}
	} else if r.isComment(line, row) {
		row.class = comment
	}
	return row
}

func (r *reader) lookForMarks(row *row, line string) {
	strays, symbols, last := 0, 0, len(row.fields)-1
	for i, field := range row.fields {
		if (i == 0 || i == last) && isCoordinate(field) {
			row.left, row.right = row.left || i == 0, i > 0
			continue
		}
		for _, c := range drawnIn(field) {
			m := markOf(c, r.form)
			if m == 0 {
				continue
			}
			row.marks |= m
			if row.cells++; m == stray {
				strays++
			} else if m&(one|zero|dash|blank) == 0 {
				symbols++
			}
		}
		if strays > symbols+2 {
			return
		}
	}
	switch {
	case row.cells == 0, row.cells < 4 && boardSize.Matches(line):
	case row.left && row.right && row.fields[0] != row.fields[last]:
	case strays > 0 && (symbols <= strays || isWord(row.text)):
	case !row.left && !row.right && slices.Contains([]markSet{dash, underscore, blocked, star, blank}, row.marks):
		row.class = plainRow
	case symbols > 0, strings.HasSuffix(row.fields[last], "-"):
		row.class = sureRow
	case row.cells >= 3 && row.marks != one:
		row.class = likelyRow
	default:
		row.class = possibleRow
	}
}

// isCoordinate reports whether field is a number that cannot be cells.
func isCoordinate(field string) bool {
	number, ok := parseNumber(field)
	return ok && number > 1 && strings.Trim(field, "01.") != ""
}

// lookForLabels goes by the width alone, since any word may be the label of a region.
func (r *reader) lookForLabels(row *row, line string) {
	isHeading := strings.HasSuffix(line, ":") || strings.Contains(line, "=") && row.delimiter != '|'
	switch row.splitLabels(); {
	case row.cells == 0, len(line) > 2 && strings.Trim(line, "-_* ") == "":
		row.class = frame
	case !isHeading && (r.rowWidth < 0 || row.cells == r.rowWidth):
		row.class = sureRow
	}
}

// commonWidth returns the width of the lines in sight that come nearest to a square
// board of regions, or 0 if no two are alike.
func (r *reader) commonWidth() (width int) {
	counts := map[int]int{}
	r.rowWidth = -1 // any
	for row := range r.rowsFrom(r.Line) {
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

// isComment reports whether a whole line is a comment. One that starts with # or //
// may be a row whose first cells are blocked, or a label as in "#3: 2 4 1 3".
func (r *reader) isComment(line string, row row) bool {
	switch {
	case !scan.StartsComment(line) || scan.StartsDirective(line):
		return strings.HasPrefix(line, "/*")
	case line[0] != '#' && line[0] != '/':
		return true
	case r.wantsRegions:
		return row.class != sureRow || line[0] == '/' || scan.TrimStart(line[1:]) != line[1:]
	}
	return !isDamagedNumbered(line) &&
		(row.class < plainRow || row.marks&stray != 0 || row.right || banner.Matches(line))
}

// cutComment cuts a comment off a row. Since # and / are also cells, # starts one only
// after a blank and before a word, and // before a word or between blanks. In a frame,
// and as a part of a label, nothing does.
func (r *reader) cutComment(raw string) string {
	for i := lastBar(raw) + 1; i < len(raw); i++ {
		c := raw[i]
		if c > '%' && c != '/' || c < '#' || !scan.StartsComment(raw[i:]) {
			continue
		}
		before, _ := utf8.DecodeLastRuneInString(raw[:i])
		rest := strings.TrimPrefix(raw[i+1:], "/")
		next := scan.TrimStart(scan.Head(rest, 15))
		afterBlank := i == 0 || scan.IsBlank(before)
		betweenBlanks := afterBlank && (rest == "" || len(next) < min(len(rest), 15))
		beforeWord := next != "" && (scan.IsLetter(next[0]) || next[0] >= utf8.RuneSelf) && isWord(next)
		switch {
		case r.wantsRegions && !betweenBlanks:
		case c == '%', c == '$', c == '#' && afterBlank && beforeWord, c == '/' && (betweenBlanks || beforeWord):
			return raw[:i]
		}
	}
	return raw
}

// isNested tells the start of a whole board in brackets, such as "[[0, 1", "[| 0, 1"
// or `[".Q..",`, from one row of a drawn board, such as "[0, 1]" or `[".", "Q"]`.
func isNested(line string) bool {
	if !startsWithAny(line, "[(") {
		return strings.HasPrefix(line, "{")
	}
	return startsWithAny(scan.TrimStart(line[1:]), "[({|") || !strings.ContainsAny(line, "])")
}

// currentRow returns the current line, whose fields are good until the next call.
func (r *reader) currentRow() row {
	raw, _ := r.RawLine()
	row := r.classify(raw, r.fields)
	row.line, r.fields = r.Line, row.fields
	return row
}

// rowsFrom yields the lines in sight from the given one on, but for comments. It
// consumes nothing.
func (r *reader) rowsFrom(first int) iter.Seq[row] {
	return func(yield func(row) bool) {
		line := r.Line - 1
		for raw := range strings.SplitSeq(r.Ahead(), "\n") {
			if line++; line < first {
				continue
			}
			row := r.classify(scan.Head(raw, scan.Window), nil)
			if row.line = line; row.class != comment && !yield(row) {
				return
			}
		}
	}
}

// firstRow returns the first of those lines that is not to be passed, or else a blank one.
func (r *reader) firstRow(from int, passes func(row) bool) row {
	for row := range r.rowsFrom(from) {
		if !passes(row) {
			return row
		}
	}
	return row{look: look{class: blankLine}}
}

// nextRow returns the next line that is not blank, a comment or a frame.
func (r *reader) nextRow() row {
	return r.firstRow(r.Line+1, func(row row) bool { return row.class == frame || scan.Trim(row.text) == "" })
}

// isFiller reports whether a line may be there only to set things apart.
func (l look) isFiller() bool { return otherLine < l.class && l.class <= plainRow }
