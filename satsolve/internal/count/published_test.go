package count

import (
	"bytes"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/sat/normal"
	"github.com/nqsat/nqsat/internal/testkit"
)

func problemOf(f *encode.Formula, projection []encode.Lit) *Problem {
	p := &Problem{Vars: f.Vars(), Projection: projection}
	var buffer []encode.Lit
	for c := range f.Stated() {
		normal.Parts(normal.Constraint[encode.Lit](c), func(part normal.Part[encode.Lit]) bool {
			p.AddAtLeast(part.AtLeast(&buffer))
			return true
		})
	}
	return p
}

type published struct {
	name, count string
	problem     *Problem
}

func readPublished(tb testing.TB) (files []published) {
	folder := testkit.Shared(tb, "data/formulas")
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			tb.Fatal(err)
		}
		return data
	}
	for line := range strings.Lines(string(read("index.tsv"))) {
		if fields := strings.Split(line, "\t"); strings.HasPrefix(line, "count/") {
			file, err := encode.Read(bytes.NewReader(read(fields[0])), "")
			if err != nil {
				tb.Fatal(err)
			}
			p := problemOf(file.Formula, file.Projection)
			files = append(files, published{filepath.Base(fields[0]), fields[1], p})
		}
	}
	if len(files) == 0 {
		tb.Fatal("the index lists no count")
	}
	return files
}

func TestPublishedCounts(t *testing.T) {
	testkit.Slow(t)
	for _, file := range readPublished(t) {
		if n, err := new(Search).Count(t.Context(), file.problem); err != nil || n.String() != file.count {
			t.Errorf("%s: got %v, %v; want %s", file.name, n, err, file.count)
		}
	}
}

func BenchmarkPublished(b *testing.B) {
	for _, file := range readPublished(b) {
		b.Run(file.name, func(b *testing.B) { benchmarkCount(b, file.problem) })
	}
}

func benchmarkCount(b *testing.B, p *Problem) {
	var search Search
	for b.Loop() {
		if _, err := search.Count(b.Context(), p); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(search.Conflicts), "conflicts")
}

// aspif writes the sample as a logic program, the one format in which clasp takes both sums and a projection.
func (s sample) aspif() string {
	var text strings.Builder
	fmt.Fprintf(&text, "asp 1 0 0\n1 1 %d", s.vars) // a free choice of all the atoms
	for v := range s.vars {
		fmt.Fprint(&text, " ", v+1)
	}
	text.WriteString(" 0 0\n")
	for _, r := range s.rows { // the false literals must not weigh too much
		terms, total := "", int64(0)
		for i, l := range r.lits {
			terms, total = terms+fmt.Sprintf(" %d %d", -l, r.weight(i)), total+r.weight(i)
		}
		fmt.Fprintf(&text, "1 0 0 1 %d %d%s\n", total-r.degree+1, len(r.lits), terms)
	}
	for v := range encode.Lit(s.vars) {
		if s.shows(v + 1) {
			fmt.Fprintf(&text, "3 1 %d\n", v+1)
		}
	}
	return text.String() + "0\n"
}

func (s sample) shows(v encode.Lit) bool {
	for _, l := range s.projection {
		if l.Var() == v {
			return true
		}
	}
	return s.projection == nil
}

func TestAgainstClasp(t *testing.T) {
	testkit.Slow(t)
	clasp, models := testkit.Program(t, "clasp"), regexp.MustCompile(`(?m)^Models +: (\d+)(\+?)$`)
	compared, satisfiable := 0, 0
	for seed := 0; compared < 2000; seed++ {
		r := newSource(seed)
		s := r.sample(20+r.IntN(20), 3.7+r.Float64())
		s.rows = slices.DeleteFunc(s.rows, func(r row) bool { return r.weight(0) > 1<<30 }) // clasp has 32 bits
		// clasp takes an empty projection for none.
		if s.projection != nil {
			s.projection = append(s.projection, 1)
		}
		command := exec.CommandContext(t.Context(), clasp, "--models=2000", "--quiet", "--project", "--eq=0")
		command.Stdin = strings.NewReader(s.aspif())
		out, err := command.CombinedOutput() // the exit code is the verdict
		found := models.FindSubmatch(out)
		if found == nil {
			t.Fatalf("seed %d: clasp: %v\n%s", seed, err, out)
		}
		if len(found[2]) > 0 {
			continue
		}
		compared++
		want, _ := new(big.Int).SetString(string(found[1]), 10)
		satisfiable += want.Sign()
		if n, err := r.tuned().Count(t.Context(), s.problem()); err != nil || n.Cmp(want) != 0 {
			t.Fatalf("seed %d: got %v, %v; clasp counts %v", seed, n, err, want)
		}
		listed := int64(0)
		err = new(Search).List(t.Context(), s.problem(), func([]encode.Lit) bool { listed++; return true })
		if err != nil || listed != want.Int64() {
			t.Fatalf("seed %d: listed %d, %v; clasp counts %v", seed, listed, err, want)
		}
	}
	if satisfiable < compared/4 {
		t.Errorf("only %d of %d formulas had a model", satisfiable, compared)
	}
}
