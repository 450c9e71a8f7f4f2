package encode_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/internal/textio"
)

func read(t testing.TB, text string) *encode.File {
	t.Helper()
	file, err := encode.Read(strings.NewReader(text), "")
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return file
}

// costs returns the cost of each model, by the bits of the first variables. The
// others must follow from those.
func costs(t testing.TB, f *encode.Formula, vars int) map[uint64]int64 {
	t.Helper()
	_, lits := newVars(vars)
	cnf, found := expand(t, f, encode.CNFOptions{OneToOne: true}), map[uint64]int64{}
	objective, _ := f.Objective()
	for bits := range uint64(1) << vars {
		a := cnf.assume(rowOf(lits, bits)...)
		if models := cnf.models(a, 2); models > 1 {
			t.Fatalf("row %b has several models", bits)
		} else if models == 0 {
			continue
		}
		cnf.propagate(a)
		found[bits] = 0
		for _, term := range objective {
			if a.holds(term.Lit) {
				found[bits] += term.Weight
			}
		}
	}
	return found
}

var huge = "1" + strings.Repeat("0", 70)

// samples are small files as other programs write them. Bit i of a model is variable i+1.
var samples = []struct {
	text   string
	format encode.Format
	costs  map[uint64]int64
}{
	{"c #variable= many, from SATLIB\np cnf 3  3 \n 1 -2\n 0 2 2 0\nc within\n3 -3 0\n%\n0\n\n", encode.DIMACS, map[uint64]int64{0b011: 0, 0b111: 0}},
	{"p knf 3 2\nk 2 1 2 -3 0\n-1 3 0\n", encode.KNF, map[uint64]int64{0b010: 0, 0b111: 0}},
	{"p wcnf 2 4 10\n10 1 2 0\n3 -1 0\n4 -2 -1 0\n0 1 0\n", encode.WCNF, map[uint64]int64{0b01: 3, 0b10: 0, 0b11: 7}},
	{"p wcnf 1 2\n5 1 0\n9 0\n", encode.WCNF, map[uint64]int64{0: 14, 1: 9}},
	{"c since 2022\n9223372036854775800 -1 0\n4 -2 -1 0\nh 1 2 0\n", encode.WCNF, map[uint64]int64{0b01: math.MaxInt64 - 7, 0b10: 0, 0b11: math.MaxInt64 - 3}},
	{"* #variable= 3 #constraint= 2\nmin: -2 x1 +5 ~x3 ;\n* note\n+1 x1 +2 x2\n+1 ~x3 >= 3 ;\n1 x1 1 x2 = 2 ;\n", encode.OPB, map[uint64]int64{0b011: 3, 0b111: -2}},
	{"* #variable= 2 #constraint= 1 #equal= 0 intsize= 2\n-2 x1 -1 x2 <= -2;\n", encode.OPB, map[uint64]int64{0b01: 0, 0b11: 0}},
	{"min:+1 x2;\n3 x1+2 x2>=+3;1 x1 <=1;\n", encode.OPB, map[uint64]int64{0b01: 0, 0b11: 1}},
	{"p cnf 2 1\nc again\np cnf 2 1\n1 2 0\n", encode.DIMACS, map[uint64]int64{0b01: 0, 0b10: 0, 0b11: 0}},
	{"3.0 -1 0\n02.00 -2 0\nh 1 2 0\n", encode.WCNF, map[uint64]int64{0b01: 3, 0b10: 2, 0b11: 5}},
	{"p wcnf 1 2 18446744073709551615\n18446744073709551615 1 0\n4 -1 0\n", encode.WCNF, map[uint64]int64{1: 4}},
	{"p wcnf 1 2 " + huge + ".0\n" + huge + "1 1 0\n4 -1 0\n", encode.WCNF, map[uint64]int64{1: 4}},
	{"min: +3*v1 +2 * v2 ;\n+1*v1 +1*v2 >= +1 ; * a remark\n", encode.OPB, map[uint64]int64{0b01: 3, 0b10: 2, 0b11: 5}},
	{"C1: a + b >= 1;\n@second -a -b >= - 1 ;\nc3 : 2.0 b <= 2;\n", encode.OPB, map[uint64]int64{0b01: 0, 0b10: 0}},
	{"cost + p >= 2 ;\n", encode.OPB, map[uint64]int64{0b11: 0}},
	{"max: +2 x1 x2 -3 ~x2 +5 ;\n1 x2*x1*x2 + x1 <= 2 ;\n", encode.OPB, map[uint64]int64{0b00: -2, 0b01: -2, 0b10: -5, 0b11: -7}},
	{"* nqsat offset 4\nmin: -1 +x1 ;\n+1 x1 ~x1 = 0 ;\n", encode.OPB, map[uint64]int64{0: 3, 1: 4}},
	{"1 x1" + strings.Repeat("+1*x2-x2", 20) + ">=1;\n+0 x2 = 0;\n", encode.OPB, map[uint64]int64{0b01: 0, 0b11: 0}},
	{"-1 x2 >= 0 ;\n", encode.OPB, map[uint64]int64{0b00: 0, 0b01: 0}},
}

func TestReadsOrdinaryFiles(t *testing.T) {
	for _, sample := range samples {
		if got := dimacs.Detect("-", []byte(sample.text)); got != string(sample.format) {
			t.Errorf("%q is detected as %q", sample.text, got)
		}
		forms := testkit.Retyped(sample.text)
		forms["clean"] = sample.text
		for name, text := range forms {
			for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				file, err := encode.Read(in, "")
				if err != nil {
					t.Errorf("%q, %s: %v", sample.text, name, err)
				} else if got := costs(t, file.Formula, file.Vars); file.Format != sample.format || !reflect.DeepEqual(got, sample.costs) {
					t.Errorf("%q, %s: %s with the costs %v", sample.text, name, file.Format, got)
				}
			}
		}
	}
}

func TestBoardsAreNotTakenForFormulas(t *testing.T) {
	for _, text := range []string{
		"", "2 4 1 3\n", "1 3 0 2\n", "* . .\n. . *\n", "c4 d5\n", "8x8 board\n8 x 8\n", "h g f e\n", "p p c c\nh h c c\n", "letting n = 8\n",
		"n = 4;\nm = 1;\nrow = [1];\n", "/* blocked */\nn=4;\n", "max: 8 queens\n", "num(1). block(1,1).\n", "rows\n2 4 1 3\n",
		"2 4 1 3 0\n", "2 4 1 3 0\n3 1 4 2 0\n", "2 -1 -1 0\n", "0 1 0 0\n0 0 0 1\n", "1 0\n2 0\n", "+---+\n| x |\n", "p 1 2 2\n",
	} {
		if got := dimacs.Detect("board.lp", []byte(text)); got != "" {
			t.Errorf("%q is detected as %s", text, got)
		}
	}
}

func TestOnlySoftClausesNeedTheirFormatNamed(t *testing.T) {
	const text = "1 2 0\n3 -2 0\n"
	if _, err := encode.Read(strings.NewReader(text), encode.DIMACS); err == nil || !strings.Contains(err.Error(), "p cnf") {
		t.Errorf("as DIMACS: %v", err)
	}
	file, err := encode.Read(strings.NewReader(text), encode.Format(dimacs.Detect("soft.WCNF.XZ", []byte(text))))
	if err != nil || !reflect.DeepEqual(costs(t, file.Formula, 2), map[uint64]int64{0: 1, 1: 1, 2: 3, 3: 3}) {
		t.Errorf("as WCNF: %v", err)
	}
}

var badFiles = map[string]string{
	"":                             "empty",
	"c only a comment\n":           "cut off",
	"My formula\np cnf 1 0\n":      `line 1: found "My"`,
	"-1 2 0\n":                     `line 1: found "-1" where a formula has a comment or a header`,
	"(\xb5/\xfd\x04":               textio.ErrBinary.Error(),
	"p inccnf\n1 0\n":              "iCNF",
	"p cnf 100000001 1\n":          "line 1: the formula is too large: the limit is 100000000 variables",
	"p knf 1 100000001\n":          "100000000 constraints",
	"p cnf 2 1\nk 1 1 2 0\n":       `line 2: "k" is not a literal`,
	"p knf 2 1\nk x 1 2 0\n":       `line 2: found "x" where a bound`,
	"p knf 2\n":                    `must be "p knf VARIABLES CLAUSES"`,
	"p wcnf 1 1 x\n":               "line 1: the weight of a hard clause",
	"p wcnf 1 1 9\n-3 1 0\n":       `line 2: "-3" is neither "h" nor a weight`,
	"h 1 0\n1.5 1 0\n":             `line 2: "1.5" is neither`,
	"h 1 0\nh 100000001 0\n":       "line 2: the formula is too large",
	"h 1 0\n3 1":                   "no closing 0",
	"c nqsat wcnf 1 2\nh 1 0\n":    "after 1 of the 2",
	"c ind 3 0\np cnf 2 0\n":       "line 1: the comment names variable 3",
	"p cnf 2 0\nc p show 1 2\n":    "line 2: the projection header has no closing 0",
	"p cnf 2 0\nc p show 1 -2 0\n": `"-2" in the projection header`,

	"h 1 0\n9223372036854775808 1 0\n":                        "line 2: the weight is too large",
	"h 1 0\n9223372036854775807 1 0\n1 -1 0\n":                "line 3: the weights are too large",
	"+4611686018427387904 x1 +4611686018427387904 x2 >= 1;\n": "line 1: the weights are too large: their sum would overflow",
	"+1 x1 >= 99999999999999999999 ;\n":                       "overflow",
	"* #variable= 2 #constraint= 2\n+1 x1 >= 1 ;\n":           "after 1 of the 2 constraints",
	"* #variable= 2 #constraint= 0\n+1 x1 >= 1 ;\n":           "line 2: more constraints than the 0",
	"* #variable= 2 #constraint= 1\n+1 x3 >= 1 ;\n":           "line 2: x3 is beyond the 2 variables",
	"* #variable= two\n":                                      "line 1: the header is",
	"+1 x1 >= 1\n+1 x2 >= 1 ;\n":                              `line 2: found "+" where OPB has the closing ";"`,
	"+1 x1 >= 1":                                              "cut off",
	"+1 x1 +0.5 x2 >= 1 ;\n":                                  `found "0.5" where OPB has a whole number`,
	"+1 x1 > 0 ;\n":                                           `found ">"`,
	"min: +1 x1 ;\nmin: +1 x2 ;\n":                            "line 2: a second objective",
	"* #variable= 1 #constraint= 1\nsoft: 5 ;\n":              "WBO",
	"Knapsack\n+1 x1 >= 1 ;\n":                                `line 1: found "Knapsack" where OPB has a comment`,
	"My formula\n+1 x1 >= 1 ;\n":                              `line 1: found "My" where OPB has a comment`,
	"+1 x1 +2 +3 x2 >= 1 ;\n":                                 `found "+" where OPB has a literal`,
	"+1 x1 + a b >= 1 ;\n":                                    `found "b" where OPB has a term`,
	"+1 x1 +1e3 x2 >= 1 ;\n":                                  `found "1e3"`,
	"+1 x1 +1 a-b >= 1 ;\n":                                   `"a-b" may be one name or a difference`,
	"+1 x1 +1 X1 >= 1 ;\n":                                    "one letter case",
	"+1 x1 +1 a\x1b >= 1 ;\n":                                 "cannot be printed",
	"* #variable= 1 #constraint= 1\n+1 a +1 b >= 1 ;\n":       `line 2: "b" is beyond the 1 variables`,
	"min: 9223372036854775807 x1 x2 +1 ;\n+1 x1 >= 1 ;\n":     "line 1: the weights are too large",
	"h 1 0\np wcnf 1 1\n":                                     "line 2: the header \"p wcnf 1 1\" must stand before",
	"3 -2 0\n1 2 0\n":                                         "needs the ending .wcnf, or its format named",
	"p edge 2 1\ne 1 2\n":                                     `the header is "p edge 2 1"`,

	"p cnf 1 0\nc p weight 1 2 0\n":                   "line 2: the weight of literal 1 is not from 0 to 1, so -1 needs a weight too",
	"p cnf 1 0\nc p weight 2 0.5 0\n":                 "line 2: the comment names variable 2",
	"p cnf 1 0\nc p weight 0 0.5 0\n":                 "is not a literal",
	"p cnf 1 0\nc p weight 1 half 0\n":                `"half" is not a weight`,
	"p cnf 1 0\nc p weight 1\n":                       "a weight must be given as",
	"p cnf 1 0\nc p weight 1 0.5\nc p weight 1 0.4\n": "line 3: literal 1 has another weight at line 2",
	"h 1 2 0\n3 -1\n2 -2 0\n":                         "line 2: the clause has no closing 0",
	"h 0 1 0\nh 1 2 0\n":                              `line 1: found "1" after the closing 0`,
	"c nqsat format 1\nc nqsat n 4\np cnf 16 0\n":     "nqsat comments are cut off",
}

func TestBadFilesAreNamed(t *testing.T) {
	for text, want := range badFiles {
		if _, err := encode.Read(strings.NewReader(text), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestProjectionHeaders(t *testing.T) {
	for text, want := range map[string][]encode.Lit{
		"c independent set\nc ind is a word\np cnf 3 0\n":       nil,
		"c ind 0\np cnf 3 0\n":                                  {},
		"c ind 3 0\nc ind 1 0\np cnf 3 0\n":                     {1, 3},
		"c t pmc\np cnf 3 1\n1 0\nc p show 2 1 2 0\n":           {1, 2},
		"* #variable= 2 #constraint= 0\n* p show 2 0\n":         {2},
		"c p show 1 2 0\nc ind 1 2 0\np knf 3 1\nk 2 1 2 3 0\n": {1, 2},
	} {
		for _, format := range readable() {
			file := read(t, text)
			again := read(t, written(t, file.Formula, encode.WriteOptions{Format: format}))
			if !reflect.DeepEqual(file.Projection, want) || !reflect.DeepEqual(again.Projection, want) {
				t.Errorf("%q: projection %v, and %v once written as %s", text, file.Projection, again.Projection, format)
			}
		}
	}
}

// readable lists the formats that are both written and read.
func readable() []encode.Format {
	return slices.DeleteFunc(encode.Formats(), func(f encode.Format) bool { return f == encode.ICNF })
}

func takesObjective(f *encode.Formula, format encode.Format) bool {
	return !errors.Is(f.Write(io.Discard, encode.WriteOptions{Format: format}), errors.ErrUnsupported)
}

func TestEveryFormatKeepsModelsAndCosts(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		d := drawAnySums(r)
		var objective []encode.Term
		if rapid.Bool().Draw(r, "objective") {
			objective = drawTerms(r, len(d.vars), 1<<50)
			d.Minimize(objective...)
		}
		want := map[uint64]int64{}
		for bits := range uint64(1) << len(d.vars) {
			if row := rowOf(d.vars, bits); d.holds(row) {
				want[bits] = weigh(objective, row)
			}
		}
		for _, format := range readable() {
			if hasPlace := format != encode.DIMACS && format != encode.KNF; objective != nil && !hasPlace {
				if takesObjective(d.Formula, format) {
					r.Fatalf("%s drops the objective", format)
				}
				continue
			}
			text := written(t, d.Formula, encode.WriteOptions{Format: format, OneToOne: true, Annotate: rapid.Bool().Draw(r, "annotate")})
			if file := read(t, text); !strings.HasPrefix(string(format), string(file.Format)) || !reflect.DeepEqual(costs(t, file.Formula, len(d.vars)), want) {
				r.Fatalf("want the costs %v from\n%s", want, text)
			}
		}
	})
}

func TestExportsAreReadAsBoards(t *testing.T) {
	p := board.Problem{N: 5, Queens: []board.Cell{{Row: 1, Col: 2}}, Blocked: []board.Cell{{}}}
	b, err := encode.Presolve(p)
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range readable() {
		text := written(t, &b.Formula, encode.WriteOptions{Format: format})
		file := read(t, text)
		if file.Board == nil || &file.Board.Formula != file.Formula || !reflect.DeepEqual(file.Board.Problem(), p) {
			t.Fatalf("%s: got %+v", format, file)
		}
		if got, want := file.Board.Decode([]encode.Lit{2, 5}), b.Decode([]encode.Lit{2, 5}); !slices.Equal(got, want) {
			t.Errorf("%s: decoded %v, want %v", format, got, want)
		}
		for length := len("c nqsat"); length < len(text)-1; length++ { // less may be WCNF with no clause
			if _, err := encode.Read(strings.NewReader(text[:length]), format); err == nil {
				t.Fatalf("read as whole:\n%s", text[:length])
			}
		}
	}
}

// fuzzRead checks that a refusal is safe to print, and that what is read can be
// written in its format and read again with the same models and costs.
func fuzzRead(f *testing.F, format encode.Format) {
	for _, sample := range samples {
		if sample.format == format {
			f.Add(sample.text)
		}
	}
	for text := range badFiles {
		if dimacs.Detect("", []byte(text)) == string(format) {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := encode.Read(strings.NewReader(text), format)
		if err != nil {
			testkit.CheckPrintable(t, err)
			return
		}
		if file.Formula.Vars() > 7 || len(text) > 300 {
			return
		}
		clean := written(t, file.Formula, encode.WriteOptions{Format: file.Format, OneToOne: true})
		again, err := encode.Read(strings.NewReader(clean), "")
		if errors.Is(err, board.ErrTooLarge) {
			return // a constant that is written out adds to the weights
		}
		if want := costs(t, file.Formula, file.Vars); err != nil || fmt.Sprint(costs(t, again.Formula, file.Vars)) != fmt.Sprint(want) {
			t.Errorf("want the costs %v from\n%s%v", want, clean, err)
		}
	})
}

func FuzzReadDIMACS(f *testing.F) { fuzzRead(f, encode.DIMACS) }
func FuzzReadKNF(f *testing.F)    { fuzzRead(f, encode.KNF) }
func FuzzReadWCNF(f *testing.F)   { fuzzRead(f, encode.WCNF) }
func FuzzReadOPB(f *testing.F)    { fuzzRead(f, encode.OPB) }
