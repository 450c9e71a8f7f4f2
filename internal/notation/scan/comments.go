package scan

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/nqsat/nqsat/internal/textio"
)

var (
	// cellError is what a spreadsheet writes for a failed formula.
	cellError = NewPattern(`^#(?-i:N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)`)
	// "#include the corners" is prose.
	directive = NewPattern(`^#((count|sum|min|max) \{|(const|show|hide|defined|include|program|` +
		`script|external|m(in|ax)imi[sz]e|project|heuristic|edge|theory|domain|compute|base|false)\b` +
		`(.*[.=({<"/]| (?m:$)))`)
)

// StartsComment reports whether text begins with the mark of a line comment.
func StartsComment(text string) bool {
	return text != "" && (text[0] == '%' || text[0] == '$' || text[0] == '#' && !cellError.Matches(Head(text, 8)) ||
		strings.HasPrefix(text, "//"))
}

// CutComment returns line up to its comment, trimmed.
func CutComment(line string) string {
	for i := range len(line) {
		if c := line[i]; ('#' <= c && c <= '%' || c == '/') && StartsComment(line[i:]) {
			return Trim(line[:i])
		}
	}
	return line
}

// StartsDirective tells an ASP directive, such as "#const n=8.", from a comment.
func StartsDirective(text string) bool {
	const enough = 256 // to tell, and to keep a line of many # linear
	return len(text) > 1 && text[0] == '#' && IsLetter(text[1]) && directive.Matches(Head(text, enough))
}

// SkipFiller consumes white space and comments, across lines.
func (s *Scanner) SkipFiller() {
	for c := s.Peek(); c <= '%' || c == '/' || c >= utf8.RuneSelf; c = s.Peek() {
		if s.SkipBlanks(); !s.SkipComment() && (s.Peek() != '\n' || !s.SkipLine()) {
			return
		}
	}
}

// SkipComment consumes a comment if one comes next.
func (s *Scanner) SkipComment() bool {
	switch text := s.Ahead(); {
	case strings.HasPrefix(text, "/*"):
		s.skipBlockComment("*/")
	case strings.HasPrefix(text, "%*") && !strings.HasPrefix(text, "%**"):
		// ASP's block comment. A row of stars is rather a banner in MiniZinc.
		s.skipBlockComment("*%")
	case StartsComment(text) && !StartsDirective(text):
		s.SkipLine()
	default:
		return false
	}
	return true
}

// skipBlockComment consumes a comment whose opening has two characters.
func (s *Scanner) skipBlockComment(closing string) {
	opened := s.Line
	for s.Advance(2); !strings.HasPrefix(s.Ahead(), closing); s.Advance(1) {
		if s.AtEnd() {
			s.Err = cmp.Or(s.Err, textio.Errorf(opened, "the comment is never closed: the file may be cut off"))
			return
		}
		if s.Peek() == '\n' {
			s.Line++
		}
	}
	s.Advance(len(closing))
}
