package solverout

import (
	"bytes"

	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// A MaxSAT solver gives a bit for each variable, as in "v 0110", and may put spaces
// and line breaks anywhere. Literals such as "v 1 10 0" look the same, so the words
// of 0 and 1 that open a model are held until it is clear which they are.
type heldBits struct {
	bits  []byte
	words []int32 // the same as literals, for as long as they can be
	noise bool    // they cannot
}

func isBits(word []byte) bool { return len(bytes.Trim(word, "01")) == 0 }

func (p *parser) hold(word []byte, startsLine bool) error {
	h := &p.held
	if h.bits = append(h.bits, word...); len(h.bits) > dimacs.MaxLiterals {
		return dimacs.TooLarge(p.words.Line(), "the model", dimacs.MaxLiterals, "literals")
	}
	literal, isNumber := dimacs.Number(word)
	switch last := len(h.words) - 1; {
	case !isNumber, len(word) > 1 && word[0] == '0', literal > dimacs.MaxVar:
		h.noise = true
	case p.formula.isExact() && literal > int64(p.formula.Vars):
		h.noise = true
	case last >= 0 && (h.words[last] == int32(literal) || h.words[last] == 0 && !startsLine):
		h.noise = true
	case !h.noise:
		h.words = append(h.words, int32(literal))
	}
	return nil
}

// endsInZero reports whether the held words can be literals with their closing 0.
func (h *heldBits) endsInZero() bool {
	return !h.noise && len(h.words) > 0 && h.words[len(h.words)-1] == 0
}

// settleAtLineEnd ends the wait if no further line can change the outcome.
func (p *parser) settleAtLineEnd() error {
	isFull := len(p.held.bits) == p.formula.Vars && string(p.held.bits) != "1" // that may be a literal before its 0
	if p.formula.isExact() && isFull || !p.formula.isExact() && p.held.endsInZero() {
		return p.settle()
	}
	return nil
}

// settle takes the held words as bits or as literals, once no more can follow.
func (p *parser) settle() error {
	h, vars := p.held, p.formula.Vars
	isOneEach := p.formula.isExact() && len(h.bits) == vars // a list of literals never has just so many digits
	switch {
	case len(h.bits) == 0:
		return nil
	case !isOneEach && (h.endsInZero() || !h.noise && !p.optimizes):
		return p.release()
	case len(h.bits) < vars:
		return textio.Errorf(p.open.lastLine, "%w: it has %d bits for %d variables", ErrCutOff, len(h.bits), vars)
	case vars == 0 && p.open.unended:
		return p.errorf("%w, since its line has no end", ErrCutOff)
	}
	for i, bit := range h.bits {
		p.open.literals = append(p.open.literals, int32(i+1)*(2*int32(bit-'0')-1))
	}
	p.held = heldBits{}
	return p.finishModel()
}

// release takes the held words as literals.
func (p *parser) release() error {
	h := p.held
	if p.held = (heldBits{}); h.noise {
		return p.errorf("the model starts with %s, which are neither its bits nor literals", textio.Quote(h.bits))
	}
	for _, literal := range h.words {
		if err := p.addLiteral(literal); err != nil {
			return err
		}
	}
	return nil
}
