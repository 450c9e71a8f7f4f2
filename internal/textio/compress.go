package textio

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/ulikunitz/xz"
)

// Real files shrink by far less than maxInflation. Up to freeInflation bytes
// any ratio is allowed, since a drawn board is mostly dots.
const (
	maxInflation  = 100
	freeInflation = 64 << 20
)

// MagicSize is how much of a file [Compression] wants.
const MagicSize = 10

// A codec is one kind of compression.
type codec struct {
	name, ending string
	magic        string // the first two bytes
	open         func(io.Reader) (io.Reader, error)
}

var codecs = []codec{
	{"gzip", ".gz", "\x1f\x8b", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
	{"xz", ".xz", "\xfd7", openXZ},
	{"lzma", ".lzma", "]\x00", openLZMA}, // it has no magic, but every tool starts with these settings
	{"bzip2", ".bz2", "BZ", func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }},
}

// codecOf returns nil for content that is not compressed. peek returns its first bytes.
func codecOf(peek func(size int) []byte) *codec {
	for i, c := range codecs {
		if string(peek(len(c.magic))) == c.magic && (c.name != "bzip2" || isBzip2(peek(MagicSize))) {
			return &codecs[i]
		}
	}
	return nil
}

// isBzip2 looks as far as the mark of the first block, or of the end, since text may start with "BZ".
func isBzip2(start []byte) bool {
	return bytes.HasPrefix(start, []byte("BZh")) &&
		(bytes.HasSuffix(start, []byte("1AY&SY")) || bytes.HasSuffix(start, []byte("\x17rE8P\x90")))
}

// Compression names the compression of a file that starts so, or returns "" if it has none.
func Compression(start []byte) string {
	if c := codecOf(func(size int) []byte { return start[:min(size, len(start))] }); c != nil {
		return c.name
	}
	return ""
}

// TrimCompression splits a file's name before a last ".gz", ".xz", ".lzma" or
// ".bz2", in any letter case. It returns that ending in lower case, or "".
func TrimCompression(name string) (base, ending string) {
	last := filepath.Ext(name)
	for _, c := range codecs {
		if strings.EqualFold(last, c.ending) {
			return strings.TrimSuffix(name, last), c.ending
		}
	}
	return name, ""
}

// Compress returns a writer for a file whose name has the ending ".gz" or ".xz".
// Its Close finishes the data, and leaves w open. Any other ending is refused
// before anything is written.
func Compress(w io.Writer, ending string) (io.WriteCloser, error) {
	switch strings.ToLower(ending) {
	case ".gz":
		return gzip.NewWriter(w), nil
	case ".xz":
		return xz.NewWriter(w)
	}
	return nil, fmt.Errorf("compression for the ending %s is not written: use .gz or .xz", Quote(ending))
}

// decompress returns the content of r, whether it is compressed or not.
func decompress(r io.Reader) (io.Reader, error) {
	in := bufio.NewReaderSize(r, bufferSize)
	var failure error
	c := codecOf(func(size int) []byte {
		start, err := in.Peek(size)
		if err != nil && !errors.Is(err, io.EOF) {
			failure = err
		}
		return start
	})
	if failure != nil {
		return nil, failure
	} else if c == nil {
		return in, nil
	}
	f := &inflater{name: c.name, compressed: countingReader{r: in}}
	var err error
	if f.inflated.r, err = c.open(&f.compressed); err != nil {
		return nil, f.explain(err)
	}
	return f, nil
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

// An inflater reads compressed data, and refuses to expand it without bound.
type inflater struct {
	name                 string
	compressed, inflated countingReader
	err                  error // the decoders must not be called again after one
}

func (f *inflater) Read(p []byte) (n int, err error) {
	if f.err == nil && f.inflated.count > max(freeInflation, maxInflation*f.compressed.count) {
		f.err = fmt.Errorf("%s data expands to over %d times its size: decompress it first if that is intended",
			f.name, maxInflation)
	}
	if f.err != nil {
		return 0, f.err
	}
	if n, f.err = f.inflated.Read(p); f.err != nil && !errors.Is(f.err, io.EOF) {
		f.err = f.explain(f.err)
	}
	return n, f.err
}

// explain does not wrap the cause of damage, which a reader might take for the end of the text.
func (f *inflater) explain(cause error) error {
	if errors.Is(cause, errDictionary) {
		return fmt.Errorf("%s data %w", f.name, cause)
	}
	return fmt.Errorf("damaged or cut-off %s data: %s", f.name, Printable(cause.Error()))
}
