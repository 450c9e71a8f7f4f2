package dimacs

import (
	"errors"
	"io"

	"github.com/nqsat/nqsat/internal/textio"
)

// IsComment reports whether word, which is not empty, can start a comment.
func IsComment(word []byte) bool { return word[0] == 'c' || word[0] == 'C' }

// ReadComment passes over the comment that the word just read starts. If take is
// set, it gets the comment, marker and all, for that call only.
func (s *Scanner) ReadComment(word []byte, take func(text []byte) error) (err error) {
	if take == nil {
		return s.SkipLine()
	}
	s.comment, err = s.RestOfLine(append(s.comment[:0], word...), longestLine)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if err := take(s.comment); err != nil {
		return &textio.LineError{Line: s.Line(), Err: err}
	}
	return nil
}

// ReadOpeningComments gives take the comments that open a formula of any format,
// and returns the word after them. It tells whether the last one was in OPB's
// style, which starts with "*". If the text is known to be OPB, no other style
// counts, since there a name may start with "c".
func (s *Scanner) ReadOpeningComments(isOPB bool, take func(text []byte) error) (next []byte, starred bool, err error) {
	for {
		word, err := s.Word()
		if err != nil || word[0] != '*' && (isOPB || !IsComment(word)) {
			return word, starred, err
		}
		starred = word[0] == '*'
		if err := s.ReadComment(word, take); err != nil {
			return nil, starred, err
		}
	}
}
