package encode_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/nqsat/nqsat/board"
	"github.com/nqsat/nqsat/encode"
	"github.com/nqsat/nqsat/internal/testkit"
	"github.com/nqsat/nqsat/internal/testkit/formulas"
)

func queens(t *testing.T, p board.Problem) *encode.Formula {
	t.Helper()
	b, err := encode.Queens(p)
	if err != nil {
		t.Fatal(err)
	}
	return &b.Formula
}

func written(t testing.TB, f *encode.Formula, o encode.WriteOptions) string {
	t.Helper()
	var out bytes.Buffer
	if err := f.Write(&out, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// runOn returns what an installed solver prints for a file with the given text.
func runOn(t *testing.T, text, solver string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "formula")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(testkit.Program(t, solver), append(args, path)...).CombinedOutput()
	if exited := new(exec.ExitError); err != nil && !errors.As(err, &exited) {
		t.Fatal(err)
	}
	return string(out)
}

func TestPicosatCounts92OnOneToOneFiles(t *testing.T) {
	for _, encoding := range encode.Encodings() {
		text := written(t, queens(t, board.Problem{N: 8}), encode.WriteOptions{Encoding: encoding, OneToOne: true})
		if out := runOn(t, text, "picosat", "--all", "-n"); !strings.HasSuffix(out, "s SOLUTIONS 92\n") {
			t.Errorf("%s: picosat says %s", encoding, out)
		}
	}
}

func TestCryptominisatCounts92OnProjectedFiles(t *testing.T) {
	for _, encoding := range encode.Encodings() {
		text := written(t, queens(t, board.Problem{N: 8}), encode.WriteOptions{Encoding: encoding, ProjectStyle: encode.ProjectInd})
		out := runOn(t, text, "cryptominisat5", "--maxsol", "1000", "--verb", "0")
		if got := strings.Count(out, "s SATISFIABLE"); got != 92 {
			t.Errorf("%s: %d models", encoding, got)
		}
	}
}

func claspCount(t *testing.T, f *encode.Formula) int {
	t.Helper()
	out := runOn(t, written(t, f, encode.WriteOptions{Format: encode.OPB}), "clasp", "0", "--quiet")
	match := regexp.MustCompile(`c Models +: (\d+)\n`).FindStringSubmatch(out)
	if match == nil {
		t.Fatalf("clasp says %s", out)
	}
	count, _ := strconv.Atoi(match[1])
	return count
}

func TestClaspCountsOPBFiles(t *testing.T) {
	if got := claspCount(t, queens(t, board.Problem{N: 8})); got != 92 {
		t.Errorf("8 queens: %d models", got)
	}
	rapid.Check(t, func(r *rapid.T) {
		if f, want := formulas.Draw(r); claspCount(t, f) != len(want) {
			r.Fatalf("clasp does not count %d models", len(want))
		}
	})
}

func TestCadicalSolvesCubes(t *testing.T) {
	for n, want := range map[int]string{1: "s SATISFIABLE", 2: "s UNSATISFIABLE", 3: "s UNSATISFIABLE", 8: "s SATISFIABLE"} {
		text := written(t, queens(t, board.Problem{N: n}), encode.WriteOptions{Format: encode.ICNF})
		if out := runOn(t, text, "cadical"); !strings.Contains(out, want) {
			t.Errorf("n = %d: cadical says %s", n, out)
		}
	}
}

func TestEachSolutionLiesInOneCube(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p := testkit.Problems(7).Draw(r, "problem")
		text := written(t, queens(t, p), encode.WriteOptions{Format: encode.ICNF})
		for _, s := range testkit.Solutions(p) {
			holding := 0
			for _, cube := range regexp.MustCompile(`(?m)^a (.*)0$`).FindAllStringSubmatch(text, -1) {
				holds := 1
				for field := range strings.FieldsSeq(cube[1]) {
					if v, _ := strconv.Atoi(field); s[(v-1)/p.N] != (v-1)%p.N {
						holds = 0
					}
				}
				holding += holds
			}
			if holding != 1 {
				r.Fatalf("%v lies in %d cubes", s, holding)
			}
		}
	})
}

func TestKNFStatesAtMostOneAsAtLeastAllButOne(t *testing.T) {
	var f encode.Formula
	a, b, c := f.NewVar(), f.NewVar(), f.NewVar()
	f.ExactlyOne(a, -b, c)
	f.Clause()
	if got, want := written(t, &f, encode.WriteOptions{Format: encode.KNF}), "p knf 3 3\n1 -2 3 0\nk 2 -1 2 -3 0\n0\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestEveryFormatIsRepeatableAndReportsAFailedWrite(t *testing.T) {
	p := board.Problem{N: 20, Queens: []board.Cell{{Row: 3}}, Excluded: []board.Diagonal{{Index: 4}, {Rising: true, Index: 9}}}
	for _, format := range encode.Formats() {
		o := encode.WriteOptions{Format: format}
		if first, second := written(t, queens(t, p), o), written(t, queens(t, p), o); first != second {
			t.Errorf("%s: two exports differ", format)
		}
		if err := queens(t, p).Write(fullDisk{}, o); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}
