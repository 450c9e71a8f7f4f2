package paradigm

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/decimal"
	"github.com/nqsat/nqsat/internal/kind"
	"github.com/nqsat/nqsat/internal/sat/normal"
)

type (
	sum  = normal.Sum[encode.Lit]
	term = normal.Term[encode.Lit]
)

// A text is a formula on its way into a language.
type text struct {
	formula    *encode.Formula
	optimizes  bool         // or else any objective is left out
	projection []encode.Lit // the variables that tell solutions apart; nil for all
}

// Export returns what writes a problem in one of the [Formats]. Of the options, only
// Unique and Reduced have a say.
func Export(
	ctx context.Context, p kind.Problem, format encode.Format, o kind.ModelOptions,
) (func(io.Writer) error, error) {
	if restater, ok := p.(kind.Restater); ok && !o.Unique {
		source, err := restater.Restate(format)
		return func(w io.Writer) error { return flushed(w, source.Write) }, err
	}
	m, err := p.Model(ctx, kind.ModelOptions{Unique: o.Unique, Reduced: o.Reduced})
	if err != nil {
		return nil, err
	}
	l, traits := languages[format], p.Traits()
	t := text{m.Formula, traits.Objective != nil, projectionOf(traits, m)}
	write := func(w *bufio.Writer) {
		l.describe(w, traits, m.Formula, o)
		l.write(w, t)
	}
	return func(w io.Writer) error { return flushed(w, write) }, t.fits(l.written, "the "+string(format)+" format")
}

func flushed(w io.Writer, write func(*bufio.Writer)) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	write(buffered)
	return buffered.Flush()
}

func projectionOf(t kind.Traits, m *kind.Model) []encode.Lit {
	switch {
	case t.File != nil:
		return t.File.Projection
	case t.Variables != nil:
		return m.Formula.Projection()
	}
	return kind.FirstVars(t.CellVars())
}

// describe says in comments what the language has no other place for.
func (l language) describe(w *bufio.Writer, t kind.Traits, f *encode.Formula, o kind.ModelOptions) {
	comment := func(format string, args ...any) {
		const width = 120 // CBC cannot read a long comment
		for part := range slices.Chunk([]rune(fmt.Sprintf(format, args...)), width) {
			fmt.Fprintf(w, "%s %s\n", l.comment, string(part))
		}
	}
	switch {
	case t.Variables != nil:
		comment("This is %s, with its integers encoded as Booleans.", t.Name)
	case t.File == nil:
		comment("This is %s for n = %d.", t.Name, t.N)
		if t.Size != nil {
			comment("Its size is %d.", *t.Size)
		}
		comment("Variable n * (r - 1) + c says that a queen stands in row r and column c.")
		if t.CellVars() > t.N*t.N {
			comment("That queen is white. The variable of a black one is higher by %d.", t.N*t.N)
		}
	default:
		for i, name := range t.File.Names {
			comment(l.variable+" is %q", i+1, name)
		}
	}
	isReduced := o.Reduced && t.Idle(kind.OptReduced) == ""
	if isReduced || o.Unique || t.File != nil && t.File.Reduced {
		comment("It breaks symmetry, so it holds only some of the problem's solutions.")
	}
	if isReduced {
		comment("It is reduced, so a model may have spare or missing queens.")
	}
	if t.Objective != nil && t.Objective.Step > 0 {
		comment("The cost is minus the value that is to be greatest.")
	}
	weights := f.Weights()
	for _, lit := range slices.Sorted(maps.Keys(weights)) {
		comment("In a count, %s weighs %s.", literal(l.variable, lit), decimal.String(weights[lit]))
	}
}

// literal spells a literal, given the format of a variable's name.
func literal(variable string, lit encode.Lit) string {
	if lit < 0 {
		variable = "not " + variable
	}
	return fmt.Sprintf(variable, lit.Var())
}

// sums yields the constraints that can fail. One that is a clause has no terms, and
// its literals are those of Unless.
func (t text) sums() iter.Seq[sum] {
	return func(yield func(sum) bool) {
		for c := range t.formula.Stated() {
			s := normal.SumOf(normal.Constraint[encode.Lit](c))
			if s.Min == 0 && s.Max == s.Total {
				continue
			}
			if s.Min == 1 && s.Max == s.Total {
				lits, _ := normal.Split(s.Terms)
				s = sum{Unless: append(s.Unless, lits...)}
			}
			if !yield(s) {
				return
			}
		}
	}
}

// objective returns terms over distinct variables, none of them negated, and a constant.
func (t text) objective() (terms []term, constant int64) {
	if !t.optimizes {
		return nil, 0
	}
	stated, _ := t.formula.Objective()
	for _, s := range stated {
		terms = append(terms, term(s))
	}
	terms, constant = normal.Merge(terms)
	return terms, constant + unnegate(terms)
}

// unnegate rewrites "not x" as 1 − x, and returns the constant that this leaves over.
func unnegate(terms []term) (constant int64) {
	for i, t := range terms {
		if t.Lit < 0 {
			terms[i], constant = term{Weight: -t.Weight, Lit: -t.Lit}, constant+t.Weight
		}
	}
	return constant
}

// fits refuses weights that are too large for their reader.
func (t text) fits(most limit, reader string) error {
	check := func(terms []term, total int64) error {
		for _, t := range terms {
			weight := max(t.Weight, -t.Weight)
			if weight > most.each {
				return fmt.Errorf("the weight %d is too large for %s to be exact: the limit is %d",
					weight, reader, most.each)
			}
			total = min(total, most.sum+1) + weight // which cannot overflow
		}
		if total > most.sum {
			return fmt.Errorf("the weights of a sum are too large for %s to be exact: the limit is %d in all",
				reader, most.sum)
		}
		return nil
	}
	if err := t.formula.Err(); err != nil || most == anyWeights {
		return err
	}
	for s := range t.sums() {
		if err := check(s.Terms, 0); err != nil {
			return err
		}
	}
	terms, constant := t.objective()
	return check(terms, max(constant, -constant))
}

// joined spells the items, with a separator between them and a line's end after every tenth.
func joined[T any](items []T, separator string, spell func(T) string) string {
	const perLine = 10
	var out strings.Builder
	for i, item := range items {
		switch {
		case i == 0:
		case i%perLine == 0:
			out.WriteString(separator + "\n  ")
		default:
			out.WriteString(separator + " ")
		}
		out.WriteString(spell(item))
	}
	return out.String()
}

// ranges spells ascending variables as runs, such as "1..3" and "7..7".
func ranges(vars []encode.Lit, separator string) string {
	var runs [][2]encode.Lit
	for _, v := range vars {
		if last := len(runs) - 1; last >= 0 && runs[last][1] == v-1 {
			runs[last][1] = v
		} else {
			runs = append(runs, [2]encode.Lit{v, v})
		}
	}
	if runs == nil {
		return "1..0"
	}
	return joined(runs, separator, func(run [2]encode.Lit) string { return fmt.Sprintf("%d..%d", run[0], run[1]) })
}
