package proofio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// readBinary reads a step in one of these forms:
//
//	DRAT:  'a' LITERALS 0              'd' LITERALS 0
//	LRAT:  'a' ID LITERALS 0 HINTS 0   'd' IDS 0
func (r *Reader) readBinary() error {
	r.Offset = r.binary.offset()
	kind, err := r.binary.readByte()
	if err != nil {
		return err
	}
	r.Step++
	r.step.Delete = kind == 'd'
	switch {
	case kind != 'a' && kind != 'd':
		return SyntaxError(fmt.Sprintf(`byte %#02x starts no step: a binary proof has "a" or "d" here`, kind))
	case !r.LRAT:
		return r.readLiterals(r.binary.next)
	case r.step.Delete:
		return r.readHints(r.binary.next)
	}
	id, err := r.binary.next()
	if err != nil {
		return err
	}
	return r.readLRATAddition(id, r.binary.next)
}

// varints reads the numbers of a binary proof. The number x is stored as 2|x|,
// plus 1 if it is negative, seven bits to a byte, low bits first; the top bit
// says that more follow. So -65 is 131, which is the bytes 0x83 0x01.
type varints struct {
	in     *bufio.Reader
	window []byte // what in has buffered
	used   int    // of the window
	before int64  // the bytes before the window
}

func newVarints(in io.Reader) *varints {
	return &varints{in: bufio.NewReaderSize(in, 64<<10)}
}

func (v *varints) offset() int64 { return v.before + int64(v.used) }

func (v *varints) readByte() (byte, error) {
	if v.used == len(v.window) {
		if err := v.refill(); err != nil {
			return 0, err
		}
	}
	v.used++
	return v.window[v.used-1], nil
}

func (v *varints) refill() error {
	_, _ = v.in.Discard(v.used) // they are buffered, so this cannot fail
	v.before, v.used, v.window = v.offset(), 0, nil
	if _, err := v.in.Peek(1); err != nil {
		return err
	}
	v.window, _ = v.in.Peek(v.in.Buffered())
	return nil
}

// appendShort is a quicker next for many numbers. It stops before a 0, a -0, a number of
// over three bytes or the end of the window, and once the list has maxNumbers.
func appendShort[T int32 | int64](list []T, v *varints) []T {
	rest := v.window[v.used:]
	for len(rest) > 3 && len(list) < maxNumbers {
		code, size := T(rest[0]), 1
		if code >= 0x80 {
			if code, size = code&0x7f|T(rest[1])<<7, 2; code >= 0x80<<7 {
				code, size = code&0x3fff|T(rest[2])<<14, 3
			}
		}
		if code <= 1 || code >= 0x80<<14 {
			break
		}
		list, rest = append(list, code>>1*(1-2*(code&1))), rest[size:]
	}
	v.used = len(v.window) - len(rest)
	return list
}

func (v *varints) next() (int64, error) {
	var code int64
	for shift := 0; shift < 63; shift += 7 {
		if v.used == len(v.window) {
			if err := v.refill(); errors.Is(err, io.EOF) {
				return 0, errCutOff
			} else if err != nil {
				return 0, err
			}
		}
		b := v.window[v.used]
		v.used++
		code |= int64(b&0x7f) << shift
		switch {
		case b >= 0x80:
		case code == 1:
			return 0, SyntaxError("found -0 where the step needs a number or its closing 0")
		case code&1 == 1:
			return -(code >> 1), nil
		default:
			return code >> 1, nil
		}
	}
	return 0, SyntaxError("a number is longer than 63 bits")
}
