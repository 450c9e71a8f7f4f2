package dimacs

import (
	"bytes"
	"errors"
	"io"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/textio"
)

const (
	bufferSize  = 64 << 10
	longestLine = 64 << 20 // of those that are read or skipped whole
)

// LongestWord is far longer than a number, so a piece of a split word is never taken for one.
const LongestWord = 64

// A Scanner splits text into words, in constant memory. It serves all of the
// DIMACS family: formulas, proofs and the output of solvers.
type Scanner struct {
	in       io.Reader
	buffer   []byte
	pos, end int   // buffer[pos:end] is unread
	err      error // what follows buffer[:end]
	line     int   // of buffer[pos]
	wordLine int   // of the last word
	first    bool  // whether the last word starts its line
	again    bool  // whether it was put back
	afterCR  bool  // whether the last byte read was a carriage return
	blank    int   // about how many bytes have passed since the last word
	comment  []byte
	whole    []byte
}

// NewScanner returns a Scanner of in, which is UTF-8.
func NewScanner(in io.Reader) *Scanner {
	return &Scanner{in: in, buffer: make([]byte, bufferSize), line: 1}
}

// Line returns the line of the last word, from 1.
func (s *Scanner) Line() int { return max(s.wordLine, 1) }

// StartsLine reports whether the last word was the first on its line.
func (s *Scanner) StartsLine() bool { return s.first }

// Word returns the next word, which is valid until the next call, or io.EOF.
// A very long word comes in pieces.
func (s *Scanner) Word() ([]byte, error) {
	for {
		word, err := s.WordOnLine()
		if word != nil || err != nil {
			return word, err
		}
		s.pos++
		s.line++
	}
}

// WordOnLine is like Word, but does not pass a line feed: there it returns nil.
func (s *Scanner) WordOnLine() ([]byte, error) {
	for {
		// A whole line is enough to go on: a pipe may be slow to give more.
		if s.end-s.pos <= LongestWord && s.err == nil && bytes.IndexByte(s.buffer[s.pos:s.end], '\n') < 0 {
			s.fill()
			if s.blank += s.end; s.blank > longestLine {
				return nil, TooLarge(s.line, "the run of white space", longestLine>>20, "MiB")
			}
			continue
		}
		if s.pos == s.end {
			return nil, s.err
		}
		if c := s.buffer[s.pos]; c == '\n' {
			return nil, nil
		} else if !isSpace(c) {
			break
		}
		s.pos++
	}
	word := s.buffer[s.pos:min(s.pos+LongestWord, s.end)]
	for i, c := range word {
		if isSpace(c) {
			word = word[:i]
			break
		}
	}
	s.pos += len(word)
	if s.pos == s.end && !errors.Is(s.err, io.EOF) {
		return nil, s.err // the word may be cut
	}
	s.first = s.wordLine != s.line || s.again && s.first
	s.wordLine, s.blank, s.again = s.line, 0, false
	return word, nil
}

// Whole takes the word just read. If that is only the first piece of a long one, it
// reads the others and returns them joined, which cannot be unread.
func (s *Scanner) Whole(word []byte) (whole []byte, err error) {
	if len(word) < LongestWord {
		return word, nil
	}
	first := s.first
	for s.whole = append(s.whole[:0], word...); s.pos < s.end && !isSpace(s.buffer[s.pos]); {
		if word, err = s.WordOnLine(); err != nil {
			return nil, err
		}
		if s.whole = append(s.whole, word...); len(s.whole) > longestLine {
			return nil, TooLarge(s.line, "the word", longestLine>>20, "MiB")
		}
	}
	s.first = first
	return s.whole, nil
}

// Unread puts back the word just read, for the next call to return again.
func (s *Scanner) Unread(word []byte) { s.pos, s.again = s.pos-len(word), len(word) > 0 }

// Ahead returns some of what follows the last word on its line, and reads nothing.
func (s *Scanner) Ahead() []byte {
	line, _, _ := bytes.Cut(s.buffer[s.pos:s.end], []byte{'\n'})
	return line
}

// RestOfLine passes over what is left of the line, and appends its first keep
// bytes to text. The error is io.EOF if no line feed ends the line.
func (s *Scanner) RestOfLine(text []byte, keep int) ([]byte, error) {
	for length := 0; ; s.fill() {
		piece, _, found := bytes.Cut(s.buffer[s.pos:s.end], []byte{'\n'})
		text = append(text, piece[:min(len(piece), max(keep-length, 0))]...)
		s.pos += len(piece)
		length += len(piece)
		switch {
		case length > longestLine:
			return text, TooLarge(s.line, "the line", longestLine>>20, "MiB")
		case found:
			return text, nil
		case s.err != nil:
			return text, s.err
		}
	}
}

// SkipLine passes over what is left of the line. The end of the text is no error.
func (s *Scanner) SkipLine() error {
	if _, err := s.RestOfLine(nil, 0); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (s *Scanner) fill() {
	s.end = copy(s.buffer, s.buffer[s.pos:s.end])
	s.pos = 0
	n, err := io.ReadAtLeast(s.in, s.buffer[s.end:], 1)
	s.endLinesAtReturns(s.buffer[s.end : s.end+n])
	s.end += n
	s.err = err
}

// endLinesAtReturns makes each line end one line feed, be it CR, LF or both. A
// line that ends in a lone CR would else be swallowed by the comment before it.
func (s *Scanner) endLinesAtReturns(text []byte) {
	if !s.afterCR && bytes.IndexByte(text, '\r') < 0 {
		return
	}
	for i, c := range text {
		if c == '\r' {
			text[i] = '\n'
		} else if c == '\n' && s.afterCR {
			text[i] = ' '
		}
		s.afterCR = c == '\r'
	}
}

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || '\t' <= c && c <= '\r') }

// Number parses a decimal integer of up to 18 digits. "-0" is none: it could
// only be a damaged literal.
func Number(word []byte) (value int64, ok bool) {
	negative := len(word) > 0 && word[0] == '-'
	if negative {
		word = word[1:]
	}
	if len(word) == 0 || len(word) > 18 {
		return 0, false
	}
	for _, c := range word {
		if c-'0' > 9 {
			return 0, false
		}
		value = value*10 + int64(c-'0')
	}
	if negative {
		return -value, value != 0
	}
	return value, true
}

// Digits returns those of a whole number without a sign, such as 3, 03 or 3.0, in
// their shortest form. For any other word it returns nil.
func Digits(word []byte) []byte {
	end := 0
	for end < len(word) && word[end]-'0' <= 9 {
		end++
	}
	if end == 0 || end < len(word) && string(bytes.TrimRight(word[end:], "0")) != "." {
		return nil
	}
	for word = word[:end]; len(word) > 1 && word[0] == '0'; {
		word = word[1:]
	}
	return word
}

// Is reports whether word is the given lower-case ASCII keyword, in any case.
func Is(word []byte, keyword string) bool {
	return len(word) == len(keyword) && bytes.EqualFold(word, []byte(keyword))
}

// TooLarge returns the error for a limit that is passed at a line.
func TooLarge(line int, what string, limit int, unit string) error {
	return textio.Errorf(line, "%s is %w: the limit is %d %s", what, board.ErrTooLarge, limit, unit)
}

// Refuse returns the error for a word that does not belong. The format has one
// %s, for the word.
func (s *Scanner) Refuse(word []byte, format string) error {
	if textio.IsBinary(word) {
		return &textio.LineError{Line: s.Line(), Err: textio.ErrBinary}
	}
	return textio.Errorf(s.Line(), format, textio.Quote(word))
}

// StartsWith reports whether the first word of text is the keyword, in any case.
func StartsWith(text []byte, keyword string) bool {
	end := len(keyword)
	return len(text) >= end && Is(text[:end], keyword) && (len(text) == end || isSpace(text[end]))
}
