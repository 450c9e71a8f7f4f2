package output

import (
	"fmt"
	"strconv"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/render"
)

func appendTextListed(dst []byte, p *Printer, a kind.Answer) []byte {
	dst = append(strconv.AppendInt(append(dst, "Solution "...), p.listed.Load(), 10), '\n')
	return append(p.view.appendText(dst, a, p.Color), '\n')
}

func appendTextResult(dst []byte, p *Printer, r engine.Result) ([]byte, error) {
	switch {
	case r.Answer != nil:
		return p.view.appendText(dst, *r.Answer, p.Color), nil
	case r.Reason != nil:
		return appendReason(p.view.reasonPicture(*r.Reason).AppendText(dst, p.Color), *r.Reason), nil
	}
	return appendListResult(dst, p, r)
}

// reasonPicture draws the problem with only the givens that rule out a solution.
func (v view) reasonPicture(reason board.Problem) render.Picture {
	return Unsolved(v.problem.(kind.Completion).WithGivens(reason))
}

// Unsolved draws a bare problem. Givens that break the rules by themselves are marked.
func Unsolved(p kind.Problem) render.Picture {
	picture := p.Picture(kind.Answer{})
	if completion, ok := p.(kind.Completion); ok {
		picture.Marked = kind.CellsAtFault(completion.Clash())
	}
	return picture
}

// appendReason lists the givens, since a wide board is not drawn.
func appendReason(dst []byte, reason board.Problem) []byte {
	for _, c := range reason.Queens {
		dst = fmt.Appendf(dst, "queen %v\n", c)
	}
	for _, c := range reason.Blocked {
		dst = fmt.Appendf(dst, "blocked %v\n", c)
	}
	for _, d := range reason.Excluded {
		if d.Rising {
			dst = fmt.Appendf(dst, "excluded row + column = %d\n", d.Index+2)
		} else {
			dst = fmt.Appendf(dst, "excluded row - column = %d\n", d.Index-reason.N+1)
		}
	}
	return dst
}
