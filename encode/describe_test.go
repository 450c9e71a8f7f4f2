package encode_test

import (
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/encode"
)

func describedFormula() *encode.Formula {
	f, x := newVars(3)
	f.Comment("a title\r\nover two lines")
	f.Name(x[1], "b\r\n1 0")
	f.Name(-x[2], "late")
	f.Label("ind 1 0")
	f.Clause(x[0], x[1])
	f.Clause(-x[2], x[1])
	f.Label("budget")
	f.If(x[0], func() { f.Linear(termsOf(x[1:], 2, 3), 1, 4) })
	f.Label("")
	f.AtLeast(2, x...)
	return f
}

func TestAnnotationsAreOnlyComments(t *testing.T) {
	comments := regexp.MustCompile(`(?m)^[c*] .*\n`)
	f := describedFormula()
	for _, format := range encode.Formats() {
		plain, annotated := written(t, f, encode.WriteOptions{Format: format}), written(t, f, encode.WriteOptions{Format: format, Annotate: true})
		if comments.ReplaceAllString(plain, "") != comments.ReplaceAllString(annotated, "") || strings.Contains(plain, "budget") || !strings.Contains(annotated, " budget: ") {
			t.Errorf("%s:\n%s\n%s", format, plain, annotated)
		}
	}
}

func TestAnnotationsSayWhatWasStated(t *testing.T) {
	const want = `c a title
c over two lines
c variable 2: b
c 1 0
c variable 3: not late
c at-most-one encoding: sequential
c t pmc
p cnf 5 9
c p show 1 2 3 0
c (ind 1 0)
1 2 0
2 -3 0
c budget: a sum of at least 1, if [1]
-1 2 3 0
c budget: a sum of at most 4, if [1]
-1 -2 -3 0
c at least 2
c variables 4 to 5: auxiliary
1 4 0
-4 2 0
-4 5 0
2 5 0
-5 3 0
`
	if got := written(t, describedFormula(), encode.WriteOptions{Encoding: encode.Sequential, Annotate: true}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestGivenCubesAreWritten(t *testing.T) {
	f, x := newVars(2)
	if got := written(t, f, encode.WriteOptions{Format: encode.ICNF, Cubes: [][]encode.Lit{{x[0]}, {-x[0], x[1]}}}); !strings.HasSuffix(got, "p inccnf\na 1 0\na -1 2 0\n") {
		t.Errorf("got\n%s", got)
	}
	if f.Write(io.Discard, encode.WriteOptions{Format: encode.ICNF, Cubes: [][]encode.Lit{{3}}}) == nil {
		t.Error("a foreign literal was accepted")
	}
}

func TestOPBAndKNFKeepSumsWhole(t *testing.T) {
	f, x := newVars(5)
	f.Exactly(2, x...)
	if got, want := written(t, f, encode.WriteOptions{Format: encode.KNF}), "p knf 5 2\nk 2 1 2 3 4 5 0\nk 3 -1 -2 -3 -4 -5 0\n"; got != want {
		t.Errorf("got\n%s", got)
	}
	f.Linear(termsOf(x, 6, -4, 0, 10), math.MinInt64, 7)
	f.Minimize(termsOf(x, 1, -2)...)
	const want = "* #variable= 5 #constraint= 2\nmin: +1 x1 -2 x2 ;\n+1 x1 +1 x2 +1 x3 +1 x4 +1 x5 = 2 ;\n-6 x1 +4 x2 -10 x4 >= -7 ;\n"
	if got := written(t, f, encode.WriteOptions{Format: encode.OPB}); got != want {
		t.Errorf("got\n%s", got)
	}
}
