package notation

import (
	"strings"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/notation/scan"
	"github.com/nqsat/nqsat/internal/textio"
)

// fenStart takes other pieces than queens too, to refuse them by name.
var fenStart = scan.NewPattern(`^[\dqkrbnp]+(/[\dqkrbnp]*)+"?([\s\pZ]|$)`)

// isFEN takes a line such as "1Q2/3Q/Q3/2Q1 w - - 0 1", but no date.
func isFEN(line string) bool {
	if !strings.Contains(line, "/") {
		return false
	}
	ranks := fenStart().FindString(line)
	return strings.ContainsAny(ranks, digitRunes[1:]) &&
		(strings.Count(ranks, "/") > 2 || strings.ContainsAny(ranks, "Qq"))
}

func (r *reader) readFEN() error {
	line, whole := r.PeekLine()
	placement, rest := cutField(strings.TrimRight(line, `"`))
	if !whole {
		return r.longLineError()
	} else if rest != "" && !scan.IsOneOf(scan.LeadingName(rest), "w", "b") {
		return r.Errorf("expected w or b after the FEN's ranks, found %s", textio.Quote(rest))
	}
	ranks := strings.Split(placement, "/")
	v, n := r.open(0), len(ranks)
	v.syntax, v.Problem.N = fen, n
	for row, rank := range ranks {
		col := 0
		for rank != "" && col <= n {
			width, size := scan.LeadingNumber(scan.Head(rank, scan.MaxDigits))
			switch cell := (board.Cell{Row: row, Col: col}); {
			case size > 0:
			case rank[0] == 'q' && r.form == TwoArmies:
				v.black, width, size = append(v.black, cell), 1, 1
			case scan.Lower(rank[0]) == 'q':
				v.Problem.Queens, width, size = append(v.Problem.Queens, cell), 1, 1
			default:
				return r.Errorf("the FEN holds the piece %q: only queens may stand on the board", rank[0])
			}
			col, rank = col+width, rank[size:]
		}
		if col != n {
			return r.Errorf("the FEN has %d ranks, but %s does not have %[1]d squares: it may be cut off", n,
				textio.Quote(ranks[row]))
		}
	}
	r.SkipLine()
	return r.send(&v.sketch)
}
