// Package scan reads a text by lines or by tokens, a part at a time. It hides
// what never matters: line endings, terminal colours and kinds of white space.
package scan

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

const (
	// Window is how far a notation can see ahead. Only lists and data files,
	// which are read a token at a time, may have longer lines.
	Window = 64 << 10
	// maxIdle is how much text may pass without any data, so that an endless
	// comment or an endless run of blank lines comes to an end.
	maxIdle = 8 << 20
)

// A Scanner is a text being read.
type Scanner struct {
	Line int   // of the position, from 1
	Err  error // why the text has ended early, if it has

	in   io.Reader    // nil once it has ended
	raw  bytes.Buffer // read in, but not yet cleaned
	text string       // cleaned, but not yet consumed
	idle int          // bytes read in since the last data
}

// New starts on a text in any form that [textio.Text] knows.
func New(in io.Reader) (*Scanner, error) {
	text, err := textio.Text(in)
	return &Scanner{in: text, Line: 1}, err
}

// Ahead returns the text from the position on: at least a [Window] of it, or all that is left.
func (s *Scanner) Ahead() string {
	if len(s.text) < Window && s.in != nil {
		s.refill()
	}
	return s.text
}

func (s *Scanner) refill() {
	var err error
	for len(s.text) < Window && err == nil {
		_, err = io.CopyN(&s.raw, s.in, 2*Window)
		size := s.raw.Len()
		const longestColor = 64
		if tail := s.raw.Bytes()[max(0, size-longestColor):]; err == nil && bytes.ContainsAny(tail, "\r\x1b") {
			size -= len(tail) - bytes.LastIndexAny(tail, "\r\x1b") // it may go on in the next part
		}
		var text strings.Builder
		text.Grow(len(s.text) + size)
		text.WriteString(s.text)
		text.Write(clean(s.raw.Next(size)))
		s.text = text.String()
		if s.idle += size; s.idle > maxIdle {
			err = fmt.Errorf("over %d MiB of text without a board or a number of one", maxIdle>>20)
		}
	}
	if err != nil {
		s.in = nil
	}
	if err != nil && !errors.Is(err, io.EOF) {
		s.Err = cmp.Or(s.Err, textio.Errorf(s.Line+strings.Count(s.text, "\n"), "%w", err))
	}
}

// clean drops ANSI colours, and turns every kind of line ending into a line feed.
func clean(text []byte) []byte {
	if bytes.IndexByte(text, '\x1b') >= 0 {
		text = withoutColors(text)
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return text
}

// withoutColors leaves out the escapes by which a terminal sets a colour or clears a line.
func withoutColors(text []byte) []byte {
	const start = "\x1b["
	kept := make([]byte, 0, len(text))
	for {
		before, after, found := bytes.Cut(text, []byte(start))
		if kept = append(kept, before...); !found {
			return kept
		}
		if text = bytes.TrimLeft(after, "0123456789;"); len(text) > 0 && (text[0] == 'm' || text[0] == 'K') {
			text = text[1:]
		} else {
			kept, text = append(kept, start...), after
		}
	}
}

// MarkProgress notes that some data has been read.
func (s *Scanner) MarkProgress() { s.idle = 0 }

// Advance consumes count bytes that are in sight and hold no line feed.
func (s *Scanner) Advance(count int) { s.text = s.text[count:] }

// AtEnd reports whether all the text is consumed.
func (s *Scanner) AtEnd() bool { return s.Ahead() == "" }

// Peek returns the next byte. The end of the text looks like the end of a line.
func (s *Scanner) Peek() byte {
	if text := s.Ahead(); text != "" {
		return text[0]
	}
	return '\n'
}

// Accept consumes c, which is no line feed, if it comes next.
func (s *Scanner) Accept(c byte) bool {
	if s.Peek() != c {
		return false
	}
	s.Advance(1)
	return true
}

// RawLine returns the rest of the line. If that is longer than the Window, it
// returns the start, and whole is false.
func (s *Scanner) RawLine() (line string, whole bool) {
	line, _, _ = strings.Cut(Head(s.Ahead(), Window), "\n")
	return line, len(line) < Window
}

// PeekLine skips blanks, and returns the [Scanner.RawLine] without those at its end.
func (s *Scanner) PeekLine() (line string, whole bool) {
	s.SkipBlanks()
	line, whole = s.RawLine()
	return Trim(line), whole
}

// SkipLine consumes the rest of the line, and reports whether a line feed ended it.
func (s *Scanner) SkipLine() (found bool) {
	for !found && !s.AtEnd() {
		_, s.text, found = strings.Cut(s.text, "\n")
	}
	if found {
		s.Line++
	}
	return found
}

// SkipBlanks consumes white space within the line.
func (s *Scanner) SkipBlanks() {
	for s.text = TrimStart(s.text); len(s.text) < Window && s.in != nil; s.text = TrimStart(s.text) {
		s.refill()
	}
}

// Errorf returns a fault at the current line.
func (s *Scanner) Errorf(format string, args ...any) error {
	return textio.Errorf(s.Line, format, args...)
}
