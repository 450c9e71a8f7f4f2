package textio

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"
)

// The decoders allocate the dictionary that a header asks for, and xz has a header for each block.
const (
	maxDictionary = 256 << 20 // four times that of xz -9

	// All the blocks together may ask for this much, and for some more with each byte of the file.
	freeDictionaries  = 4 << 30
	dictionaryPerByte = 10_000
)

var errDictionary = fmt.Errorf("asks for too much memory (the limit is a dictionary of %d MiB): decompress it first",
	maxDictionary>>20)

func openLZMA(r io.Reader) (io.Reader, error) {
	content, err := lzma.ReaderConfig{DictCap: maxDictionary}.NewReader(bufio.NewReader(r))
	if _, isTooLarge := errors.AsType[*lzma.ErrDictSize](err); isTooLarge {
		return nil, errDictionary
	}
	return content, err
}

func openXZ(r io.Reader) (io.Reader, error) {
	return xz.ReaderConfig{DictCap: lzma.MinDictCap}.NewReader(&xzGuard{in: bufio.NewReader(r)})
}

// An xzGuard passes xz data on, with two checks that the decoder lacks: it bounds
// the dictionaries, and it notices a cut between two blocks. Every part of the
// format starts at a multiple of four bytes, so it looks at those places.
type xzGuard struct {
	in           *bufio.Reader
	word         [4]byte
	unread       []byte // of the word
	read         int64
	dictionaries int64
	ended        bool // whether the last word that was no padding closed a stream
}

func (g *xzGuard) Read(p []byte) (int, error) {
	if len(g.unread) == 0 {
		if err := g.nextWord(); err != nil {
			return 0, err
		}
	}
	n := copy(p, g.unread)
	g.unread = g.unread[n:]
	return n, nil
}

func (g *xzGuard) nextWord() error {
	size := g.dictionaryAhead()
	if g.dictionaries += size; size > maxDictionary || g.dictionaries > freeDictionaries+dictionaryPerByte*g.read {
		return errDictionary
	}
	if _, err := io.ReadFull(g.in, g.word[:]); errors.Is(err, io.EOF) && !g.ended {
		return io.ErrUnexpectedEOF
	} else if err != nil {
		return err
	}
	if g.word != [4]byte{} {
		g.ended = string(g.word[2:]) == "YZ"
	}
	g.unread, g.read = g.word[:], g.read+4
	return nil
}

// dictionaryAhead returns the size that a block's header asks for, or 0 if none
// starts here. Its checksum tells a header from data.
func (g *xzGuard) dictionaryAhead() int64 {
	const sizeFlags, lzma2 = 0xc0, "\x21\x01"
	start, _ := g.in.Peek(2) // a failed read fails again
	if len(start) < 2 || start[0] == 0 || start[1]&^sizeFlags != 0 {
		return 0
	}
	length := 4 * int(start[0])
	header, _ := g.in.Peek(length + 4)
	if len(header) < length+4 || crc32.ChecksumIEEE(header[:length]) != binary.LittleEndian.Uint32(header[length:]) {
		return 0
	}
	// The filter is the last field, after the sizes and before zeros. A last setting of 0 is a small one.
	fields := bytes.TrimRight(header[:length], "\x00")
	if !bytes.HasSuffix(fields[:len(fields)-1], []byte(lzma2)) {
		return 0
	}
	size, _ := lzma.DecodeDictCap(fields[len(fields)-1]) // the decoder refuses a bad one
	return size
}
