package solverout

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// An openModel is a model whose end has not been read yet.
type openModel struct {
	literals      []int32
	lines         int  // that it spans
	lastLine      int  // for messages
	unended       bool // the text stops on its last line
	followed      bool // a line of another kind comes after its last
	opbSyntax     bool // literals look like "-x3", and no 0 closes them
	aroundVerdict bool // it began before its verdict
}

func (p *parser) isInModel() bool { return len(p.open.literals) > 0 || len(p.held.bits) > 0 }

// readLiterals reads the rest of a line of a model. It starts with word, if
// that is not nil.
func (p *parser) readLiterals(word []byte) (err error) {
	if word == nil {
		word, err = p.words.WordOnLine()
		p.BareV = p.BareV || word == nil && err == nil
	}
	for startsLine := true; word != nil; word, err = p.words.WordOnLine() {
		if word, err = p.words.Whole(word); err != nil {
			return err
		}
		if err := p.readWord(word, startsLine); err != nil {
			return err
		}
		startsLine = false
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if p.isInModel() {
		p.open.lines++
		p.open.lastLine, p.open.unended, p.open.followed = p.words.Line(), err != nil, false
	}
	return p.settleAtLineEnd()
}

func (p *parser) readWord(word []byte, startsLine bool) error {
	if len(p.open.literals) == 0 && isBits(word) {
		return p.hold(word, startsLine)
	}
	if err := p.release(); err != nil {
		return err
	}
	literal, isNumber := dimacs.Number(word)
	if !isNumber {
		// The models of OPB have no closing 0, so one that is complete ends where the next begins.
		if startsLine && p.formula.isExact() && len(p.open.literals) == p.formula.Vars {
			if err := p.finishAtBreak(); err != nil {
				return err
			}
		}
		literal, p.open.opbSyntax = p.opbLiteral(word), true
	}
	if !isNumber && literal == 0 || max(literal, -literal) > dimacs.MaxVar {
		return p.notLiteralError(word)
	}
	return p.addLiteral(int32(literal))
}

// opbLiteral returns 0 for a word that is none.
func (p *parser) opbLiteral(word []byte) int64 {
	sign := int64(1)
	if word[0] == '-' || word[0] == '~' {
		sign, word = -1, word[1:]
	}
	if v, ok := p.numbers[string(word)]; ok || p.onlyNames {
		return sign * int64(v)
	}
	return sign * numberOf(word)
}

// numberOf returns 7 for "x7", and 0 for a name of another form.
func numberOf(name []byte) int64 {
	if len(name) == 0 || !dimacs.Is(name[:1], "x") {
		return 0
	}
	v, _ := dimacs.Number(name[1:])
	return max(v, 0)
}

// notLiteralError tells a cut from damage by whether the text goes on.
func (p *parser) notLiteralError(word []byte) error {
	damaged := p.errorf("%s is not a literal", textio.Quote(word))
	name := bytes.TrimLeft(word, "-~")
	mayBeHalf := len(name) == 0 || dimacs.Is(name, "x") || len(p.numbers) > 0
	if _, err := p.words.WordOnLine(); mayBeHalf && errors.Is(err, io.EOF) {
		return p.errorf("%w: the text ends inside a literal", ErrCutOff)
	}
	return damaged
}

func (p *parser) addLiteral(literal int32) error {
	switch {
	case literal == 0:
		return p.finishModel()
	case len(p.open.literals) == dimacs.MaxLiterals:
		return dimacs.TooLarge(p.words.Line(), "the model", dimacs.MaxLiterals, "literals")
	}
	p.open.literals = append(p.open.literals, literal)
	return nil
}

// extent returns how many variables the open model has from 1 up without a gap,
// whether it has no others, and whether any is false. It sorts the model.
func (m *openModel) extent() (first int, onlyThose, listsFalse bool) {
	slices.SortFunc(m.literals, func(a, b int32) int { return cmp.Compare(max(a, -a), max(b, -b)) })
	onlyThose = true
	for _, literal := range m.literals {
		if v := int(max(literal, -literal)); v == first+1 {
			first++
		} else if v > first {
			onlyThose = false
		}
		listsFalse = listsFalse || literal < 0
	}
	return first, onlyThose, listsFalse
}

func (p *parser) isComplete() bool {
	first, _, _ := p.open.extent()
	return p.formula.Vars > 0 && first >= p.formula.Vars
}

// finishAtBreak is called at a line that cannot be part of a model. The answers of
// pseudo-Boolean and MaxSAT solvers have no closing 0.
func (p *parser) finishAtBreak() error {
	switch err := p.settle(); {
	case err != nil || len(p.open.literals) == 0:
		return err
	case p.open.opbSyntax, p.optimizes, p.isComplete():
		return p.finishModel()
	}
	return p.cutOff()
}

// finishAtEnd is called at the end of the output, where a model with no closing 0
// must be told from one that is cut off. It is whole if it has every variable. But
// solvers also leave out those that no constraint names, or all the false ones.
// Such a model needs its verdict and the end of its line, and must not look like
// the start of a full list.
func (p *parser) finishAtEnd() error {
	if err := p.settle(); err != nil || len(p.open.literals) == 0 {
		return err
	}
	open := &p.open
	if open.unended && !p.formula.isExact() { // the last literal may be the start of another
		return p.cutOff()
	}
	first, onlyThose, listsFalse := open.extent()
	hasVerdict := p.satLines > p.Models || p.gaveUp
	isZ3 := p.Models == 0 && open.lines == 1 && !open.aroundVerdict // which writes no 0
	switch {
	case p.isComplete():
	case open.unended, !hasVerdict, !open.opbSyntax && !p.optimizes && !isZ3:
		return p.cutOff()
	case first < p.formula.Vars && onlyThose && listsFalse && !open.followed:
		return textio.Errorf(open.lastLine,
			"%w: it has %d of the %d variables; if you know that it is whole, end it with 0",
			ErrCutOff, first, p.formula.Vars)
	}
	return p.finishModel()
}

func (p *parser) cutOff() error {
	cause := "it has no closing 0: if you know that it is whole, add the 0"
	if p.open.opbSyntax && p.open.unended {
		cause = "its line has no end"
	} else if p.open.opbSyntax {
		cause = `no verdict follows it: if you know that it is whole, add the line "s SATISFIABLE"`
	}
	return textio.Errorf(p.open.lastLine, "%w, since %s", ErrCutOff, cause)
}

func (p *parser) finishModel() error {
	if p.Exhausted {
		return p.errorf("the solver shows a model, after saying that none is left")
	}
	_, _, listsFalse := p.open.extent()
	literals := p.open.literals
	p.open, p.announced = openModel{literals: literals[:0]}, false

	var model Model
	previous := int32(0)
	for _, literal := range literals {
		if literal == -previous {
			return p.errorf("the model makes variable %d both true and false", max(literal, -literal))
		}
		if literal > 0 && literal != previous {
			model.TrueVars = append(model.TrueVars, int(literal))
		}
		previous = literal
	}
	if listsFalse {
		model.Vars = int(max(previous, -previous))
	}
	p.Models++
	return p.emit(model)
}
