package encode

import (
	"bufio"
	"slices"
	"sort"
	"strings"

	"github.com/nqsat/nqsat/internal/sat/varmap"
)

// A description is what a formula's files say beside its constraints. Its
// functions are called only when a file is written, so it costs a solver nothing.
type description struct {
	header   *varmap.Map // the board that the variables stand for; may be nil
	comments []string
	names    []varNames
	labels   []label

	givenNames []string // of the first variables, by the file that they were read from

	projection []Lit // what tells models apart; nil for all variables
	weights    []literalWeight
}

// varNames names the variables from first to last.
type varNames struct {
	first, last Lit
	name        func(Lit) string
}

// A label names the constraints from its first up to the next label's.
type label struct {
	first int
	text  func(offset int) string
}

func (d description) clone() description {
	d.comments, d.names, d.labels = slices.Clip(d.comments), slices.Clip(d.names), slices.Clip(d.labels)
	d.weights = slices.Clip(d.weights)
	return d
}

// Comment adds text to the comments that open the formula's files.
func (f *Formula) Comment(text string) { f.description.comments = append(f.description.comments, text) }

// Name says what it means that a literal is true, for [WriteOptions.Annotate].
func (f *Formula) Name(l Lit, meaning string) {
	if l < 0 {
		meaning = "not " + meaning
	}
	if f.owns([]Lit{l}) {
		f.description.names = append(f.description.names,
			varNames{l.Var(), l.Var(), func(Lit) string { return meaning }})
	}
}

// Label names the constraints that are added from now until the next label, for
// [WriteOptions.Annotate]. The empty label names nothing.
func (f *Formula) Label(text string) { f.labelEach(func(int) string { return text }) }

func (f *Formula) labelEach(text func(offset int) string) {
	f.description.labels = append(f.description.labels, label{f.Len(), text})
}

func (d description) labelOf(constraint int) string {
	i := sort.Search(len(d.labels), func(i int) bool { return d.labels[i].first > constraint })
	if i == 0 {
		return ""
	}
	return d.labels[i-1].text(constraint - d.labels[i-1].first)
}

// writeComment keeps every line of the text inside a comment, and from passing for
// a projection header or a weight. It returns the number of lines.
func writeComment(w *bufio.Writer, marker, text string) (lines int) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		start := strings.ToLower(strings.TrimSpace(line))
		if strings.HasPrefix(start, "ind") || strings.HasPrefix(start, "p ") {
			line = "(" + line + ")"
		}
		w.WriteString(marker + " " + line + "\n")
		lines++
	}
	return lines
}
