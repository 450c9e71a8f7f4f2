// Package scan reads a text by lines or by tokens, in bounded memory. It hides
// what never matters: line endings, terminal colours and kinds of white space.
package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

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

// A Scanner is a text being read. A slice that it returns is good until the
// position moves. A failed read ends the text, and is kept for [Scanner.Err].
type Scanner struct {
	Line int // of the position, from 1

	in      io.Reader // nil once it has ended
	buf     []byte    // buf[pos:] is read in but not consumed
	pos     int
	idle    int // bytes read in since the last data
	err     error
	errLine int
}

// New starts on a text in any form that [textio.Text] knows.
func New(in io.Reader) (*Scanner, error) {
	text, err := textio.Text(in)
	if err != nil {
		return nil, err
	}
	return &Scanner{in: &cleaner{in: text}, buf: make([]byte, 0, 2*Window), Line: 1}, nil
}

// OfLine starts on a piece of the given line of another text.
func OfLine(text []byte, line int) *Scanner { return &Scanner{buf: text, Line: line} }

// Err returns why the text has ended early, if it has.
func (s *Scanner) Err() error {
	if s.err == nil {
		return nil
	}
	return &textio.LineError{Line: s.errLine, Err: s.err}
}

// Advance consumes count bytes that are in sight and hold no line feed.
func (s *Scanner) Advance(count int) { s.pos += count }

// Ahead returns the text from the position on: a [Window] of it, or all that is left.
func (s *Scanner) Ahead() []byte {
	if len(s.buf)-s.pos < Window && s.in != nil {
		s.refill()
	}
	return s.buf[s.pos:]
}

func (s *Scanner) refill() {
	kept := copy(s.buf, s.buf[s.pos:])
	s.buf, s.pos = s.buf[:kept], 0
	var err error
	for len(s.buf) < cap(s.buf) && err == nil {
		var n int
		n, err = s.in.Read(s.buf[len(s.buf):cap(s.buf)])
		s.buf = s.buf[:len(s.buf)+n]
	}
	if s.idle += len(s.buf) - kept; s.idle > maxIdle {
		err = fmt.Errorf("over %d MiB of text without a board or a number of one", maxIdle>>20)
	}
	if err != nil {
		s.in = nil
		if !errors.Is(err, io.EOF) {
			s.err, s.errLine = err, s.Line+bytes.Count(s.buf[s.pos:], []byte{'\n'})
		}
	}
}

// MarkProgress notes that some data has been read.
func (s *Scanner) MarkProgress() { s.idle = 0 }

// AtEnd reports whether all the text is consumed.
func (s *Scanner) AtEnd() bool { return len(s.Ahead()) == 0 }

// Peek returns the next byte. The end of the text looks like the end of a line.
func (s *Scanner) Peek() byte {
	if text := s.Ahead(); len(text) > 0 {
		return text[0]
	}
	return '\n'
}

// Accept consumes c, which is no line feed, if it comes next.
func (s *Scanner) Accept(c byte) bool {
	if s.Peek() != c {
		return false
	}
	s.pos++
	return true
}

// RawLine returns the rest of the line. If that is longer than the Window, it
// returns the start, and whole is false.
func (s *Scanner) RawLine() (line []byte, whole bool) {
	text := s.Ahead()
	line, _, _ = bytes.Cut(text[:min(len(text), Window)], []byte{'\n'})
	return line, len(line) < Window
}

// PeekLine skips blanks, and returns the [Scanner.RawLine] without those at its end.
func (s *Scanner) PeekLine() (line []byte, whole bool) {
	s.SkipBlanks()
	line, whole = s.RawLine()
	return Trim(line), whole
}

// SkipLine consumes the rest of the line, and reports whether a line feed ended it.
func (s *Scanner) SkipLine() bool {
	for text := s.Ahead(); len(text) > 0; text = s.Ahead() {
		if end := bytes.IndexByte(text, '\n'); end >= 0 {
			s.pos += end + 1
			s.Line++
			return true
		}
		s.pos += len(text)
	}
	return false
}

// SkipBlanks consumes white space within the line.
func (s *Scanner) SkipBlanks() {
	for {
		c, size := rune(s.Peek()), 1
		if c >= utf8.RuneSelf {
			c, size = utf8.DecodeRune(s.Ahead())
		}
		if !IsBlank(c) {
			return
		}
		s.pos += size
	}
}

// SkipSpace consumes white space across lines.
func (s *Scanner) SkipSpace() {
	for s.SkipBlanks(); s.Peek() == '\n' && s.SkipLine(); {
		s.SkipBlanks()
	}
}

// IsBlank reports whether c is white space other than a line feed. That takes in
// what hides in pasted text: byte-order marks, emoji selectors and DOS's Ctrl-Z.
func IsBlank(c rune) bool {
	if c < utf8.RuneSelf {
		return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == 0x1a
	}
	return unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff' || c == '\ufe0e' || c == '\ufe0f'
}

// Trim returns text without the blanks at its ends.
func Trim(text []byte) []byte {
	if len(text) > 0 && int8(text[0]) > ' ' && int8(text[len(text)-1]) > ' ' { // both are ASCII and visible
		return text
	}
	return bytes.TrimFunc(text, IsBlank)
}

// Errorf returns a fault at the current line.
func (s *Scanner) Errorf(format string, args ...any) error {
	return textio.Errorf(s.Line, format, args...)
}
