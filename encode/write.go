package encode

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/nqsat/nqsat/internal/refusal"
	"github.com/nqsat/nqsat/internal/sat/normal"
)

// A Format is a file format for formulas.
type Format string

// The formats. For writing, the empty string also means DIMACS.
const (
	DIMACS Format = "dimacs" // CNF, as every SAT solver reads it
	OPB    Format = "opb"    // pseudo-Boolean constraints, and an objective
	KNF    Format = "knf"    // CNF with cardinality constraints
	ICNF   Format = "icnf"   // CNF with cubes: see WriteOptions.Cubes
	WCNF   Format = "wcnf"   // CNF with weighted soft clauses, for MaxSAT solvers
	OPB24  Format = "opb24"  // OPB with the header that its competition has had since 2024; only for writing
	MaxSAT Format = "maxsat" // DIMACS CNF whose clauses are all soft, with weight 1; only for [ReadAs]
)

// A format is a row of the table of formats.
type format struct {
	name         Format
	marker       string // starts a comment
	hasObjective bool
	whole        func(part) bool // tells the parts that need no encoding; nil if only clauses
	write        func(*fileWriter)
}

var formats = []format{
	{DIMACS, "c", false, nil, writeDIMACS},
	{OPB, "*", true, func(part) bool { return true }, writeOPB},
	{KNF, "c", false, isKlause, writeKNF},
	{ICNF, "c", false, nil, writeICNF},
	{WCNF, "c", true, nil, writeWCNF},
	{OPB24, "*", true, func(part) bool { return true }, writeOPB},
}

// Formats lists the formats that [Formula.Write] knows.
func Formats() []Format {
	var names []Format
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// WriteOptions say how a formula is written. The zero value gives DIMACS.
//
// OPB keeps every constraint whole, and KNF every unconditional cardinality
// constraint. They refuse an encoding for what they keep whole, other than PB.
type WriteOptions struct {
	Format   Format
	Encoding Encoding // as in CNFOptions
	OneToOne bool     // as in CNFOptions

	// ProjectStyle is the header that tells model counters to ignore the auxiliary
	// variables, and any that [Formula.Project] leaves out.
	ProjectStyle ProjectStyle

	CardEncoding, PBEncoding Encoding // as in CNFOptions

	// Annotate says in comments what each variable and each run of clauses
	// means: see [Formula.Name] and [Formula.Label]. Some solvers refuse a
	// comment between clauses.
	Annotate bool

	// Cubes are for ICNF: a solver tries the formula under each cube's literals in
	// turn, so every model should lie in a cube. Without them, a [Board] is split by
	// the queens of two rows, and any other formula is not split.
	Cubes [][]Lit
}

// A fileWriter is what a format's write function works with. Errors are left
// for Flush.
type fileWriter struct {
	*bufio.Writer
	*CNF
	WriteOptions
	marker   string
	comments int // the lines written so far

	annotation string // the last one written
	annotated  int    // its constraint
}

// Write streams the formula to w. The same formula and options always give the
// same bytes. The file of a [Board] describes its problem and its variables in
// comments. Only OPB and WCNF take an objective. If the options are refused,
// nothing is written.
func (f *Formula) Write(w io.Writer, o WriteOptions) error {
	format, options, err := o.check()
	if err := cmp.Or(f.err, err); err != nil {
		return err
	}
	if f.objective.stated && !format.hasObjective {
		return refusal.Unsupported("the %s format has no place for the objective: choose wcnf or opb", format.name)
	}
	f = f.Clone()
	for _, cube := range o.Cubes {
		f.owns(cube)
	}
	cnf, err := f.cnf(options, format.whole)
	if err != nil {
		return err
	}
	o.Format = format.name
	out := &fileWriter{Writer: bufio.NewWriterSize(w, 64<<10), CNF: cnf, WriteOptions: o, marker: format.marker}
	if err := out.chooseProjection(); err != nil {
		return err
	}
	format.write(out)
	return out.Flush()
}

// check returns the format, and the options for what it does not keep whole.
func (o WriteOptions) check() (format, CNFOptions, error) {
	options := CNFOptions{
		Encoding: o.Encoding, OneToOne: o.OneToOne, CardEncoding: o.CardEncoding, PBEncoding: o.PBEncoding,
	}
	i := slices.Index(Formats(), cmp.Or(o.Format, DIMACS))
	if i < 0 {
		return format{}, options, refusal.Unsupported("unknown format %q: choose from %v", o.Format, Formats())
	}
	f := formats[i]
	if o.Cubes != nil && f.name != ICNF {
		return f, options, refusal.Unsupported("only the icnf format has cubes")
	}
	if err := o.checkProjection(f.name); err != nil || f.whole == nil {
		return f, options, err
	}
	for _, family := range []struct {
		shape    normal.Shape
		encoding *Encoding
		name     string
	}{
		{normal.AtMostOne, &options.Encoding, "at-most-one constraints"},
		{normal.Cardinality, &options.CardEncoding, "cardinality constraints"},
		{normal.Weighted, &options.PBEncoding, "weighted sums"},
	} {
		if *family.encoding == PB {
			*family.encoding = Auto
		}
		if !family.encoding.isAuto() && f.whole(part{Shape: family.shape}) {
			return f, options, refusal.Unsupported("the %s format keeps %s whole, so encoding %s does not apply",
				f.name, family.name, *family.encoding)
		}
	}
	return f, options, nil
}

func (w *fileWriter) comment(text string) { w.comments += writeComment(w.Writer, w.marker, text) }

// writeDescription writes the comments that open a file.
func (w *fileWriter) writeDescription() {
	d := w.formula.description
	if d.header != nil {
		d.header.Write(w.comment)
	}
	for _, text := range d.comments {
		w.comment(text)
	}
	for i, name := range d.givenNames {
		w.comment("variable " + strconv.Itoa(i+1) + ": " + name)
	}
	if w.Annotate {
		w.writeNames()
	}
}

// writeHeader writes a header, which may be empty, amid the comments for model counters.
func (w *fileWriter) writeHeader(line string) {
	w.writeBeforeHeader()
	w.WriteString(line)
	w.writeAfterHeader()
}

// writeEncodings names the encodings that made the clauses.
func (w *fileWriter) writeEncodings() {
	name := func(family string, e Encoding) {
		text := family + " encoding: " + string(cmp.Or(e, Auto))
		if w.options.OneToOne {
			text += ", one-to-one"
		}
		w.comment(text)
	}
	name("at-most-one", w.options.Encoding)
	if w.byShape[normal.Cardinality] > 0 {
		name("at-most-k", w.options.CardEncoding)
	}
	if w.byShape[normal.Weighted] > 0 {
		name("weighted-sum", w.options.PBEncoding)
	}
}

// writeClauses writes each clause after a prefix. A part that the format keeps
// whole goes to writeWhole.
func (w *fileWriter) writeClauses(prefix string, writeWhole func(part)) {
	w.stream(func(out *sink, constraint int, p part) {
		if w.Annotate {
			w.annotate(constraint, w.formula.meaning(constraint, p.Lower, !p.Lower))
			cost, _ := out.dryRun(func(out *sink) { w.expand(out, p) })
			w.annotateAuxiliaries(out.vars+1, out.vars+cost.vars)
		}
		if w.whole != nil && w.whole(p) {
			writeWhole(p)
		}
	}, func(clause []Lit) bool { return w.writeLits(prefix, clause) })
}

// writeLits writes a line of the prefix, the literals and a 0. It reports false
// once the writer has failed, so that a full disk stops a long export.
func (w *fileWriter) writeLits(prefix string, lits []Lit) bool {
	line := append(w.AvailableBuffer(), prefix...)
	for _, l := range lits {
		line = append(strconv.AppendInt(line, int64(l), 10), ' ')
	}
	_, err := w.Write(append(line, "0\n"...))
	return err == nil
}
