package notation

import (
	"bytes"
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
	cells       int  // how many marks it has
	left, right bool // the number at that end is no mark, so it numbers the row
}

// classify takes a line apart, keeping its fields in buf, and tells its class.
func (r *reader) classify(raw []byte, buf []field) row {
	line := scan.Trim(raw)
	row := splitRow(r.cutComment(raw), buf)
	switch {
	case len(line) == 0 && row.delimiter == 0:
		row.class = blankLine
	case isRule(line) && line[0] == '=':
		row.class = divider
	case isRule(line):
		row.class = frame
	case isNested(line):
	case r.wantsRegions:
		r.lookForLabels(&row, line)
	default:
		r.lookForMarks(&row, line)
	}
	if row.isInNumberedFrame() {
		row.class = sureRow
	} else if r.isComment(line, row) {
		row.class = comment
	}
	return row
}

// isInNumberedFrame reports whether the row is like "3 | a  b |", whatever its cells are.
func (r *row) isInNumberedFrame() bool {
	if r.delimiter != '|' || len(r.fields) < 2 || r.fields[0].afterBar || !r.fields[1].afterBar {
		return false
	}
	_, isNumbered := parseNumber(r.at(0))
	return isNumbered && bytes.HasSuffix(scan.Trim(r.text), []byte("|"))
}

func (r *reader) lookForMarks(row *row, line []byte) {
	strays, symbols := 0, 0
	for i := range row.fields {
		text := row.at(i)
		if (i == 0 || i == len(row.fields)-1) && isCoordinate(text) {
			row.left, row.right = row.left || i == 0, i > 0
			continue
		}
		for _, m := range r.marksOf(text) {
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
	case row.cells == 0, row.cells < 4 && isSize(line), row.left && row.right && !bytes.Equal(row.at(0), row.last()):
	case strays > 0 && (symbols <= strays || isWord(row.text)):
	case !row.left && !row.right && slices.Contains([]markSet{dash, underscore, blocked, star, blank}, row.marks):
		row.class = plainRow
	case symbols > 0, bytes.HasSuffix(row.last(), []byte("-")):
		row.class = sureRow
	case row.cells >= 3 && row.marks != one:
		row.class = likelyRow
	default:
		row.class = possibleRow
	}
}

// isCoordinate reports whether text is a number that cannot be cells.
func isCoordinate(text []byte) bool {
	_, ok := parseNumber(text)
	return ok && text[0] != '-' && slices.ContainsFunc(text, func(c byte) bool { return c > '1' })
}

// isComment reports whether a whole line is a comment. One that starts with # or //
// may be a row whose first cells are blocked, or a label as in "#3: 2 4 1 3".
func (r *reader) isComment(line []byte, row row) bool {
	switch {
	case len(line) == 0 || line[0] > '/':
		return false
	case bytes.HasPrefix(line, []byte("/*")):
		return true
	case !scan.StartsComment(line) || scan.StartsDirective(line):
		return false
	case line[0] != '#' && line[0] != '/':
		return true
	case r.wantsRegions:
		return row.class != sureRow || line[0] == '/' || len(trimStart(line[1:])) < len(line)-1
	}
	return !isDamagedNumbered(line) && (row.class < plainRow || row.marks&stray != 0 || row.right || isBanner(line))
}

// isBanner matches comments that could be rows: "# 1", "# -- " and "//------------".
var isBanner = pattern(`^# \d\d?$|^#\s--|^//[-*=]{12,}$`).Match

// cutComment cuts a comment off a row. Since # and / are also cells, # starts one only
// after a blank and before a word, and // before a word or between blanks. In a frame,
// and as a part of a label, nothing does.
func (r *reader) cutComment(raw []byte) []byte {
	for i := lastBar(raw) + 1; i < len(raw); i++ {
		c := raw[i]
		if c > '%' && c != '/' || c < '#' || !scan.StartsComment(raw[i:]) {
			continue
		}
		rest := raw[i+1:]
		if c == '/' {
			rest = rest[1:]
		}
		before, _ := utf8.DecodeLastRune(raw[:i])
		afterBlank, beforeBlank := i == 0 || scan.IsBlank(before), len(rest) == 0 || len(trimStart(rest)) < len(rest)
		beforeWord := func() bool {
			next := trimStart(rest[:min(len(rest), 15)])
			return len(next) > 0 && (scan.IsLetter(next[0]) || next[0] >= utf8.RuneSelf) && isWord(next)
		}
		switch {
		case r.wantsRegions && (!afterBlank || !beforeBlank):
		case c == '%', c == '$', c == '#' && afterBlank && beforeWord(),
			c == '/' && (afterBlank && beforeBlank || beforeWord()):
			return raw[:i]
		}
	}
	return raw
}

// isRule reports whether line only sets things apart: a rule or a piece of frame that
// cannot be a row, the line under a header in Markdown, or a fence.
func isRule(line []byte) bool {
	return len(line) > 0 && !scan.IsDigit(line[0]) && !scan.IsLetter(line[0]) && !bytes.ContainsAny(line, ".Q") &&
		rule.Match(line)
}

const ruleFill = `[-_*:|│┃║\s\pZ]*`

var rule = pattern(`^(` + ruleFill + `[+=~—─━┄-═╒-╿])+` + ruleFill + `$|^\|( :?--+:? \|){2,}$|` + "^```\\w*$")

// isNested tells the start of a whole board in brackets, such as "[[0, 1", "[| 0, 1"
// or `[".Q..",`, from one row of a drawn board, such as "[0, 1]" or `[".", "Q"]`.
func isNested(line []byte) bool {
	if len(line) == 0 || line[0] != '[' && line[0] != '(' {
		return len(line) > 0 && line[0] == '{'
	}
	rest := trimStart(line[1:])
	return len(rest) == 0 || strings.IndexByte("[({|", rest[0]) >= 0 || !bytes.ContainsAny(rest, "])")
}

// rowsAhead yields the lines in sight after the first skip, but for comments. It
// consumes nothing.
func (r *reader) rowsAhead(skip int) iter.Seq[row] {
	return func(yield func(row) bool) {
		line := r.Line - 1
		for raw := range bytes.SplitSeq(r.Ahead(), []byte{'\n'}) {
			if line++; line < r.Line+skip {
				continue
			}
			if row := r.classify(raw, nil); row.class != comment {
				if row.line = line; !yield(row) {
					return
				}
			}
		}
	}
}

// nextRow returns the next line that is not blank, a comment or a frame.
func (r *reader) nextRow() row {
	for row := range r.rowsAhead(1) {
		if row.class != blankLine && row.class != frame && len(scan.Trim(row.text)) > 0 {
			return row
		}
	}
	return row{look: look{class: blankLine}}
}
