package notation

import (
	"bytes"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

// fenLine takes other pieces than queens too, to refuse them by name.
var fenLine = pattern(`^[\dqkrbnp]+(/[\dqkrbnp]*)+"?([\s\pZ]|$)`)

// isFEN takes a line such as "1Q2/3Q/Q3/2Q1 w - - 0 1", but no date.
func isFEN(line []byte) bool {
	if bytes.IndexByte(line, '/') <= 0 {
		return false
	}
	ranks := fenLine.Find(line)
	return bytes.ContainsAny(ranks, digitRunes[1:]) &&
		(bytes.Count(ranks, []byte("/")) > 2 || bytes.ContainsAny(ranks, "Qq"))
}

func (r *reader) readFEN() error {
	line, whole := r.PeekLine()
	if !whole {
		return r.longLineError()
	}
	placement, rest := cutField(bytes.TrimRight(line, `"`))
	if len(rest) > 0 && !scan.IsOneOf(scan.LeadingName(rest), "w", "b") {
		return r.Errorf("expected w or b after the FEN's ranks, found %s", textio.Quote(rest))
	}
	ranks := bytes.Split(placement, []byte("/"))
	s := sketch{line: r.Line, syntax: fen}
	p := &s.problem
	p.N = len(ranks)
	for row, rank := range ranks {
		col := 0
		for len(rank) > 0 && col <= p.N {
			empty, digits := scan.LeadingNumber(rank[:min(len(rank), scan.MaxDigits)])
			switch {
			case digits > 0:
				col, rank = col+empty, rank[digits:]
			case rank[0] == 'q' && r.form == TwoArmies:
				s.black = append(s.black, board.Cell{Row: row, Col: col})
				col, rank = col+1, rank[1:]
			case scan.Lower(rank[0]) == 'q':
				p.Queens = append(p.Queens, board.Cell{Row: row, Col: col})
				col, rank = col+1, rank[1:]
			default:
				return r.Errorf("the FEN holds the piece %q: only queens may stand on the board", rank[0])
			}
		}
		if col != p.N {
			return r.Errorf("the FEN has %d ranks, but %s does not have %[1]d squares: it may be cut off", p.N,
				textio.Quote(ranks[row]))
		}
	}
	r.SkipLine()
	return r.send(&s)
}
