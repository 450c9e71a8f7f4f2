// Package textio is the one way in for text from outside. It decompresses it,
// decodes what Windows tools write, bounds what a file can cost, and words errors
// so that they name the place and are safe to print.
package textio

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const bufferSize = 64 << 10

// Text returns the content of r, which may be compressed by gzip, xz, lzma or
// bzip2. A byte-order mark is dropped, and UTF-16 after one becomes UTF-8. All
// other bytes pass unchanged.
func Text(r io.Reader) (*bufio.Reader, error) {
	content, err := decompress(r)
	if err != nil {
		return nil, err
	}
	return bufio.NewReaderSize(transform.NewReader(content, unicode.BOMOverride(transform.Nop)), bufferSize), nil
}
