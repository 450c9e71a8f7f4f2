package render

import (
	"slices"
	"strconv"

	"github.com/nqsat/nqsat/board"
)

// AppendList appends s as one line: each row's column, separated by spaces.
func AppendList(dst []byte, s board.Solution) []byte {
	dst = slices.Grow(dst, listLength(len(s)))
	for row, col := range s {
		if row > 0 {
			dst = append(dst, ' ')
		}
		switch col++; {
		case 0 <= col && col < 10:
			dst = append(dst, byte('0'+col))
		case 10 <= col && col < 100:
			dst = append(dst, byte('0'+col/10), byte('0'+col%10))
		default:
			dst = strconv.AppendInt(dst, int64(col), 10)
		}
	}
	return append(dst, '\n')
}

// listLength is the length of a line that holds the numbers 1 to n. Knowing it
// spares a huge list the copies of a growing buffer.
func listLength(n int) int {
	length := n
	for power := 1; power <= n; power *= 10 {
		length += n - power + 1
	}
	return length
}
