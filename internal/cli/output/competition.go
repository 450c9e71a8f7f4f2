package output

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/decimal"
	"github.com/nqsat/nqsat/internal/engine"
	"github.com/nqsat/nqsat/internal/kind"
)

func checkCompetition(p *Printer) error {
	if p.request.Shard != nil && p.Goal() == kind.Count {
		return errors.New("--format competition has no way to give a part of a count: use another format here, " +
			"and this one with `nqsat merge`")
	}
	if p.request.Unique {
		return errors.New("--format competition speaks of all the models, and --unique leaves some out: " +
			"use another format")
	}
	return nil
}

func appendCompetitionListed(dst []byte, p *Printer, a kind.Answer) []byte {
	return p.view.appendValues(append(dst, "s SATISFIABLE\n"...), a, p.Format == Competition)
}

// Improved announces a better answer, as MaxSAT solvers do, if the format is theirs.
func (p *Printer) Improved(cost *big.Int) {
	if p.format.name == Competition && !p.Goal().NeedsAll() {
		_ = p.out.write(fmt.Appendf(nil, "o %v\n", cost)) // Finish gets the error
	}
}

// appendValues appends the v lines, and then the broken soft clauses. If byInput is
// set they follow the competition for the file's format, and otherwise that for SAT.
func (v view) appendValues(dst []byte, a kind.Answer, byInput bool) []byte {
	lits := v.literals(a)
	switch f := v.File; {
	case f != nil && (f.Names != nil || byInput && f.Format == encode.OPB):
		dst = append(v.appendWrapped(dst, lits, "x"), '\n')
	case f != nil && byInput && f.Format == encode.WCNF && len(lits) == f.Vars:
		dst = appendBits(dst, lits)
	default:
		dst = append(v.appendWrapped(dst, lits, ""), " 0\n"...)
	}
	if len(a.Broken) == 0 {
		return dst
	}
	dst = append(dst, "c broken soft clauses:"...)
	for _, clause := range a.Broken {
		dst = strconv.AppendInt(append(dst, ' '), int64(clause), 10)
	}
	return append(dst, '\n')
}

func (v view) appendWrapped(dst []byte, lits []encode.Lit, prefix string) []byte {
	const width = 70 // before the last literal of a line
	dst = slices.Grow(dst, len(lits)*(len(prefix)+len(strconv.Itoa(len(lits)))+3))
	lineStart := len(dst)
	dst = append(dst, 'v')
	for _, l := range lits {
		if len(dst)-lineStart > width {
			lineStart = len(dst) + 1
			dst = append(dst, "\nv"...)
		}
		dst = v.appendLit(append(dst, ' '), l, prefix)
	}
	return dst
}

func appendBits(dst []byte, lits []encode.Lit) []byte {
	dst = append(dst, "v "...)
	for _, l := range lits {
		bit := byte('0')
		if l > 0 {
			bit = '1'
		}
		dst = append(dst, bit)
	}
	return append(dst, '\n')
}

// appendCompetitionResult ends a list as PicoSAT does.
func appendCompetitionResult(dst []byte, p *Printer, r engine.Result) ([]byte, error) {
	if p.Reduced {
		dst = append(dst, "c the formula holds only some of its problem's solutions\n"...)
	}
	switch {
	case r.Status == engine.Unknown:
		return append(dst, "s UNKNOWN\n"...), nil
	case r.Status == engine.Unsat:
		dst = p.view.appendCore(append(dst, "s UNSATISFIABLE\n"...), "c core", r.Core)
	case r.Optimal && r.Answer != nil:
		dst = p.view.appendValues(append(dst, "s OPTIMUM FOUND\n"...), *r.Answer, p.Format == Competition)
	case r.Answer != nil:
		dst = appendCompetitionListed(dst, p, *r.Answer)
	case p.Goal() == kind.Count:
		dst = append(dst, "s SATISFIABLE\n"...)
	case !r.Partial:
		dst = fmt.Appendf(dst, "s SOLUTIONS %v\n", r.Count)
	}
	if p.Goal() == kind.Count {
		dst = appendCount(dst, p.view.File, r)
	}
	return dst, nil
}

// appendCount gives a count as the model counting competition asks.
func appendCount(dst []byte, f *kind.File, r engine.Result) []byte {
	problem, notation, value := "mc", "int", r.Weight
	if value == nil {
		value = new(big.Rat).SetInt(r.Count)
	} else {
		problem, notation = "wmc", "float"
	}
	if f != nil && f.Projection != nil {
		problem = "p" + problem
	}
	text, estimate := decimal.String(value), "log10-estimate"
	if strings.Contains(text, "/") {
		notation = "frac"
	}
	if value.Sign() < 0 {
		estimate = "neg" + estimate
	}
	log := strings.ToLower(strconv.FormatFloat(decimal.Log10(value), 'g', 15, 64))
	return fmt.Appendf(dst, "c s type %s\nc s %s %s\nc s exact arb %s %s\n", problem, estimate, log, notation, text)
}
