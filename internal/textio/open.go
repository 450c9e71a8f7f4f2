// Package textio is the one way in for text from outside. It undoes gzip and
// the encodings that Windows tools write, bounds what a file can cost, and
// words errors so that they name the place and are safe to print.
package textio

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Real files shrink by far less than maxInflation. Up to freeInflation bytes
// the ratio is not held against a file, since a drawn board is mostly dots.
const (
	maxInflation  = 100
	freeInflation = 64 << 20
)

const bufferSize = 64 << 10

// Bytes returns the content of r, unpacked if it is gzip.
func Bytes(r io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(r, bufferSize)
	head, err := peek(in, 4)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(head, []byte{0x1f, 0x8b}) {
		return in, refuseOtherPacking(string(head))
	}
	packed := &countingReader{r: in}
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return nil, gzipError(err)
	}
	return bufio.NewReaderSize(&inflater{packed: packed, unpacked: countingReader{r: unpacked}}, bufferSize), nil
}

func refuseOtherPacking(head string) error {
	for _, packing := range []struct{ magic, name, unpack string }{
		{"\xfd7zX", "xz", "xz -dc"}, {"BZh", "bzip2", "bzip2 -dc"}, {"\x28\xb5\x2f\xfd", "zstd", "zstd -dc"}, {"PK\x03\x04", "zip", "unzip -p"},
	} {
		if strings.HasPrefix(head, packing.magic) {
			return fmt.Errorf("this is packed with %s, and only gzip is read: pipe it in from `%s`", packing.name, packing.unpack)
		}
	}
	return nil
}

// Text returns the content of r as UTF-8 without a byte-order mark. It may be
// gzip, and UTF-16 in either byte order.
func Text(r io.Reader) (*bufio.Reader, error) {
	in, err := Bytes(r)
	if err != nil {
		return nil, err
	}
	head, err := peek(in, 3)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(head, []byte{0xef, 0xbb, 0xbf}):
		_, err = in.Discard(3)
		return in, err
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}), bytes.HasPrefix(head, []byte{0xfe, 0xff}):
		decoder := &utf16Reader{in: in, bigEndian: head[0] == 0xfe}
		_, err = in.Discard(2)
		return bufio.NewReaderSize(decoder, bufferSize), err
	}
	return in, nil
}

// peek returns the next n bytes, or all that are left.
func peek(in *bufio.Reader, n int) ([]byte, error) {
	head, err := in.Peek(n)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

type countingReader struct {
	r     io.Reader
	count int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.count += int64(n)
	return n, err
}

// An inflater reads gzip data and refuses a bomb.
type inflater struct {
	packed   *countingReader
	unpacked countingReader
}

func (f *inflater) Read(p []byte) (int, error) {
	if f.unpacked.count > max(freeInflation, maxInflation*f.packed.count) {
		return 0, fmt.Errorf("gzip data unpacks to over %d times its size: unpack it first if that is intended", maxInflation)
	}
	n, err := f.unpacked.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = gzipError(err)
	}
	return n, err
}

// gzipError does not wrap its cause, which a reader might take for the end of the text.
func gzipError(cause error) error {
	return errors.New("damaged or cut-off gzip data: " + cause.Error())
}

// A utf16Reader turns UTF-16 into UTF-8.
type utf16Reader struct {
	in        *bufio.Reader
	bigEndian bool
	pending   []byte // the rest of a character that did not fit the last Read
	scratch   [utf8.UTFMax]byte
}

func (u *utf16Reader) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if len(u.pending) == 0 {
			r, err := u.readRune()
			if err != nil {
				return n, err
			}
			u.pending = utf8.AppendRune(u.scratch[:0], r)
		}
		copied := copy(p[n:], u.pending)
		u.pending = u.pending[copied:]
		n += copied
	}
	return n, nil
}

// readRune returns U+FFFD for half a surrogate pair, and leaves what follows it.
func (u *utf16Reader) readRune() (rune, error) {
	r, err := u.peekUnit(0)
	if err != nil {
		return 0, err
	}
	size := 2
	if utf16.IsSurrogate(r) {
		low, err := u.peekUnit(2)
		if err != nil {
			return 0, err
		}
		if r = utf16.DecodeRune(r, low); r != utf8.RuneError {
			size = 4
		}
	}
	_, err = u.in.Discard(size)
	return r, err
}

// peekUnit returns the 16 bits that lie offset bytes ahead.
func (u *utf16Reader) peekUnit(offset int) (rune, error) {
	head, err := u.in.Peek(offset + 2)
	switch {
	case errors.Is(err, io.EOF) && len(head) > 0:
		return 0, errors.New("UTF-16 text is cut off inside a character")
	case err != nil:
		return 0, err
	case u.bigEndian:
		return rune(head[offset])<<8 | rune(head[offset+1]), nil
	}
	return rune(head[offset+1])<<8 | rune(head[offset]), nil
}
