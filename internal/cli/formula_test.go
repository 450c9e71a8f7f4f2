package cli_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/nqsat/nqsat/internal/cli"
	"github.com/nqsat/nqsat/internal/testkit"
)

// randomOPB and randomWCNF are in the forms that clasp reads.
func randomOPB(random *rand.Rand) string {
	const vars, constraints = 16, 5
	sum := func(terms int) (text string) {
		for _, v := range random.Perm(vars)[:terms] {
			text += fmt.Sprintf("%+d %sx%d ", (1+random.IntN(20))*(1-2*random.IntN(2)), []string{"", "~"}[random.IntN(2)], v+1)
		}
		return text
	}
	text := fmt.Sprintf("* #variable= %d #constraint= %d\nmin: %s;\n%s= %d ;\n", vars, constraints, sum(vars), sum(10), random.IntN(10))
	for range constraints - 1 {
		text += fmt.Sprintf("%s>= %d ;\n", sum(8), random.IntN(20)-15)
	}
	return text
}

func randomWCNF(random *rand.Rand) string {
	const vars, hard, soft, top = 18, 25, 50, 10_000
	text := fmt.Sprintf("p wcnf %d %d %d\n", vars, hard+soft, top)
	for i := range hard + soft {
		weight, length := top, 3
		if i >= hard {
			weight, length = 1+random.IntN(30), 1+random.IntN(3)
		}
		text += fmt.Sprint(weight)
		for _, v := range random.Perm(vars)[:length] {
			text += fmt.Sprint(" ", (v+1)*(1-2*random.IntN(2)))
		}
		text += " 0\n"
	}
	return text
}

func TestClaspAgreesOnOptima(t *testing.T) {
	clasp, random := testkit.Program(t, "clasp"), rand.New(rand.NewPCG(1, 2))
	ending := regexp.MustCompile(`(?m)^(o -?\d+\n)?s .*$`)
	comments := regexp.MustCompile(`(?m)^[cv].*\n`)
	verdict := func(output string) string { return ending.FindString(comments.ReplaceAllString(output, "")) }
	options := []string{"--encoding=auto", "--encoding=pb", "--pb-encoding=bdd", "--pb-encoding=adder", "--solver=" + clasp}
	optima := 0
	for i := range 20 {
		path := filepath.Join(t.TempDir(), "formula")
		if err := os.WriteFile(path, []byte([]func(*rand.Rand) string{randomOPB, randomWCNF}[i%2](random)), 0o600); err != nil {
			t.Fatal(err)
		}
		theirs, _ := exec.Command(clasp, path).Output() // it exits with 20 or 30
		ours := nqsat("", path, options[i%len(options)])
		if got, want := verdict(ours.stdout), verdict(string(theirs)); got != want || want == "" {
			t.Errorf("formula %d: got %q, but clasp says %q: %s", i, got, want, ours.stderr)
		}
		optima += strings.Count(ours.stdout, "OPTIMUM")
	}
	if optima < 15 {
		t.Errorf("only %d formulas have an optimum", optima)
	}
}

func TestAnEditedExportIsSolvedAsItStands(t *testing.T) {
	text := nqsat("", "export", "-n", "4").stdout
	text = strings.NewReplacer("\n1 2 3 4 0", "\n1 -1 0", "\n2 6 10 14 0", "\n1 -1 0").Replace(text)
	got := nqsat(text, "-", "--assume=-1,-2,-3,-4")
	if !strings.HasPrefix(got.stdout, "s SATISFIABLE\nv -1 -2 -3 -4 ") || !strings.Contains(got.stderr, "not shown as a board: row 1 has no queen") {
		t.Errorf("got %+v", got)
	}
}

// pigeons returns a WCNF whose optimum no solver can prove in time: one pigeon is left out.
func pigeons() string {
	const holes = 20
	var text strings.Builder
	for pigeon := range holes + 1 {
		fmt.Fprint(&text, 1)
		for hole := range holes {
			fmt.Fprint(&text, " ", pigeon*holes+hole+1)
		}
		text.WriteString(" 0\n")
	}
	for x := range holes * (holes + 1) {
		for y := x - holes; y >= 0; y -= holes {
			fmt.Fprintf(&text, "h -%d -%d 0\n", x+1, y+1)
		}
	}
	return text.String()
}

func TestAnInterruptedOptimisationPrintsItsBestModel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stdout := &cancellingWriter{cancel: cancel}
	var stderr strings.Builder
	code := cli.Run(ctx, []string{"-"}, strings.NewReader(pigeons()), stdout, &stderr)
	if !regexp.MustCompile(`^(o \d+\n)+s SATISFIABLE\nv `).MatchString(stdout.text.String()) || code != 130 {
		t.Errorf("exit code %d after %s%s", code, &stdout.text, &stderr)
	}
}

// A cancellingWriter ends a command at its first output.
type cancellingWriter struct {
	text   strings.Builder
	cancel func()
}

func (w *cancellingWriter) Write(p []byte) (int, error) {
	w.cancel()
	return w.text.Write(p)
}

// Without the assumption the formula is too hard, so the core cannot be shown to be minimal.
func TestATimeoutWhileShrinkingACoreKeepsTheVerdict(t *testing.T) {
	hard := regexp.MustCompile(`(?m)^1 `).ReplaceAllString(pigeons(), "h ") + "h -500 0\n"
	got := nqsat(hard, "-", "--assume", "500", "--timeout", "1.5s", "--no-check", "--format", "json").expect(t, 1)
	if !strings.Contains(got.stdout, `"core":[500],"core_minimal":false`) || !strings.Contains(got.stderr, "minimal is unchecked") {
		t.Errorf("got %+v", got)
	}
}
