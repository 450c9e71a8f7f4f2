// Package dimacs reads formulas in DIMACS CNF and its relatives KNF and WCNF, one
// clause at a time.
//
// It is strict about meaning and lenient about layout: the counts in the header
// must be exact, but any white space may separate words, and a clause may span
// lines or share one, if there is a header.
package dimacs

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"strconv"

	"github.com/nqsat/nqsat/internal/textio"
)

const (
	// MaxVar is the largest variable.
	MaxVar = math.MaxInt32
	// MaxLiterals is the most literals in one clause or model.
	MaxLiterals = 1 << 25
)

// A Dialect is a format, as the word after the "p" of a header names it.
type Dialect string

// The dialects.
const (
	CNF  Dialect = "cnf"
	KNF  Dialect = "knf"  // "k BOUND" may open a clause
	WCNF Dialect = "wcnf" // a weight, or "h", opens each clause
)

// ErrNoHeader means that the text ends before its header.
var ErrNoHeader = errors.New(`no "p cnf VARIABLES CLAUSES" line: the file is empty, cut off or not DIMACS CNF`)

// A Reader reads one formula. It allocates nothing on the word of the header.
type Reader struct {
	Dialect       Dialect
	Vars, Clauses int // as the header states them; without one, MaxVar and −1

	// Comment, if set, gets each comment between the clauses, with its marker.
	Comment func(text []byte) error

	// Of the last clause: how many of its literals must be true, and the cost of
	// breaking it if it is soft.
	Bound, Weight int64
	Soft          bool

	words  *Scanner
	header []byte // its words, with single spaces
	top    []byte // the digits of a hard clause's weight, which may have any size; nil if none is stated
	clause []int32
	read   int   // clauses so far
	err    error // ends the reading for good
}

// NewReader reads a CNF up to the end of its header. The text may be in any form
// that [textio.Text] knows.
func NewReader(r io.Reader) (*Reader, error) {
	text, err := textio.Text(r)
	if err != nil {
		return nil, err
	}
	words := NewScanner(text)
	for {
		word, err := words.Word()
		switch {
		case errors.Is(err, io.EOF):
			return nil, ErrNoHeader
		case err != nil:
			return nil, err
		case Is(word, "p"):
			reader, err := AfterP(words)
			if err == nil && reader.Dialect != CNF {
				return nil, reader.errorf("the formula is in the %s format, not DIMACS CNF", reader.Dialect)
			}
			return reader, err
		case !IsComment(word):
			return nil, words.Refuse(word,
				`found %s where DIMACS CNF has "p cnf VARIABLES CLAUSES" or a comment that starts with "c"`)
		}
		if err := words.SkipLine(); err != nil {
			return nil, err
		}
	}
}

// AfterP returns a reader of any dialect, for a caller that has read the comments
// itself, and the "p" of the header.
func AfterP(words *Scanner) (*Reader, error) {
	reader := &Reader{words: words}
	if err := reader.readHeader(); err != nil {
		return nil, err
	}
	return reader, nil
}

// Headerless returns a reader of clauses that have no header, as is usual in WCNF.
func Headerless(words *Scanner, dialect Dialect) *Reader {
	return &Reader{Dialect: dialect, Vars: MaxVar, Clauses: -1, words: words}
}

func (r *Reader) readHeader() error {
	line, err := r.words.RestOfLine([]byte("p "), 1<<10)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	fields := bytes.Fields(line)
	r.header, r.Dialect = bytes.Join(fields, []byte(" ")), CNF
	if len(fields) > 1 {
		switch format := formatOfHeader(string(bytes.ToLower(fields[1])), nil); {
		case Refusal(format) != nil:
			return r.errorf("%w", Refusal(format))
		case format == string(KNF), format == string(WCNF):
			r.Dialect = Dialect(format)
		}
	}
	if r.Dialect == WCNF && len(fields) == 5 {
		if r.top = Digits(fields[4]); r.top == nil {
			return r.errorf("the weight of a hard clause is %s, but must be a whole number", textio.Quote(fields[4]))
		}
		fields = fields[:4]
	}
	if len(fields) == 4 && Is(fields[1], string(r.Dialect)) {
		vars, varsOK := Number(fields[2])
		clauses, clausesOK := Number(fields[3])
		if varsOK && clausesOK && vars >= 0 && clauses >= 0 {
			if vars > MaxVar || clauses > math.MaxInt {
				return TooLarge(r.words.Line(), "the formula", MaxVar, "variables")
			}
			r.Vars, r.Clauses = int(vars), int(clauses)
			return nil
		}
	}
	return r.errorf(`the header is %s, but must be "p %s VARIABLES CLAUSES"`, textio.Quote(r.header), r.Dialect)
}

// readHeaderAgain passes over a copy of the header, which some generators write.
func (r *Reader) readHeaderAgain() error {
	again, err := AfterP(r.words)
	switch {
	case err != nil:
		return err
	case r.header == nil:
		return r.errorf("the header %s must stand before the clauses", textio.Quote(again.header))
	case !bytes.EqualFold(again.header, r.header):
		return r.errorf("the header %s differs from the first, %s", textio.Quote(again.header), textio.Quote(r.header))
	}
	return nil
}

// Next returns the next clause, which is valid until the next call. After the
// last one it returns io.EOF, but only if there were as many as the header says.
func (r *Reader) Next() ([]int32, error) {
	if r.err == nil {
		r.err = r.readClause()
	}
	if r.err != nil {
		return nil, r.err
	}
	r.read++
	return r.clause, nil
}

func (r *Reader) readClause() error {
	r.clause, r.Bound, r.Weight, r.Soft = r.clause[:0], 1, 0, false
	word, err := r.word()
	for err == nil && Is(word, "p") {
		if err = r.readHeaderAgain(); err == nil {
			word, err = r.word()
		}
	}
	switch {
	case errors.Is(err, io.EOF), err == nil && Is(word, "%"):
		return r.atEnd()
	case err != nil:
		return err
	case r.isOneLine() && r.read > 0 && !r.words.StartsLine():
		return r.words.Refuse(word, "found %s after the closing 0: without a header, each clause has its own line")
	}
	if err := r.readOpening(word); err != nil {
		return err
	}
	for line := r.words.Line(); ; {
		word, err := r.word()
		if r.isOneLine() && err == nil && r.words.Line() != line {
			return textio.Errorf(line, "the clause has no closing 0, which a file without a header needs on each line")
		}
		if errors.Is(err, io.EOF) {
			return r.errorf("the last clause has no closing 0: is the file cut off?")
		} else if err != nil {
			return err
		}
		literal, ok := Number(word)
		switch {
		case !ok:
			return r.refuse(word, "%s is not a literal")
		case r.read == r.Clauses:
			return r.errorf("more clauses than the %d that the header states", r.Clauses)
		case literal == 0:
			return nil
		case max(literal, -literal) > int64(r.Vars) && r.Clauses < 0:
			return TooLarge(r.words.Line(), "the formula", MaxVar, "variables")
		case max(literal, -literal) > int64(r.Vars):
			return r.errorf("literal %d is beyond the %d variables that the header states", literal, r.Vars)
		case len(r.clause) == MaxLiterals:
			return TooLarge(r.words.Line(), "the clause", MaxLiterals, "literals")
		}
		r.clause = append(r.clause, int32(literal))
	}
}

// isOneLine reports whether a clause must be one line. With no count to check, a
// lost or stray 0 would otherwise give another formula in silence.
func (r *Reader) isOneLine() bool { return r.Clauses < 0 }

// readOpening reads what the dialect puts before the literals.
func (r *Reader) readOpening(word []byte) error {
	switch {
	case r.Dialect == WCNF && Is(word, "h"):
	case r.Dialect == WCNF:
		return r.readWeight(word)
	case r.Dialect == KNF && Is(word, "k"):
		bound, err := r.word()
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		var ok bool
		if r.Bound, ok = Number(bound); !ok {
			return r.words.Refuse(bound, `found %s where a bound must follow "k"`)
		}
	default:
		r.words.Unread(word)
	}
	return nil
}

func (r *Reader) readWeight(word []byte) error {
	word, err := r.words.Whole(word)
	if err != nil {
		return err
	}
	digits := Digits(word)
	if digits == nil {
		return r.refuse(word, `%s is neither "h" nor a weight, which is a whole number from 0 up`)
	}
	if r.Soft = r.top == nil || cmp.Or(len(digits)-len(r.top), bytes.Compare(digits, r.top)) < 0; r.Soft {
		if r.Weight, err = strconv.ParseInt(string(digits), 10, 64); err != nil {
			return TooLarge(r.words.Line(), "the weight", 63, "bits")
		}
	}
	return nil
}

// word returns the next word that is not in a comment.
func (r *Reader) word() ([]byte, error) {
	for {
		word, err := r.words.Word()
		if err != nil || !IsComment(word) || len(word) > 1 && !r.words.StartsLine() {
			return word, err
		}
		if err := r.words.ReadComment(word, r.Comment); err != nil {
			return nil, err
		}
	}
}

// atEnd checks the count at the end of the text, or at the "%" and "0" with which
// SATLIB's files end.
func (r *Reader) atEnd() error {
	if r.read < r.Clauses {
		return r.errorf("the file ends after %d of the %d clauses that its header states: is it cut off?", r.read,
			r.Clauses)
	}
	word, err := r.word()
	if err == nil && Is(word, "0") {
		word, err = r.word()
	}
	if err == nil {
		return r.words.Refuse(word, `found %s after the "%%" that ends the formula`)
	}
	return err
}

// refuse returns the error for a word that does not belong, or names the format that it is from.
func (r *Reader) refuse(word []byte, format string) error {
	if err := Refusal(openedBy(word)); err != nil && len(r.clause) == 0 && r.words.StartsLine() {
		return r.errorf("%w", err)
	}
	return r.words.Refuse(word, format)
}

func (r *Reader) errorf(format string, args ...any) error {
	return textio.Errorf(r.words.Line(), format, args...)
}
