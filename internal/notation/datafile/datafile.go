// Package datafile parses the files that state a problem as data: the three
// forms of CSPLib, MiniZinc data and ASP facts. It also writes the first three.
package datafile

import (
	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
)

type reader struct {
	*scan.Scanner
	isJSON     bool
	terminated bool // the last statement had a mark at its end
}

// Starts reports whether a data file starts at text, whose first line is line.
func Starts(line, text []byte) bool {
	return startsParameters(line) || StartsFacts(line) || startsJSON(text)
}

// Read consumes the rest of the text as a data file. side is from a statement
// "n = 8" that the caller has consumed, or zero.
func Read(s *scan.Scanner, side scan.Located) (board.Problem, error) {
	r := reader{Scanner: s}
	if line, _ := s.PeekLine(); StartsFacts(line) {
		return r.readFacts()
	}
	return r.readParameters(side)
}
