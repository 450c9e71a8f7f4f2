package encode

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// Each of these is a token alone. Like a relation, it needs no space around it.
const opbMarks = ";:+-*~"

// opbTokens splits OPB into marks, relations, numbers without their signs, and names.
type opbTokens struct {
	*reader
	token []byte // the current one; empty at the end of the text
	rest  []byte // of the word that it is from
}

// is reports whether the token is the given mark.
func (t *opbTokens) is(mark byte) bool { return len(t.token) == 1 && t.token[0] == mark }

// advance moves to the next token. A comment starts a line, or follows a ";".
func (t *opbTokens) advance() error {
	for afterEnd := t.is(';'); len(t.rest) == 0; {
		word, err := t.words.Word()
		switch {
		case errors.Is(err, io.EOF):
			t.token = nil
			return nil
		case err != nil:
		case word[0] == '*' && (afterEnd || t.words.StartsLine()):
			err = t.words.ReadComment(word, t.laterComment)
		default:
			t.rest, err = t.words.Whole(word)
		}
		if err != nil {
			return err
		}
	}
	end := tokenLength(t.rest)
	t.token, t.rest = t.rest[:end], t.rest[end:]
	return nil
}

// tokenLength keeps a "-" within brackets, as in the name "x[-1]".
func tokenLength(text []byte) int {
	if strings.IndexByte(opbMarks, text[0]) >= 0 {
		return 1
	}
	isRelation := func(c byte) bool { return '<' <= c && c <= '>' }
	depth := 0
	for i, c := range text {
		switch c {
		case '[', '(', '{':
			depth++
		case ']', ')', '}':
			depth--
		case '-':
			if depth <= 0 {
				return i
			}
		case ';', ':', '+', '*', '~':
			return i
		}
		if isRelation(c) != isRelation(text[0]) {
			return i
		}
	}
	return len(text)
}

// isBeforeColon reports whether a ":" is the next token on the line.
func (t *opbTokens) isBeforeColon() bool {
	next := t.rest
	if len(next) == 0 {
		next = bytes.TrimLeft(t.words.Ahead(), " \t")
	}
	return len(next) > 0 && next[0] == ':'
}

// readSigns passes over any "+" and "-", and returns their product, or 0 if there are none.
func (t *opbTokens) readSigns() (sign int64, err error) {
	for err == nil && (t.is('+') || t.is('-')) {
		if sign == 0 {
			sign = 1
		}
		if t.is('-') {
			sign = -sign
		}
		err = t.advance()
	}
	return sign, err
}

// readNumber passes over the token if it is a whole number.
func (t *opbTokens) readNumber() (number int64, isNumber bool, err error) {
	digits := dimacs.Digits(t.token)
	if digits == nil {
		return 0, false, nil
	}
	if number, isNumber = dimacs.Number(digits); !isNumber {
		if number, err = strconv.ParseInt(string(digits), 10, 64); err != nil {
			return 0, false, t.errorf("%s is %w: it would overflow 64 bits", textio.Quote(t.token), board.ErrTooLarge)
		}
	}
	return number, true, t.advance()
}

func (t *opbTokens) expected(what string) error {
	if len(t.token) == 0 {
		return t.errorf("the file ends where OPB has %s: is it cut off?", what)
	}
	return t.words.Refuse(t.token, "found %s where OPB has "+what)
}
