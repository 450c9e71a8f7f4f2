package encode

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
)

// A Format is a file format for formulas.
type Format string

// The formats. The empty string also means DIMACS.
const (
	DIMACS Format = "dimacs" // CNF, as every SAT solver reads it
	OPB    Format = "opb"    // pseudo-Boolean constraints
	KNF    Format = "knf"    // CNF with cardinality constraints
	ICNF   Format = "icnf"   // CNF with cubes on the first rows of a Board
)

// WriteOptions say how a formula is written. The zero value gives DIMACS.
// OPB and KNF keep the groups as they are, and take no encoding but PB.
type WriteOptions struct {
	Format   Format
	Encoding Encoding
	OneToOne bool // as in CNFOptions

	// Project tells model counters to ignore the auxiliary variables. It is for
	// DIMACS only.
	Project bool
}

// Write streams the formula to w. The same formula and options always give the
// same bytes. The file of a [Board] describes its problem and its variables in
// comments. If the options are refused, nothing is written.
func (f *Formula) Write(w io.Writer, o WriteOptions) error {
	if f.err != nil {
		return f.err
	}
	write, err := f.writer(o)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10)
	write(out)
	return out.Flush()
}

// writer checks the options, and returns a function that leaves its errors for Flush.
func (f *Formula) writer(o WriteOptions) (func(*bufio.Writer), error) {
	if o.Format == "" {
		o.Format = DIMACS
	}
	if o.Project && o.Format != DIMACS {
		return nil, fmt.Errorf("%w: only the dimacs format has projection headers", errors.ErrUnsupported)
	}
	switch o.Format {
	case DIMACS:
		cnf, err := f.CNF(CNFOptions{Encoding: o.Encoding, OneToOne: o.OneToOne})
		return func(w *bufio.Writer) { cnf.writeDIMACS(w, o.Project) }, err
	case ICNF:
		cnf, err := f.CNF(CNFOptions{Encoding: o.Encoding, OneToOne: o.OneToOne})
		return cnf.writeICNF, err
	case OPB:
		return f.writeOPB, o.keepsGroups()
	case KNF:
		return f.writeKNF, o.keepsGroups()
	}
	return nil, fmt.Errorf("%w: unknown format %q: choose from %v", errors.ErrUnsupported, o.Format, []Format{DIMACS, OPB, KNF, ICNF})
}

func (o WriteOptions) keepsGroups() error {
	if o.Encoding != "" && o.Encoding != Auto && o.Encoding != PB {
		return fmt.Errorf("%w: the %s format keeps at-most-one constraints whole, so encoding %s does not apply",
			errors.ErrUnsupported, o.Format, o.Encoding)
	}
	return nil
}

func (f *Formula) writeLegend(w *bufio.Writer, commentMarker string) {
	if f.legend != nil {
		f.legend.Write(w, commentMarker)
	}
}

// writeLits ends a line with the literals and a 0. It reports false once the
// writer has failed, so that a full disk stops a long export.
func writeLits(w *bufio.Writer, lits []Lit) bool {
	line := w.AvailableBuffer()
	for _, l := range lits {
		line = append(strconv.AppendInt(line, int64(l), 10), ' ')
	}
	_, err := w.Write(append(line, "0\n"...))
	return err == nil
}
