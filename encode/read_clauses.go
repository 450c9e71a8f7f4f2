package encode

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/nqsat/nqsat/internal/refusal"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/textio"
)

// readAfterP reads DIMACS, KNF, or the form of WCNF before 2022.
func (r *reader) readAfterP() error {
	dialect, _ := r.words.WordOnLine() // a failed read fails again below
	if dimacs.Is(dialect, "inccnf") {
		return r.at(refusal.Unsupported(`iCNF is written but not read, since its cubes are several questions: use the dimacs format`))
	}
	r.words.Unread(dialect)
	body, err := dimacs.AfterP(r.words)
	if err != nil {
		return err
	}
	if err := r.state(int64(body.Vars), int64(body.Clauses)); err != nil {
		return r.at(err)
	}
	r.Format = map[dimacs.Dialect]Format{dimacs.CNF: DIMACS, dimacs.KNF: KNF, dimacs.WCNF: WCNF}[body.Dialect]
	_, err = r.readClauses(body)
	return err
}

// readNewWCNF reads WCNF with no header. Unless the format is known, only a hard
// clause shows that this is what the file is.
func (r *reader) readNewWCNF(known bool) error {
	first, _ := r.words.Word() // it was read before
	noHeader := r.words.Refuse(first, `found %s where a formula has a comment or a header such as "p cnf VARIABLES CLAUSES"`+
		`; a WCNF file with no hard clause needs the ending .wcnf`)
	if _, isNumber := dimacs.Number(first); !isNumber {
		noHeader = r.words.Refuse(first, `found %s where a formula has a comment or a header such as "p cnf VARIABLES CLAUSES"`)
	}
	r.words.Unread(first)
	r.Format = WCNF
	anyHard, err := r.readClauses(dimacs.NewWCNF(r.words))
	if inText := new(textio.LineError); !known && !anyHard && (err == nil || errors.As(err, &inText)) {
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
	if body.Dialect == dimacs.WCNF {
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
	if r.offset != 0 {
		f.Minimize(Term{r.offset, f.And()})
	}
}
