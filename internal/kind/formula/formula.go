// Package formula is a formula's file as a kind of problem. Only SAT solves it, so
// its second opinion comes from another SAT solver.
package formula

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/render"
	"github.com/nqsat/nqsat/satsolve"
)

// Name is what messages call this kind.
const Name = "a formula"

type problem struct {
	file    *encode.File
	export  *kind.Export // nil unless nqsat wrote the file for a board
	assumed []encode.Lit

	formula *encode.Formula // the file's, with the assumptions and any bound on the cost
	bounded bool
}

// New returns the problem of a file. An assumption is a variable's number or
// name, with a minus for false.
func New(file *encode.File, export *kind.Export, assumptions []string) (kind.Problem, error) {
	p := problem{file: file, export: export, formula: file.Formula.Clone()}
	for _, word := range assumptions {
		l, err := p.literal(word)
		if err != nil {
			return nil, fmt.Errorf("cannot assume %s: %w", word, err)
		}
		p.assumed = append(p.assumed, l)
		p.formula.Clause(l)
	}
	return p, nil
}

func (p problem) literal(word string) (encode.Lit, error) {
	sign := encode.Lit(1)
	if strings.HasPrefix(word, "-") || strings.HasPrefix(word, "~") {
		sign, word = -1, word[1:]
	}
	if p.file.Names != nil {
		if i := slices.Index(p.file.Names, word); i >= 0 {
			return sign * encode.Lit(i+1), nil
		}
		return 0, errors.New("no variable of the formula has that name")
	}
	v, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimPrefix(word, "+"), "x"), 10, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax) || v == 0:
		return 0, errors.New("it is no literal: write a variable from 1, with a minus for false, such as -7")
	case v > uint64(p.file.Vars):
		return 0, fmt.Errorf("the formula has %d variables", p.file.Vars)
	}
	return sign * encode.Lit(v), nil
}

func (p problem) Traits() kind.Traits {
	const notSplit = "only a board is split into parts"
	t := kind.Traits{
		Name: Name, Engines: []kind.Engine{kind.SAT}, Builtin: satsolve.CDCL, Idle: p.idle,
		File: &kind.File{
			Format: p.file.Format, Vars: p.file.Vars, Names: p.file.Names, Projection: p.file.Projection,
			Weighted: p.formula.Weights() != nil, OnlyCNF: p.file.Format == encode.DIMACS,
		},
		Refuses: map[kind.Option]string{
			kind.OptShard: notSplit, kind.OptCheckpoint: notSplit, kind.OptCubes: notSplit,
			kind.OptUnique: "its symmetries are not known", kind.OptPresolve: "it is exported as it stands",
		},
	}
	if p.export != nil {
		t.Board, t.File.Reduced = p.export.Problem.Traits().Board, p.export.Reduced
	}
	if _, hasObjective := p.formula.Objective(); hasObjective && !p.bounded {
		t.Objective = &kind.Objective{Step: -p.sense(), Cost: p.cost, OfCost: p.ofCost}
	}
	return t
}

// sense turns the formula's cost, which is to be least, into the file's, and back.
func (p problem) sense() int64 {
	if p.file.Maximizes {
		return -1
	}
	return 1
}

func (p problem) cost(a kind.Answer) int64 { return p.sense() * a.Model.Cost(p.formula) }

func (p problem) ofCost(cost int64) kind.Problem {
	objective, _ := p.formula.Objective()
	p.formula, p.bounded = p.formula.Clone(), true
	p.formula.Linear(objective, math.MinInt64, p.sense()*cost)
	return p
}

func (p problem) idle(o kind.Option) string {
	if o == kind.OptReduced {
		return "a formula is taken as it stands"
	}
	if _, hasObjective := p.formula.Objective(); hasObjective { // whose bounds may need any encoding
		return ""
	}
	return kind.IdleEncoding(p.formula, o)
}

func (p problem) Model(context.Context, kind.ModelOptions) (*kind.Model, error) {
	repaired := p.answerer(false)
	repair := func(a kind.Answer) kind.Answer { return repaired(a.Model) }
	decoder := kind.Decoder{Cells: p.cells(), Read: p.answerer(true), Repair: repair}
	return &kind.Model{Formula: p.formula, Decoder: decoder}, nil
}

func (p problem) cells() kind.Numbering {
	if p.export == nil {
		return nil
	}
	return p.export.Cells
}

func (p problem) Verifier() func(kind.Answer) error {
	return func(a kind.Answer) error { return a.Model.Check(p.formula) }
}

func (p problem) Picture(a kind.Answer) render.Picture {
	if p.export == nil {
		return render.Picture{}
	}
	return p.export.Problem.Picture(a)
}

// answerer returns what makes answers of models. An export's model comes with its
// board, unless the file was changed so that it allows a wrong one.
//
// The board of a reduced formula is repaired only if it is the one answer, and nothing
// is assumed. Otherwise two models could give one board, or a queen could stand on a
// cell that was assumed empty.
func (p problem) answerer(isListed bool) func([]encode.Lit) kind.Answer {
	var verify func(kind.Answer) error
	if p.export != nil {
		verify = p.export.Problem.Verifier()
	}
	return func(trueVars []encode.Lit) (a kind.Answer) {
		if p.export != nil {
			a = p.export.Decode(trueVars)
			switch fault := verify(a); {
			case fault == nil && (isListed || len(p.assumed) > 0):
				a = p.export.Read(trueVars)
			case fault != nil:
				a = kind.Answer{NoBoard: fault.Error()}
			}
		}
		a.Model = append(satsolve.Model{}, trueVars...)
		a.Broken = p.broken(a.Model)
		return a
	}
}

func (p problem) broken(m satsolve.Model) []int {
	soft := p.formula.SoftClauses()
	if len(soft) == 0 {
		return nil
	}
	broken := []int{}
	for i, clause := range soft {
		if m.Holds(clause.Lit) {
			broken = append(broken, i+1)
		}
	}
	return broken
}
