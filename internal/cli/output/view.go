package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/notation"
	"github.com/nqsat/nqsat/internal/render"
	"github.com/nqsat/nqsat/internal/sat/varmap"
)

// A view shows the answers to one problem, as its traits ask. A model of a formula
// is shown as a board if it comes with one. The formats put the pieces together.
type view struct {
	kind.Traits
	problem  kind.Problem
	isListed bool // so only the variables that tell models apart are shown
}

// maxShownVars keeps the v lines of one model within about 250 MB.
const maxShownVars = 25_000_000

// check says why a format cannot show the answer to a goal, if it cannot.
func (v view) check(f Format, goal kind.Goal) error {
	printsAll := goal != kind.Count && (!v.isListed || v.File == nil || v.File.Projection == nil)
	switch {
	case f == Competition && v.Variables != nil:
		return errors.New("--format competition has no way to give integers: use another format")
	case f == SVG && v.IsFromFile() && v.N == 0:
		return errors.New("--format svg draws boards, and this formula describes none: use another format")
	case f == SVG && v.N > render.MaxSVGN:
		return fmt.Errorf("n = %d is %w for --format svg: the limit is %d; use --format text", v.N, board.ErrTooLarge,
			render.MaxSVGN)
	case f == Competition && v.File != nil && v.File.Vars > maxShownVars && printsAll:
		return fmt.Errorf("%d variables is %w for v lines, which give the value of each: the limit is %d; "+
			"use --format list",
			v.File.Vars, board.ErrTooLarge, maxShownVars)
	case f == Competition && v.File == nil && v.N > varmap.MaxRows:
		return fmt.Errorf("n = %d is %w for --format competition, which prints every cell: the limit is %d; "+
			"use --format list",
			v.N, board.ErrTooLarge, varmap.MaxRows)
	}
	return nil
}

func (v view) appendText(dst []byte, a kind.Answer, color bool) []byte {
	if a.HasBoard() {
		return v.problem.Picture(a).AppendText(dst, color)
	}
	return v.appendValues(append(dst, "s SATISFIABLE\n"...), a, false)
}

func (v view) appendList(dst []byte, a kind.Answer) []byte {
	switch {
	case a.HasBoard():
		return v.problem.Picture(a).AppendList(dst)
	case v.Variables != nil:
		return v.appendVariables(dst, a)
	}
	return append(v.appendLits(dst, v.File.Shown(a.Model, v.isListed)), '\n')
}

// appendLits appends literals with spaces between them, by name if they have names.
func (v view) appendLits(dst []byte, lits []encode.Lit) []byte {
	for i, l := range lits {
		if i > 0 {
			dst = append(dst, ' ')
		}
		dst = v.appendLit(dst, l, "")
	}
	return dst
}

// appendLit puts the prefix before a variable that has only a number.
func (v view) appendLit(dst []byte, l encode.Lit, prefix string) []byte {
	if l < 0 {
		dst = append(dst, '-')
	}
	if v.File != nil && v.File.Names != nil {
		return append(dst, v.File.Names[l.Var()-1]...)
	}
	return strconv.AppendInt(append(dst, prefix...), int64(l.Var()), 10)
}

// appendCore appends the assumptions at fault, if there were assumptions.
func (v view) appendCore(dst []byte, prefix string, core []encode.Lit) []byte {
	if core == nil {
		return dst
	}
	if dst = append(dst, prefix...); len(core) > 0 {
		dst = v.appendLits(append(dst, ' '), core)
	}
	return append(dst, '\n')
}

// literals returns the true literal of each variable that is shown: a formula's, or the cells' in the plain numbering.
func (v view) literals(a kind.Answer) []encode.Lit {
	if v.File == nil {
		return v.PlainLiterals(a)
	}
	var lits []encode.Lit
	if v.isListed && v.File.Projection != nil {
		lits = append([]encode.Lit{}, v.File.Projection...)
	} else {
		lits = kind.FirstVars(v.File.Vars)
	}
	for i, variable := range lits {
		if !a.Model.Holds(variable) {
			lits[i] = -variable
		}
	}
	return lits
}

// appendJSON appends the members of an object, without its braces. It spares
// encoding/json several copies of what may be millions of numbers.
func (v view) appendJSON(dst []byte, a kind.Answer) []byte {
	if v.File != nil {
		dst = append(appendNumbers(dst, "model", v.File.Shown(a.Model, v.isListed), 0), ',')
		if a.Broken != nil {
			dst = append(appendNumbers(dst, "broken", a.Broken, 0), ',')
		}
		if v.File.Names != nil {
			dst = append(v.appendNamed(dst, a), ',')
		}
	}
	switch {
	case v.Variables != nil:
		return v.appendVariablesJSON(dst, a)
	case !a.HasBoard():
		return dst[:len(dst)-1]
	case a.Solution != nil:
		return appendNumbers(dst, "solution", a.Solution, 1)
	case v.Form == notation.TwoArmies:
		return appendCells(append(appendCells(dst, "white", a.Queens), ','), "black", a.Black)
	}
	return appendCells(dst, "queens", a.Queens)
}

func (v view) appendNamed(dst []byte, a kind.Answer) []byte {
	dst = append(dst, `"values":{`...)
	for i, l := range v.literals(a) {
		if i > 0 {
			dst = append(dst, ',')
		}
		name, _ := json.Marshal(v.File.Names[l.Var()-1]) // any string will do
		dst = strconv.AppendBool(append(append(dst, name...), ':'), l > 0)
	}
	return append(dst, '}')
}

func appendNumbers[N ~int | ~int32](dst []byte, field string, numbers []N, offset N) []byte {
	dst = append(strconv.AppendQuote(dst, field), ":["...)
	for i, number := range numbers {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = strconv.AppendInt(dst, int64(number+offset), 10)
	}
	return append(dst, ']')
}

func appendCells(dst []byte, field string, cells []board.Cell) []byte {
	dst = append(strconv.AppendQuote(dst, field), ":["...)
	for i, c := range cells {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = fmt.Appendf(dst, "[%d,%d]", c.Row+1, c.Col+1)
	}
	return append(dst, ']')
}
