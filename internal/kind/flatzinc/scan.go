package flatzinc

import (
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

// A scanner splits a text into tokens: names, numbers, strings and signs. After the
// first error it gives only the empty token, which also marks the end.
type scanner struct {
	rest  string
	token string
	line  int // of the token
	err   error
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

func isName(token string) bool { return token != "" && isLetter(token[0]) }

func isNumber(token string) bool {
	token = strings.TrimLeft(token, "+-")
	return token != "" && isDigit(token[0])
}

// next returns the token, and moves to the one after it.
func (s *scanner) next() string {
	token := s.token
	s.skipSpace()
	length := tokenLength(s.rest)
	s.token, s.rest = s.rest[:length], s.rest[length:]
	return token
}

func (s *scanner) skipSpace() {
	for s.rest != "" {
		length := 1
		switch c := s.rest[0]; {
		case c == '\n', c == '\r' && !strings.HasPrefix(s.rest, "\r\n"):
			s.line++
		case c == '%':
			if length = strings.IndexAny(s.rest, "\r\n"); length < 0 {
				length = len(s.rest)
			}
		case strings.HasPrefix(s.rest, "/*"):
			comment, _, isClosed := strings.Cut(s.rest[2:], "*/")
			if !isClosed {
				s.fail("a comment is never closed")
				return
			}
			length, s.line = len(comment)+4, s.line+strings.Count(comment, "\n")
		case c != ' ' && c != '\t' && c != '\r':
			return
		}
		s.rest = s.rest[length:]
	}
}

func tokenLength(text string) int {
	switch {
	case text == "":
		return 0
	case strings.HasPrefix(text, "::"), strings.HasPrefix(text, ".."):
		return 2
	case text[0] == '"':
		return stringLength(text)
	case !isLetter(text[0]) && !isNumber(text[:min(2, len(text))]):
		return 1
	}
	n := 1
	for ; n < len(text); n++ {
		isPoint := text[n] == '.' && !isLetter(text[0]) && n+1 < len(text) && isDigit(text[n+1])
		if !isPoint && !isLetter(text[n]) && !isDigit(text[n]) {
			break
		}
	}
	return n
}

// stringLength is 1 for a quotation mark that its line does not close.
func stringLength(text string) int {
	for n := 1; n < len(text) && text[n] != '\n'; n++ {
		switch text[n] {
		case '\\':
			n++
		case '"':
			return n + 1
		}
	}
	return 1
}

func (s *scanner) accept(token string) bool {
	if s.token != token {
		return false
	}
	s.next()
	return true
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.unexpected(`"` + token + `"`)
	}
}

func (s *scanner) unexpected(wanted string) {
	if s.token == "" {
		s.fail("the file ends where %s should be: it may be cut short", wanted)
	}
	s.fail("found %s where FlatZinc has %s", textio.Quote(s.token), wanted)
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = textio.Errorf(s.line, format, args...)
	}
	s.token, s.rest = "", ""
}

// list reads items with commas between them, up to the closing sign.
func (s *scanner) list(closing string, item func()) {
	for s.err == nil && !s.accept(closing) {
		if item(); s.token != closing {
			s.expect(",")
		}
	}
}

// skipBrackets passes over what follows a "(", up to its ")".
func (s *scanner) skipBrackets() {
	for depth := 1; depth > 0 && s.err == nil; s.next() {
		switch s.token {
		case "(":
			depth++
		case ")":
			depth--
		case "", ";", `"`:
			s.unexpected(`")"`)
		}
	}
}
