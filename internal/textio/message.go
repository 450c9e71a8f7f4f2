package textio

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A LineError is a fault at one line of a text. Readers do not know their
// file's name: the caller puts it in front.
type LineError struct {
	Line int // from 1
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }

// Errorf returns a [LineError] with a formatted cause.
func Errorf(line int, format string, args ...any) error {
	return &LineError{Line: line, Err: fmt.Errorf(format, args...)}
}

// ErrBinary is the cause to name when a line that cannot be read [IsBinary].
var ErrBinary = errors.New("this is an archive or other binary data, not text: extract or decompress it " +
	"(gzip, xz, lzma and bzip2 need neither), or save it as UTF-8 text")

// IsBinary reports whether line holds a control character that no text has.
func IsBinary(line []byte) bool {
	return slices.ContainsFunc(line, func(c byte) bool { return c < '\a' })
}

// Quote shows a piece of input in a message: quoted, escaped and cut short.
func Quote[T string | []byte](input T) string {
	const longest = 40
	if len(input) <= longest {
		return strconv.Quote(string(input))
	}
	end := longest
	for end > longest-utf8.UTFMax && !utf8.RuneStart(input[end]) {
		end--
	}
	return strconv.Quote(string(input[:end])) + "…"
}

// Printable escapes every character of s that a terminal would not show as
// itself, but keeps line feeds.
func Printable(s string) string {
	var out strings.Builder
	for _, r := range s {
		if r == '\n' || unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}
