package scan

import (
	"slices"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// The limits on numbers.
const (
	MaxItems  = 10_000_000 // in one list; as many as the largest board has rows
	MaxDigits = 9          // so that every number fits an int32
)

// A Located number knows its line, for a fault that shows only later.
type Located struct{ Value, Line int }

// IsDigit reports whether c is from 0 to 9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return 'a' <= Lower(c) && Lower(c) <= 'z' }

// Lower turns a letter into lower case. It turns nothing else into a letter.
func Lower(c byte) byte { return c | 0x20 }

// LeadingNumber returns the value of the digits that start text, and how many
// they are. The value means nothing if they are more than MaxDigits.
func LeadingNumber(text []byte) (value, digits int) {
	for digits < len(text) && IsDigit(text[digits]) {
		value = value*10 + int(text[digits]-'0')
		digits++
	}
	return value, digits
}

// LeadingName returns the name that starts text, which may be empty.
func LeadingName(text []byte) []byte {
	end := 0
	for end < len(text) && (IsLetter(text[end]) || end > 0 && (IsDigit(text[end]) || text[end] == '_')) {
		end++
	}
	return text[:end]
}

// IsOneOf reports whether name is among the names, in whatever letter case.
func IsOneOf(name []byte, names ...string) bool {
	return slices.ContainsFunc(names, func(known string) bool {
		return len(name) == len(known) && strings.EqualFold(string(name), known)
	})
}

// AcceptName consumes name if it comes next, in whatever letter case.
func (s *Scanner) AcceptName(name string) bool {
	if !IsOneOf(LeadingName(s.Ahead()), name) {
		return false
	}
	s.pos += len(name)
	return true
}

// Append adds an item of the text to a list, unless the list is at its limit.
func Append[T any](s *Scanner, list []T, item T) ([]T, error) {
	if len(list) == MaxItems {
		return nil, s.Errorf("the list is %w: the limit is %d entries", board.ErrTooLarge, MaxItems)
	}
	if len(list) == cap(list) {
		// append would copy a huge list some five times over.
		list = append(make([]T, 0, min(4*len(list)+16, MaxItems)), list...)
	}
	s.MarkProgress()
	return append(list, item), nil
}

// Expect consumes c and the filler around it.
func (s *Scanner) Expect(c byte) error {
	if s.SkipFiller(); !s.Accept(c) {
		return s.Unexpected(textio.Quote(string(c)))
	}
	s.SkipFiller()
	return nil
}

// Unexpected is the error for anything else in the place of what is wanted.
func (s *Scanner) Unexpected(wanted string) error {
	if s.AtEnd() {
		return s.Errorf("the text ends where %s should be: the file is cut off", wanted)
	}
	if rest, _ := s.PeekLine(); len(rest) > 0 {
		return s.Errorf("expected %s, found %s", wanted, textio.Quote(rest))
	}
	return s.Errorf("expected %s before the end of the line", wanted)
}
