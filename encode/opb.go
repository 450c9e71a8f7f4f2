package encode

import (
	"fmt"
	"iter"
	"strconv"

	"github.com/nqsat/nqsat/internal/sat/normal"
)

// writeOPB keeps to the strict format of the pseudo-Boolean competition before
// 2024: no "<=", no negated variable and no empty sum. So an objective with a
// constant gets one more variable, which is always true.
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
	vars, lines := f.vars, 0
	for range f.opbLines() {
		vars, lines = max(vars, 1), lines+1 // an empty clause needs a variable to be written with
	}
	fmt.Fprintf(w.Writer, "* #variable= %d #constraint= %d\n", vars, lines)
	w.writeDescription()
	w.writeHeader("")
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

func (l opbLine) appendTo(line []byte) []byte {
	if len(l.lits) == 0 {
		return append(line, "+1 x1 >= 2 ;\n"...)
	}
	bound := l.sign * l.bound
	for i, lit := range l.lits {
		weight := l.sign
		if l.weights != nil {
			weight *= l.weights[i]
		}
		if lit < 0 { // "not x" is 1 − x, and the 1 moves to the right
			weight, bound = -weight, bound-weight
		}
		line = appendTerm(line, Term{weight, lit.Var()})
	}
	return fmt.Appendf(line, "%s %d ;\n", l.relation, bound)
}

func appendTerm(line []byte, t Term) []byte {
	if t.Weight >= 0 {
		line = append(line, '+')
	}
	line = append(strconv.AppendInt(line, t.Weight, 10), " x"...)
	return append(strconv.AppendInt(line, int64(t.Lit), 10), ' ')
}
