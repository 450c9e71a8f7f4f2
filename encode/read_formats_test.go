package encode_test

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/dimacs"
	"github.com/nqsat/nqsat/internal/testkit"
)

// readFile reads a text as the command does a file of that name.
func readFile(name, text string) (*encode.File, error) {
	format := dimacs.Detect(name, []byte(text[:min(len(text), dimacs.HeadSize)]))
	if format == "" {
		return nil, errors.New("taken for a board")
	}
	return encode.Read(strings.NewReader(text), encode.Format(format))
}

func longComments(marker string) string {
	return strings.Repeat(marker+" made by a generator\n", dimacs.HeadSize/10)
}

func TestOtherFormatsAreRefusedByName(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"", "p gcnf 2 1 1\n{1} 1 2 0\n", "group CNF"},
		{"", longComments("c") + "p gcnf 2 1 1\n{1} 1 2 0\n", "group CNF"},
		{"", "p cnf 2 1\nx 1 -2 0\n", "XOR"},
		{"", "p cnf 2 2\n1 0\nx-1 2 0\n", "XOR"},
		{"", "p cnf 2 1\na 1 0\ne 2 0\n1 2 0\n", "QDIMACS"},
		{"", "p cnf 1 1\nw 1 0.5\n1 0\n", "Cachet"},
		{"", "p cnf+ 2 1\n1 2 <= 1\n", "CNF+"},
		{"", "p inccnf\na 1 0\n", "iCNF"},
		{"", "* #variable= 1 #constraint= 1 #soft= 1\nsoft: ;\n[2] +1 x1 >= 1 ;\n", "WBO"},
		{"", "soft: 6 ;\n", "WBO"},
		{"", "; a remark\n(set-logic QF_BV)\n", "SMT-LIB"},
		{"", longComments(";") + "(check-sat)\n", "SMT-LIB"},
		{"", "aag 3 2 0 1 1\n2\n4\n6\n6 2 4\n", "AIGER"},
		{"", "aig 3 2 0 1 1\n6\n\x02\x02", "AIGER"},
		{"", "#QCIR-G14\nexists(1)\n", "QCIR"},
		{"", "\\ a remark\nMaximize\n obj: x + y\nSubject To\n", "LP format"},
		{"", "max: 3 x + 2 y;\nc1: x + y <= 4;\nint x;\n", "LP format"},
		{"", "max: x;\n" + strings.Repeat("x + y <= 4;\n", dimacs.HeadSize/10) + "int x;\n", "LP format"},
		{"a.lp", "max: 3 x + 2 y;\nc1: x + y <= 4;\n", "LP format"},
		{"", "* a remark\nNAME  test\nROWS\n N  COST\n", "MPS"},
		{"a.MPS.gz", "NAME test\n", "MPS"},
	} {
		if _, err := readFile(c.name, c.text); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestFormulasAreFoundBehindLongOpenings(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       encode.Format
	}{
		{"", longComments("c") + "p knf 1 0\n", encode.KNF},
		{"", longComments("*") + "c1: a >= 1 ;\n", encode.OPB},
		{"", "min: " + strings.Repeat("+1 a ", dimacs.HeadSize) + ";\n", encode.OPB},
		{"", strings.Repeat("1 2 0\n", dimacs.HeadSize) + "h 1 0\n", encode.WCNF},
		{"", "c +1 x1 >= 1 ;\np cnf 1 0\n", encode.DIMACS},
		{"a.wcnf.xz", longComments("c") + "1 2 0\n", encode.WCNF},
		{"a.wcnf.lzma", "", encode.WCNF},
		{"a.wcnf", "c nothing\n", encode.WCNF},
	} {
		if file, err := readFile(c.name, c.text); err != nil || file.Format != c.want || len(file.Comments) > 1000 {
			t.Errorf("%.40q: got %v", c.text, err)
		}
	}
}

func TestEndlessCommentsOfOursAreRefused(t *testing.T) {
	if _, err := encode.Read(testkit.Endless("", "c nqsat offset 1\n"), ""); !errors.Is(err, board.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestReadAs(t *testing.T) {
	for _, c := range []struct {
		as   encode.Format
		text string
		want string // the format and the costs, or part of the error
	}{
		{encode.MaxSAT, "p cnf 2 3\n1 0\n-1 0\n1 2 0\n", "wcnf map[0:2 1:1 2:1 3:1]"},
		{encode.MaxSAT, "p wcnf 1 1\n4 1 0\n", "wcnf map[0:4 1:0]"},
		{encode.MaxSAT, "1 2 0\n", "needs the header"},
		{encode.WCNF, "1 2 0\n", "wcnf map[0:1 1:1 2:0 3:0]"},
		{encode.WCNF, "", "wcnf map[0:0]"},
		{encode.WCNF, "p cnf 1 0\n", "the format maxsat makes all its clauses soft"},
		{encode.DIMACS, "1 2 0\n", "dimacs map[1:0 2:0 3:0]"},
		{encode.DIMACS, "", "holds no formula"},
		{encode.DIMACS, "h 1 0\n", "in the wcnf format, not dimacs"},
		{encode.KNF, "k 2 1 2 0\n", "knf map[3:0]"},
		{encode.OPB, "c = 1;\n", "opb map[1:0]"},
		{encode.OPB, "p cnf 1 0\n", "in the dimacs format, not opb"},
		{encode.ICNF, "p inccnf\n", "choose from [dimacs opb knf wcnf maxsat]"},
	} {
		file, err := encode.ReadAs(strings.NewReader(c.text), c.as)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(file.Format, " ", costs(t, file.Formula, file.Vars))
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q as %s: got %s, want %s", c.text, c.as, got, c.want)
		}
	}
}

func TestNamesOfOPB(t *testing.T) {
	for text, want := range map[string][]string{
		"+1 x3 +1 x1 >= 1 ;":                               nil,
		"min: +3 tea +2 Tea ;\n+1 thé +1 tea >= 1 ;":       {"tea", "Tea", "thé"},
		"+1 x9 x4 >= 1 ;\n+1 x0 +1 x2 +1 q[1,-2] >= 1 ;":   {"x4", "x9", "x0", "x2", "q[1,-2]"},
		"* #variable= 5 #constraint= 1\n+1*v2 +1*v1 >= 1;": {"v2", "v1"},
	} {
		file := read(t, text)
		if !slices.Equal(file.Names, want) || want != nil && file.Vars != len(want) {
			t.Errorf("%q: %d variables, named %q", text, file.Vars, file.Names)
		}
		again := read(t, written(t, file.Formula, encode.WriteOptions{Format: encode.WCNF}))
		for i, name := range want {
			if !slices.Contains(again.Comments, fmt.Sprintf("variable %d: %s", i+1, name)) {
				t.Errorf("%q: the export has the comments %q", text, again.Comments)
			}
		}
	}
}

// drawOPBSum returns a sum of products over some of the names, and its value under each assignment.
func drawOPBSum(r *rapid.T, fewestFactors int) (text string, value func(isTrue map[string]bool) int64) {
	type product struct {
		weight  int64
		factors []string
	}
	var products []product
	literals := rapid.SampledFrom([]string{"x2", "~x2", "x5", "x7", "~x7", "a", "~b"})
	for range rapid.IntRange(1, 3).Draw(r, "terms") {
		p := product{rapid.Int64Range(-4, 4).Draw(r, "weight"), rapid.SliceOfN(literals, fewestFactors, 3).Draw(r, "factors")}
		products = append(products, p)
		text += strings.Join(append([]string{fmt.Sprintf(" %+d", p.weight)}, p.factors...), rapid.SampledFrom([]string{" ", "*"}).Draw(r, "times"))
	}
	return text, func(isTrue map[string]bool) (sum int64) {
		for _, p := range products {
			if !slices.ContainsFunc(p.factors, func(l string) bool { return isTrue[strings.TrimPrefix(l, "~")] == (l[0] == '~') }) {
				sum += p.weight
			}
		}
		return sum
	}
}

func TestProductsKeepModelsAndCostsThroughAnExport(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		first, firstValue := drawOPBSum(r, 1)
		objective, cost := drawOPBSum(r, 0)
		second, secondValue := drawOPBSum(r, 1)
		text := fmt.Sprintf("%s >= 0;\nmax: %s;\n%s <= 1;\n", first, objective, second)
		file, want := read(t, text), map[uint64]int64{}
		for bits := range uint64(1) << file.Vars {
			isTrue := map[string]bool{}
			for i := range file.Vars {
				name := fmt.Sprint("x", i+1)
				if file.Names != nil {
					name = file.Names[i]
				}
				isTrue[name] = bits>>i&1 == 1
			}
			if firstValue(isTrue) >= 0 && secondValue(isTrue) <= 1 {
				want[bits] = -cost(isTrue)
			}
		}
		format := rapid.SampledFrom([]encode.Format{encode.OPB, encode.OPB24, encode.WCNF}).Draw(r, "format")
		again := read(t, written(t, file.Formula, encode.WriteOptions{Format: format, OneToOne: true}))
		for _, f := range []*encode.Formula{file.Formula, again.Formula} {
			if got := costs(t, f, file.Vars); !file.Maximizes || !reflect.DeepEqual(got, want) {
				r.Fatalf("got %v, want %v from\n%s", got, want, text)
			}
		}
	})
}

func TestHeaderOf2024(t *testing.T) {
	file := read(t, "min: +3 x1 ;\n+5 x1 +6 ~x2 +7 x3 >= 11 ;\n+1 x1 +1 x2 = 1 ;\n")
	want := "* #variable= 3 #constraint= 2 #equal= 1 intsize= 5\nmin: +3 x1 ;\n+5 x1 -6 x2 +7 x3 >= 5 ;\n+1 x1 +1 x2 = 1 ;\n"
	if got := written(t, file.Formula, encode.WriteOptions{Format: encode.OPB24}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestLiteralWeights(t *testing.T) {
	for lines, want := range map[string]string{
		"c p weight 1 0.3 0\n":                           "map[-1:7/10 1:3/10]",
		"c p weight -2 1/3\nc p weight -2 2/6\n":         "map[-2:1/3 2:2/3]",
		"c p weight 1 1 0\nc p weight 2 0 0\n":           "map[-2:1/1 -1:0/1 1:1/1 2:0/1]",
		"c p weight 1 2.5e1 0\nC P WEIGHT -1 -0.125 0\n": "map[-1:-1/8 1:25/1]",
	} {
		file := read(t, "c t wmc\np cnf 2 1\n1 2 0\n"+lines)
		for _, format := range readable() {
			again := read(t, written(t, file.Formula, encode.WriteOptions{Format: format}))
			if got := fmt.Sprint(again.Formula.Weights()); got != want {
				t.Errorf("%q, through %s: got %s", lines, format, got)
			}
		}
	}
	f, vars := newVars(1)
	f.Weigh(vars[0], big.NewRat(1, 4)) // in Go, the negation keeps its 1
	if got := fmt.Sprint(read(t, written(t, f, encode.WriteOptions{})).Formula.Weights()); got != "map[-1:1/1 1:1/4]" {
		t.Errorf("got %s", got)
	}
}
