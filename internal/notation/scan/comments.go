package scan

import (
	"bytes"
	"errors"
	"regexp"
	"unicode/utf8"
)

var errOpenComment = errors.New("the comment is never closed: the file may be cut off")

var (
	// cellError is what a spreadsheet writes for a failed formula.
	cellError = regexp.MustCompile(`^#(N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)`)
	// "#include the corners" is prose.
	directive = regexp.MustCompile(`(?i)^#((count|sum|min|max)\s*\{|(const|show|hide|defined|include|program|` +
		`script|external|m(in|ax)imi[sz]e|project|heuristic|edge|theory|domain|compute|base|false)\b` +
		`(.*[.=({<"/]|[ \t]*(\n|$)))`)
)

// StartsComment reports whether text begins with the mark of a line comment.
func StartsComment(text []byte) bool {
	if len(text) == 0 {
		return false
	}
	return text[0] == '%' || text[0] == '$' || text[0] == '#' && !cellError.Match(text[:min(len(text), 8)]) ||
		bytes.HasPrefix(text, []byte("//"))
}

// CutComment returns line up to its comment, trimmed.
func CutComment(line []byte) []byte {
	for i, c := range line {
		if ('#' <= c && c <= '%' || c == '/') && StartsComment(line[i:]) {
			return Trim(line[:i])
		}
	}
	return line
}

// StartsDirective tells an ASP directive, such as "#const n=8.", from a comment.
func StartsDirective(text []byte) bool {
	const enough = 256 // to tell, and to keep a line of many # linear
	return len(text) > 1 && text[0] == '#' && IsLetter(text[1]) && directive.Match(text[:min(len(text), enough)])
}

// SkipFiller consumes white space and comments.
func (s *Scanner) SkipFiller() {
	if c := s.Peek(); c == ',' || '/' < c && c < utf8.RuneSelf {
		return
	}
	for s.SkipSpace(); s.SkipComment(); {
		s.SkipSpace()
	}
}

// SkipComment consumes a comment if one comes next.
func (s *Scanner) SkipComment() bool {
	switch text := s.Ahead(); {
	case len(text) == 0 || text[0] > '/' || text[0] == ',':
		return false
	case bytes.HasPrefix(text, []byte("/*")):
		s.skipBlockComment("*/")
	case bytes.HasPrefix(text, []byte("%*")) && !bytes.HasPrefix(text, []byte("%**")):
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
	for s.pos += 2; !bytes.HasPrefix(s.Ahead(), []byte(closing)); s.pos++ {
		if s.AtEnd() {
			if s.err == nil {
				s.err, s.errLine = errOpenComment, opened
			}
			return
		}
		if s.Peek() == '\n' {
			s.Line++
		}
	}
	s.pos += len(closing)
}
