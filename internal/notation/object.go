package notation

import (
	"strings"

	"github.com/nqsat/nqsat/internal/textio"
)

// readObject reads a JSON object, such as a line of nqsat's own output, and emits
// the boards under "solution" or "solutions". A summary may have none.
func (r *reader) readObject(depth int) error {
	line, isKnown, side, boardsBefore := r.line, false, 0, r.boards
	r.pos++
	err := r.readItems('}', func() error {
		key, err := r.readString()
		if err != nil {
			return err
		}
		holdsBoards, holdsSide := isOneOf(key, "solution", "solutions"), isOneOf(key, "n")
		mayBeEmpty := isOneOf(key, "solutions")
		isKnown = isKnown || holdsBoards || isOneOf(key, "status")
		if err := r.expect(':'); err != nil {
			return err
		}
		if holdsBoards && !isOneOf(leadingName(r.ahead()), "null") {
			boards, emptyLine := r.boards, r.emptyLine
			err := r.readBoards(depth + 1)
			if mayBeEmpty && r.boards == boards {
				r.emptyLine = emptyLine
			}
			return err
		}
		if holdsSide && isDigit(r.peek()) {
			side, err = r.number()
			return err
		}
		return r.skipValue(depth + 1)
	})
	switch {
	case err != nil:
		return err
	case !isKnown:
		return textio.Errorf(line, `the JSON object has no "solution"`)
	case side != 0 && r.boards > boardsBefore && r.lastSide != side:
		return textio.Errorf(line, `the JSON object says that n is %d, but its board's side is %d`, side, r.lastSide)
	case side != 0 && r.sameSince > boardsBefore:
		return textio.Errorf(line, `the JSON object says that n is %d, but its boards differ in side`, side)
	}
	return nil
}

// skipValue consumes any JSON value.
func (r *reader) skipValue(depth int) error {
	if depth > maxDepth {
		return r.depthError()
	}
	switch {
	case isQuote(r.peek()):
		_, err := r.readString()
		return err
	case r.accept('['):
		return r.readItems(']', func() error { return r.skipValue(depth + 1) })
	case r.accept('{'):
		return r.readItems('}', func() error {
			if _, err := r.readString(); err != nil {
				return err
			}
			if err := r.expect(':'); err != nil {
				return err
			}
			return r.skipValue(depth + 1)
		})
	}
	length := 0
	for c := r.peek(); isLetter(c) || isDigit(c) || strings.IndexByte("+-.", c) >= 0; c = r.peek() {
		r.pos++
		length++
	}
	if length == 0 {
		return r.unexpected("a JSON value")
	}
	return nil
}
