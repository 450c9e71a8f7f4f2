//go:build unix

package bench

import (
	"compress/gzip"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/testkit"
)

var formulaNames = flag.String("formulas", "", "a regular expression for the published formulas to take")

// formulaLimit is the CPU seconds for a file. In PAR-2, an unsolved one counts twice that.
const formulaLimit = 10

// A published formula is unpacked, so that no solver pays for that.
type published struct{ name, path, answer string }

// publishedFormulas returns those of one folder of the index.
func publishedFormulas(b *testing.B, folder string) (formulas []published) {
	b.Helper()
	root := testkit.Shared(b, "data/formulas")
	index, err := os.Open(filepath.Join(root, "index.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	table := csv.NewReader(index)
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err := errors.Join(err, index.Close()); err != nil {
		b.Fatal(err)
	}
	wanted, dir := regexp.MustCompile(*formulaNames), b.TempDir()
	for _, row := range rows {
		name, isIn := strings.CutPrefix(strings.TrimSuffix(row[0], ".gz"), folder+"/")
		if isIn && wanted.MatchString(name) {
			formulas = append(formulas, published{name, filepath.Join(dir, name), row[1]})
			if err := unpack(filepath.Join(root, row[0]), filepath.Join(dir, name)); err != nil {
				b.Fatal(err)
			}
		}
	}
	if len(formulas) == 0 {
		b.Skip("no file matches -formulas")
	}
	return formulas
}

func unpack(from, to string) (err error) {
	packed, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, packed.Close()) }()
	text, err := gzip.NewReader(packed)
	if err != nil {
		return err
	}
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, text)
	return errors.Join(err, out.Close())
}

// A contender is a command that takes a file, with its score so far.
type contender struct {
	name    string
	command []string
	answer  func(usage) string // in the words of the index; empty if it has none

	solved, par2, megabytes float64
}

// library asks a question of the program in testdata/formula.
func library(b *testing.B, name, question string) *contender {
	b.Helper()
	path := filepath.Join(binDir, "formula")
	if _, err := os.Stat(path); err != nil {
		measure(b, "go", "build", "-o", path, "./testdata/formula").mustExit(b, 0)
	}
	const killed = -1
	answer := func(u usage) string { return u.mustExit(b, 0, killed).stdout }
	return &contender{name: name, command: []string{path, question}, answer: answer}
}

// clasp's answer is what a pattern finds in the output of a search that has ended.
func clasp(b *testing.B, name, pattern string, args ...string) *contender {
	b.Helper()
	const exhausted = 30
	answer := func(u usage) string {
		if found := regexp.MustCompile(pattern).FindStringSubmatch(u.stdout); found != nil && u.exit == exhausted {
			return found[1]
		}
		return ""
	}
	return &contender{name: name, command: append([]string{testkit.Program(b, "clasp")}, args...), answer: answer}
}

// run stops the benchmark at a wrong answer.
func (c *contender) run(b *testing.B, f published) usage {
	b.Helper()
	limit := fmt.Sprintf(`ulimit -t %d && exec "$@" "$0"`, formulaLimit)
	u := measure(b, "sh", append([]string{"-c", limit, f.path}, c.command...)...)
	switch answer := c.answer(u); answer {
	case "":
		u.cpu = 2 * formulaLimit
	case f.answer:
		c.solved++
	default:
		b.Fatalf("%s: %s answers %s, want %s", f.name, c.name, answer, f.answer)
	}
	c.par2, c.megabytes = c.par2+u.cpu, max(c.megabytes, u.megabytes)
	return u
}

// compete gives each file to one contender after the other, so that all meet the same
// load. It logs each run, which -v shows in full, and reports the scores.
func compete(b *testing.B, formulas []published, contenders ...*contender) {
	b.Helper()
	for _, f := range formulas {
		line := fmt.Sprintf("%-28.28s", f.name)
		for _, c := range contenders {
			u := c.run(b, f)
			line += fmt.Sprintf("  %s %5.2f s %3.0f MB", c.name, u.cpu, u.megabytes)
		}
		b.Log(line)
	}
	report(b, float64(len(formulas)), "files")
	for _, c := range contenders {
		report(b, c.solved, c.name+"-solved")
		report(b, c.par2, c.name+"-PAR2")
		report(b, c.megabytes, c.name+"-MB")
	}
}

// BenchmarkFormulasCNF compares the CDCL solver, with and without a check of its LRAT
// proof as that is written, with CaDiCaL.
func BenchmarkFormulasCNF(b *testing.B) {
	formulas := publishedFormulas(b, "cnf")
	cadical := &contender{name: "cadical", command: []string{testkit.Program(b, "cadical"), "-q", "-n"}}
	cadical.answer = func(u usage) string { return map[int]string{10: "SAT", 20: "UNSAT"}[u.exit] }
	plain, checked := library(b, "nqsat", "solve"), library(b, "checked", "check")
	compete(b, formulas, plain, checked, cadical)
	report(b, plain.par2/cadical.par2, "nqsat/cadical")
	report(b, checked.par2/plain.par2, "checked/nqsat")
}

func BenchmarkFormulasWCNF(b *testing.B) {
	formulas, ours := publishedFormulas(b, "wcnf"), library(b, "nqsat", "optimize")
	compete(b, formulas, ours)
	report(b, ours.par2/yardstick(b), "U")
}

// BenchmarkFormulasOPB compares the optimiser with clasp's two strategies.
func BenchmarkFormulasOPB(b *testing.B) {
	const optimum = `(?m)^o (-?\d+)$`
	compete(b, publishedFormulas(b, "opb"), library(b, "nqsat", "optimize"),
		clasp(b, "clasp", optimum, "--quiet=2,1"), clasp(b, "clasp-usc", optimum, "--quiet=2,1", "--opt-strategy=usc"))
}

func BenchmarkFormulasCount(b *testing.B) {
	formulas, ours, slowest := publishedFormulas(b, "count"), library(b, "nqsat", "count"), 0.0
	for _, f := range formulas {
		u := ours.run(b, f)
		b.Logf("%-28.28s %5.2f s %3.0f MB", f.name, u.cpu, u.megabytes)
		slowest = max(slowest, u.cpu)
	}
	report(b, ours.solved, "solved")
	report(b, slowest/yardstick(b), "slowest-U")
}

// BenchmarkFormulas12Queens counts the models of the pairwise CNF.
func BenchmarkFormulas12Queens(b *testing.B) {
	queens := published{"12-queens", filepath.Join(b.TempDir(), "queens.cnf"), "14200"}
	measure(b, nqsat(b), "export", "-n", "12", "--encoding", "pairwise", "-o", queens.path).mustExit(b, 0)
	ours, theirs := library(b, "nqsat", "count"), clasp(b, "clasp", `Models *: (\d+)`, "--models=0", "--quiet")
	compete(b, []published{queens}, ours, theirs)
	report(b, theirs.par2/ours.par2, "clasp/nqsat")
}

// BenchmarkFormulasTwoAtOnce compares the wall time of two solves in two goroutines with
// that of one. It needs two idle cores.
func BenchmarkFormulasTwoAtOnce(b *testing.B) {
	one, two := library(b, "one", "solve"), library(b, "two", "twice")
	var alone, together float64
	for _, f := range publishedFormulas(b, "cnf") {
		if u := one.run(b, f); u.cpu < formulaLimit/3 { // the limit is for both threads together
			alone, together = alone+u.wall, together+two.run(b, f).wall
		}
	}
	report(b, together/alone, "two/one")
}
