// Package datafile writes problems in the three forms of CSPLib.
package datafile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/nqsat/nqsat/board"
)

// WriteCompletion writes a problem that has only queens in the form of CSPLib 079.
func WriteCompletion(w io.Writer, p board.Problem) error {
	head := fmt.Sprintf("letting n = %d\nletting init = ", p.N)
	return writePairs(w, p, head, len(p.Queens), func(i int) (int, int) { return p.Queens[i].Row, p.Queens[i].Col })
}

// WriteBlocked writes a problem that has only blocked cells in the form of CSPLib 080.
func WriteBlocked(w io.Writer, p board.Problem) error {
	head := fmt.Sprintf("letting n = %d\nletting blocks = ", p.N)
	return writePairs(w, p, head, len(p.Blocked), func(i int) (int, int) {
		return p.Blocked[i].Row + 1, p.Blocked[i].Col + 1
	})
}

// WriteDiagonals writes a problem that has only excluded diagonals in the form of
// CSPLib 079.
func WriteDiagonals(w io.Writer, p board.Problem) error {
	head := fmt.Sprintf("n = %d\nnumdiags = %d\ndiags = ", p.N, len(p.Excluded))
	return writePairs(w, p, head, len(p.Excluded), func(i int) (int, int) {
		if p.Excluded[i].Rising {
			return p.Excluded[i].Index, 1
		}
		return p.Excluded[i].Index, 0
	})
}

// writePairs writes head and a list of count pairs, which must be all that p holds.
func writePairs(w io.Writer, p board.Problem, head string, count int, pair func(i int) (int, int)) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if count != len(p.Queens)+len(p.Blocked)+len(p.Excluded) {
		return errors.New("a CSPLib form holds only one of queens, blocked cells and excluded diagonals")
	}
	out := bufio.NewWriterSize(w, 64<<10)
	out.WriteString(head + "[")
	for i := range count {
		text := out.AvailableBuffer()
		if i > 0 {
			text = append(text, ", "...)
		}
		first, second := pair(i)
		text = strconv.AppendInt(append(text, '['), int64(first), 10)
		text = strconv.AppendInt(append(text, ", "...), int64(second), 10)
		if _, err := out.Write(append(text, ']')); err != nil {
			return err
		}
	}
	out.WriteString("]\n")
	return out.Flush()
}
