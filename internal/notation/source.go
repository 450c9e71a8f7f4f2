package notation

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
	// window is how far a notation can see ahead. Only lists and data files,
	// which are read a token at a time, may have longer lines.
	window = 64 << 10
	// maxIdle is how much text may pass without any data, so that an endless
	// comment or an endless run of blank lines comes to an end.
	maxIdle = 8 << 20
)

// A source is a text being read, by lines or by tokens. A slice that it returns
// is good until the position moves.
//
// A failed read ends the text, and is kept in err.
type source struct {
	in      io.Reader // nil once it has ended
	buf     []byte    // buf[pos:] is read in but not consumed
	pos     int
	line    int // of pos, from 1
	idle    int // bytes read in since the last data
	err     error
	errLine int
}

func (s *source) open(in io.Reader) {
	*s = source{in: &cleaner{in: in}, buf: make([]byte, 0, 2*window), line: 1}
}

// ahead returns the text from the position on: a window of it, or all that is left.
func (s *source) ahead() []byte {
	if len(s.buf)-s.pos < window && s.in != nil {
		s.refill()
	}
	return s.buf[s.pos:]
}

func (s *source) refill() {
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
			s.err, s.errLine = err, s.line+bytes.Count(s.buf, []byte{'\n'})
		}
	}
}

// markProgress notes that some data has been read.
func (s *source) markProgress() { s.idle = 0 }

func (s *source) atEnd() bool { return len(s.ahead()) == 0 }

// peek returns the next byte. The end of the text looks like the end of a line.
func (s *source) peek() byte {
	if text := s.ahead(); len(text) > 0 {
		return text[0]
	}
	return '\n'
}

// accept consumes c, which is no line feed, if it comes next.
func (s *source) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

// peekLine skips blanks and returns the rest of the line, trimmed. If that is
// longer than the window, it returns the start, and whole is false.
func (s *source) peekLine() (line []byte, whole bool) {
	s.skipBlanks()
	text := s.ahead()
	line, _, _ = bytes.Cut(text[:min(len(text), window)], []byte{'\n'})
	return bytes.TrimRightFunc(line, isBlank), len(line) < window
}

// skipLine consumes the rest of the line, and reports whether a line feed ended it.
func (s *source) skipLine() bool {
	for text := s.ahead(); len(text) > 0; text = s.ahead() {
		if end := bytes.IndexByte(text, '\n'); end >= 0 {
			s.pos += end + 1
			s.line++
			return true
		}
		s.pos += len(text)
	}
	return false
}

// skipBlanks consumes white space within the line.
func (s *source) skipBlanks() {
	for {
		c, size := rune(s.peek()), 1
		if c >= utf8.RuneSelf {
			c, size = utf8.DecodeRune(s.ahead())
		}
		if !isBlank(c) {
			return
		}
		s.pos += size
	}
}

// skipSpace consumes white space across lines.
func (s *source) skipSpace() {
	for s.skipBlanks(); s.peek() == '\n' && s.skipLine(); {
		s.skipBlanks()
	}
}

// isBlank reports whether c is white space other than a line feed. That takes in
// what hides in pasted text: byte-order marks, emoji selectors and DOS's Ctrl-Z.
func isBlank(c rune) bool {
	if c < utf8.RuneSelf {
		return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == 0x1a
	}
	return unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff' || c == '\ufe0e' || c == '\ufe0f'
}

func trimBlanks(text []byte) []byte { return bytes.TrimFunc(text, isBlank) }

func (s *source) errorf(format string, args ...any) error {
	return textio.Errorf(s.line, format, args...)
}

func (s *source) longLineError() error {
	return s.errorf("the line is over %d KiB long, and is neither a list nor a data file", window>>10)
}
