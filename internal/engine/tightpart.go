package engine

import (
	"math"
	"slices"

	"github.com/nqsat/nqsat/encode"
)

// A constraint is tight if it needs a true literal, and has no more than so many open.
const tightLiterals = 16

// tightPart returns those constraints of a board's formula that a short proof is likely
// to need: the unit clauses, any line where two givens clash, the tight rows and
// columns, the lines that close their other cells, and those that join their open ones.
//
// They are all constraints of f. So a poor choice can make a valid proof fail, but
// cannot make a wrong one pass.
func tightPart(f *encode.Formula) *encode.Formula {
	p := &partFinder{formula: f, kept: make([]bool, f.Len()), cells: make([]cellState, f.Vars()+1)}
	p.eachGroup(p.noteUnit)
	p.eachGroup(p.close)
	p.eachGroup(p.keepIfTight)
	p.eachGroup(func(i int, c encode.Constraint) {
		p.kept[i] = p.kept[i] || p.count(c, func(cell cellState) bool { return cell.isTight }) > 1
	})
	part := new(encode.Formula)
	for range f.Vars() {
		part.NewVar()
	}
	p.eachGroup(func(i int, c encode.Constraint) {
		switch {
		case !p.kept[i]:
		case c.Max == math.MaxInt64:
			part.Clause(c.Lits...)
		case c.Min == 1:
			part.ExactlyOne(c.Lits...)
		default:
			part.AtMostOne(c.Lits...)
		}
	})
	return part
}

type partFinder struct {
	formula *encode.Formula
	kept    []bool // by constraint
	cells   []cellState
}

type cellState struct {
	closedBy         int32 // the constraint that rules the cell out, from 1
	isGiven, isTight bool
}

// eachGroup visits the clauses, at-most-ones and exactly-ones.
func (p *partFinder) eachGroup(visit func(int, encode.Constraint)) {
	for i := range p.kept {
		c := p.formula.At(i)
		isClause := c.Min == 1 && c.Max == math.MaxInt64
		if c.If == nil && c.Weights == nil && (isClause || c.Min <= 1 && c.Max == 1) {
			visit(i, c)
		}
	}
}

func (p *partFinder) count(c encode.Constraint, holds func(cellState) bool) (count int) {
	for _, l := range c.Lits {
		if holds(p.cells[l.Var()]) {
			count++
		}
	}
	return count
}

func isGiven(cell cellState) bool { return cell.isGiven }
func isOpen(cell cellState) bool  { return cell.closedBy == 0 }

func (p *partFinder) noteUnit(i int, c encode.Constraint) {
	if len(c.Lits) != 1 || c.Min != 1 {
		return
	}
	p.kept[i] = true
	if l := c.Lits[0]; l > 0 {
		p.cells[l].isGiven = true
	} else {
		p.cells[-l].closedBy = int32(i + 1)
	}
}

func (p *partFinder) close(i int, c encode.Constraint) {
	givens := p.count(c, isGiven)
	if c.Max != 1 || givens == 0 {
		return
	}
	p.kept[i] = p.kept[i] || givens > 1
	for _, l := range c.Lits {
		if cell := &p.cells[l.Var()]; isOpen(*cell) && !cell.isGiven {
			cell.closedBy = int32(i + 1)
		}
	}
}

func (p *partFinder) keepIfTight(i int, c encode.Constraint) {
	isMet := slices.ContainsFunc(c.Lits, func(l encode.Lit) bool { return l < 0 || p.cells[l].isGiven })
	if c.Min != 1 || isMet || p.count(c, isOpen) > tightLiterals {
		return
	}
	p.kept[i] = true
	for _, l := range c.Lits {
		if cell := &p.cells[l]; isOpen(*cell) {
			cell.isTight = true
		} else {
			p.kept[cell.closedBy-1] = true
		}
	}
}
