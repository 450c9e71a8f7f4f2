package encode

import (
	"fmt"
	"math"
	"strconv"
)

// writeNames says what each named variable means.
func (w *fileWriter) writeNames() {
	for _, names := range w.formula.description.names {
		for v := names.first; v <= names.last; v++ {
			w.comment("variable " + strconv.Itoa(int(v)) + ": " + names.name(v))
		}
	}
}

// annotate opens a run of lines with what they say, if that has changed.
func (w *fileWriter) annotate(constraint int, meaning string) {
	text := w.formula.description.labelOf(constraint)
	switch {
	case text == "" && meaning == "":
		text = "clauses"
	case text == "":
		text = meaning
	case meaning != "":
		text += ": " + meaning
	}
	if text != w.annotation || meaning != "" && constraint != w.annotated {
		w.comment(text)
	}
	w.annotation, w.annotated = text, constraint
}

// meaning words the lower side of a constraint, its upper side, or both. It is
// empty for a plain clause.
func (f *Formula) meaning(constraint int, lower, upper bool) string {
	switch f.constraints[constraint].kind {
	case kindClause:
		return ""
	case kindAtMostOne, kindExactlyOne, kindSum:
	}
	c := f.At(constraint)
	number := func(n int64) string {
		if n == 1 && c.Weights == nil {
			return "one"
		}
		return strconv.FormatInt(n, 10)
	}
	var text string
	switch {
	case c.Min == math.MinInt64 || !lower && c.Max != math.MaxInt64:
		text = "at most " + number(c.Max)
	case c.Max == math.MaxInt64 || !upper:
		text = "at least " + number(c.Min)
	case c.Min == c.Max:
		text = "exactly " + number(c.Min)
	default:
		text = "from " + number(c.Min) + " to " + number(c.Max)
	}
	if c.Weights != nil {
		text = "a sum of " + text
	}
	if len(c.If) > 0 {
		text += fmt.Sprint(", if ", c.If)
	}
	return text
}

// annotateAuxiliaries names the variables that the next run of clauses brings in.
func (w *fileWriter) annotateAuxiliaries(first, last int64) {
	switch {
	case first == last:
		w.comment(fmt.Sprintf("variable %d: auxiliary", first))
	case first < last:
		w.comment(fmt.Sprintf("variables %d to %d: auxiliary", first, last))
	}
}
