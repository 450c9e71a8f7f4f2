package encode

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

var formatOfDialect = map[dimacs.Dialect]Format{dimacs.CNF: DIMACS, dimacs.KNF: KNF, dimacs.WCNF: WCNF}

// readAfterP reads DIMACS, KNF, or the form of WCNF before 2022.
func (r *reader) readAfterP() error {
	body, err := dimacs.AfterP(r.words)
	if err != nil {
		return err
	}
	if err := r.state(int64(body.Vars), int64(body.Clauses)); err != nil {
		return r.at(err)
	}
	if err := r.settleFormat(formatOfDialect[body.Dialect]); err != nil {
		return err
	}
	_, err = r.readClauses(body)
	return err
}

// readHeaderless reads clauses that have no header. Unless the format is known,
// they must be WCNF, and only a hard clause shows that they are.
func (r *reader) readHeaderless() error {
	for dialect, format := range formatOfDialect {
		if format == r.Format {
			_, err := r.readClauses(dimacs.Headerless(r.words, dialect))
			return err
		}
	}
	first, _ := r.words.Word() // it was read before
	complaint := `found %s where a formula has a comment or a header such as "p cnf VARIABLES CLAUSES"`
	if dimacs.Digits(first) != nil {
		complaint += "; a WCNF file with no hard clause needs the ending .wcnf, or its format named"
	}
	noHeader := r.words.Refuse(first, complaint)
	r.words.Unread(first)
	r.Format = WCNF
	anyHard, err := r.readClauses(dimacs.Headerless(r.words, dimacs.WCNF))
	if _, inText := errors.AsType[*textio.LineError](err); !anyHard && (err == nil || inText) {
		return noHeader
	}
	return err
}

type softClause struct {
	weight int64
	lits   []Lit
}

func (r *reader) readClauses(body *dimacs.Reader) (anyHard bool, err error) {
	body.Comment = r.laterComment
	var lits []Lit
	var soft []softClause
	var weights int64
	allSoft := r.required == MaxSAT && body.Dialect == dimacs.CNF
	for {
		clause, err := body.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return anyHard, err
		}
		lits = lits[:0]
		highest := Lit(0)
		for _, l := range clause {
			lits, highest = append(lits, Lit(l)), max(highest, Lit(l).Var())
		}
		if err := r.use(int64(highest)); err != nil {
			return anyHard, err
		}
		if allSoft {
			body.Soft, body.Weight = true, 1
		}
		switch anyHard = anyHard || !body.Soft; {
		case body.Soft && body.Weight > math.MaxInt64-weights:
			return anyHard, r.at(errOverflow)
		case body.Soft:
			soft, weights = append(soft, softClause{body.Weight, slices.Clone(lits)}), weights+body.Weight
		case body.Bound == 1:
			r.Formula.Clause(lits...)
		default:
			r.Formula.addSum(lits, nil, body.Bound, math.MaxInt64)
		}
		if err := r.count(len(lits)); err != nil {
			return anyHard, err
		}
	}
	if body.Dialect == dimacs.WCNF || allSoft {
		r.Format = WCNF
		r.addObjective(soft)
	}
	return anyHard, errors.Join(r.at(r.Formula.err), r.checkNothingIsMissing())
}

// addObjective waits for the end of the file, since gates are numbered after the
// file's variables.
func (r *reader) addObjective(soft []softClause) {
	f := r.Formula
	f.Minimize()
	for _, c := range soft {
		f.Soft(c.weight, c.lits...)
	}
}
