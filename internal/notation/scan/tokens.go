package scan

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

// The limits on numbers.
const (
	MaxItems  = 10_000_000 // in one list; as many as the largest board has rows
	MaxDigits = 9          // so that every number fits an int32
)

// A Pattern is a regular expression that ignores letter case, and in which a space stands
// for any blanks or none. It is compiled on first use, since many runs read no file.
type Pattern func() *regexp.Regexp

// NewPattern returns the pattern of an expression.
func NewPattern(expression string) Pattern {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?i)" + strings.ReplaceAll(expression, " ", `[\s\pZ]*`))
	})
}

// Matches reports whether text has a match.
func (p Pattern) Matches(text string) bool { return p().MatchString(text) }

// Find returns the first match and its groups, or nil.
func (p Pattern) Find(text string) []string { return p().FindStringSubmatch(text) }

// IsDigit reports whether c is from 0 to 9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return 'a' <= Lower(c) && Lower(c) <= 'z' }

// Lower turns a letter into lower case. It turns nothing else into a letter.
func Lower(c byte) byte { return c | 0x20 }

// IsBlank reports whether c is white space other than a line feed. That takes in
// what hides in pasted text: byte-order marks, emoji selectors and DOS's Ctrl-Z.
func IsBlank(c rune) bool {
	if c < utf8.RuneSelf {
		return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == 0x1a
	}
	return unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff' || c == '\ufe0e' || c == '\ufe0f'
}

// TrimStart returns text without the blanks at its start.
func TrimStart(text string) string {
	for i, c := range text {
		if !IsBlank(c) {
			return text[i:]
		}
	}
	return ""
}

// Trim returns text without the blanks at its ends.
func Trim(text string) string {
	if text != "" && int8(text[0]) > ' ' && int8(text[len(text)-1]) > ' ' { // both are ASCII and visible
		return text
	}
	return strings.TrimFunc(text, IsBlank)
}

// Head returns the first bytes of text, up to the given number.
func Head(text string, size int) string { return text[:min(len(text), size)] }

// LeadingNumber returns the value of the digits that start text, and how many
// they are. The value means nothing if they are more than MaxDigits.
func LeadingNumber(text string) (value, digits int) {
	for digits < len(text) && IsDigit(text[digits]) {
		value = value*10 + int(text[digits]-'0')
		digits++
	}
	return value, digits
}

// LeadingName returns the name that starts text, which may be empty.
func LeadingName(text string) string {
	end := 0
	for end < len(text) && (IsLetter(text[end]) || end > 0 && (IsDigit(text[end]) || text[end] == '_')) {
		end++
	}
	return text[:end]
}

// IsOneOf reports whether name is among the names, in whatever letter case.
func IsOneOf(name string, names ...string) bool {
	return slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(name, known) })
}

// AcceptName consumes name if it comes next, in whatever letter case.
func (s *Scanner) AcceptName(name string) bool {
	if !strings.EqualFold(LeadingName(s.Ahead()), name) {
		return false
	}
	s.Advance(len(name))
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
	if rest, _ := s.PeekLine(); rest != "" {
		return s.Errorf("expected %s, found %s", wanted, textio.Quote(rest))
	}
	return s.Errorf("expected %s before the end of the line", wanted)
}
