package output

import (
	"fmt"
	"strconv"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/internal/render"
)

func appendTextListed(dst []byte, o *Options, number int64, s board.Solution) []byte {
	dst = append(strconv.AppendInt(append(dst, "Solution "...), number, 10), '\n')
	return append(render.Picture{Problem: o.Problem, Solution: s}.AppendText(dst, o.Color), '\n')
}

func appendTextResult(dst []byte, o *Options, r Result) ([]byte, error) {
	if r.Solution != nil {
		return render.Picture{Problem: o.Problem, Solution: r.Solution}.AppendText(dst, o.Color), nil
	}
	return appendListResult(dst, o, r)
}

func appendListListed(dst []byte, _ *Options, _ int64, s board.Solution) []byte {
	return render.AppendList(dst, s)
}

func appendListResult(dst []byte, o *Options, r Result) ([]byte, error) {
	switch {
	case r.Solution != nil:
		return render.AppendList(dst, r.Solution), nil
	case o.Goal == Count && r.Count != nil:
		return fmt.Appendln(dst, r.Count), nil
	}
	return dst, nil
}
