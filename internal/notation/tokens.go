package notation

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

const (
	maxItems  = 10_000_000 // in one list; as many as the largest board has rows
	maxDigits = 9          // so that every number fits an int32
)

var errOpenComment = errors.New("the comment is never closed: the file may be cut off")

// A located number knows its line, for a fault that shows only later.
type located struct{ value, line int }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= lower(c) && lower(c) <= 'z' }

// lower turns a letter into lower case. It turns nothing else into a letter.
func lower(c byte) byte { return c | 0x20 }

// leadingNumber returns the value of the digits that start text, and how many
// they are. The value means nothing if they are more than maxDigits.
func leadingNumber(text []byte) (value, digits int) {
	for digits < len(text) && isDigit(text[digits]) {
		value = value*10 + int(text[digits]-'0')
		digits++
	}
	return value, digits
}

// leadingName returns the name that starts text, which may be empty.
func leadingName(text []byte) []byte {
	end := 0
	for end < len(text) && (isLetter(text[end]) || end > 0 && (isDigit(text[end]) || text[end] == '_')) {
		end++
	}
	return text[:end]
}

// isOneOf reports whether name is among the names, in whatever letter case.
func isOneOf(name []byte, names ...string) bool {
	return slices.ContainsFunc(names, func(known string) bool {
		return len(name) == len(known) && strings.EqualFold(string(name), known)
	})
}

// acceptName consumes name if it comes next, in whatever letter case.
func (s *source) acceptName(name string) bool {
	if !isOneOf(leadingName(s.ahead()), name) {
		return false
	}
	s.pos += len(name)
	return true
}

// number consumes a whole number, which may be negative.
func (s *source) number() (int, error) {
	sign := 1
	if s.accept('-') {
		sign = -1
	}
	text := s.ahead()
	value, digits := leadingNumber(text)
	switch {
	case digits == 0:
		return 0, s.unexpected("a number")
	case digits > maxDigits:
		return 0, s.errorf("the number %s is %w: a board's side is at most %d", textio.Quote(text[:digits]), board.ErrTooLarge, maxItems)
	}
	s.pos += digits
	return sign * value, nil
}

// appendItem adds a number to a list, unless the list is at its limit.
func (s *source) appendItem(list []int32, number int) ([]int32, error) {
	if len(list) == maxItems {
		return nil, s.errorf("the list is %w: the limit is %d entries", board.ErrTooLarge, maxItems)
	}
	if len(list) == cap(list) {
		// append would copy a huge list some five times over.
		list = append(make([]int32, 0, min(4*len(list)+64, maxItems)), list...)
	}
	s.markProgress()
	return append(list, int32(number)), nil
}

// skipFiller consumes white space and comments.
func (s *source) skipFiller() {
	for s.skipSpace(); s.skipComment(); {
		s.skipSpace()
	}
}

// skipComment consumes a comment if one comes next.
func (s *source) skipComment() bool {
	switch text := s.ahead(); {
	case len(text) == 0 || text[0] > '/' || text[0] == ',':
		return false
	case bytes.HasPrefix(text, []byte("/*")):
		s.skipBlockComment("*/")
	case bytes.HasPrefix(text, []byte("%*")) && !bytes.HasPrefix(text, []byte("%**")):
		// ASP's block comment. A row of stars is rather a banner in MiniZinc.
		s.skipBlockComment("*%")
	case startsComment(text) && !startsDirective(text):
		s.skipLine()
	default:
		return false
	}
	return true
}

// skipBlockComment consumes a comment whose opening has two characters.
func (s *source) skipBlockComment(closing string) {
	opened := s.line
	for s.pos += 2; !bytes.HasPrefix(s.ahead(), []byte(closing)); s.pos++ {
		if s.atEnd() {
			if s.err == nil {
				s.err, s.errLine = errOpenComment, opened
			}
			return
		}
		if s.peek() == '\n' {
			s.line++
		}
	}
	s.pos += len(closing)
}

// expect consumes c and the filler around it.
func (s *source) expect(c byte) error {
	if s.skipFiller(); !s.accept(c) {
		return s.unexpected(textio.Quote(string(c)))
	}
	s.skipFiller()
	return nil
}

// unexpected is the error for anything else in the place of what is wanted.
func (s *source) unexpected(wanted string) error {
	if s.atEnd() {
		return s.errorf("the text ends where %s should be: the file is cut off", wanted)
	}
	if rest, _ := s.peekLine(); len(rest) > 0 {
		return s.errorf("expected %s, found %s", wanted, textio.Quote(rest))
	}
	return s.errorf("expected %s before the end of the line", wanted)
}
