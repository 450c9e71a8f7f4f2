package encode

import (
	"fmt"
	"iter"
	"math/bits"
	"strconv"

	"github.com/nqsat/nqsat/internal/sat/normal"
)

// writeOPB keeps to the strict format of the pseudo-Boolean competition: no "<=",
// no negated variable and no empty sum. So an objective with a constant gets one
// more variable, which is always true.
func writeOPB(w *fileWriter) {
	f := w.formula
	objective, constant := f.mergedObjective()
	for i, t := range objective {
		if t.Lit < 0 {
			objective[i], constant = term{Weight: -t.Weight, Lit: -t.Lit}, constant+t.Weight
		}
	}
	if constant != 0 || f.objective.stated && len(objective) == 0 {
		one := f.NewVar()
		f.Label("the objective's constant")
		f.Clause(one)
		objective = append(objective, term{Weight: constant, Lit: one})
	}
	w.writeOPBHeader(objective)
	w.writeDescription()
	w.writeHeader("")
	// Sat4j 2.3.5 drops the line that follows a lone comment here. An annotation may be that comment.
	if w.comments == 1 || w.comments == 0 && w.Annotate && !f.objective.stated {
		w.WriteString("*\n")
	}
	if f.objective.stated {
		line := []byte("min: ")
		for _, t := range objective {
			line = appendTerm(line, Term(t))
		}
		w.Write(append(line, ";\n"...))
	}
	for l := range f.opbLines() {
		if w.Annotate {
			w.annotate(l.source, f.meaning(l.source, l.sign > 0, l.sign < 0 || l.relation == "="))
		}
		if _, err := w.Write(l.appendTo(w.AvailableBuffer())); err != nil {
			return
		}
	}
}

// writeOPBHeader writes the first line. In its newer form, intsize is the number of
// bits of the largest sum of the absolute values of one line's numbers.
func (w *fileWriter) writeOPBHeader(objective []term) {
	var largest uint64
	for _, t := range objective {
		largest += absolute(t.Weight)
	}
	vars, lines, equalities := w.formula.vars, 0, 0
	for l := range w.formula.opbLines() {
		vars, lines = max(vars, 1), lines+1 // an empty clause needs a variable to be written with
		if l.relation == "=" {
			equalities++
		}
		if w.Format == OPB24 {
			var sum uint64
			bound := l.strict(func(t Term) { sum += absolute(t.Weight) })
			largest = max(largest, sum+absolute(bound))
		}
	}
	fmt.Fprintf(w.Writer, "* #variable= %d #constraint= %d", vars, lines)
	if w.Format == OPB24 {
		fmt.Fprintf(w.Writer, " #equal= %d intsize= %d", equalities, max(bits.Len64(largest), 1))
	}
	w.WriteByte('\n')
}

func absolute(n int64) uint64 { return uint64(max(n, -n)) }

// An opbLine says that sign·Σ is at least, or equal to, sign·bound.
type opbLine struct {
	lits     []Lit
	weights  []int64 // nil if all are 1
	sign     int64
	relation string
	bound    int64
	source   int
}

func (f *Formula) opbLines() iter.Seq[opbLine] {
	return func(yield func(opbLine) bool) {
		for i := range f.constraints {
			if !f.opbLinesOf(i, yield) {
				return
			}
		}
	}
}

func (f *Formula) opbLinesOf(i int, yield func(opbLine) bool) bool {
	lits := f.litsOf(i)
	switch f.constraints[i].kind {
	case kindClause:
		return yield(opbLine{lits, nil, +1, ">=", 1, i})
	case kindAtMostOne:
		return yield(opbLine{lits, nil, -1, ">=", 1, i})
	case kindExactlyOne:
		return yield(opbLine{lits, nil, +1, "=", 1, i})
	case kindSum:
	}
	s := normal.SumOf(normal.Constraint[Lit](f.At(i)))
	if len(s.Unless) > 0 || len(s.Terms) == 0 {
		var buffer []Lit
		return f.partsOf(i, func(p part) bool {
			lits, weights, degree := p.AtLeast(&buffer)
			if p.Lower {
				return yield(opbLine{lits, weights, +1, ">=", degree, i})
			}
			slack := part{Lits: lits, Weights: weights}.Total() - degree
			return yield(opbLine{normal.AppendNegated(nil, lits), weights, -1, ">=", slack, i})
		})
	}
	lits, weights := normal.Split(s.Terms)
	if s.Min == s.Max {
		return yield(opbLine{lits, weights, +1, "=", s.Min, i})
	}
	return (s.Min == 0 || yield(opbLine{lits, weights, +1, ">=", s.Min, i})) &&
		(s.Max == s.Total || yield(opbLine{lits, weights, -1, ">=", s.Max, i}))
}

// strict gives the line's terms as they are written, and returns its right side.
func (l opbLine) strict(take func(Term)) (bound int64) {
	if len(l.lits) == 0 {
		take(Term{1, 1})
		return 2
	}
	bound = l.sign * l.bound
	for i, lit := range l.lits {
		weight := l.sign
		if l.weights != nil {
			weight *= l.weights[i]
		}
		if lit < 0 { // "not x" is 1 − x, and the 1 moves to the right
			weight, bound = -weight, bound-weight
		}
		take(Term{weight, lit.Var()})
	}
	return bound
}

func (l opbLine) appendTo(line []byte) []byte {
	bound := l.strict(func(t Term) { line = appendTerm(line, t) })
	return fmt.Appendf(line, "%s %d ;\n", l.relation, bound)
}

func appendTerm(line []byte, t Term) []byte {
	if t.Weight >= 0 {
		line = append(line, '+')
	}
	line = append(strconv.AppendInt(line, t.Weight, 10), " x"...)
	return append(strconv.AppendInt(line, int64(t.Lit), 10), ' ')
}
